"""Whom a finished season crowns. Those who are level share a crown, and zero wins none."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import FloatField, Func, Sum, Value

from games.models import NightResult
from games.rules.measures import Measure
from members.models import Member
from members.names import and_list
from members.prose import many

from .notebook.showing import Tally
from .standings import Line, ranked

# With fewer nights than this, coming to all of them is nothing to remark on.
A_REAL_SEASON = 3


class Crown(NamedTuple):
    title: str
    # Each one's member id, if she has one, and her name.
    holders: list[tuple[int | None, str]]
    what: str

    @property
    def names(self) -> str:
        return and_list([name for _, name in self.holders])


def crowns(
    lines: Sequence[Line], tallies: Sequence[Tally] = (), extras: Sequence[Measure] = ()
) -> list[Crown]:
    """The greatest first. `lines` are the standings, and `tallies` are from the notebook."""

    def most(title: str, counts: Iterable[tuple[int | None, str, int]], what: Measure) -> None:
        counts = list(counts)
        if top := max((count for *_, count in counts), default=0):
            holders = [(pk, name) for pk, name, count in counts if count == top]
            found.append(Crown(title, holders, what.words(top) + " each" * (len(holders) > 1)))

    found: list[Crown] = []
    first = [line for line in lines if line.place == 1]
    title = "Season champion" + "s" * (len(first) > 1)
    most(title, ((x.key, x.name, x.wins) for x in first), _counting("win"))
    most("Bunco queen", ((x.key, x.name, x.buncos) for x in lines), _counting("Bunco"))
    for n, measure in enumerate(extras):
        most(f"Most {measure.many}", ((x.key, x.name, x.more[n]) for x in lines), measure)
    title = "Most prizes in the notebook" if lines else "Most prizes"
    most(title, (her for her in tallies if her.prizes > 1), _counting("prize"))
    return found


def _counting(thing: str) -> Measure:
    return Measure("", "result", thing, f"{thing}s")


def always_there(lines: Sequence[Line], nights: int) -> list[Crown]:
    holders: list[tuple[int | None, str]] = [(x.key, x.name) for x in lines if x.nights == nights]
    crown = Crown(
        "Never missed a night", sorted(holders, key=lambda h: h[1]), many(nights, "night")
    )
    return [crown] if holders and nights >= A_REAL_SEASON else []


def every_season() -> dict[int, list[Line]]:
    """Of each one's standings, those who led in wins or Buncos."""
    # Postgres adds up thrice as fast with no names to carry, and with this in place of EXTRACT.
    year = Func(Value("year"), "night__date", function="date_part", output_field=FloatField())
    rows = NightResult.objects.values_list(year, "member").annotate(Sum("wins"), Sum("buncos"))
    names = dict(Member.objects.exclude(kind=Member.Kind.GUEST).values_list("pk", "label"))
    seasons = {}
    for season, group in groupby(sorted(row for row in rows if row[1] in names), itemgetter(0)):
        everyone = list(group)
        most_wins, most_buncos = (max(map(itemgetter(n), everyone)) for n in (2, 3))
        seasons[int(season)] = ranked(
            [
                Line(pk, names[pk], wins, buncos=buncos)
                for _, pk, wins, buncos in everyone
                if wins == most_wins or buncos == most_buncos
            ]
        )
    return seasons
