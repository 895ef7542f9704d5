"""From a notebook's sheets to its nights, with a word on every row that isn't one."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from members.names import fold
from members.roster import BadRoster
from members.roster.files import Kind, Sheet

from . import LONGEST_NOTE, MAX_NAMES, MAX_NAMES_A_NIGHT, MAX_PEOPLE, MAX_ROWS, Unclear, dates
from .cells import HOSTED, Name, says_no_night
from .columns import Column, headings_in
from .dates import When, Written
from .rows import Line, Reader

TOO_MANY = (
    f"A notebook can come in up to {MAX_ROWS:,} rows at a time, with {MAX_NAMES:,} hostesses and "
    f"winners who are {MAX_PEOPLE:,} different people. Bring it in a few years at a time."
)
NO_NIGHTS = (
    "There are no nights in it. Put one on each row, with its date first, "
    "under headings such as Date, Hostess and Most wins."
)
NOTEBOOK = Kind(MAX_ROWS, TOO_MANY, headings_in, dates.as_shown, "; ")


@dataclass
class Entry:
    """One night."""

    where: str
    when: When
    names: list[Name]
    notes: list[str]

    @property
    def note(self) -> str:
        return " · ".join(self.notes)

    def who(self, prize: str) -> set[str]:
        return {fold(name.name) for name in self.names if name.prize == prize}

    def take(self, names: list[Name], notes: list[str]) -> None:
        """Add what it doesn't say yet."""
        once = {(n.prize, fold(n.name)): n for n in reversed([*self.names, *names])}
        all_notes = list(dict.fromkeys([*self.notes, *notes]))
        if len(once) > MAX_NAMES_A_NIGHT:
            raise Unclear(f"A night can have up to {MAX_NAMES_A_NIGHT} hostesses and winners.")
        if len(" · ".join(all_notes)) > LONGEST_NOTE:
            raise Unclear(f"A night’s notes can have up to {LONGEST_NOTE:,} characters.")
        self.names = [n for n in dict.fromkeys([*self.names, *names]) if n in once.values()]
        self.notes = all_notes


@dataclass
class Notebook:
    nights: list[Entry] = field(default_factory=list)
    # Rows that are no night, such as months off, and rows that can't be read.
    passed_over: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    # Nothing in it says whether 3/4 is in March or April.
    order_unsure: bool = False


def read_notebook(
    sheets: list[Sheet],
    today: dt.date,
    *,
    known: Collection[str] = (),
    roles: Mapping[str, str] | None = None,
    day_first: bool = False,
) -> Notebook:
    book, reader = Notebook(), Reader(known, roles or {})
    lines = _lines(sheets, reader, book)
    order = dates.day_comes_first(line.date for line in lines)
    book.columns, book.order_unsure = list(reader.columns.values()), order is None
    gathering = _Gathering(book, today)
    for line, written in _dated(lines, day_first=day_first if order is None else order):
        try:
            if why := gathering.add(line, written):
                book.passed_over.append(f"{line.where}: {why}")
        except Unclear as unclear:
            book.problems.append(f"{line.where}: {unclear}")
    if not book.nights:
        raise BadRoster(*(book.problems or [NO_NIGHTS, *book.passed_over]))
    book.nights.sort(key=lambda night: night.when)
    return book


def _lines(sheets: list[Sheet], reader: Reader, book: Notebook) -> list[Line]:
    if sum(len(sheet.rows) for sheet in sheets) > MAX_ROWS:
        raise BadRoster(TOO_MANY)
    lines, count = [], 0
    for sheet in sheets:
        for line in reader.lines(sheet, f"“{sheet.title}”, row" if sheets[1:] else "Row"):
            lines.append(line)
            if (count := count + len(line.names)) > MAX_NAMES:
                raise BadRoster(TOO_MANY)
        if sheets[1:] and not (lines and lines[-1].where.startswith(f"“{sheet.title}”,")):
            book.passed_over.append(f"The tab “{sheet.title}” has no dates with names beside them.")
    if len({fold(name.name) for line in lines for name in line.names}) > MAX_PEOPLE:
        raise BadRoster(TOO_MANY)
    return lines


def _dated(lines: list[Line], *, day_first: bool) -> Iterator[tuple[Line, Written | None]]:
    read = [(line, dates.read_date(line.date, day_first=day_first)) for line in lines]
    every = [date for _, date in read if date]
    short_years = dates.has_short_years(every)
    # A spreadsheet that was given only months saves each as its 1st.
    only_months = len({d[:3] for d in every}) > 2 and all(d.day == 1 and d.year for d in every)
    for (years, _), group in groupby(read, key=lambda pair: pair[0].heading):
        pairs = list(group)
        whole = iter(dates.with_years([d for _, d in pairs if d], years, short_years=short_years))
        for line, date in pairs:
            found = next(whole) if date else None
            yield line, found._replace(day=0) if found and only_months else found


class _Gathering:
    """Puts each row with its night."""

    def __init__(self, book: Notebook, today: dt.date) -> None:
        self.book, self.today = book, When(today.year, today.month, today.day)
        self.by_date: dict[When, list[Entry]] = defaultdict(list)
        self.above: Entry | None = None

    def add(self, line: Line, written: Written | None) -> str:
        """Returns why it is no night, if it isn't."""
        above, self.above = self.above, None
        winners = any(name.prize != HOSTED for name in line.names)
        if line.too_long:
            raise Unclear(f"A cell here has over {LONGEST_NOTE:,} characters.")
        if line.no_night and not winners:
            return f"“{line.text}” is no night."
        if not (written or line.names) and _runs_together(line.date):
            raise Unclear(f"“{line.text}” needs a comma between its date and each name.")
        if not line.names and not (line.notes and (written or (above and not line.date))):
            return f"“{line.text}” names nobody."
        if not line.date:
            if not above or _differ(above, line) or (winners and not line.runs_on):
                raise Unclear(f"“{line.text}” has no date.")
            above.take(line.names, line.notes)
            self.above = above
            return ""
        when = dates.settled(line.date, written)
        if when > self.today or (when[:2] == self.today[:2] and not when.day and not winners):
            return f"{when} is still to come."
        self.above = self._night_of(line, when)
        return ""

    def _night_of(self, line: Line, when: When) -> Entry:
        others = self.by_date[when]
        if night := next((night for night in others if not _differ(night, line)), None):
            night.take(line.names, line.notes)
            return night
        if others and when.day:
            raise Unclear(f"{when} is also on {others[0].where.lower()}, with other names.")
        if len(others) > 30:
            raise Unclear(f"{when} has more nights than days.")
        night = Entry(line.where, when, [], [])
        night.take(line.names, line.notes)
        others.append(night)
        self.book.nights.append(night)
        return night


def _runs_together(text: str) -> bool:
    """As in "March 1997 Gina Beth", but not in "July 1997 no Bunco"."""
    words = text.split()
    ends = [n for n in (1, 2, 3) if dates.read_date(" ".join(words[:n]))]
    return bool(ends) and not says_no_night(" ".join(words[ends[-1] :]))


def _differ(night: Entry, line: Line) -> bool:
    """Whether they name different people for one thing, and so can't be one night."""
    other = Entry("", night.when, line.names, [])
    prizes = {HOSTED} if line.runs_on else {name.prize for name in line.names}
    return any(night.who(p) and other.who(p) and night.who(p) != other.who(p) for p in prizes)
