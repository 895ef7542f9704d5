"""A *knock* is a request to be let in, made with the club link and answered by an organizer.

Letting her in makes a sign-in link that has no address and works only in the browser that asked.
So whatever stops her links stops that one too.
"""

import datetime as dt
import secrets
from collections.abc import Collection
from itertools import combinations_with_replacement

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from members.access import Refused
from members.messages import outbox
from members.models import Club, Knock, Link, Member, Message
from members.names import fold
from members.prose import and_others

from . import links
from .link_mail import PER_SOURCE, WINDOW

State = Knock.State

LASTS = dt.timedelta(days=3)
WAITING_PER_NAME = 3
WAITING_TO_JOIN = 12
# A group text brings many at once, and the organizers hear at most this often.
QUIET = dt.timedelta(minutes=5)
KEY = "knock:"
THROWS = {"".join(faces) for faces in combinations_with_replacement("123456", 3)}


def claimable() -> QuerySet[Member]:
    """An organizer's word lets people in, so nobody may ask to be one."""
    return Member.objects.filter(is_active=True, is_organizer=False).exclude(kind=Member.Kind.GUEST)


def recent() -> QuerySet[Knock]:
    """Replacing the club link ends those that were made with it."""
    knocks = Knock.objects.filter(at__gt=timezone.now() - LASTS, via__revoked_at=None)
    return knocks.filter(Q(member=None) | Q(member__in=claimable())).select_related("member")


def waiting() -> QuerySet[Knock]:
    return recent().filter(state=State.WAITING).order_by("pk")


def of_browser(browser: str) -> Knock | None:
    """Its latest, if that is still waiting or was turned down."""
    latest = recent().filter(browser=browser).order_by("pk").last()
    return latest if latest and latest.state in (State.WAITING, State.TURNED_DOWN) else None


def rivals(knock: Knock, among: Collection[Knock]) -> list[Knock]:
    """The others for her name that are waiting, or have been let in."""
    return [
        other
        for other in among
        if other != knock and other.state in (State.WAITING, State.LET_IN)
        if (other.member_id, fold(other.name)) == (knock.member_id, fold(knock.name))
    ]


@transaction.atomic
def ask(
    *,
    via: Link,
    browser: str,
    source: str,
    member: Member | None = None,
    name: str = "",
    phone: str = "",
) -> None:
    """A browser has one knock waiting at a time."""
    _take_turns()
    if member and not claimable().filter(pk=member.pk).exists():
        raise Refused("That name can’t be let in this way.")
    if waiting().filter(browser=browser, member=member, name=name, phone=phone).exists():
        return
    if Knock.objects.filter(source=source, at__gt=timezone.now() - WINDOW).count() >= PER_SOURCE:
        raise Refused("That’s a lot of requests. Please ask again in 15 minutes.")
    take_back(browser)
    others = list(waiting().filter(member=member).values_list("dice", flat=True))
    if len(others) >= (WAITING_PER_NAME if member else WAITING_TO_JOIN):
        what = f"to be {member}" if member else "to join"
        raise Refused(f"Too many are already asking {what}. Please tell the organizer.")
    dice = secrets.choice(sorted(THROWS.difference(others)))
    Knock.objects.create(
        via=via, browser=browser, source=source, member=member, name=name, phone=phone, dice=dice
    )
    tell_organizers()


def take_back(browser: str) -> None:
    """The minute's job tells the organizers, so that asking over and over can't flood them."""
    Knock.objects.filter(browser=browser, state=State.WAITING).update(state=State.TAKEN_BACK)


def still_waiting(knock_id: int) -> Knock | None:
    """Call it in the transaction that answers. None if someone has just done so."""
    _take_turns()
    if knock := waiting().filter(pk=knock_id).first():
        return knock
    if Knock.objects.filter(pk=knock_id, state__in=[State.LET_IN, State.TURNED_DOWN]).exists():
        return None
    raise Refused("That request has been taken back, or has run out.")


@transaction.atomic
def let_in(
    knock_id: int, *, seen: int, fresh: bool, joins_as: Member | None = None
) -> Member | None:
    """`seen` is the latest knock that was on the organizer's page. `fresh` is about her sign-in."""
    if not (knock := still_waiting(knock_id)):
        return None
    if rivals(knock, recent().filter(pk__gt=seen)):
        raise Refused(f"Another phone has just asked to be {knock}. Please look again.")
    member = knock.member or joins_as
    if not member or not claimable().filter(pk=member.pk).exists():
        raise Refused(f"{member or knock} can’t be let in this way.")
    if member.is_treasurer and not fresh:
        raise Refused(f"{member} keeps the books, so sign in again before you let her in.")
    links.for_browser(member, knock.browser)
    _answer(knock, State.LET_IN)
    return member


@transaction.atomic
def turn_down(knock_id: int) -> None:
    if knock := still_waiting(knock_id):
        _answer(knock, State.TURNED_DOWN)


@transaction.atomic
def tell_organizers() -> None:
    """While anyone is waiting, each organizer has one message that says who."""
    _take_turns()
    now = timezone.now()
    Knock.objects.filter(at__lte=now - LASTS).delete()
    if not (knocks := list(waiting())):
        outbox.withdraw(KEY)
        return
    names = list(dict.fromkeys(map(str, knocks)))
    who = and_others(names)
    words = {
        "subject": f"{who} {'is' if len(names) == 1 else 'are'} asking to be let in"[:200],
        "body": "Nobody gets in by the club link until you say so.",
        "stale_at": knocks[-1].at + LASTS,
    }
    organizers = Member.objects.organizers()
    standing = Message.objects.filter(key__startswith=KEY, stale_at__gt=now)
    outdated = Q(created_at__lt=min(knocks[-1].at, now - QUIET)) | ~Q(to__in=organizers)
    standing.filter(outdated).update(stale_at=now)
    standing.update(**words)
    for her in organizers.exclude(pk__in=standing.values("to")):
        key = f"{KEY}{her.pk}:{secrets.token_hex(6)}"
        outbox.queue(key=key, to=her, path=reverse("invite"), action="See who", **words)


def _answer(knock: Knock, state: State) -> None:
    knock.state, knock.phone = state, ""
    knock.save(update_fields=["state", "phone"])
    tell_organizers()


def _take_turns() -> None:
    Club.objects.select_for_update(no_key=True).get()
