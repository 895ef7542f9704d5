"""A night's awards as people read them: each prize once, with all of its winners."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import NamedTuple

from django.db.models import F

from games.models import Award
from members.amounts import dollars
from members.names import and_list
from schedule.models import Basket

_AWARDS = Award.objects.annotate(label=F("winner__label")).order_by("pk")


class PrizeWon(NamedTuple):
    key: str
    title: str
    winners: list[str]
    # What won it, where that is the same for all of them.
    detail: str
    what: str
    # The most that any one of them gets.
    cents: int = 0

    @property
    def winner(self) -> str:
        return and_list(self.winners)


def prizes_won(night_id: int) -> list[PrizeWon]:
    awards = list(_AWARDS.filter(game=night_id))
    return in_words(night_id, awards, {award.winner_id: award.label for award in awards})


def in_words(night_id: int, awards: Iterable[Award], names: Mapping[int, str]) -> list[PrizeWon]:
    awards = list(awards)
    gifts = any(award.form == "gift" for award in awards)
    basket = (Basket.objects.filter(pk=night_id).first() if gifts else None) or Basket()
    prizes = []
    for key, group in groupby(awards, key=lambda award: award.prize):
        first, *others = all_ = list(group)
        cash = first.form == "cash" or (first.form == "gift" and basket.gifts_are_cash)
        what = what_it_is("cash" if cash else first.form, first.cents, first.item)
        winners = [names[award.winner_id] for award in all_]
        if cash and any(award.cents != first.cents for award in others):
            winners, what = [f"{names[a.winner_id]} ({dollars(a.cents)})" for a in all_], ""
        elif others and what and first.form != "outside":
            what += " each"
        detail = first.detail if all(award.detail == first.detail for award in others) else ""
        cents = max(award.cents for award in all_)
        prizes.append(PrizeWon(key, first.name, winners, detail, what, cents))
    return prizes


def what_it_is(form: str, cents: int, item: str) -> str:
    """Nothing, when it is only for the glory."""
    if not cents:
        return item
    return {"gift": "a gift", "charity": f"{dollars(cents)} for her cause"}.get(
        form, dollars(cents)
    )
