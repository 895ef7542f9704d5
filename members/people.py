"""Adding people to the club."""

from typing import Any

from django.db import transaction

from .models import Member
from .names import relabel


@transaction.atomic
def add_member(*, name: str, kind: str = Member.Kind.REGULAR, **details: Any) -> Member:
    first, _, last = " ".join(name.split()).rpartition(" ")
    member = Member(first_name=first or last, last_name=last if first else "", kind=kind, **details)
    member.set_unusable_password()
    member.save()
    relabel()
    member.refresh_from_db(fields=["label"])
    return member
