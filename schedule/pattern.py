"""The club's meeting pattern, such as "second Tuesday", as dates."""

import calendar
import datetime as dt

from members.models import Club

WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", -1: "last"}
WEEKDAYS = dict(enumerate(calendar.day_name))
NIGHTS_AHEAD = 12


def add_months(month: dt.date, count: int) -> dt.date:
    years, index = divmod(month.month - 1 + count, 12)
    return dt.date(month.year + years, index + 1, 1)


def meeting_day(club: Club, month: dt.date) -> dt.date:
    weeks = calendar.Calendar().monthdayscalendar(month.year, month.month)
    days = [week[club.meets_weekday] for week in weeks if week[club.meets_weekday]]
    return month.replace(day=days[club.meets_week - 1 if club.meets_week > 0 else -1])


def months_ahead(club: Club) -> list[dt.date]:
    """The first days of the next twelve months whose meeting day has not gone by."""
    today = club.today()
    this_month = today.replace(day=1)
    start = 0 if meeting_day(club, this_month) >= today else 1
    return [add_months(this_month, start + n) for n in range(NIGHTS_AHEAD)]


def in_words(club: Club) -> str:
    return f"{WEEKS[club.meets_week]} {WEEKDAYS[club.meets_weekday]}"
