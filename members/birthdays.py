"""Birthdays: a month and a day. The year is nobody's business, so it is never kept."""

import calendar
import datetime as dt
import re
from collections.abc import Collection
from typing import NamedTuple

from dateutil import parser
from django.core.exceptions import ValidationError

# Two numbers, of which either may be the month, and perhaps a year.
_NUMBERS = re.compile(r"(\d\d?) ?[-/. ] ?(\d\d?)(?:\.| ?[-/. ] ?(?:\d\d|\d{4})(?: \d+:.*)?)?")
_LEAP_YEAR_STARTS = (dt.date(2000, 1, 1), dt.date(2000, 3, 2))
# Half of a long summer off.
FURTHEST = dt.timedelta(days=62)
_A_MONTH = dt.timedelta(days=30)


class Birthday(NamedTuple):
    month: int
    day: int

    def __str__(self) -> str:
        return f"{calendar.month_name[self.month]} {self.day}"

    def in_year(self, year: int) -> dt.date:
        """February 29 is kept on the 28th in a year that lacks it."""
        return dt.date(year, self.month, min(self.day, calendar.monthrange(year, self.month)[1]))

    def kept_at(self, night: dt.date, others: Collection[dt.date]) -> dt.date | None:
        """Its date, if `night` is the nearest to it. Midway between two, the earlier has it."""
        date = min((self.in_year(night.year + n) for n in (-1, 0, 1)), key=lambda d: abs(d - night))
        gaps = [abs(other - night) for other in others if other != night]
        that_side = [abs(o - night) for o in others if o != night and (o > night) == (date > night)]
        # The club's first night, or its last so far, reaches as far one way as the other.
        gap, away = min(that_side or gaps or [_A_MONTH]), abs(date - night)
        nearest = 2 * away <= gap if date >= night else 2 * away < gap
        return date if nearest and away <= FURTHEST else None


def two_numbers(text: str) -> tuple[int, int] | None:
    found = _NUMBERS.fullmatch(text)
    return (int(found[1]), int(found[2])) if found else None


def read_birthday(text: str) -> Birthday | None:
    """As in the United States, "3/4" is March 4."""
    if not text:
        return None
    if text.isdigit() and len(text) != 8:
        raise ValidationError(
            f"“{text}” is only a number. Write it like March 14, or format the cell as a date."
        )
    try:
        if numbers := two_numbers(text):
            month, day = numbers[::-1] if numbers[0] > 12 else numbers
            readings = {dt.date(2000, month, day)}
        else:
            # Whatever the text leaves out comes from the default, so two defaults show a gap.
            starts = (dt.datetime.combine(day, dt.time()) for day in _LEAP_YEAR_STARTS)
            readings = {parser.parse(text, default=day, ignoretz=True).date() for day in starts}
    except (ValueError, ArithmeticError):
        readings = set()
    if len(readings) != 1:
        raise ValidationError(f"“{text}” isn’t a month and a day. Try it like March 14.")
    date = readings.pop()
    return Birthday(date.month, date.day)
