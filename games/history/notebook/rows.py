"""A sheet's rows, each with its date as written and what it says of the night."""

import calendar
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from members.roster import BadRoster
from members.roster.files import Row, Sheet

from . import LONGEST_NOTE
from .cells import HOSTED, WINNER, Name, Prose, as_title, names_in, says_no_night, says_nothing
from .columns import DATE, HOSTESS, NOTE, OUT, PRIZE, TITLE, YEAR, Column, columns_of, headings_in
from .dates import WEEKDAY, read_date, years_named

_DITTO = re.compile(r'["“”〃]+|ditto|same( as above)?', re.IGNORECASE)
_BETWEEN = re.compile(r" [-–—] |: ")


@dataclass
class Line:
    where: str
    # The year or two of the heading that it is under, and which heading that is.
    heading: tuple[tuple[int, ...], str]
    date: str
    # All of it, for saying which row is meant.
    text: str
    names: list[Name] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    no_night: bool = False
    too_long: bool = False
    # A night's winners are listed down the page, so it may take several rows.
    runs_on: bool = False


@dataclass
class Reader:
    known: Collection[str]
    said: Mapping[str, str]
    # Every column that was met, by key.
    columns: dict[str, Column] = field(default_factory=dict)

    def lines(self, sheet: Sheet, label: str) -> Iterator[Line]:
        heading = years_named(sheet.title), label
        for headings, rows in _blocks(sheet):
            body = [row.cells for row in rows if sum(map(bool, row.cells)) > 1]
            columns = columns_of(headings, body, self.known, self.said)
            _one_list(columns, label)
            if usable := any(c.role in (HOSTESS, PRIZE) for c in columns) or not sheet.title:
                self.columns |= {c.key: c for c in columns if c.heading}
            above: list[str] = []
            for row in rows:
                where, filled = f"{label} {row.number}", [cell for cell in row.cells if cell]
                cells = _fitted(row.cells, above, columns, by_commas=sheet.by_commas)
                own = [c for c, column in zip(cells, columns, strict=True) if column.role == YEAR]
                alone = filled[:1] if len(filled) == 1 or row.cells is headings else []
                years = next(filter(None, map(_years, own + alone)), ())
                # A season that is repeated on each row is still one run of months.
                if years and not (years[1:] and years == heading[0]):
                    heading = years, where
                if columns and usable and not (alone and (years or row.cells is headings)):
                    line = Line(where, heading, _date(cells, columns), " · ".join(filled)[:80])
                    if any(own) and not (years or row.cells is headings or _has_year(line.date)):
                        line.date = f"{line.date} {own[0]}"
                    self._fill(line, cells, columns)
                    yield line
                    above = cells

    def _fill(self, line: Line, cells: list[str], columns: list[Column]) -> None:
        pairs = [(c, cell) for c, cell in zip(columns, cells, strict=True) if c.role != OUT]
        title = next((as_title(cell) for c, cell in pairs if c.role == TITLE and cell), "")
        line.runs_on = [c.prize for c in columns if c.role == PRIZE] == [WINNER]
        line.too_long = any(len(cell) > LONGEST_NOTE for _, cell in pairs)
        for column, cell in [] if line.too_long else pairs:
            if column.role == DATE:
                line.notes += re.findall(r"\(([^\W\d][^()]*)\)", cell)
                line.no_night |= any(map(says_no_night, [*line.notes, *_BETWEEN.split(cell)]))
            elif says_no_night(cell):
                line.no_night = True
                line.notes.append(cell)
            elif column.role in (HOSTESS, PRIZE, NOTE) and not says_nothing(cell):
                prize = column.prize if column.prize != WINNER else title or WINNER
                with suppress(Prose):
                    if column.role != NOTE:
                        prize = HOSTED if column.role == HOSTESS else prize
                        line.names += (names := names_in(cell, prize, self.known))
                        line.no_night |= any(says_no_night(name.detail) for name in names)
                        continue
                obvious = re.match(r"notes?|comments?|remarks?|memo|column \d", column.key)
                line.notes.append(cell if obvious else f"{as_title(column.heading)}: {cell}")


def _years(cell: str) -> tuple[int, ...]:
    short = len(cell) == 2 or re.fullmatch(r"\d\d[-–]\d\d", cell)
    return years_named(f"'{cell}" if short else cell)


def _has_year(text: str) -> bool:
    date = read_date(text)
    return date is not None and date.year is not None


def _blocks(sheet: Sheet) -> Iterator[tuple[list[str], list[Row]]]:
    """Each row of headings, and the rows from there to the next. Any before the first have none."""
    headings: list[str] = []
    rows: list[Row] = []
    for row in sheet.rows:
        if headings_in(row.cells):
            yield headings, rows
            headings, rows = row.cells, [row]
        else:
            rows.append(Row(row.number, _as_typed(row.cells, headings, sheet.by_commas)))
    yield headings, rows


def _as_typed(cells: list[str], headings: list[str], by_commas: bool) -> list[str]:
    """Someone who types her rows puts commas within a date, and dashes between the columns."""
    roles = headings_in(headings) if by_commas else []
    if by_commas and roles.count(DATE) < 2 and YEAR not in roles:
        for start, rest in ((WEEKDAY, r".*\d.*"), (r".*[a-z].*", r"['’]?\d{2,4}\b.*")):
            joined = ", ".join(cells[:2])
            if re.fullmatch(f"{start}, {rest}", joined[:200], re.IGNORECASE) and read_date(
                _BETWEEN.split(joined)[0]
            ):
                cells = [joined, *cells[2:]]
    if not headings and read_date((parts := _BETWEEN.split(cells[0]))[0]) and parts[1:]:
        return _BETWEEN.split(", ".join(filter(None, cells)), maxsplit=2)
    return cells


def _one_list(columns: list[Column], label: str) -> None:
    dates = [column.key for column in columns if column.role == DATE]
    if len(set(dates)) < len(dates):
        tab = label.removesuffix("Row").removesuffix(", row") or "This"
        raise BadRoster(f"{tab} has lists side by side. Put each one under the one before.")


def _fitted(
    cells: list[str], above: list[str], columns: list[Column], *, by_commas: bool
) -> list[str]:
    """One for each column. Commas that nobody put in quotes make too many."""
    fitted = (cells + [""] * len(columns))[: len(columns)]
    spare = [n for n, column in enumerate(columns) if column.heading.startswith("Column ")]
    last = spare[0] - 1 if spare else 0
    if by_commas and last > 0 and columns[last].role in (PRIZE, NOTE) and spare[-1] > last:
        fitted[last:] = [", ".join(filter(None, fitted[last:])), *[""] * len(fitted[last + 1 :])]
    return [above[n] if above and _DITTO.fullmatch(c) else c for n, c in enumerate(fitted)]


def _date(cells: list[str], columns: list[Column]) -> str:
    """From one column, or from a "Month" and a "Day"."""
    parts = []
    for cell, column in zip(cells, columns, strict=True):
        if column.role == DATE and cell:
            numbered = column.key in ("month", "mo") and re.fullmatch(r"0?[1-9]|1[012]", cell)
            parts.append(calendar.month_name[int(cell)] if numbered else cell)
    fullest = sorted([" ".join(parts), *parts], key=lambda text: -sum(map(str.isdigit, text)))
    return next(filter(read_date, fullest), " ".join(parts))
