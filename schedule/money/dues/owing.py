"""Which nights a member's debt is for.

Her *credit* is her balance without prizes that are waiting; below zero, she owes. Money paid for
a night goes to that night. Any other money goes to her oldest debt, so what is left unpaid is
found by working back from her newest night.
"""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import F, Q

from schedule.models import Account, Night, Tab
from schedule.models.ledger import UNSETTLED
from schedule.money import ledger

# A member's id and a night's.
TabKey = tuple[int, int]


class TabRow(NamedTuple):
    member: int
    date: dt.date
    night: int
    dues: int
    waived: int
    paid: int
    won: int
    taken: int


class Unpaid(NamedTuple):
    dues: int = 0
    # Prize money to give back after a correction.
    prize: int = 0

    @property
    def total(self) -> int:
        return self.dues + self.prize


def credit_of(member_id: int) -> int:
    return ledger.account_of(member_id).credit


def all_credit() -> dict[int, int]:
    """By member, for those who are not at zero."""
    rows = Account.objects.exclude(balance=F("prizes")).values_list("name", "balance", "prizes")
    return ledger.owners(((name, balance - prizes) for name, balance, prizes in rows), "member")


def read_tabs(nights: Iterable[int]) -> dict[TabKey, Tab]:
    return {(tab.member_id, tab.night_id): tab for tab in Tab.objects.filter(night__in=nights)}


def tab_rows(which: Q, since: dt.date) -> list[TabRow]:
    tabs = Tab.objects.filter(which, night__date__gte=since)
    columns = ("member", "night__date", "night", "dues", "waived", "paid", "won", "taken")
    return [TabRow(*row) for row in tabs.values_list(*columns)]


def unpaid_since(
    date: dt.date,
    *,
    credit: Mapping[int, int] | None = None,
    expected: Iterable[tuple[int, Night, int]] = (),
    rows: list[TabRow] | None = None,
) -> dict[TabKey, Unpaid]:
    """What is unpaid for nights from `date` on, by everyone or by those whose `credit` is given.

    `expected` is (member, night, cents) for dues that are to count as if they had fallen due.
    A page that has read the `UNSETTLED` tabs passes them as `rows`.
    """
    debts = Counter({pk: -c for pk, c in (all_credit() if credit is None else credit).items()})
    extra = {(pk, night.date, night.pk): cents for pk, night, cents in expected}
    for (pk, _, _), cents in extra.items():
        debts[pk] += cents
    debtors = [pk for pk, cents in debts.items() if cents > 0]
    if not debtors:
        return {}
    if rows is None:
        rows = tab_rows(UNSETTLED & Q(member__in=debtors), date)
    tabs = {
        (t.member, t.date, t.night): (t.dues - t.waived - t.paid, max(0, t.taken - t.won))
        for t in rows
    }
    unpaid = {}
    for key in sorted({*tabs, *extra}, reverse=True):
        (pk, _, night), (dues, overpaid) = key, tabs.get(key, (0, 0))
        cents = min(debts[pk], dues + extra.get(key, 0) + overpaid)
        if cents > 0:
            unpaid[pk, night] = Unpaid(max(0, cents - overpaid), min(cents, overpaid))
            debts[pk] -= cents
    return unpaid
