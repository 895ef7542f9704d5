"""One player's year to look back on. It tells only what went well, and never where she placed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from games.models import Award, Partnership
from games.rules.measures import Measure
from members.models import Member
from members.names import and_list
from members.prose import many
from schedule.models import Keeper, Night

from . import player
from .champions import A_REAL_SEASON
from .notebook import showing
from .notebook.cells import HOSTED, WINNER
from .standings import Line

# Fewer wins in a row than this is no streak.
A_STREAK = 3


class Moment(NamedTuple):
    title: str
    figure: str
    words: str = ""


class Year:
    def __init__(self, member: Member, year: int, extras: Sequence[Measure], *, over: bool) -> None:
        self.member, self.year, self.over = member, year, over
        self.nights = player.nights(member, year, extras)
        self.old = showing.hers(member, year)
        self.total = player.lifetime(self.nights)

    @cached_property
    def moments(self) -> list[Moment]:
        return [*self._play(), *self._partners(), *self._prizes(), *self._being_there()]

    def _play(self) -> Iterator[Moment]:
        if not self.total.wins:
            return
        best = max(reversed(self.nights), key=lambda night: (night.wins, night.buncos))
        buncos = f" and {many(best.buncos, 'Bunco')}" if best.buncos else ""
        if len(self.nights) > 1:
            yield Moment("Best night", _day(best), f"{many(best.wins, 'win')}{buncos}.")
        hot = max(reversed(self.nights), key=lambda night: night.streak)
        if hot.streak >= A_STREAK:
            yield Moment("On a roll", f"{hot.streak} wins in a row", f"On {_day(hot)}.")

    def _partners(self) -> Iterator[Moment]:
        nights = [night.key for night in self.nights]
        rounds = Partnership.objects.filter(member=self.member, night__in=nights)
        partners = player.partners(rounds)
        if partners and (luckiest := partners[0]).wins:
            together = f"{many(luckiest.wins, 'round')} won together."
            yield Moment("Luckiest partner", luckiest.name, together)
        if len(partners) > 1:
            most = max(partners, key=lambda her: her.wins + her.losses)
            rounds_with = f"{many(most.wins + most.losses, 'round')} were with {most.name}."
            words = rounds_with if most.wins + most.losses > 1 else ""
            yield Moment("Good company", many(len(partners), "partner"), words)

    def _prizes(self) -> Iterator[Moment]:
        nights = [night.key for night in self.nights]
        awards = Award.objects.filter(winner=self.member, game__in=nights).order_by("pk")
        won = Counter([*awards.values_list("name", flat=True), *(p for _, p in self.old if p)])
        if won:
            each = [name + f" ({_times(n)})" * (n > 1) for name, n in won.most_common()]
            words = f"{and_list(each)}." if WINNER not in won else ""
            yield Moment("In the winners’ circle", many(won.total(), "prize"), words)
        kept = Keeper.objects.filter(member=self.member, night__in=nights)
        for name, count in Counter(kept.values_list("name", flat=True)).items():
            yield Moment("Took home", f"The {name}", f"{_times(count).capitalize()}.")

    def _being_there(self) -> Iterator[Moment]:
        done = Night.objects.filter(date__year=self.year, status=Night.Status.DONE).order_by("date")
        nights = done.values_list("date", "hostess", "co_hostess_ids")
        dates = [date for date, hostess, others in nights if self.member.pk in (hostess, *others)]
        # The notebook doesn't say who came.
        written = showing.nights().filter(date__startswith=str(self.year))
        if self.over and len(self.nights) == len(nights) >= A_REAL_SEASON and not written.exists():
            yield Moment("Never missed a night", f"All {len(nights)}", "What a friend.")
        days = [when.in_its_year for when, prize in self.old if prize == HOSTED]
        days += [f"{date:%B} {date.day}" for date in dates]
        if days:
            figure = and_list(days) if len(days) < 3 else many(len(days), "night")
            yield Moment("Hosted the club", figure, "There is no Bunco without a hostess.")


def _day(night: Line) -> str:
    return f"{night.date:%B} {night.date.day}" if night.date else ""


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
