"""Asking one member for money by the club's service, and naming that service."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import partial

from django.core import signing
from django.db import transaction

from members.access import Refused
from members.amounts import dollars
from members.messages import outbox
from members.models import Club, Member
from schedule.locking import lock_schedule
from schedule.models import Claim, Night, Seat

from . import claims, ledger
from .dues.wording import seat_dues


@dataclass
class Bill:
    club: Club
    member: Member
    # What she has still to send, and what she says that she has sent.
    cents: int
    on_its_way: int
    # A night whose dues it asks for before they fall due.
    night: Night | None = None

    @property
    def url(self) -> str:
        return self.club.pay_url(self.cents)

    @property
    def stub(self) -> str:
        """What her "I've paid" button sends: just what this page asked of her, and when."""
        terms = [
            self.cents,
            self.club.pay_by,
            self.night and self.night.pk,
            ledger.now().isoformat(),
        ]
        return _signer(self.member).sign_object(terms)


def bill_for(
    club: Club,
    member: Member,
    cents: int,
    night: Night | None = None,
    *,
    waiting: dict[int, claims.Said] | None = None,
) -> Bill | None:
    """None if she has nothing to pay, or the club names no service.

    A page that has read everyone's `waiting` claims passes them.
    """
    if cents <= 0 or not club.pay_by:
        return None
    said = (claims.waiting(club, member) if waiting is None else waiting).get(member.pk)
    sent = said.cents if said else 0
    return Bill(club, member, max(0, cents - sent), sent, night)


def seat_bill(club: Club, seat: Seat, *, discreet: bool = False) -> Bill | None:
    """For the seat's sub. If `discreet`, no earlier debt of hers can be read from it."""
    if not (club.pay_by and seat.sub) or seat.night.status == Night.Status.CANCELED:
        return None
    late = seat.answer == Seat.Answer.LATE
    dues = partial(
        seat_dues, club, seat.night, seat.sub, subs_for=seat.regular, first_set_only=late
    )
    cents = min(dues().cents, dues(discreet=True).cents) if discreet else dues().cents
    waiting = claims.waiting(club, seat.sub)
    if discreet:  # What she has sent for other nights is neither shown nor counted.
        waiting = {
            pk: replace(said, cents=min(said.cents, cents))
            for pk, said in waiting.items()
            if said.claim.night_id == seat.night_id
        }
    return bill_for(club, seat.sub, cents, seat.night, waiting=waiting)


def hand_in(member: Member, stub: str) -> None:
    try:
        cents, method, night, as_of = _signer(member).unsign_object(stub)
    except signing.BadSignature:
        raise Refused("That didn’t come through properly. Please try again.") from None
    as_of = dt.datetime.fromisoformat(as_of)
    claims.say_paid(member=member, cents=cents, method=method, night=night, as_of=as_of)


def how_to_pay(club: Club, cents: int) -> str:
    """For a message. It ends with the link, if there is one, so that no period spoils it."""
    if cents <= 0 or not club.pay_by:
        return ""
    words = f"You can send {dollars(cents)} by {club.pay_app.name} to {club.pay_handle}"
    return f"{words}: {url}" if (url := club.pay_url(cents)) else f"{words}."


@transaction.atomic
def name_service(*, service: str, handle: str, by: Member) -> None:
    """With no `service`, the club stops naming one."""
    club = lock_schedule()
    if (service, handle) == (club.pay_by, club.pay_to):
        return
    with ledger.locked():
        if service != club.pay_by:
            if claims.waiting(club):
                raise Refused(
                    f"Some {club.pay_app.name} payments are waiting on the Money page. "
                    "Say whether they came first."
                )
            Claim.objects.all().delete()
        club.pay_by, club.pay_to = service, handle
        club.save(update_fields=["pay_by", "pay_to"])
    outbox.withdraw("owes:")  # Those not sent yet have the old link.
    outbox.withdraw("pay-to:")
    if not service:
        return
    # Nobody sends the club's money somewhere else unnoticed.
    now = ledger.now()
    for keeper in Member.objects.money_keepers():
        if keeper != by:
            outbox.queue(
                key=f"pay-to:{keeper.pk}:{now.timestamp()}",
                to=keeper,
                subject=f"{by.label} changed where the money goes",
                body=f"Dues now go to {club.pay_handle} by {club.pay_app.name}.",
                stale_at=now + claims.NEWS_FOR,
                path="/money/",
            )


def _signer(member: Member) -> signing.Signer:
    return signing.Signer(salt=f"bill:{member.pk}")
