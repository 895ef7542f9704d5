"""The grid of dues: members down the side, nights along the top."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Q

from members.models import Club, Member
from schedule.attendance import by_name
from schedule.models import Basket, Night
from schedule.models.ledger import UNSETTLED
from schedule.money import ledger

from .owing import all_credit, tab_rows, unpaid_since
from .payments import pay_dues, still_due

COLUMNS = 6
# Past nights at first sight. With more, the next night would be off the edge of a phone.
PAST = 2
_LOOK_BACK = dt.timedelta(days=125)


class Cell(NamedTuple):
    night: Night
    # "paid", "waived", "owes", "next" (not due yet, but next in line), or "" for nothing.
    state: str = ""
    cents: int = 0


@dataclass
class Grid:
    columns: list[Night]
    rows: dict[Member, list[Cell]]
    # Everyone in the grid or with a balance, by name, and every night from the grid's first on.
    people: dict[int, Member]
    nights: list[Night]


def dues_grid(club: Club, credit: Mapping[int, int], start: dt.date | None = None) -> Grid:
    """From `start` on. By default, the latest few nights and the next few."""
    today = ledger.today(club)
    since = min(start, today) if start else today - _LOOK_BACK
    later = Night.objects.filter(date__gte=since).order_by("date", "pk")
    given_away = Q(basket__state=Basket.State.GIVEN_AWAY)
    with_dues = later.filter(~Q(status=Night.Status.CANCELED) | given_away)
    nights = list(
        with_dues.select_related("basket").only(
            "date", "status", "price_cents", "basket__dues_cents"
        )
    )
    before = sum(n.date < start if start else n.date <= today for n in nights)
    columns = nights[before if start else max(0, before - PAST) :][:COLUMNS]

    charged = _charged(columns, credit, since)
    is_regular = Q(kind=Member.Kind.REGULAR, is_active=True)
    people = Member.objects.filter(is_regular | Q(pk__in={*credit, *charged}))
    people = people.only(
        "label", "first_name", "kind", "is_active", "phone", "email", "leave_from", "leave_until"
    )

    coming = [n for n in nights if n.date >= today and not has_fallen_due(n)]
    blank = {night.pk: Cell(night) for night in columns}
    # Most rows start out alike, and a club may have a hundred.
    prepaid: dict[object, dict[int, Cell]] = {}
    regulars, others = {}, {}
    in_order = {person.pk: person for person in by_name(people)}
    for person in in_order.values():
        row = blank | charged.get(person.pk, {})
        if person.is_active and person.kind == Member.Kind.REGULAR:
            alike = credit.get(person.pk, 0), person.leave_from, person.leave_until
            if alike not in prepaid:
                hers = [night for night in coming if not person.is_on_leave(night.date)]
                prepaid[alike] = _paid_ahead(alike[0], hers, club)
            row |= prepaid[alike]
            regulars[person] = [row[pk] for pk in blank]
        elif person.pk in charged:
            others[person] = list(row.values())
    return Grid(columns, regulars | others, in_order, nights)


@ledger.locked()
def pay_cell(
    *,
    club: Club,
    member: Member,
    night: Night,
    shown: int,
    method: str,
    by: Member,
    action: str,
) -> None:
    row = dues_grid(club, all_credit(), night.date).rows.get(member, [])
    due = sum(cell.cents for cell in row if cell.night == night)
    if not ledger.is_recorded(action) and still_due(member, shown=shown, due=due):
        pay_dues(member=member, cents=due, method=method, toward={night: due}, by=by, action=action)


def has_fallen_due(night: Night) -> bool:
    return hasattr(night, "basket") and night.basket.dues_cents is not None


def _charged(
    columns: list[Night], credit: Mapping[int, int], since: dt.date
) -> dict[int, dict[int, Cell]]:
    """By member and then by night."""
    nights = {night.pk: night for night in columns}
    tabs = tab_rows(Q(night__in=nights) | UNSETTLED, since)
    unpaid = unpaid_since(since, credit=credit, rows=tabs)
    cells: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for tab in tabs:
        if not (night := nights.get(tab.night)):
            continue
        if (owed := unpaid.get((tab.member, tab.night))) and owed.dues:
            cells[tab.member][tab.night] = Cell(night, "owes", owed.dues)
        elif tab.dues:
            state = "waived" if tab.waived >= tab.dues else "paid"
            cells[tab.member][tab.night] = Cell(night, state)
    return cells


def _paid_ahead(credit: int, coming: list[Night], club: Club) -> dict[int, Cell]:
    """Her credit covers the coming nights in order, and the first that it doesn't is next."""
    cells = {}
    for night in coming:
        if credit >= 0 and (price := night.price(club)):
            credit -= price
            cells[night.pk] = Cell(night, "paid") if credit >= 0 else Cell(night, "next", -credit)
    return cells
