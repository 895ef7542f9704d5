"""One night, put into words for the member who is looking at it."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property

from members.messages.contact import map_url
from members.models import Club, Member
from members.names import and_list

from . import offers, words
from .attendance import HeadCount, counts_as, head_count, waiting_order
from .models import Night, Seat

Status = Night.Status

_STANDING = {
    "planned": "No scores were kept",
    "playing": "Started, and never finished",
    "done": "Played",
    "canceled": "Canceled",
}
_SAID = {"late": "You’ll be late", "out": "You can’t come"}


@dataclass(frozen=True)
class Viewer:
    club: Club
    member: Member
    today: dt.date
    tonight: Night | None
    regular_count: int
    # The ids of nights to which she has said "not this time".
    declined: list[int]


@dataclass
class Card:
    night: Night
    seats: list[Seat]
    viewer: Viewer
    # The night that its hostess has offered to take instead.
    swap_for: "Card | None" = None

    def __post_init__(self) -> None:
        night, me = self.night, self.viewer.member.pk
        self.month, self.day_of_month = f"{night.date:%b}", str(night.date.day)
        self.is_ahead = night.is_ahead(self.viewer.today)
        self.canceled = night.status == Status.CANCELED
        self.is_hostess = night.hostess_id == me
        self.is_hosting = me in night.host_ids
        self.on_leave = self.viewer.member.is_on_leave(night.date)
        self.own_seat = next((seat for seat in self.seats if seat.regular_id == me), None)
        self.subbing = next((seat for seat in self.seats if seat.sub_id == me), None)
        self.answer = self.own_seat.answer if self.own_seat else ""
        if self.is_hostess and night.swap_to_miss:
            self.answer = Seat.Answer.OUT

    @property
    def day(self) -> str:
        return words.day(self.night.date)

    @property
    def whose(self) -> str:
        return "at your house" if self.at_her_house else words.whose(self.night)

    @property
    def at_her_house(self) -> bool:
        return self.is_hostess and not self.night.venue

    @property
    def goes_without_saying(self) -> bool:
        """Whoever is hosting isn't asked whether she is coming."""
        return self.is_hosting and self.answer in ("", Seat.Answer.COMING)

    @property
    def awaits_her_yes(self) -> bool:
        is_regular = self.viewer.member.kind == Member.Kind.REGULAR
        settled = self.answer or self.on_leave or self.is_hosting
        return is_regular and self.is_ahead and not settled

    @property
    def hosts(self) -> str:
        return words.hosts(self.night)

    @property
    def address(self) -> str:
        """For a list of nights, which needn't repeat the club's own place."""
        usual = self.viewer.club.venue
        return "" if usual and self.night.venue == usual else self.night.address

    @property
    def is_tonight(self) -> bool:
        return self.night == self.viewer.tonight and self.night.status != Status.DONE

    @property
    def runs_it(self) -> bool:
        return self.night.is_run_by(self.viewer.member)

    @property
    def plays_all_night(self) -> bool:
        if self.subbing:
            return self.subbing.answer == Seat.Answer.OUT
        answers = self.answer, counts_as(self.viewer.club, self.own_seat)
        return self.viewer.member.kind == Member.Kind.REGULAR and Seat.Answer.OUT not in answers

    @property
    def waiting(self) -> list[Seat]:
        return waiting_order(seat for seat in self.seats if seat.waiting)

    @property
    def place_in_line(self) -> str:
        """Empty unless she is on the waiting list."""
        if not (self.own_seat and self.own_seat.waiting):
            return ""
        place = self.waiting.index(self.own_seat) + 1
        return f"You’re {'next' if place == 1 else f'number {place}'} on the waiting list"

    @property
    def may_ask_a_sub(self) -> bool:
        """Where seats go to those who say yes, only a latecomer has one to hand on."""
        if self.viewer.club.signs_up:
            return self.answer == Seat.Answer.LATE and not self.place_in_line
        return self.answer == Seat.Answer.LATE or (
            self.answer == Seat.Answer.OUT and not self.is_hostess
        )

    @property
    def co_hosting(self) -> str:
        """Unless `whose` has named them."""
        night = self.night
        if not night.co_hostess_ids or (night.hostess and night.venue):
            return ""
        names = and_list([her.label for her in night.co_hostesses])
        return (
            f"{names} {'is co-hostess' if len(night.co_hostess_ids) == 1 else 'are co-hostesses'}."
        )

    @property
    def how_soon(self) -> str:
        return words.how_soon(self.night.date, self.viewer.today)

    @property
    def times(self) -> list[str]:
        return [words.clock(time) for time in self.night.times(self.viewer.club)]

    @property
    def map_url(self) -> str:
        return map_url(self.night.address)

    @property
    def occasion(self) -> str:
        return words.occasion(self.night)

    @property
    def deadline(self) -> str:
        return words.deadline(self.night, self.viewer.club, self.viewer.today)

    @property
    def prompt(self) -> str:
        """What is still asked of her, under the buttons."""
        signs_up = self.viewer.club.signs_up
        if self.is_hosting or self.answer == Seat.Answer.OUT or (signs_up and self.answer):
            return ""
        return self.deadline if self.answer or signs_up else f"You’re counted in. {self.deadline}"

    @cached_property
    def count(self) -> HeadCount:
        return head_count(self.viewer.club, self.viewer.regular_count, self.seats)

    @property
    def set_out(self) -> str:
        return words.set_out(self.viewer.club, self.count.tables)

    @property
    def may_answer_swap(self) -> bool:
        """An organizer can answer for the other hostess."""
        other, organizer = self.swap_for, self.viewer.member.is_organizer
        return other is not None and (other.is_hostess or (organizer and not self.is_hostess))

    @cached_property
    def offer(self) -> Seat | None:
        """The open seat that she could take, a whole night before a first set."""
        if self.subbing or not self.is_ahead or self.viewer.member.kind != Member.Kind.SUB:
            return None
        return offers.on_offer(self.seats)

    @property
    def has_declined(self) -> bool:
        return self.night.pk in self.viewer.declined

    @property
    def which_seat(self) -> str:
        seat = self.subbing or self.offer
        return words.which_seat(seat) if seat else ""

    @property
    def offer_reply(self) -> str:
        return "first_set" if self.offer and self.offer.answer == Seat.Answer.LATE else "yes"

    @property
    def standing(self) -> str:
        if self.is_tonight:
            return "It’s Bunco night!"
        if self.is_ahead:
            return f"{'An extra night' if self.night.extra else 'Bunco'} {self.how_soon}"
        return f"{_STANDING[self.night.status]} · {self.night.date.year}"

    @property
    def heading(self) -> str:
        if self.canceled:
            return "No Bunco"
        night = self.night
        if self.is_hostess or (self.is_hosting and self.viewer.club.hostesses > 1):
            return "You’re hosting"
        if night.needs_hostess:
            return "Still to be arranged"
        if night.hostess and night.venue:
            return f"{self.hosts} {'are' if night.co_hostess_ids else 'is'} hosting"
        return f"A{night.at[1:]}" if night.at else "Bunco"

    @property
    def tags(self) -> list[tuple[str, str]]:
        """What stands out about a coming night, each with its tone."""
        if not self.is_ahead:
            return []
        if self.night.needs_hostess or self.night.swap_to_miss:
            return [("warn", "Needs a hostess")]
        if self.subbing:
            return [("good", "You’re playing")]
        if self.on_leave:
            return [("", "You’re on leave")]
        if line := self.place_in_line:
            return [("warn", line)]
        if (seat := self.own_seat) and self.answer in _SAID:
            said = [("", _SAID[self.answer])]
            if seat.sub:
                return [*said, ("good", f"{seat.sub} is subbing for you")]
            return [*said, ("warn", "No sub yet")] if seat.wants_sub else said
        if self.answer and self.viewer.club.signs_up and not self.is_hosting:
            return [("good", "You’re coming")]
        return [("warn", str(self.count))] if self.seats and self.count.subs_needed else []

    @property
    def summary(self) -> str:
        if self.canceled:
            return "Canceled"
        night, club = self.night, self.viewer.club
        parts = (
            f"{night.date:%A}"
            if club.picks_dates or night.date.weekday() != club.meets_weekday
            else "",
            str(night.date.year) if night.date.year != self.viewer.today.year else "",
            night.name or ("Extra night" if night.extra else ""),
            night.theme,
            self.address,
        )
        return " · ".join(filter(None, parts))
