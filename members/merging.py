"""The members' own part of making two records one, and of deleting one.

Of the two, one is *kept*. The other is her *double*, who is gone afterward.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import IntegrityError, models, transaction

from .models import Link, Member, Message
from .names import relabel
from .people import NO_DETAILS, remember_names, update_details
from .pictures.keeping import pass_face, set_face

# What an organizer may have to choose between, and the fields behind each.
DETAILS = {
    "full_name": ("first_name", "last_name"),
    "phone": ("phone",),
    "email": ("email",),
    "address": ("address",),
    "birthday": ("birthday_month", "birthday_day"),
}


def kept_and_double(one: Member, other: Member) -> tuple[Member, Member]:
    """The one with more of a place in the club is kept, and then the one who has signed in."""

    def place(her: Member) -> tuple[int, ...]:
        kind = -Member.Kind.values.index(her.kind)
        return (
            her.is_organizer,
            her.is_treasurer,
            her.can_sign_in,
            kind,
            bool(her.last_login),
            -her.pk,
        )

    return (one, other) if place(one) > place(other) else (other, one)


def usual_sources(kept: Member, double: Member) -> dict[str, Member]:
    """Whose each detail should be, unless the organizer says otherwise."""
    whose = {detail: kept if getattr(kept, detail) else double for detail in DETAILS}
    return whose | {"full_name": max(kept, double, key=lambda her: len(her.full_name))}


def take_details(kept: Member, double: Member, whose: Mapping[str, Member], *, by: Member) -> None:
    details: dict[str, Any] = {
        field: getattr(her, field)
        for detail, her in (usual_sources(kept, double) | dict(whose)).items()
        for field in DETAILS[detail]
    }
    if kept.keeps_money:
        del details["email"]  # It could sign her in, so it is never set in passing.
    details["food_notes"] = food_notes(kept, double)
    update_details(kept, by=by, **details)
    remember_names(kept, double.names)
    pass_face(double, kept)


def food_notes(kept: Member, double: Member) -> str:
    return "; ".join(filter(None, dict.fromkeys([kept.food_notes, double.food_notes])))


def repoint(
    tables: Iterable[type[models.Model]], double: Member, kept: Member, *, or_drop: bool = False
) -> None:
    """Make these tables' rows name `kept`. With `or_drop`, a row that she has one like goes."""
    for table in tables:
        for field in (f.name for f in table._meta.fields if f.related_model is Member):
            rows = table._default_manager.filter(**{field: double})
            if not or_drop:
                rows.update(**{field: kept})
                continue
            for pk in rows.values_list("pk", flat=True):
                try:
                    with transaction.atomic():
                        rows.filter(pk=pk).update(**{field: kept})
                except IntegrityError:
                    rows.filter(pk=pk).delete()


def remove(member: Member) -> None:
    """Delete her. If the ledger has ever named her, her name alone stays there, unlisted."""
    Link.objects.filter(member=member).delete()
    Message.objects.filter(to=member).delete()
    set_face(member, None)
    her = Member.objects.filter(pk=member.pk)
    try:
        her.delete()
    except models.ProtectedError:
        her.update(kind=Member.Kind.GUEST, is_active=False, other_names="", **NO_DETAILS)
    relabel()
