"""Standings and club records. A *season* is a calendar year."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from django.db.models import Count, IntegerField, Max, Q, QuerySet, Sum
from django.db.models.fields.json import KeyTextTransform
from django.db.models.functions import Cast

from games.models import NightResult
from games.rules.measures import Measure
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
    # Its counts of the page's `extras`: points, and the other rolls that the club tallies.
    more: Sequence[int] = ()
    # Of one night.
    date: dt.date | None = None
    streak: int = 0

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


def counted(extras: Sequence[Measure]) -> dict[str, Cast]:
    """Annotations that read each from a `NightResult`."""
    reads = (Cast(KeyTextTransform(measure.key, "more"), IntegerField()) for measure in extras)
    return {f"extra{n}": read for n, read in enumerate(reads)}


def sums(extras: Sequence[Measure]) -> dict[str, Sum | Count]:
    """The rest of a `Line`, after its key and name."""
    usual = {f"all_{count}": Sum(count) for count in ("wins", "losses", "buncos")}
    more = {name: Sum(read, default=0) for name, read in counted(extras).items()}
    return {**usual, "nights": Count("pk"), **more}


def summed(key: int, name: str, *counts: int) -> Line:
    wins, losses, buncos, nights, *more = counts
    return Line(key, name, wins, losses, buncos, nights, more=more)


def ranked(lines: list[Line]) -> list[Line]:
    """By wins and then Buncos. Those level on both share a place."""
    lines.sort(key=lambda line: (-line.wins, -line.buncos, fold(line.name)))
    places: dict[tuple[int, int], int] = {}
    for place, line in enumerate(lines, 1):
        line.place = places.setdefault((line.wins, line.buncos), place)
    return lines


def standings(season: int | None = None, extras: Sequence[Measure] = ()) -> list[Line]:
    """Regulars and subs, past and present. One party's guests would swamp them."""
    rows = _by_member(tuple(extras))
    rows = rows.filter(night__date__year=season) if season else rows.all()
    return ranked([summed(*row) for row in rows])


@lru_cache(maxsize=4)
def _by_member(extras: tuple[Measure, ...]) -> QuerySet[NightResult, Any]:
    """Never run, only copied: building it takes longer than Postgres does."""
    results = NightResult.objects.exclude(member__kind=Member.Kind.GUEST)
    return results.values_list("member", "member__label").annotate(**sums(extras))


def club_records(extras: Sequence[Measure] = ()) -> list[ClubRecord]:
    reads = counted(extras)
    titles = RECORDS | {n: f"Most {m.many} in a night" for n, m in zip(reads, extras, strict=True)}
    results = NightResult.objects.annotate(**reads)
    tops = results.aggregate(**{f"top_{count}": Max(count) for count in titles})
    best = {count: top for count in titles if (top := tops[f"top_{count}"])}
    if not best:
        return []
    rows = list(
        results.filter(reduce(or_, (Q(pair) for pair in best.items())))
        .order_by("night__date", "pk")
        .values_list("member", "member__label", "night", "night__date", *best)
    )
    records = []
    for column, (count, top) in enumerate(best.items(), 4):
        holders = [row[:4] for row in rows if row[column] == top]
        others = len(holders[HOLDERS_SHOWN:])
        records.append(ClubRecord(titles[count], top, holders[:HOLDERS_SHOWN], others))
    return records
