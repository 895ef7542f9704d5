"""What the organizer sees in one look: the kitty, the box, who owes, and what needs seeing to."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import F

from members.amounts import dollars
from members.models import Club, Member
from schedule.models import CAUSES, KITTY, Account, Basket, Method, Night, Tab

from . import ledger
from .causes import unsent
from .dues.grid import Grid, dues_grid, has_fallen_due
from .gifts import holders


class Chore(NamedTuple):
    text: str
    night_id: int


@dataclass
class Overview:
    kitty: int
    # By method.
    held: dict[str, int]
    in_baskets: int
    prizes_waiting: int
    for_causes: int
    owes: list[tuple[Member, int]]
    ahead: list[tuple[Member, int]]
    chores: list[Chore]
    grid: Grid

    @property
    def total_held(self) -> int:
        return sum(self.held.values())

    @property
    def total_owed(self) -> int:
        return sum(cents for _, cents in self.owes)


def overview(club: Club, start: dt.date | None = None) -> Overview:
    # One query, so that the figures agree with each other even while someone is paying.
    accounts = list(Account.objects.exclude(balance=0, prizes=0).values_list())
    balances = {name: balance - prizes for name, balance, prizes in accounts}
    credit = {pk: cents for pk, cents in ledger.owners(balances.items(), "member").items() if cents}
    baskets = ledger.owners(balances.items(), "basket")
    waiting = sum(prizes for *_, prizes in accounts)
    grid = dues_grid(club, credit, start)
    people = [person for pk, person in grid.people.items() if pk in credit]
    return Overview(
        kitty=balances.get(KITTY, 0),
        held={method: -balances.get(method, 0) for method in Method.values},
        in_baskets=sum(baskets.values()),
        prizes_waiting=waiting,
        for_causes=balances.get(CAUSES, 0),
        owes=[(person, -credit[person.pk]) for person in people if credit[person.pk] < 0],
        ahead=[(person, credit[person.pk]) for person in people if credit[person.pk] > 0],
        chores=[
            *(_prizes_waiting() if waiting else []),
            *(_causes_waiting() if balances.get(CAUSES) else []),
            *_open_baskets(club, baskets, grid.nights),
        ],
        grid=grid,
    )


def _prizes_waiting() -> list[Chore]:
    tabs = Tab.objects.filter(won__gt=F("taken")).select_related("member", "night")
    return [
        Chore(
            f"{tab.member.label} has {dollars(tab.waiting)} to collect from {tab.night}",
            tab.night_id,
        )
        for tab in tabs.order_by("night__date", "member")
    ]


def _causes_waiting() -> list[Chore]:
    cents = unsent()
    return [
        Chore(f"Send the {dollars(cents[night.pk])} raised on {night} to its cause", night.pk)
        for night in Night.objects.filter(pk__in=cents).order_by("date")
    ]


def _open_baskets(club: Club, balances: dict[int, int], nights: list[Night]) -> list[Chore]:
    """Those that hold money, or that belong to a night not yet played whose dues are fixed."""
    unplayed = [n.pk for n in nights if n.status == Night.Status.PLANNED and has_fallen_due(n)]
    today = ledger.today(club)
    found = Basket.objects.filter(pk__in=[*balances, *unplayed]).select_related("night__hostess")
    baskets = list(found.order_by("night__date")) if balances or unplayed else []
    # A canceled night's gift money can serve for the next, which must not be given its own too.
    if any(basket.gifts and basket.night.status == Night.Status.CANCELED for basket in baskets):
        baskets = [basket for basket in baskets if basket.gifts or basket.night.date < today]
    return [
        Chore(text, basket.pk)
        for basket in baskets
        if (text := _needs(club, basket, balances.get(basket.pk, 0), today))
    ]


def _needs(club: Club, basket: Basket, cents: int, today: dt.date) -> str:
    night = basket.night
    if night.status == Night.Status.CANCELED:
        return f"{night} was canceled, and {dollars(-cents)} of gift money is out" if cents else ""
    if basket.state == Basket.State.GIVEN_AWAY:
        early = night.date > today
        return f"{night} is still on, but its basket has been given away" if early else ""
    if night.date < today and basket.gifts:
        out = sum(holders(basket).values())
        return f"{night} was never closed, and {dollars(out)} of gift money is out"
    if night.date < today:
        never = "scored" if night.status == Night.Status.PLANNED else "closed"
        return f"{night} was never {never}, and has {dollars(cents)} in its basket" if cents else ""
    has_gifts = basket.gifts or night.has_gift_money(club)
    return _needs_gift_money(basket, cents) if has_gifts else ""


def _needs_gift_money(basket: Basket, cents: int) -> str:
    night = basket.night
    if basket.dues_when != Club.DuesWhen.AHEAD or not night.hostess:
        return ""
    if not basket.gifts:
        return f"Give {night.hostess.label} the gift money for {night}" if cents else ""
    if holders(basket).keys() - set(night.host_ids):
        return f"{night.hostess.label} now hosts {night}, and needs the gift money"
    return ""
