"""Dates as a notebook has them: often with no day, or with the year only at the top of the page."""

import calendar
import datetime as dt
import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

from members.names import fold

from . import Unclear

EARLIEST = 1940
_LONGEST = 80
_MONTHS = {
    name: month
    for month in range(1, 13)
    for name in (calendar.month_name[month].lower(), calendar.month_abbr[month].lower())
} | {"sept": 9, "febuary": 2}
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?"
_FILLER = re.compile(rf"\([^()]*\)|[t ]\d\d?:\d\d.*|\b(?:{WEEKDAY}|of|the)\b")
_YEARS = re.compile(r"\b((?:19|20)\d\d)(?: ?[-/] ?(\d\d|\d{4}))?\b")
# The day in "5/?/05", without which the year would be taken for it.
_UNKNOWN = re.compile(r"(?<!\w)[?x]+(?=[-/.]\d)")
_NUMBERS = re.compile(r"(?<![\d/.-])(\d\d?)[-/.](\d\d?)(?!\d)")


class When(NamedTuple):
    year: int
    month: int
    # 0 if the notebook doesn't say.
    day: int = 0

    @classmethod
    def of(cls, stored: str) -> Self:
        return cls(*map(int, stored.split("-")))

    @property
    def stored(self) -> str:
        return f"{self.year}-{self.month:02}-{self.day:02}".removesuffix("-00")

    @property
    def in_its_year(self) -> str:
        return f"{calendar.month_name[self.month]} {self.day or ''}".strip()

    def __str__(self) -> str:
        return f"{self.in_its_year}{',' if self.day else ''} {self.year}"


class Written(NamedTuple):
    """What one cell says. A year may have only two digits."""

    month: int
    day: int = 0
    year: int | None = None
    # "Mar-01" and "3/11" may be a month and a year instead.
    or_else: "Written | None" = None
    # Excel writes a month and a year as "Mar-01", and a day as "1-Mar".
    dashed: bool = False
    # One that a spreadsheet keeps but doesn't show, which may just be when it was typed.
    hidden_year: int | None = None


def as_shown(date: dt.date, number_format: str) -> str:
    """Typing "March 1997" stores the 1st, and "March 11" stores this year. The format tells."""
    shown = re.sub(r'\[[^\]]*\]|"[^"]*"', "", number_format).lower()
    day = f" {date.day}" if "d" in shown else ""
    return f"{date:%B}{day} {date.year}" if "y" in shown else f"{date:%B}{day} ({date.year})"


def years_named(text: str) -> tuple[int, ...]:
    """The year of a heading such as "Bunco 1997", or both of those in "1997-98 season"."""
    text = fold(text[:_LONGEST]).replace("—", "-")
    if short := re.fullmatch(r"'(\d\d)( ?[-/] ?\d\d)?", text):
        text = f"{full_year(int(short[1]))}{short[2] or ''}"
    found, rest = _YEARS.findall(text), set(re.findall(r"\w+", _YEARS.sub("", text)))
    plain = rest <= {"the", "our", "year", "winners", "results", "nights", "hostesses", "schedule"}
    titled = rest & {"bunco", "bunko", "season"} and not rest & {"since", "est", "from", "founded"}
    if len(found) != 1 or not (plain or titled) or rest & _MONTHS.keys():
        return ()
    first, last = int(found[0][0]), found[0][1]
    if not last:
        return (first,)
    return (first, first + 1) if str(first + 1).endswith(last) else ()


def full_year(year: int) -> int:
    return year if year > 99 else year + (1900 if year >= EARLIEST % 100 else 2000)


def read_date(text: str, *, day_first: bool = False) -> Written | None:
    """None unless it has the shape of a date."""
    text = _UNKNOWN.sub("0", fold(text[: _LONGEST + 1]))
    bare, ordinals = re.subn(r"(?<=\d)(st|nd|rd|th)\b", "", _FILLER.sub(" ", text))
    words, numbers = re.findall(r"[^\W\d]+", bare), re.findall(r"'?[0-9]+", bare)
    if len(text) > _LONGEST or len(words) > 1 or (words and words[0] not in _MONTHS):
        return None
    if not words:
        return _of_numbers(numbers, day_first)
    month, hidden = _MONTHS[words[0]], re.search(r"\((\d{4})\)", text)
    date = Written(month, hidden_year=int(hidden[1]) if hidden else None)
    match [_number(n) for n in sorted(numbers, key=_is_year)]:
        case []:
            return date
        case [year] if _is_year(numbers[0]):
            return date._replace(year=year)
        case [day] if ordinals or hidden or not re.search(r"[a-z]\W*\d\d", bare):
            return date._replace(day=day)
        case [day]:
            return Written(month, day, None, Written(month, 0, day), dashed="-" in bare)
        case [day, year]:
            return Written(month, day, year)
    return None


