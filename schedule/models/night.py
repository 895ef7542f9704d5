import datetime as dt
import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.urls import reverse

from members.models import Club, Member


class Times(NamedTuple):
    doors: dt.time
    first_roll: dt.time
    home_by: dt.time


def at(venue: str, hostess: str | None) -> str:
    """Such as "at Gina's". A venue goes by what comes before its first comma."""
    if venue:
        return f"at {venue.partition(',')[0]}"
    return f"at {hostess}’s" if hostess else ""


class NightQuerySet(models.QuerySet["Night"]):
    def ahead(self, today: dt.date) -> "NightQuerySet":
        """Nights still to be played, soonest first."""
        return self.filter(date__gte=today, status=Night.Status.PLANNED).order_by("date", "pk")

    def hosted_by(self, member: Member) -> "NightQuerySet":
        return self.filter(
            models.Q(hostess=member) | models.Q(co_hostess_ids__contains=[member.pk])
        )

    def with_hosts(self) -> list["Night"]:
        """Read in at most two queries, however many host."""
        nights: list[Night] = list(self.select_related("hostess"))
        people = Member.objects.in_bulk({pk for night in nights for pk in night.co_hostess_ids})
        for night in nights:
            night.people = people
        return nights


class Night(models.Model):
    """One meeting of the club."""

    class Status(models.TextChoices):
        PLANNED = "planned"
        PLAYING = "playing"
        DONE = "done"
        CANCELED = "canceled"

    date = models.DateField(db_index=True)
    # Where the club's pattern put it. A night moved into another month is still this month's.
    moved_from = models.DateField(null=True, blank=True)
    # An extra night is nobody's turn.
    extra = models.BooleanField(default=False)
    hostess = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    # In the night's own row, because every tap of a game asks who may run it.
    co_hostess_ids = ArrayField(models.BigIntegerField(), default=list, blank=True)
    # It needs none, as opposed to having none yet.
    no_hostess = models.BooleanField(default=False)
    # Blank means the hostess's home, and the club's usual times.
    venue = models.CharField(max_length=200, blank=True)
    doors = models.TimeField(null=True, blank=True)
    first_roll = models.TimeField(null=True, blank=True)
    home_by = models.TimeField(null=True, blank=True)
    theme = models.CharField(max_length=80, blank=True)
    note = models.TextField(max_length=500, blank=True)
    # A party or fundraiser. With no price of its own, a night costs the club's dues.
    name = models.CharField(max_length=60, blank=True)
    price_cents = models.PositiveIntegerField(null=True, blank=True)
    cause = models.CharField(max_length=60, blank=True)
    # `games` writes this: whether its own prize list, if any, has money for the hostess to spend.
    own_gifts = models.BooleanField(null=True, blank=True)
    # The hostess has offered to trade this night for that one.
    swap_for = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # The hostess can't come. Her seat opens once the night has another hostess.
    swap_to_miss = models.BooleanField(default=False)
    # A calendar knows the night by `uid`, and replaces its copy when `revision` rises.
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    revision = models.PositiveIntegerField(default=0)
    # `games` writes these three, for the schedule to show.
    status = models.CharField(max_length=8, choices=Status, default=Status.PLANNED)
    started_at = models.DateTimeField(null=True, blank=True)
    # The hostess said at the door that it was played on paper, so its seats mean nothing.
    on_paper = models.BooleanField(default=False)
    # Noted when it is closed, so that a correction doesn't take one who has since joined for a sub.
    guests = models.ManyToManyField(Member, blank=True, related_name="guest_nights")

    objects = NightQuerySet.as_manager()

    # Members already read, by id, among whom the co-hostesses are looked for first.
    people: Mapping[Any, Member] = {}

    def __str__(self) -> str:
        return f"{self.date:%B} {self.date.day}, {self.date.year}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    def is_run_by(self, member: Member) -> bool:
        return member.is_organizer or member.pk in self.host_ids

    @property
    def co_hostesses(self) -> list[Member]:
        if missing := [pk for pk in self.co_hostess_ids if pk not in self.people]:
            self.people = {**self.people, **Member.objects.in_bulk(missing)}
        return [self.people[pk] for pk in self.co_hostess_ids]

    @co_hostesses.setter
    def co_hostesses(self, people: Iterable[Member]) -> None:
        by_id = {her.pk: her for her in people}
        self.co_hostess_ids, self.people = list(by_id), {**self.people, **by_id}

    @property
    def host_ids(self) -> list[int]:
        return [self.hostess_id, *self.co_hostess_ids] if self.hostess_id else self.co_hostess_ids

    @property
    def hosts(self) -> list[Member]:
        """Everyone who hosts it, the hostess first."""
        return [self.hostess, *self.co_hostesses] if self.hostess else self.co_hostesses

    @property
    def needs_hostess(self) -> bool:
        return not (self.hostess_id or self.no_hostess)

    def has_gift_money(self, club: Club) -> bool:
        """Whether its hostess is given money ahead of it."""
        spends = club.buys_gifts if self.own_gifts is None else self.own_gifts
        return spends and club.dues_when == Club.DuesWhen.AHEAD and not self.extra

    def taking_turn(self, club: Club) -> list[Member]:
        """Those whose turn it is. Where one hostess is the rule, a co-hostess only helps her."""
        return self.hosts if club.hostesses > 1 else [self.hostess] if self.hostess else []

    def give_to(self, people: Sequence[Member], club: Club) -> None:
        """Make it the turn of these, in place of those who had it."""
        self.hostess = people[0] if people else None
        if club.hostesses > 1:
            self.co_hostesses = people[1:]

    def is_ahead(self, today: dt.date) -> bool:
        return self.status == self.Status.PLANNED and self.date >= today

    @property
    def address(self) -> str:
        return self.venue or (self.hostess.address if self.hostess else "")

    @property
    def at(self) -> str:
        return at(self.venue, self.hostess.label if self.hostess else None)

    @property
    def planned_for(self) -> dt.date:
        return self.moved_from or self.date

    def answer_by(self, club: Club) -> dt.date:
        """The last day to say in good time that she can't come, which `Club.notice` puts in words.

        In a weekly club the Sunday before could be as long ago as the last night.
        """
        return self.date - dt.timedelta(days=2 if club.is_weekly else self.date.isoweekday())

    def price(self, club: Club) -> int:
        if self.price_cents is not None:
            return self.price_cents
        return 0 if club.forming else club.dues_cents

    def is_before_dues(self, club: Club) -> bool:
        """A club that is still forming has no dues yet, but a night's own price stands."""
        return club.forming and self.price_cents is None

    def links_expire(self, club: Club) -> dt.datetime:
        """Noon the next day."""
        return dt.datetime.combine(self.date + dt.timedelta(days=1), dt.time(12), club.zone)

    def times(self, club: Club) -> Times:
        return Times(
            self.doors or club.doors,
            self.first_roll or club.first_roll,
            self.home_by or club.home_by,
        )


class Turn(models.Model):
    """A regular's place in the hostess rotation. The oldest `date` hosts next."""

    member = models.OneToOneField(Member, models.PROTECT, primary_key=True, related_name="+")
    # Of the turn last given to her, even if she then swapped it or it was canceled.
    date = models.DateField()
