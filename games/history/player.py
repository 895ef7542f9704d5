"""One player's career, and the chart of her nights."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, Q, QuerySet, Sum

from games.models import Award, NightResult, Partnership
from games.rules.measures import Measure
from members.models import Member

from .standings import Line, summed, sums

NIGHTS_SHOWN = 12
_WIDTH, _BASE, _TALLEST = 340, 190, 170


def seasons(member: Member, extras: Sequence[Measure] = ()) -> list[Line]:
    """Latest first."""
    rows = (
        NightResult.objects.filter(member=member)
        .values_list("night__date__year")
        .annotate(**sums(extras))
    )
    return [summed(year, str(year), *counts) for year, *counts in sorted(rows, reverse=True)]


def lifetime(years: list[Line]) -> Line:
    counts = ("wins", "losses", "buncos", "nights")
    return summed(0, "", *(sum(getattr(year, count) for year in years) for count in counts))


def nights(member: Member, season: int | None, extras: Sequence[Measure] = ()) -> list[Line]:
    """Those of one season, or else her latest. Latest first."""
    rows = (
        NightResult.objects.filter(member=member)
        .order_by("-night__date")
        .values_list("night", "night__date", "wins", "losses", "buncos", "more", "streak")
    )
    shown = rows.filter(night__date__year=season) if season else rows[:NIGHTS_SHOWN]
    return [
        Line(
            pk,
            f"{day:%b} {day.day}, {day.year}",
            wins,
            losses,
            buncos,
            more=[more.get(m.key, 0) for m in extras],
            date=day,
            streak=streak,
        )
        for pk, day, wins, losses, buncos, more, streak in shown
    ]


def partners(rounds: QuerySet[Partnership]) -> list[Line]:
    """First, with whom she is furthest ahead. By share of wins, one lucky round would beat all."""
    rows = (
        rounds.values_list("partner", "partner__label")
        .annotate(won=Sum("wins"), lost=Sum("losses"))
        .order_by(F("lost") - F("won"), "lost", "partner")
    )
    return sorted((Line(*row) for row in rows), key=lambda her: not her.wins)


def luckiest_partner(member: Member) -> Line | None:
    return next((x for x in partners(Partnership.objects.filter(member=member)) if x.wins), None)


def prizes(member: Member) -> dict[str, int]:
    hers = Sum("cents", filter=~Q(form="charity"))
    return Award.objects.filter(winner=member).aggregate(count=Count("pk"), cents=hers)


@dataclass
class Bar:
    middle: int
    # SVG paths. The losses stand on the wins.
    wins: str
    losses: str
    # Where her number of wins is written.
    top: int
    night: Line


def chart(lines: list[Line]) -> list[Bar]:
    """Oldest on the left."""
    step = _WIDTH // max(len(lines), 6)
    scale = _TALLEST / (max((line.wins + line.losses for line in lines), default=0) or 1)
    start, width = (_WIDTH - step * len(lines)) // 2, max(step - 5, 1)
    bars = []
    for i, line in enumerate(reversed(lines)):
        left = start + i * step
        won = _BASE - round(line.wins * scale)
        top = _BASE - round((line.wins + line.losses) * scale)
        wins, losses = (
            f"M{left} {_BASE}V{won}h{width}V{_BASE}",
            f"M{left} {won}V{top}h{width}V{won}",
        )
        bars.append(Bar(left + width // 2, wins, losses, won - 5, line))
    return bars