def _of_numbers(numbers: list[str], day_first: bool) -> Written | None:
    if len(numbers) == 1 and re.fullmatch(r"(19|20)\d{6}", digits := numbers[0]):
        numbers = [digits[:4], digits[4:6], digits[6:]]
    match [_number(n) for n in numbers]:
        case [year, month, *rest] if _is_year(numbers[0]) and len(rest) < 2:
            return Written(month, sum(rest), year)
        case [month, year] if _is_year(numbers[1]):
            return Written(month, 0, year)
        case [one, other, *rest] if len(rest) < 2:
            month, day = (other, one) if day_first else (one, other)
            if rest:
                return Written(month, day, rest[0])
            return Written(month, day, None, Written(one, 0, other) if numbers[1][1:] else None)
    return None


def _number(text: str) -> int:
    return int(text.lstrip("'"))


def _is_year(number: str) -> bool:
    return number.startswith("'") or not 1 <= int(number) <= 31


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether "3/4" is in April, going by the other dates. None if it matters and none tells."""
    found = (_NUMBERS.search(text[:_LONGEST]) for text in texts)
    pairs = [
        (a, b) for m in found if m and 0 < (a := int(m[1])) <= 31 and 0 < (b := int(m[2])) <= 31
    ]
    days, months = sum(a > 12 for a, _ in pairs), sum(b > 12 for _, b in pairs)
    return None if not days + months and any(a != b for a, b in pairs) else days > months


def has_short_years(dates: Iterable[Written]) -> bool:
    """After "March 97", "March 01" is a year too."""
    return any(not date.day and date.year is not None and date.year < 100 for date in dates)


def with_years(
    dates: Sequence[Written], heading: tuple[int, ...], *, short_years: bool
) -> list[Written]:
    """The dates under one heading, or under none. One whose year can't be told is left without."""
    doubtful = [(d.dashed, full_year(d.or_else.year or 0)) for d in dates if d.or_else]
    dashed = all(dash for dash, _ in doubtful)
    if heading and not (short_years and any(_own(d) not in (None, *heading) for d in dates)):
        # Under 2005, "April 12" is not in 2012, however the other rows are written.
        fits = all(year in heading for _, year in doubtful)
        are_years = fits and (short_years or dashed or len(doubtful) > 1)
    else:
        are_years = short_years or dashed
    if are_years:
        dates = [date.or_else or date for date in dates]
    years = _under(heading, dates) if heading else _carried_on(dates)
    return [d._replace(year=_own(d) or year) for d, year in zip(dates, years, strict=True)]


def _own(date: Written) -> int | None:
    return None if date.year is None else full_year(date.year)


def _new_years(dates: Sequence[Written]) -> list[int]:
    """For each, 1 if the list has just run on past December, and -1 if back past January."""
    steps = [b.month - a.month for a, b in pairwise(dates)]
    rising = sum(0 < step % 12 <= 6 for step in steps) >= sum(step % 12 > 6 for step in steps)
    return [0, *(int(step < 0) if rising else -(step > 0) for step in steps)][: len(dates)]


def _carried_on(dates: Sequence[Written]) -> list[int | None]:
    years: list[int | None] = [None]
    for date, turn in zip(dates, _new_years(dates), strict=True):
        years.append(_own(date) or date.hidden_year or (years[-1] and years[-1] + turn))
    return years[1:]


def _under(heading: tuple[int, ...], dates: Sequence[Written]) -> list[int | None]:
    turns = _new_years(dates)
    if len(heading) == 1:
        # A January after December may be next year's, or a row that had been forgotten.
        drops = (n and dates[n - 1].month - d.month >= 6 and turns[n] for n, d in enumerate(dates))
        return [None if dropped else heading[0] for dropped in accumulate(drops)]
    if not any(turns):
        return [heading[date.month < 7] for date in dates]
    years = (heading[sum(turns) < 0] + turned for turned in accumulate(turns))
    return [year if year in heading else None for year in years]


def settled(text: str, date: Written | None) -> When:
    if text.isdigit() and not date:
        raise Unclear(f"“{text[:60]}” is only a number. Write March 1997, or format it as a date.")
    if not date:
        raise Unclear(f"“{text[:60]}” isn’t a date. Write it like March 1997, or March 11, 1997.")
    if date.year is None:
        raise Unclear(
            f"Which year is “{text}” in? Write it like March 1997, "
            "or put a row above it that says 1997 or 1997–98."
        )
    try:
        dt.date(year := full_year(date.year), date.month, date.day or 1)
    except (ValueError, OverflowError) as error:
        raise Unclear(f"There is no such day as “{text}”.") from error
    if year < EARLIEST:
        raise Unclear(f"“{text}” is before {EARLIEST}. Is the year right?")
    return When(year, date.month, date.day)
