"""When a season, which is a calendar year, is over."""

import datetime as dt
from collections.abc import Iterable

from members.models import Club

from .models import Night

# How long the hostess is asked what became of a night that has no record.
ASKED_FOR = dt.timedelta(days=14)


def is_over(year: int, club: Club, nights: Iterable[Night] | None = None) -> bool:
    """From its last night on, if the schedule shows which that is. `nights` saves reading them."""
    today = club.today()
    if year < (since := today - ASKED_FOR).year:
        return True
    if nights is None:
        nights = Night.objects.filter(date__gte=since).only("date", "status")
    waiting = (Night.Status.PLANNED, Night.Status.PLAYING)
    years = {night.date.year for night in nights if night.date >= since and night.status in waiting}
    moved_on = year < today.year or (year < max(years, default=0) and not club.picks_dates)
    return moved_on and year not in years
