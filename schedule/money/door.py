"""Collecting dues at the door: who has what to pay, and marking her paid."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from members.models import Club, Member
from schedule.attendance import Expected, by_name, expected_players
from schedule.here import who_is_here
from schedule.models import Basket, Method, Night

from . import claims, ledger
from .dues.charges import basket_of, night_after, open_basket
from .dues.extras import extras
from .dues.owing import TabKey, Unpaid, read_tabs, unpaid_since
from .dues.payments import Payment, payments_among, still_due
from .dues.shared_seats import Cover, covers
from .ledger import Kind, member_account, move
from .play import Play, seat_holders


@dataclass
class Line:
    member: Member
    here: bool
    note: str
    # Not expected, but she can pay if she walks in.
    walk_in: bool
    # What she has paid at this door, or a friend has paid for her.
    payments: list[Payment] = field(default_factory=list)
    # Her dues at this door after any waiver, if she has any, and what is unpaid of them by night.
    dues: int | None = None
    unpaid: dict[Night, int] = field(default_factory=dict)
    # What she still owes for earlier nights, and what she has paid of that here.
    earlier: dict[Night, int] = field(default_factory=dict)
    paid_earlier: list[Payment] = field(default_factory=list)
    cover: Cover | None = None
    # What she says that she has sent, and nobody has recorded yet.
    sent: int = 0

    @property
    def due(self) -> int:
        return sum(self.unpaid.values())

    @property
    def to_send(self) -> int:
        """All that she would pay now. What she has sent goes to her oldest dues first."""
        return self.to_come + sum(self.earlier.values()) - self.sent

    @property
    def to_come(self) -> int:
        """What the basket is still without."""
        return self.due - (self.cover.cents if self.cover else 0)

    @property
    def paid(self) -> int:
        return sum(payment.cents for payment in self.payments)

    @property
    def is_listed(self) -> bool:
        expected = self.dues is not None or (self.here and self.earlier)
        return bool(self.paid or self.paid_earlier or (expected and not self.walk_in))


@dataclass
class DoorSheet:
    basket: Basket
    # The basket that tonight's collection fills, in a club that pays ahead.
    next_basket: Basket | None
    # By member id, in order of name.
    everyone: dict[int, Line]

    @property
    def baskets(self) -> list[Basket]:
        return [self.basket, self.next_basket] if self.next_basket else [self.basket]

    @property
    def lines(self) -> list[Line]:
        return [line for line in self.everyone.values() if line.is_listed]

    @property
    def others(self) -> list[Line]:
        return [line for line in self.everyone.values() if line.walk_in and not line.is_listed]

    @property
    def collected(self) -> Counter[str]:
        """By method."""
        collected: Counter[str] = Counter()
        for line in self.everyone.values():
            for payment in line.payments + line.paid_earlier:
                collected[payment.method] += payment.cents
        return collected


def night_prefix(night: Night) -> str:
    """How the names of actions on this night's pages begin. Its hostess may undo those."""
    return f"night{night.pk}."


def door_prefix(night: Night) -> str:
    return f"{night_prefix(night)}door."


def door_sheet(club: Club, night: Night, play: Play) -> DoorSheet:
    door = DoorSheet(basket_of(night), _collecting_for(club, night), {})
    nights = {basket.pk: basket.night for basket in door.baskets}
    listed = {expected.member.pk: expected for expected in who_is_here(night)}
    all_tabs = read_tabs(list(nights))
    tabs = {key: tab for key, tab in all_tabs.items() if tab.dues}
    payments = payments_among(ledger.standing().filter(action__startswith=door_prefix(night)))

    charged = {pk for pk, night_id in tabs if night_id == night.pk}
    expected, walk_ins = _not_yet_charged(club, door.baskets, listed, play, charged)
    expected = {key: cents for key, cents in expected.items() if cents and key not in tabs}
    to_come = [(pk, nights[night_id], cents) for (pk, night_id), cents in expected.items()]
    unpaid = unpaid_since(dt.date.min, expected=to_come)
    dues = expected | {key: tab.dues - tab.waived for key, tab in tabs.items()}

    here = set(play.players) or {pk for pk, e in listed.items() if e.coming}
    payers = {*here, *(p.member for p in payments), *(pk for pk, _ in [*dues, *all_tabs])}
    people = [listed[pk].member for pk in payers & listed.keys()]
    people += Member.objects.in_bulk(payers - listed.keys()).values()
    for member in by_name(people):
        pk = member.pk
        note = _note(listed.get(pk), here)
        line = door.everyone[pk] = Line(member, pk in here, note, pk in walk_ins)
        hers = [dues[pk, night_id] for night_id in nights if (pk, night_id) in dues]
        line.dues = sum(hers) if hers else None
    _add_debts(door, unpaid)
    _note_claims(club, door)
    for payment in payments:
        line = door.everyone[payment.member]
        (line.payments if payment.night in (None, *nights) else line.paid_earlier).append(payment)
    owing = {pk: x.unpaid.get(night, 0) for pk, x in door.everyone.items() if not x.walk_in}
    tonights = [tab for tab in all_tabs.values() if tab.night_id == night.pk]
    for pk, cover in covers(play, owing, tonights).items():
        door.everyone[pk].cover = cover
    return door


