"""Collecting dues at the door: who has what to pay, and marking her paid."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from games.models import Sheet
from members import ledger
from members.ledger import Kind, member_account, move
from members.models import Club, Entry, Member
from schedule.attendance import Expected, by_name, door_list, expected_players
from schedule.dues.charges import basket_of, night_after, open_basket
from schedule.dues.extras import extras
from schedule.dues.owing import Seat, read_tabs, unpaid_since
from schedule.dues.payments import still_due
from schedule.models import Basket, Night

from .seats import seat_holders


@dataclass
class Line:
    member: Member
    here: bool
    note: str
    # Her dues at this door after any waiver, and what is unpaid of them by night.
    dues: int = 0
    unpaid: dict[int, int] = field(default_factory=dict)
    # Her payments at this door, with how each was made.
    payments: list[tuple[Entry, str]] = field(default_factory=list)

    @property
    def due(self) -> int:
        return sum(self.unpaid.values())

    @property
    def paid(self) -> int:
        return sum(entry.cents for entry, _ in self.payments)


@dataclass
class DoorSheet:
    basket: Basket
    # The basket that tonight's collection fills, in a club that pays a month ahead.
    next_basket: Basket | None
    lines: list[Line]
    # Not expected, but she can pay if she walks in.
    others: list[Line]
    collected: Counter[str]

    def line(self, member_id: int) -> Line | None:
        return next((x for x in (*self.lines, *self.others) if x.member.pk == member_id), None)


def night_prefix(night: Night) -> str:
    """How the names of actions on this night's pages begin. Its hostess may undo those."""
    return f"night{night.pk}."


def door_prefix(night: Night) -> str:
    return f"{night_prefix(night)}door."


def door_sheet(club: Club, night: Night) -> DoorSheet:
    basket, next_basket = basket_of(night), _collecting_for(club, night)
    baskets = [basket, next_basket] if next_basket else [basket]
    listed = {expected.member.pk: expected for expected in door_list(night)}
    sheets = list(Sheet.objects.filter(game=night.pk))
    tabs = {seat: tab for seat, tab in read_tabs([b.pk for b in baskets]).items() if tab.dues}
    payments, collected = _payments(night)
    people = {pk: expected.member for pk, expected in listed.items()}
    seated = {pk for sheet in sheets for pk in (sheet.member_id, sheet.held_for_id) if pk}
    people |= Member.objects.in_bulk({*seated, *payments, *(pk for pk, _ in tabs)} - people.keys())

    charged = {pk for pk, night_id in tabs if night_id == night.pk}
    expected, walk_ins = _not_yet_charged(club, baskets, listed, sheets, charged)
    expected = {seat: cents for seat, cents in expected.items() if cents and seat not in tabs}
    nights = {b.pk: b.night for b in baskets}
    to_come = [(pk, nights[night_id], cents) for (pk, night_id), cents in expected.items()]
    unpaid = unpaid_since(night.date, expected=to_come)
    here = {sheet.member_id for sheet in sheets} or {pk for pk, e in listed.items() if e.coming}
    dues = expected | {seat: tab.dues - tab.waived for seat, tab in tabs.items()}

    lines: dict[int, Line] = {}
    for pk in {*payments, *(pk for pk, _ in dues)}:
        note = _note(listed.get(pk), here=pk in here)
        line = lines[pk] = Line(people[pk], pk in here, note, payments=payments.get(pk, []))
        for seat in ((pk, b.pk) for b in baskets):
            line.dues += dues.get(seat, 0)
            if seat in unpaid and unpaid[seat].dues:
                line.unpaid[seat[1]] = unpaid[seat].dues
    in_order = [lines[person.pk] for person in by_name(line.member for line in lines.values())]
    others = [line for line in in_order if line.member.pk in walk_ins and not line.payments]
    main = [line for line in in_order if line.member.pk not in walk_ins or line.payments]
    return DoorSheet(basket, next_basket, main, others, collected)


@ledger.locked()
def mark_paid(
    *, club: Club, night: Night, shown: Mapping[int, int], method: str, by: Member, action: str
) -> None:
    """`shown` is what the screen said that each of these members had to pay."""
    if ledger.taken(action):
        return
    sheet, entries = door_sheet(club, night), []
    for pk, cents in shown.items():
        line = sheet.line(pk)
        if line and still_due(line.member, shown=cents, due=line.due):
            entries += [
                move(Kind.PAYMENT, method, member_account(pk), part, member=pk, night=night_id)
                for night_id, part in line.unpaid.items()
            ]
    for basket in filter(None, [sheet.basket, sheet.next_basket]):
        open_basket(basket.night)
    ledger.post(entries, by=by, action=action)


def _collecting_for(club: Club, night: Night) -> Basket | None:
    if club.dues_when != Club.DuesWhen.AHEAD or night.extra:
        return None
    following = night_after(night) if night.status != Night.Status.CANCELED else None
    basket = basket_of(following) if following else None
    return basket if basket and basket.is_ahead(club) else None


def _not_yet_charged(
    club: Club,
    baskets: list[Basket],
    listed: dict[int, Expected],
    sheets: list[Sheet],
    charged: set[int],
) -> tuple[dict[Seat, int], set[int]]:
    """The dues that will fall due if the night goes as planned, and who would be a surprise."""
    tonight = baskets[0]
    regulars = {pk for pk, e in listed.items() if e.member.kind == Member.Kind.REGULAR}
    expected = {
        (pk, basket.pk): basket.dues(club)
        for basket in baskets
        if basket.dues_cents is None and basket.state == Basket.State.OPEN and basket.is_ahead(club)
        for pk in regulars
    }
    if tonight.night.status == Night.Status.CANCELED:
        return {}, set()
    if tonight.state != Basket.State.OPEN:
        return expected, set()
    playing = seat_holders(sheets, over=False) or expected_players(listed.values())
    walk_ins: set[int] = set()
    if tonight.is_ahead(club):
        playing = extras(tonight, playing, charged or regulars)
    else:
        walk_ins = listed.keys() - playing
    return expected | {(pk, tonight.pk): tonight.dues(club) for pk in playing | walk_ins}, walk_ins


def _payments(night: Night) -> tuple[dict[int, list[tuple[Entry, str]]], Counter[str]]:
    """What was taken at this door: for whom, and in all by each method."""
    entries = list(ledger.standing().filter(action__startswith=door_prefix(night)))
    paid_in = [entry for entry in entries if entry.kind == Kind.PAYMENT]
    methods = {entry.action: entry.source_id for entry in paid_in}
    collected: Counter[str] = Counter()
    for entry in paid_in:
        collected[entry.source_id] += entry.cents
    payments: dict[int, list[tuple[Entry, str]]] = {}
    for entry in entries:
        if entry.member_id and entry.night_id:
            payments.setdefault(entry.member_id, []).append((entry, methods[entry.action]))
    return payments, collected


def _note(expected: Expected | None, *, here: bool) -> str:
    if expected is None:
        return ""
    if here:
        return f"for {expected.subs_for.label}" if expected.subs_for else ""
    if expected.late:
        return "coming late"
    return "not playing" if expected.member.kind == Member.Kind.REGULAR else ""
