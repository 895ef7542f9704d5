"""Closed nights: the list of them, and one night's recap."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game, NightResult
from games.rules.measures import Measure, extra_columns
from games.rules.rolls import Trophy
from members.names import and_list
from members.prose import many
from schedule.models import Keeper, Night
from schedule.models.night import at
from schedule.money.causes import raised_in_words

from .prizes import PrizeWon, prizes_won
from .standings import Line, ranked, summed


@dataclass
class Kept:
    trophy: Trophy
    holder: str


@dataclass
class PastNight:
    id: int
    date: dt.date
    venue: str
    name: str
    hostess: str | None
    keepers: list[Kept]

    @property
    def day(self) -> str:
        return f"{self.date:%B} {self.date.day}"

    @property
    def at(self) -> str:
        return at(self.venue, self.hostess)

    @property
    def title(self) -> str:
        return f"{self.name or 'Bunco'} {self.at}".strip()


# Built once, since that takes longer than running it.
_CLOSED = Night.objects.filter(
    Exists(Game.objects.filter(night=OuterRef("pk"), stage=Game.Stage.CLOSED))
).order_by("-date", "-pk")


def closed_nights() -> QuerySet[Night]:
    return _CLOSED.all()


def past(nights: QuerySet[Night]) -> list[PastNight]:
    rows = list(nights.values_list("pk", "date", "venue", "name", "hostess__label"))
    kept = defaultdict(list)
    found = Keeper.objects.filter(night__in=[row[0] for row in rows])
    for night, key, name, holder in found.values_list("night", "trophy", "name", "member__label"):
        kept[night].append(Kept(Trophy(key, name), holder))
    return [PastNight(*row, kept[row[0]]) for row in rows]


class Recap:
    """A night as its tally sheets and prizes tell it."""

    def __init__(self, night: PastNight) -> None:
        self.night = night

    @cached_property
    def prizes(self) -> list[PrizeWon]:
        return prizes_won(self.night.id)

    @cached_property
    def raised(self) -> str:
        return raised_in_words(self.night.id)

    @cached_property
    def _results(self) -> list[tuple[int, str, list[int] | None, dict[str, int]]]:
        results = NightResult.objects.filter(night=self.night.id)
        return list(results.values_list("member", "member__label", "sheet", "sheet_more"))

    @cached_property
    def extras(self) -> list[Measure]:
        """What else this night counted, by the names that it had for them."""
        if not any(more for *_, more in self._results):
            return []
        return extra_columns(Game.objects.get(pk=self.night.id).rules)

    @cached_property
    def sheets(self) -> list[Line]:
        return ranked(
            [
                summed(pk, name, *sheet, 1, *(more.get(m.key, 0) for m in self.extras))
                for pk, name, sheet, more in self._results
                if sheet
            ]
        )

    @property
    def stand_ins(self) -> list[str]:
        return sorted(name for _, name, sheet, _ in self._results if not sheet)

    @property
    def summary(self) -> str:
        rounds = max((line.wins + line.losses for line in self.sheets), default=0)
        buncos = sum(line.buncos for line in self.sheets)
        played = f"{many(len(self.sheets), 'player')}, {many(rounds, 'round')}"
        return and_list([played, many(buncos, "Bunco")]) + "."

    @property
    def text(self) -> str:
        """For the group chat."""
        night = self.night
        lines = [f"🎲 {night.title}, {night.day}, {night.date.year}", self.summary, ""]
        for prize in self.prizes:
            detail = f" ({prize.detail})" if prize.detail else ""
            amount = f", {prize.what}" if prize.what else ""
            lines.append(f"{prize.title}: {prize.winner}{detail}{amount}")
        if self.raised:
            lines += ["", self.raised]
        home = (f"{kept.holder} took the {kept.trophy.name} home." for kept in night.keepers)
        lines += ["", *home]
        return "\n".join(lines).strip()
