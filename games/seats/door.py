"""Keeping a draw true to who is here, until play starts."""

from django.db import transaction

from games.record.reading import Record
from members.models import Member
from members.names import and_list
from schedule.attendance import by_name
from schedule.here import starters, who_is_here
from schedule.models import Night

from .seating import draw_seats


def what_changed(record: Record) -> str:
    """In words, how the draw differs from who is here. Empty when it doesn't."""
    members = Member.objects.in_bulk(record.labels)
    drawn = {members[s.member]: record.latecomers.get(pk) for pk, s in record.sheets.items()}
    here = starters(who_is_here(record.game.night))
    said = []
    for people, one, several in (
        (drawn.keys() - here.keys(), "has a seat but isn’t here", "have seats but aren’t here"),
        (here.keys() - drawn.keys(), "is here but has no seat", "are here but have no seats"),
    ):
        if names := [person.label for person in by_name(people)]:
            said.append(f"{and_list(names)} {several if names[1:] else one}.")
    for sub in by_name(sub for sub in here.keys() & drawn.keys() if here[sub] != drawn[sub]):
        now = f"now starts for {here[sub]}" if here[sub] else f"no longer starts for {drawn[sub]}"
        said.append(f"{sub} {now}.")
    return " ".join(said)


@transaction.atomic
def draw_for_here(*, night: Night, by: Member, on_paper: bool = False) -> None:
    here = starters(who_is_here(night))
    held_for = {sub: latecomer for sub, latecomer in here.items() if latecomer}
    draw_seats(night=night, players=list(here), held_for=held_for, on_paper=on_paper, by=by)
    night.on_paper = on_paper
    night.save(update_fields=["on_paper"])
