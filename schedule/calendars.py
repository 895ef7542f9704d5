"""Nights as calendar events."""

import datetime as dt
from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone
from icalendar import Calendar, Event

from members.models import Club, Member

from .models import Night, Seat
from .words import clock, sentences, whose

KEPT_FOR = dt.timedelta(days=365)


def nights_of(member: Member, club: Club) -> QuerySet[Night]:
    """A sub's calendar has only the nights when she is needed."""
    nights = Night.objects.filter(date__gte=club.today() - KEPT_FOR)
    if member.kind != Member.Kind.REGULAR and not member.is_organizer:
        seated = Seat.objects.filter(sub=member).values("night")
        nights = nights.filter(Q(pk__in=seated) | Q(hostess=member) | Q(co_hostess=member))
    return nights.select_related("hostess").order_by("date")


def as_ical(nights: Iterable[Night], club: Club) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Bunco Club//Schedule//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", club.name)
    for night in nights:
        calendar.add_component(_event(night, club))
    return bytes(calendar.to_ical())


def _event(night: Night, club: Club) -> Event:
    times = night.times(club)
    start = dt.datetime.combine(night.date, times.doors, club.zone)
    end = dt.datetime.combine(night.date, times.home_by, club.zone)
    if end <= start:
        end += dt.timedelta(days=1)
    canceled = night.status == Night.Status.CANCELED
    event = Event()
    event.add("uid", str(night.uid))
    event.add("sequence", night.revision)
    event.add("dtstamp", timezone.now())
    # In UTC, so that no calendar has to agree with us about daylight saving.
    event.add("dtstart", start.astimezone(dt.UTC))
    event.add("dtend", end.astimezone(dt.UTC))
    event.add("summary", f"{'Canceled: ' if canceled else ''}Bunco {whose(night)}")
    event.add("status", "CANCELLED" if canceled else "CONFIRMED")
    event.add("location", night.address)
    first_roll = f"The first roll is at {clock(times.first_roll)}."
    theme = night.theme and f"The theme is “{night.theme}”."
    event.add("description", sentences(first_roll, theme, night.note))
    return event
