"""Which nights a member's debt is for.

Her *credit* is her balance without prizes that are waiting; below zero, she owes. Money paid for
a night goes to that night. Any other money goes to her oldest debt, so what is left unpaid is
found by working back from her newest night, and years of history never need reading.
"""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import F

from members import ledger
from members.models import Account, Tab
from schedule.models import Night

# A member's id and a night's.
Seat = tuple[int, int]


class Unpaid(NamedTuple):
    dues: int = 0
    # Prize money to give back after a correction.
    prize: int = 0

    @property
    def total(self) -> int:
        return self.dues + self.prize


class Totals(NamedTuple):
    """A tab's figures, without the cost of a model."""

    dues: int = 0
    waived: int = 0
    paid: int = 0
    won: int = 0
    taken: int = 0


def credit_of(member_id: int) -> int:
    hers = Account.objects.filter(pk=ledger.member_account(member_id))
    return sum(balance - prizes for balance, prizes in hers.values_list("balance", "prizes"))


def all_credit() -> dict[int, int]:
    """By member, for those who are not at zero."""
    rows = Account.objects.exclude(balance=F("prizes")).values_list("name", "balance", "prizes")
    return ledger.owners(((name, balance - prizes) for name, balance, prizes in rows), "member")


def read_tabs(nights: Iterable[int], members: Iterable[int] | None = None) -> dict[Seat, Totals]:
    tabs = Tab.objects.filter(night_id__in=nights)
    if members is not None:
        tabs = tabs.filter(member__in=members)
    rows = tabs.values_list("member_id", "night_id", *Totals._fields)
    return {(row[0], row[1]): Totals(*row[2:]) for row in rows}


def spread(debt: int, newest_first: Iterable[tuple[int, Totals]]) -> dict[int, Unpaid]:
    """One member's debt, by night."""
    unpaid = {}
    for night, tab in newest_first:
        if debt <= 0:
            break
        overpaid = max(0, tab.taken - tab.won)
        cents = min(debt, tab.dues + overpaid - tab.waived - tab.paid)
        if cents > 0:
            unpaid[night] = Unpaid(max(0, cents - overpaid), min(cents, overpaid))
            debt -= cents
    return unpaid


def unpaid_since(
    date: dt.date, *, expected: Mapping[Seat, int] | None = None, member: int | None = None
) -> dict[Seat, Unpaid]:
    """What is unpaid for nights from `date` on, counting `expected` dues as if they were due."""
    expected = expected or {}
    debts = Counter({pk: -cents for pk, cents in all_credit().items()})
    for (pk, _), cents in expected.items():
        debts[pk] += cents
    debtors = [pk for pk, cents in debts.items() if cents > 0 and member in (None, pk)]
    if not debtors:
        return {}
    later = Night.objects.filter(date__gte=date).order_by("-date", "-pk")
    nights = list(later.values_list("pk", flat=True))
    tabs = read_tabs(nights, debtors)
    for seat, cents in expected.items():
        tab = tabs.get(seat, Totals())
        tabs[seat] = tab._replace(dues=tab.dues + cents)
    return {
        (pk, night): unpaid
        for pk in debtors
        for night, unpaid in spread(
            debts[pk], ((night, tabs[pk, night]) for night in nights if (pk, night) in tabs)
        ).items()
    }
