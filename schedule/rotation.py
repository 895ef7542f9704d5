"""Who hosts which month.

A *turn* is a month given to a regular. Each new month goes to whoever has waited longest since
her last turn. A swapped or canceled night still counts as her turn, so nobody's month shifts.
"""

import datetime as dt

from django.db import transaction

from members.access import Refused
from members.models import Club, Member

from .attendance import regulars as all_regulars
from .locking import lock_schedule
from .models import Night, Turn
from .pattern import NIGHTS_AHEAD, add_months, meeting_day, months_ahead

# Fewer than this is a club whose members are still being typed in. Months are left open for them.
ENOUGH_TO_GO_ROUND = 4
NEWCOMER_NOTICE = dt.timedelta(days=28)


@transaction.atomic
def extend_schedule() -> None:
    """Keep a year of nights ahead, and give new regulars their place in the rotation."""
    club = lock_schedule()
    _add_months(club, _turns(club))


@transaction.atomic
def set_order(*, regulars: list[Member], by: Member | None) -> None:
    """Share out the coming months again. The first in the list hosts the next night."""
    club = lock_schedule()
    everyone = set(all_regulars())
    if len(set(regulars)) != len(regulars) or not everyone.issuperset(regulars):
        raise Refused("The order must name only regulars, and each of them once.")
    order = regulars + sorted(everyone.difference(regulars), key=lambda person: person.pk)
    nights = rotation_nights(club)
    start = nights[0].month if nights else months_ahead(club)[0]
    # As if they had just hosted in this order.
    lap = len(order) if len(order) >= ENOUGH_TO_GO_ROUND else NIGHTS_AHEAD
    turns = [Turn(member=her, month=add_months(start, n - lap)) for n, her in enumerate(order)]
    Turn.objects.all().delete()
    Turn.objects.bulk_create(turns)
    for night in nights:
        night.hostess = _take_turn(turns, night.month)
        night.save()
    _add_months(club, turns)


def rotation_nights(club: Club) -> list[Night]:
    """The coming nights that are somebody's turn, canceled or not."""
    nights = Night.objects.filter(
        date__gte=club.today(),
        extra=False,
        status__in=[Night.Status.PLANNED, Night.Status.CANCELED],
    )
    return sorted(nights.select_related("hostess"), key=lambda night: night.month)


def _turns(club: Club) -> list[Turn]:
    turns = list(Turn.objects.select_related("member"))
    month = add_months(club.today().replace(day=1), -12)
    newcomers = all_regulars().exclude(pk__in=[turn.pk for turn in turns])
    return turns + [Turn.objects.create(member=her, month=month) for her in newcomers]


def _add_months(club: Club, turns: list[Turn]) -> None:
    months = months_ahead(club)
    recent = Night.objects.filter(extra=False, date__gte=add_months(months[0], -NIGHTS_AHEAD))
    taken = {night.month for night in recent}
    for month in months:
        if month not in taken:
            Night.objects.create(date=meeting_day(club, month), hostess=_take_turn(turns, month))


def _take_turn(turns: list[Turn], month: dt.date) -> Member | None:
    turn = min(turns, key=lambda turn: (turn.month, turn.pk), default=None)
    if not turn or (len(turns) < ENOUGH_TO_GO_ROUND and turn.month > add_months(month, -12)):
        return None
    turn.month = month
    turn.save()
    return turn.member
