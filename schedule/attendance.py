"""Who is expected at a night, worked out from the answers so far."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from members.models import Member
from members.names import fold

from .models import Night, Seat


@dataclass(frozen=True)
class Expected:
    member: Member
    # Expected at the first roll.
    coming: bool
    late: bool = False
    subs_for: Member | None = None
    first_set_only: bool = False


@dataclass(frozen=True)
class HeadCount:
    coming: int
    seats: int
    subs_needed: int

    def __str__(self) -> str:
        count = f"{self.coming} of {self.seats}"
        if not self.subs_needed:
            return f"{count} coming"
        if self.subs_needed == 1:
            return f"{count}, one sub needed"
        return f"{count}, {self.subs_needed} subs needed"

    @property
    def tables(self) -> int:
        return -(-(self.coming + self.subs_needed) // 4)


def regulars() -> QuerySet[Member]:
    return Member.objects.filter(kind=Member.Kind.REGULAR, is_active=True).order_by("pk")


def subs() -> QuerySet[Member]:
    return Member.objects.filter(kind=Member.Kind.SUB, is_active=True).order_by("pk")


def by_name(people: Iterable[Member]) -> list[Member]:
    return sorted(people, key=lambda person: fold(person.label))


def head_count(regular_count: int, seats: Iterable[Seat]) -> HeadCount:
    """A latecomer counts as coming, and the sub who starts for her is not counted again."""
    spare = empty = needed = 0
    for seat in seats:
        spare += seat.regular_id is None
        if seat.answer == Seat.Answer.OUT and seat.sub_id is None:
            empty += 1
            needed += seat.wants_sub
    return HeadCount(regular_count + spare - empty, regular_count + spare, needed)


def expected_players(listed: Iterable[Expected]) -> set[int]:
    """One for each seat: a latecomer, and not the sub who starts for her."""
    return {e.member.pk for e in listed if (e.coming or e.late) and not e.first_set_only}


def door_list(night: Night) -> list[Expected]:
    """Every regular, then every sub and named guest, each group by name."""
    seats = list(night.seats.all())
    answers = {seat.regular_id: seat.answer for seat in seats}
    filling = {seat.sub_id: seat for seat in seats if seat.sub_id}
    invited = Member.objects.filter(~Q(kind=Member.Kind.GUEST) | Q(pk__in=filling), is_active=True)
    people = {person.pk: person for person in by_name(invited)}

    def expect(person: Member) -> Expected:
        if seat := filling.get(person.pk):
            regular = people.get(seat.regular_id or 0)
            return Expected(
                person, True, subs_for=regular, first_set_only=seat.answer == Seat.Answer.LATE
            )
        if person.kind != Member.Kind.REGULAR:
            return Expected(person, False)
        answer = answers.get(person.pk) or Seat.Answer.COMING
        return Expected(person, answer == Seat.Answer.COMING, late=answer == Seat.Answer.LATE)

    in_order = sorted(people.values(), key=lambda person: person.kind != Member.Kind.REGULAR)
    return [expect(person) for person in in_order]
