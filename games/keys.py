"""Who may do what on a night, and the QR codes that let a device in without signing in."""

import datetime as dt
from dataclasses import dataclass
from enum import IntEnum

from members.models import Club, Link, Member
from schedule.models import Night

from .models import Seating, Stint


class Level(IntEnum):
    WATCH = 1
    # Hands in a tally sheet's totals.
    SHEETS = 2
    # Keeps score at one table: the QR code's, or wherever she is sitting.
    TABLE = 3
    # Keeps score for every table.
    ROOM = 4
    HOSTESS = 5


ROLES = {"tv": Level.WATCH, "sheets": Level.SHEETS, "table": Level.TABLE, "room": Level.ROOM}


@dataclass(frozen=True)
class Visitor:
    night: Night
    level: Level
    # The start of the address of each of her pages for this night.
    base: str
    member: Member | None = None
    table: int | None = None

    def __str__(self) -> str:
        if self.member:
            return self.member.label
        if self.level == Level.SHEETS:
            return "A player’s phone"
        return f"Table {self.table}’s pad" if self.table else "The room’s screen"

    @property
    def keeps_room(self) -> bool:
        return self.level >= Level.ROOM

    @property
    def is_hostess(self) -> bool:
        return self.level == Level.HOSTESS

    @property
    def may_announce(self) -> bool:
        """The emcee is a screen that runs the night, or the TV, and never a player's phone."""
        return self.keeps_room or self.level == Level.WATCH

    def keeps(self, table: Seating) -> bool:
        if self.level != Level.TABLE:
            return self.keeps_room
        if not self.member:
            return self.table == table.number
        # At any time tonight, so that her waiting taps still arrive after she has been replaced.
        return Stint.objects.filter(member=self.member, sheet__in=table.seats).exists()


def visitor_for(night: Night, member: Member) -> Visitor:
    level = Level.HOSTESS if night.is_run_by(member) else Level.TABLE
    return Visitor(night, level, f"/nights/{night.pk}/", member)


def visitor_with(token: str, club: Club) -> Visitor | None:
    link = Link.objects.usable().filter(token=token, purpose__in=ROLES).first()
    if not link:
        return None
    night_id, _, table = link.subject.partition("/")
    night = Night.objects.filter(pk=night_id).first()
    if not night or dt.datetime.now(club.zone) >= night.links_expire(club):
        return None
    return Visitor(night, ROLES[link.purpose], f"/key/{token}/", table=int(table or 0) or None)


def key_path(night: Night, role: str, table: int | None = None) -> str:
    """The address for a QR code. `role` is "table" (with its number) or another of `ROLES`."""
    about = {"purpose": role, "subject": f"{night.pk}/{table or ''}"}
    link = Link.objects.usable().filter(**about).order_by("pk").first()
    return f"/key/{(link or Link.objects.create(**about)).token}/"
