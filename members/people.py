"""Adding people, changing their details, and what happens when they leave."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q, Value
from django.db.models.functions import Replace
from django.utils import timezone

from .access import Refused
from .matching import Likeness, likeness
from .models import Link, LinkRequest, Member, Message
from .names import fold, relabel, split_name
from .phones import read_phone
from .pictures.keeping import set_face
from .signin import links, treasurers
from .signin.organizers import email_changed, sign_out_everywhere, step_down

MAX_OTHER_NAMES = 5
NO_DETAILS = {
    "email": "",
    "phone": "",
    "address": "",
    "birthday_month": None,
    "birthday_day": None,
    "food_notes": "",
}


def new_member(*, name: str = "", **details: Any) -> Member:
    """Not yet saved. `first_name` and `last_name` may be given in place of `name`."""
    first, last = split_name(name)
    member = Member(**{"first_name": first, "last_name": last, **details})
    member.phone = read_phone(member.phone)
    member.set_unusable_password()
    return member


@transaction.atomic
def add_member(*, name: str, kind: str = Member.Kind.REGULAR, **details: Any) -> Member:
    member = new_member(name=name, kind=kind, **details)
    member.save()
    relabel()
    member.refresh_from_db(fields=["label"])
    return member


def may_edit_email(member: Member, by: Member) -> bool:
    """An organizer's email can sign her in, so nobody else may change it."""
    return by.pk == member.pk or not member.is_organizer


@transaction.atomic
def update_details(member: Member, *, by: Member, **details: Any) -> None:
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    if details.get("email", member.email) != member.email:
        if not may_edit_email(member, by):
            raise Refused(f"{member.label} is an organizer, so only she can change her email.")
        email_changed(member, by=by)
    Member.objects.filter(pk=member.pk).update(**details)
    remember_names(member, member.names)
    relabel()


@transaction.atomic
def add_details(member: Member, details: Mapping[str, Any]) -> None:
    """Someone was typed in afresh, and has turned out to be her."""
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    Member.objects.filter(pk=member.pk).update(**blanks_filled(member, details))
    remember_names(member, ["{first_name} {last_name}".format(**details).strip()])
    relabel()


def remember_names(member: Member, names: Iterable[str]) -> None:
    """Keep those that her name of today would not find."""
    now = Member.objects.get(pk=member.pk)
    for name in names:
        if likeness(now, name) < Likeness.FITS:
            now.other_names = "\n".join([*now.names[1:], name][-MAX_OTHER_NAMES:])
            now.save(update_fields=["other_names"])


def blanks_filled(member: Member, details: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `details` that add to hers. Nothing that she keeps up herself is overwritten."""
    fills = {d: details[d] for d in NO_DETAILS if details[d] and not getattr(member, d)}
    if member.keeps_money:
        fills.pop("email", None)  # It could sign her in, so it is never set in passing.
    return fills | fuller_name(member, details["first_name"], details["last_name"])


def fuller_name(member: Member, first: str, last: str) -> dict[str, str]:
    """ "Gina T." and "Mary Ann" take the last name of Gina Torres and Mary Ann Kowalski."""
    if fold(first) == fold(member.full_name) and member.last_name and last:
        return {"first_name": first, "last_name": last}
    fuller = len(last) > len(member.last_name) and len(member.last_name.rstrip(".")) < 2
    return {"last_name": last} if fuller else {}


@transaction.atomic
def end_access(member: Member) -> None:
    """Her part of retiring: from now on she is signed out, and no link of hers works."""
    step_down(member)
    treasurers.end_turn(member)
    member.is_active = False
    member.save(update_fields=["is_active"])
    shut_out(member)


@transaction.atomic
def shut_out(member: Member) -> None:
    """End her sign-ins and all her links: a lost phone also has her calendar, with addresses."""
    sign_out_everywhere(member)
    links.revoke(member, purpose=None)
    dead = Link.objects.filter(member=member, expires_at__gt=timezone.now())
    for token in dead.values_list("token", flat=True):
        Message.objects.filter(to=member, path__contains=token).update(path="/")


@transaction.atomic
def erase_details(member: Member) -> None:
    """Forget how to reach her, and her face. Her name stays, since scores and sums need it."""
    member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
    if member.can_sign_in:
        raise Refused(f"{member.label} is still in the club. Retire her first.")
    # Stale messages may hold an address or number that she has changed since.
    Message.objects.filter(Q(to=member) | Q(stale_at__lte=timezone.now())).delete()
    for detail in filter(None, (member.address, member.phone, member.email)):
        Message.objects.update(
            subject=Replace("subject", Value(detail), Value("…")),
            body=Replace("body", Value(detail), Value("…")),
        )
    LinkRequest.objects.filter(email__iexact=member.email).delete()
    Member.objects.filter(pk=member.pk).update(**NO_DETAILS)
    set_face(member, None)
