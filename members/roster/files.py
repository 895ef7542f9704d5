"""A file or some pasted text, as rows of text. The club's old notebook comes in this way too."""

import csv
import datetime as dt
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import closing, suppress
from itertools import islice, repeat
from operator import is_not
from typing import Any, NamedTuple

from . import MAX_BYTES, MAX_PEOPLE, BadRoster
from .columns import read_headings

UNICODE = ["utf_8", "utf_16"]
# Nothing in a file says which of these it uses.
SAVED_ON = {"windows": "cp1252", "mac": "mac_roman", "google": "utf_8"}
MAX_COLUMNS = 100
# In bytes of room, besides its text.
A_ROW_TAKES = 20
MAX_UNZIPPED = 8 * MAX_BYTES
# How far down the headings may be, and how many rows may be titles and dividers.
ROOM_FOR_TITLES = 30
# Copying from a phone's contacts or a web page brings these along.
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u202d\ufeff"))

TOO_BIG = "That holds over 2 MB, which is too big. Copy just the rows you need to a new sheet."
TOO_MANY = f"A roster can have up to {MAX_PEOPLE:,} people, and this one has more."
UNREADABLE = "That file can’t be read as a list. Save it as CSV or as Excel (.xlsx)."


class Kind(NamedTuple):
    """What differs between one kind of list and another."""

    most_rows: int
    too_many: str
    # The headings that it knows in a row.
    headings: Callable[[list[str]], Sized]
    # A date's text, given the format that its cell shows it in.
    date: Callable[[dt.date, str], str]
    # What stands for a new line within a cell.
    line_break: str


ROSTER = Kind(
    MAX_PEOPLE + ROOM_FOR_TITLES, TOO_MANY, read_headings, lambda d, _: f"{d:%B} {d.day}", " "
)


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    """Its rows leave out the blank ones."""

    title: str
    rows: list[Row]
    # Whether a comma was taken to end a cell, as it may not have been meant to.
    by_commas: bool = False

    @property
    def has_accents(self) -> bool:
        """Whether it is text that would read differently had it been saved elsewhere."""
        return not self.title and not all(c.isascii() for row in self.rows for c in row.cells)


def read_file(data: bytes, saved_on: str = "", kind: Kind = ROSTER) -> list[Sheet]:
    from charset_normalizer import from_bytes  # noqa: PLC0415 (large, and seldom needed)

    if len(data) > MAX_BYTES:
        raise BadRoster(TOO_BIG)
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data, kind)
    likely = UNICODE + ([SAVED_ON[saved_on]] if saved_on else [*SAVED_ON.values()])
    # A list of names is in no language, and scoring it as one takes Windows files for a Mac's.
    match = from_bytes(data, cp_isolation=likely, threshold=1, language_threshold=2).best()
    if match is None:
        raise BadRoster(UNREADABLE)
    return read_text(str(match), kind)


def read_text(text: str, kind: Kind = ROSTER) -> list[Sheet]:
    if len(text) > MAX_BYTES:
        raise BadRoster(TOO_BIG)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise BadRoster(UNREADABLE)
    delimiter = max("\t;,|", key=lambda delimiter: _fit(text, delimiter, kind))
    rows: list[Row] = []
    try:
        rows.extend(_filled(_split(text, delimiter, strict=True), kind))
    except csv.Error as error:
        raise BadRoster(
            f"Row {rows[-1].number + 1 if rows else 1}: a cell here is far too long, "
            "or starts with a quotation mark and doesn’t end with one."
        ) from error
    return [Sheet("", rows, by_commas=delimiter == ",")]


def _split(text: str, delimiter: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _fit(text: str, delimiter: str, kind: Kind) -> tuple[int, int]:
    """How many headings this delimiter finds or, failing that, how many rows it divides."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(islice(_filled(_split(text[:50_000], delimiter), kind), ROOM_FOR_TITLES))
    headings = max((len(kind.headings(row.cells)) for row in rows), default=0)
    return headings, 0 if headings else sum(len(row.cells) > 1 for row in rows)


def _filled(rows: Iterable[Iterable[Any]], kind: Kind) -> Iterator[Row]:
    count = 0
    for number, values in enumerate(rows, 1):
        if any(values) and any(cells := [_text(v, kind) for v in islice(values, MAX_COLUMNS)]):
            count += 1
            if count > kind.most_rows:
                raise BadRoster(kind.too_many)
            yield Row(number, cells)


def _text(value: Any, kind: Kind) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    lines = str(value).translate(_INVISIBLE).splitlines()
    return kind.line_break.join(" ".join(words) for line in lines if (words := line.split()))


def _workbook(data: bytes, kind: Kind) -> list[Sheet]:
    from openpyxl import load_workbook  # noqa: PLC0415 (large, and seldom needed)

    file = io.BytesIO(data)
    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > MAX_UNZIPPED:
            raise BadRoster(TOO_BIG)
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(file, read_only=True, data_only=True)) as book,
        ):
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            room = _Room()
            tabs = [Sheet(s.title, list(_filled(room.values(s, kind), kind))) for s in shown]
            return [tab for tab in tabs if tab.rows]
    except BadRoster:
        raise
    except Exception as error:  # A damaged workbook can fail in any of its parsers' ways.
        raise BadRoster(UNREADABLE) from error


class _Room:
    """A workbook may hold as much as a CSV. It stores a text once, however many cells repeat it."""

    left = MAX_BYTES

    def values(self, sheet: Any, kind: Kind) -> Iterator[list[Any]]:
        from openpyxl.cell.read_only import EMPTY_CELL  # noqa: PLC0415

        sheet.reset_dimensions()  # Some programs write the wrong size.
        for cells in sheet.iter_rows(max_col=MAX_COLUMNS):
            # A sheet may have a million blank rows, which must be quick to pass.
            used = any(map(is_not, cells, repeat(EMPTY_CELL)))
            row = [
                kind.date(c.value, c.number_format) if isinstance(c.value, dt.date) else c.value
                for c in (cells if used else ())
            ]
            self.left -= (A_ROW_TAKES if used else 1) + sum(
                len(str(value)) for value in filter(None, row)
            )
            if self.left < 0:
                raise BadRoster(TOO_BIG)
            yield row
