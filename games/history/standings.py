"""Standings and club records. A *season* is a calendar year."""

import datetime as dt
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db.models import Count, Max, Q, Sum

from games.models import NightResult
from members.models import Member
from members.names import fold

RECORDS = {
    "wins": "Most wins in a night",
    "buncos": "Most Buncos in a night",
    "streak": "Most wins in a row",
    "losses": "Most losses in a night",
}
HOLDERS_SHOWN = 3


@dataclass
class Line:
    """One row of a table of results. `key` is a member's id, a night's id or a year."""

    key: int
    name: str
    wins: int = 0
    losses: int = 0
    buncos: int = 0
    nights: int = 1
    place: int = 0

    @property
    def percent_won(self) -> int:
        return round(100 * self.wins / (self.wins + self.losses or 1))


@dataclass
class ClubRecord:
    title: str
    count: int
    # The first to do it, as (member id, name, night id, date).
    holders: list[tuple[int, str, int, dt.date]]
    others: int


def ranked(lines: list[Line]) -> list[Line]:
    """By wins and then Buncos. Those level on both share a place."""
    lines.sort(key=lambda line: (-line.wins, -line.buncos, fold(line.name)))
    places: dict[tuple[int, int], int] = {}
    for place, line in enumerate(lines, 1):
        line.place = places.setdefault((line.wins, line.buncos), place)
    return lines


def standings(season: int | None = None) -> list[Line]:
    """Regulars and subs, past and present. One party's guests would swamp them."""
    results = (
        NightResult.objects.filter(night__date__year=season) if season else NightResult.objects
    )
    rows = (
        results.exclude(member__kind=Member.Kind.GUEST)
        .values_list("member", "member__label")
        .annotate(Sum("wins"), Sum("losses"), Sum("buncos"), Count("pk"))
    )
    return ranked([Line(*row) for row in rows])


def club_records() -> list[ClubRecord]:
    tops = NightResult.objects.aggregate(**{count: Max(count) for count in RECORDS})
    best = {count: top for count, top in tops.items() if top}
    if not best:
        return []
    rows = list(
        NightResult.objects.filter(reduce(or_, (Q(pair) for pair in best.items())))
        .order_by("night__date", "pk")
        .values_list("member", "member__label", "night", "night__date", *best)
    )
    records = []
    for column, (count, top) in enumerate(best.items(), 4):
        holders = [row[:4] for row in rows if row[column] == top]
        others = len(holders[HOLDERS_SHOWN:])
        records.append(ClubRecord(RECORDS[count], top, holders[:HOLDERS_SHOWN], others))
    return records
