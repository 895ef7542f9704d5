"""Dates, times and places, said the same way on every page and in every message."""

import datetime as dt

from django.utils import timezone

from members.amounts import dollars
from members.models import Club, Member
from members.names import and_list
from members.prose import many

from .models import Night, Seat


def month_day(date: dt.date) -> str:
    """With its year, unless that is this year."""
    year = "" if date.year == timezone.localdate().year else f", {date.year}"
    return f"{date:%B} {date.day}{year}"


def day(date: dt.date) -> str:
    return f"{date:%A}, {month_day(date)}"


def clock(time: dt.time) -> str:
    return f"{time.hour % 12 or 12}:{time.minute:02} {'am' if time.hour < 12 else 'pm'}"


def how_soon(date: dt.date, today: dt.date) -> str:
    days = (date - today).days
    if days < 2:
        return {0: "today", 1: "tomorrow"}.get(days, "")
    return f"in {days} days" if days < 60 else f"in {round(days / 30.4)} months"


def whose(night: Night) -> str:
    """Empty for a night that needs no hostess, and has no place yet."""
    if night.needs_hostess:
        return "with no hostess yet"
    return f"with {hosts(night)} hosting" if night.hostess and night.venue else night.at


def hosts(night: Night) -> str:
    return and_list([her.label for her in night.hosts])


def when_and_whose(night: Night) -> str:
    return ", ".join(filter(None, [day(night.date), whose(night)]))


def when_and_where(night: Night) -> str:
    if night.no_hostess and night.venue:
        return f"{day(night.date)}, at {night.venue}"
    return when_and_whose(night) + (f" ({night.address})" if night.address else "")


def invitation(night: Night, club: Club) -> str:
    """All that someone needs to turn up."""
    times = night.times(club)
    return sentences(
        f"{night.name or 'Bunco'} is {when_and_where(night)}.",
        occasion(night),
        f"Doors open at {clock(times.doors)} and the first roll is at {clock(times.first_roll)}.",
        night.theme and f"The theme is “{night.theme}”.",
        night.note,
    )


def occasion(night: Night) -> str:
    """A price or a cause of its own."""
    price = night.price_cents
    return sentences(
        price is not None
        and (f"It’s {dollars(price)} to play." if price else "It’s free to play."),
        night.cause and f"We’re raising money for {night.cause}.",
    )


def deadline(night: Night, club: Club, today: dt.date) -> str:
    if club.signs_up:
        return club.how_to_answer
    if today > (last := night.answer_by(club)):
        return f"{last:%A}’s deadline has passed, but do still say if you can’t come."
    return f"If you can’t come, say so by {day(last)}."


def which_seat(seat: Seat) -> str:
    whose = f"{seat.regular}’s seat" if seat.regular else "a spare seat"
    return f"{whose} for the first set" if seat.answer == Seat.Answer.LATE else whose


def seat_is_open(anyone_to_ask: bool) -> str:
    if anyone_to_ask:
        return "The seat is open to the subs."
    return "The seat is open, and no sub is left to ask. A friend can play instead."


def set_out(club: Club, tables: int) -> str:
    return sentences(
        f"Set out {many(tables, 'table')}.",
        club.set_out_per_table and f"For each: {club.set_out_per_table}.",
        club.set_out_for_room and f"For the room: {club.set_out_for_room}.",
    )


def to_call(member: Member | None) -> str:
    return f"{member}’s number is {member.phone}." if member and member.phone else ""


def sentences(*parts: object) -> str:
    return " ".join(part for part in parts if isinstance(part, str) and part)
