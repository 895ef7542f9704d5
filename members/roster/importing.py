"""Matching a roster with the people already in the club, and adding the rest.

An import adds people and fills in blanks. It never overwrites what a member keeps up herself.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from django.db import transaction

from members.models import Member
from members.names import fold, relabel
from members.people import NO_DETAILS, new_member

from . import BadRoster
from .reading import Person

FILLABLE = ("last_name", *NO_DETAILS)


class Step(NamedTuple):
    person: Person
    # The member that she already is, and the blanks that the roster fills.
    member: Member | None
    fills: dict[str, Any]


def plan_import(people: list[Person]) -> list[Step]:
    matches = _match(people)
    return [
        Step(person, matches.get(index), _fills(person, matches.get(index)))
        for index, person in enumerate(people)
    ]


@transaction.atomic
def import_people(people: list[Person]) -> list[Step]:
    """Call it under a lock, so that a double tap adds nobody twice."""
    steps = plan_import(people)
    Member.objects.bulk_create(
        new_member(kind=step.person.kind, **step.person.details)
        for step in steps
        if not step.member
    )
    for step in steps:
        if step.member and step.fills:
            Member.objects.filter(pk=step.member.pk).update(**step.fills)
    relabel()
    return steps


def _fills(person: Person, member: Member | None) -> dict[str, Any]:
    if not member or not member.is_active:
        return {}
    fills = {f: person.details[f] for f in FILLABLE if person.details[f] and not getattr(member, f)}
    if member.is_organizer:
        fills.pop("email", None)  # It could sign her in, so only she may set it.
    if member.kind == Member.Kind.GUEST:
        fills["kind"] = person.kind
    return fills


def _same_name(person: Person, member: Member) -> bool:
    return fold(person.name) == fold(member.full_name)


def _contacts_agree(person: Person, member: Member) -> list[bool]:
    """For the email and the phone, where both are known."""
    known = {"email": member.email.lower(), "phone": member.phone}
    return [person.details[d] == known[d] for d in known if person.details[d] and known[d]]


def _same_contact(person: Person, member: Member) -> bool:
    return any(_contacts_agree(person, member))


def _only_a_first_name(person: Person, member: Member) -> bool:
    """Set-up may have had just "Gina" where the roster has "Gina Torres"."""
    both_named = person.details["last_name"] and member.last_name
    return member.can_sign_in and not both_named and all(_contacts_agree(person, member))


# Among those who share a first name, the surest evidence is tried first.
_EVIDENCE: list[Callable[[Person, Member], bool]] = [
    lambda person, member: _same_name(person, member) and _same_contact(person, member),
    _same_name,
    _same_contact,
    _only_a_first_name,
]


def _match(people: list[Person]) -> dict[int, Member]:
    """Who is who, by place in the list."""
    # A guest known only as "Pat" could be any Pat.
    members = Member.objects.exclude(kind=Member.Kind.GUEST, last_name="").order_by("pk")
    unmatched: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        unmatched[_first_word(member.first_name)].append(member)
    waiting = dict(enumerate(people))
    matches: dict[int, Member] = {}
    unsure: dict[int, list[Member]] = {}
    for fits in _EVIDENCE:
        found = {
            index: [m for m in unmatched[_first_word(person.name)] if fits(person, m)]
            for index, person in waiting.items()
        }
        claims = Counter(member for fitting in found.values() for member in fitting)
        for index, fitting in found.items():
            if len(fitting) == 1 and claims[fitting[0]] == 1:
                matches[index] = fitting[0]
                unmatched[_first_word(waiting.pop(index).name)].remove(fitting[0])
            elif fitting:
                unsure[index] = fitting
                del waiting[index]
    # "Dot" with Dorothy's email is either Dorothy or her sister.
    emails = {m.email.lower(): m for rest in unmatched.values() for m in rest if m.email}
    unsure |= {i: [owner] for i, p in waiting.items() if (owner := emails.get(p.details["email"]))}
    if unsure:
        raise BadRoster(*(_unsure(people[index], unsure[index]) for index in sorted(unsure)))
    return matches


def _first_word(name: str) -> str:
    return fold(name).partition(" ")[0]


def _unsure(person: Person, members: list[Member]) -> str:
    names = " or ".join(member.full_name for member in members[:3])
    return (
        f"{person.where}: {person.name} may be {names}, already in the club. "
        "Give each person her full name and her own email, both here and in the club."
    )