def _note_claims(club: Club, door: DoorSheet) -> None:
    said = claims.waiting(club)
    for pk, line in door.everyone.items():
        line.sent = said[pk].cents if pk in said else 0


def _add_debts(door: DoorSheet, unpaid: Mapping[TabKey, Unpaid]) -> None:
    nights = {basket.pk: basket.night for basket in door.baskets}
    others = {night_id for _, night_id in unpaid} - nights.keys()
    earlier = Night.objects.filter(date__lt=door.basket.night.date).in_bulk(others)
    for (pk, night_id), owed in reversed(list(unpaid.items())):
        if owed.dues and night_id in nights:
            door.everyone[pk].unpaid[nights[night_id]] = owed.dues
        elif owed.dues and night_id in earlier and pk in door.everyone:
            door.everyone[pk].earlier[earlier[night_id]] = owed.dues


@ledger.locked()
def mark_paid(
    *,
    club: Club,
    night: Night,
    play: Play,
    shown: Mapping[int, int],
    method: str,
    by: Member,
    action: str,
    earlier: bool = False,
) -> DoorSheet:
    """`shown` is what the screen said that each of these members had to pay, now or `earlier`.

    Returns the sheet as it now stands, which saves the screen reading it all again.
    """
    door = door_sheet(club, night, play)
    if ledger.is_recorded(action):
        return door
    paying = []
    for pk, cents in shown.items():
        if not (line := door.everyone.get(pk)):
            continue
        owed = line.earlier if earlier else line.unpaid
        if still_due(line.member, shown=cents, due=sum(owed.values())):
            paying += [
                move(Kind.PAYMENT, method, member_account(pk), part, member=pk, night=each.pk)
                for each, part in owed.items()
            ]
            owed.clear()
            line.cover = line.cover if earlier else None
    for basket in door.baskets:
        if basket._state.adding:
            open_basket(basket.night)
    ledger.post(paying, by=by, action=action)
    for entry in paying:
        line = door.everyone[entry.member_id or 0]
        payment = Payment(entry.pk, line.member.pk, entry.night_id, entry.cents, method)
        (line.paid_earlier if earlier else line.payments).append(payment)
    if any(line.sent for line in door.everyone.values()):
        _note_claims(club, door)
    return door


@ledger.locked()
def settle_seat(
    *, club: Club, night: Night, play: Play, debtor: int, shown: Cover, by: Member, action: str
) -> None:
    """She has squared it with whoever paid for her seat. The basket neither gains nor loses."""
    line = door_sheet(club, night, play).everyone.get(debtor)
    if line and line.cover == shown:
        (payer, cents), cash = shown, Method.CASH
        entries = [
            move(Kind.PAYMENT, cash, member_account(debtor), cents, member=debtor, night=night.pk),
            move(Kind.REFUND, member_account(payer), cash, cents, member=payer, night=night.pk),
        ]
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
    play: Play,
    charged: set[int],
) -> tuple[dict[TabKey, int], set[int]]:
    """The dues that will fall due if the night goes as planned, and who would be a surprise."""
    tonight = baskets[0]

    def regulars(basket: Basket) -> set[int]:
        people = (e.member for e in listed.values() if e.member.kind == Member.Kind.REGULAR)
        return {her.pk for her in people if not her.is_on_leave(basket.night.date)}

    expected = {
        (pk, basket.pk): basket.dues(club)
        for basket in baskets
        if basket.dues_cents is None and basket.state == Basket.State.OPEN and basket.is_ahead(club)
        for pk in regulars(basket)
    }
    if tonight.night.status == Night.Status.CANCELED:
        return {}, set()
    if tonight.state != Basket.State.OPEN:
        return expected, set()
    playing = seat_holders(play.seats, over=False) or expected_players(listed.values())
    walk_ins: set[int] = set()
    if tonight.is_ahead(club):
        playing = extras(tonight, playing, charged or regulars(tonight))
    else:
        walk_ins = listed.keys() - playing
    return expected | {(pk, tonight.pk): tonight.dues(club) for pk in playing | walk_ins}, walk_ins


def _note(expected: Expected | None, here: set[int]) -> str:
    if expected is None:
        return ""
    if expected.member.pk in here:
        # Once the regular is here too, each pays for herself.
        regular = expected.subs_for
        return f"for {regular.label}" if regular and regular.pk not in here else ""
    if expected.late:
        return "coming late"
    return expected.why_not or (
        "not playing" if expected.member.kind == Member.Kind.REGULAR else ""
    )
