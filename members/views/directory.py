"""The lists of people."""

from functools import lru_cache

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from members.access import Request, organizer_only
from members.models import Member
from members.names import fold

PAST = Q(is_active=False) | Q(kind=Member.Kind.GUEST)
SHOWN = (
    *("id", "first_name", "last_name", "label", "face_id", "is_organizer", "is_treasurer"),
    *("phone", "email", "address", "birthday_month", "birthday_day", "food_notes"),
)


def directory(request: Request) -> HttpResponse:
    organizing = request.user.is_organizer
    people = Member.objects.exclude(PAST).values_list("kind", *SHOWN)
    rows = sorted((_row(person[1:], organizing), person[0]) for person in people)
    groups = [
        (title, [html for (_, html), hers in rows if hers == kind])
        for title, kind in (("Regulars", Member.Kind.REGULAR), ("Subs", Member.Kind.SUB))
    ]
    context = {"groups": groups, "organizing": organizing}
    return render(request, "members/directory.html", context)


@organizer_only
def past_members(request: Request) -> HttpResponse:
    people = sorted(Member.objects.listed().filter(PAST), key=lambda her: fold(her.full_name))
    return render(request, "members/past.html", {"people": people})


@lru_cache(maxsize=1000)
def _row(values: tuple[object, ...], organizing: bool) -> tuple[str, str]:
    """Her name to sort by, and her row, which is drawn again only when something in it differs."""
    her = Member(**dict(zip(SHOWN, values, strict=True)))
    context = {"her": her, "organizing": organizing}
    return fold(her.full_name), render_to_string("members/directory_row.html", context)
