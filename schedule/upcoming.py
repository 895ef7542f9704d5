"""The coming nights as one member sees them, read in a fixed number of queries."""

import datetime as dt
from collections import defaultdict
from functools import cached_property

from django.utils import timezone

from members.models import Club, Member, Message

from . import upcoming_sql as sql
from .cards import Card, Viewer
from .errands import yet_to_text
from .models import Basket, Errand, Keeper, Night, Seat
from .seasons import ASKED_FOR, is_over
from .tonight import tonight

Status = Night.Status
SOON = 3


def notices_for(member: Member) -> list[Message]:
    """The messages on her home page, newest first."""
    return [Message(**row) for row in sql.notices(member.pk, timezone.now())]


class Upcoming:
    """`also` is the id of one more night to read, however long ago it was."""

    def __init__(self, club: Club, member: Member, *, also: int | None = None) -> None:
        self.club, self.member, self.today = club, member, club.today()
        self.is_regular = member.kind == Member.Kind.REGULAR
        night_rows = sql.nights(self.today - ASKED_FOR, also)
        self._kept = {row["id"]: row.pop("keepers") or [] for row in night_rows}
        nights = [Night(**row) for row in night_rows]
        seats = [Seat(**row) for row in sql.seats([night.pk for night in nights])]
        named = {pk for seat in seats for pk in (seat.regular_id, seat.sub_id)}
        for night in nights:
            named |= {*night.host_ids}
        named |= {keeper["member_id"] for kept in self._kept.values() for keeper in kept}
        rows, about = sql.people([pk for pk in named if pk], member.pk)
        people = {row["id"]: Member(**row) for row in rows}
        seats_at = defaultdict(list)
        for seat in seats:
            seat.regular, seat.sub = people.get(seat.regular_id), people.get(seat.sub_id)
            seats_at[seat.night_id].append(seat)
        for night in nights:
            night.hostess = people.get(night.hostess_id)
            night.people = people
        viewer = Viewer(
            club, member, self.today, tonight(club, nights), about["regulars"], about["declined"]
        )
        self.cards = {night.pk: Card(night, seats_at[night.pk], viewer) for night in nights}
        for card in self.cards.values():
            other = self.cards.get(card.night.swap_for_id or 0)
            card.swap_for = other if other and other.is_ahead and card.is_ahead else None
        self.people = people
        self.untold = (
            yet_to_text(Errand.objects.filter(sender=member)) if about["has_errands"] else ""
        )

    @cached_property
    def next(self) -> Card | None:
        """A night in play, which may have run past midnight, or else the soonest to come."""
        cards = self.cards.values()
        playing = (
            card for card in cards if card.night.status == Status.PLAYING and card.is_tonight
        )
        return next(playing, None) or next((card for card in cards if card.is_ahead), None)

    @cached_property
    def canceled_first(self) -> list[Card]:
        """Canceled nights that come before the next, which she might still turn up to."""
        before = self.next.night.date if self.next else dt.date.max
        return [card for card in self.others if card.canceled and card.night.date <= before]

    @cached_property
    def others(self) -> list[Card]:
        """The rest of the coming nights, with those canceled and any that is being tried out."""
        return [
            card
            for card in self.cards.values()
            if card is not self.next
            and card.night.date >= self.today
            and card.night.status != Status.DONE
        ]

    @property
    def by_date(self) -> list[Card]:
        """The next night and the others."""
        return sorted(filter(None, [self.next, *self.others]), key=lambda card: card.night.date)

    @cached_property
    def later(self) -> list[Card]:
        """For the home page: the few nights after the next, and her own turn to host."""
        soon, rest = self.others[:SOON], self.others[SOON:]
        if any(card and card.is_hosting for card in (self.next, *soon)):
            return soon
        return soon + [card for card in rest if card.is_hosting and card.is_ahead][:1]

    @cached_property
    def last_played(self) -> Card | None:
        latest_first = reversed(self.cards.values())
        # One that is reopened for a correction still has its keepers.
        closed = (
            c for c in latest_first if c.night.status == Status.DONE or self._kept[c.night.pk]
        )
        return next(closed, None)

    @cached_property
    def finished_season(self) -> int | None:
        """Its year, until the next one's first night has been played."""
        year = self.last_played.night.date.year if self.last_played else 0
        nights = (card.night for card in self.cards.values())
        return year if year >= self.today.year - 1 and is_over(year, self.club, nights) else None

    @cached_property
    def keepers(self) -> list[Keeper]:
        """Who must bring each trophy to the next night."""
        last = self.last_played
        keepers = [Keeper(**row) for row in self._kept[last.night.pk]] if last else []
        for keeper in keepers:
            keeper.member = self.people[keeper.member_id]
        return keepers

    @property
    def left_open(self) -> list[Card]:
        """Nights of hers that were started and never finished."""
        return [
            card
            for card in self.cards.values()
            if card.night.status == Status.PLAYING and not card.is_tonight and card.runs_it
        ]

    @property
    def unrecorded(self) -> list[Card]:
        """Recent nights of hers that were never started: played on paper, or snowed off."""
        return [
            card
            for card in self.cards.values()
            if card.night.status == Status.PLANNED and not card.is_ahead and card.runs_it
            if not Basket.objects.filter(night=card.night, state=Basket.State.GIVEN_AWAY).exists()
        ]

    @property
    def without_hostess(self) -> list[Card]:
        return [card for card in self.cards.values() if card.is_ahead and card.night.needs_hostess]

    @property
    def swaps_offered(self) -> list[Card]:
        """Nights that she has been asked to take in place of her own."""
        return [card for card in self.cards.values() if card.swap_for and card.swap_for.is_hostess]

    @property
    def for_a_sub(self) -> list[Card]:
        """Nights after the next where she has a seat or could have one."""
        if self.is_regular:
            return []
        return [card for card in self.others if card.is_ahead and (card.subbing or card.offer)]
