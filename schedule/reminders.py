"""Reminders, queued by the minute's job.

Each is due from a morning and stale from the moment that its words stop being true, so a server
that was off for a week sends nothing out of date.
"""

import datetime as dt
from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from members.messages import outbox
from members.models import Club, Member, Message

from . import links
from .attendance import door_list, head_count, regulars
from .errands import drop_finished_errands
from .locking import lock_schedule
from .models import Night, Seat
from .money.dues import what_to_pay
from .money.reminder import her_money, pay_line
from .reconcile.messages import REMINDERS, end_of, key_for
from .trophies import keepers
from .words import day, deadline, invitation, month_day, sentences, set_out, to_call, which_seat

MORNING = dt.time(9)
DAY = dt.timedelta(days=1)
# From the Friday before the deadline of a night that is itself on a Sunday.
EARLIEST = 9 * DAY

Drafts = Iterator[Message | None]


@transaction.atomic
def queue_reminders() -> None:
    due = _due(lock_schedule())
    # One that was taken back before it could go is wanted again.
    unsent = Message.objects.filter(key__in=due, sent_at=None, pushed_at=None)
    unsent.filter(stale_at__lte=timezone.now()).delete()
    Message.objects.bulk_create(due.values(), ignore_conflicts=True)
    _restate(due)
    drop_finished_errands()


def reconcile(club: Club) -> None:
    """Bring those already written up to date. New ones wait for the minute's job."""
    if _standing().exists():
        _restate(_due(club))


def _standing() -> QuerySet[Message]:
    return Message.objects.filter(key__regex=REMINDERS, stale_at__gt=timezone.now())


def _restate(due: dict[str, Message]) -> None:
    _standing().exclude(key__in=due).update(stale_at=timezone.now())
    for message in _standing().filter(key__in=due):
        if (true := due[message.key]).body != message.body or true.stale_at != message.stale_at:
            message.body, message.stale_at = true.body, true.stale_at
            message.save(update_fields=["body", "stale_at"])


def _due(club: Club) -> dict[str, Message]:
    today, now = club.today(), timezone.now()
    drafts: list[Message | None] = []

    def is_due(first: dt.date, last: dt.date) -> bool:
        return dt.datetime.combine(first, MORNING, club.zone) <= now < end_of(last, club)

    for night in Night.objects.ahead(today).filter(date__lte=today + EARLIEST):
        answer_by = night.answer_by(club)
        if is_due(answer_by - 2 * DAY, answer_by):
            drafts += _before_the_deadline(night, club)
        if is_due(answer_by + DAY, night.date):
            drafts += _seats_still_open(night, club)
        if is_due(night.date - DAY, night.date - DAY):
            drafts += [*_to_the_players(night, club), *_to_the_hostess(night, club)]
    return {draft.key: draft for draft in drafts if draft}


def _before_the_deadline(night: Night, club: Club) -> Drafts:
    answered = night.seats.exclude(answer="").exclude(regular=None).values("regular")
    subject = f"Are you coming to Bunco on {month_day(night.date)}?"
    counted = not club.signs_up and "We’re counting on you."
    body = sentences(invitation(night, club), counted, deadline(night, club, club.today()))
    for regular in regulars().exclude(pk__in=answered):
        if regular != night.hostess:
            yield _remind(regular, night, "deadline", subject, body, night.answer_by(club), club)


def _to_the_players(night: Night, club: Club) -> Drafts:
    seats = list(night.seats.select_related("regular"))
    kept, in_charge = keepers(night.pk), _in_charge(night)
    for expected in door_list(night):
        her = expected.member
        if not (expected.coming or expected.late) or her in in_charge:
            continue
        subbing = next((seat for seat in seats if seat.sub_id == her.pk), None)
        seat = subbing or next((seat for seat in seats if seat.regular_id == her.pk), None)
        dues = subbing and what_to_pay(
            club, night, her, subs_for=expected.subs_for, first_set_only=expected.first_set_only
        )
        brings = seat and not expected.first_set_only and seat.brings
        body = sentences(
            invitation(night, club),
            subbing and f"You have {which_seat(subbing)}.",
            to_call(night.hostess),
            f"Dues: {dues}" if subbing else her_money(club, her),
            brings and f"You’re bringing {brings}.",
            *(
                f"You have the {k.name}, so please bring {k.them} back!"
                for k in kept
                if k.member == her
            ),
            pay_line(club, her, subbing),
        )
        yield _remind(her, night, "reminder", "Bunco is tomorrow", body, night.date - DAY, club)


def _to_the_hostess(night: Night, club: Club) -> Drafts:
    seats = list(night.seats.select_related("regular", "sub"))
    count = head_count(club, regulars().count(), seats)
    players = [each.member for each in door_list(night) if each.coming or each.late]
    notes = "; ".join(f"{her}: {her.food_notes}" for her in players if her.food_notes)
    kept = keepers(night.pk)
    body = sentences(
        f"Your head count so far: {count}.",
        *(f"{seat.sub} has {which_seat(seat)}." for seat in seats if seat.sub),
        *(f"{seat.regular} will be late." for seat in seats if seat.answer == Seat.Answer.LATE),
        set_out(club, count.tables),
        *(f"{keeper.member} has the {keeper.name}." for keeper in kept),
        notes and f"Food notes: {notes}.",
    )
    subject = "You’re hosting Bunco tomorrow" if night.hosts else "Bunco is tomorrow"
    body = sentences(not night.hosts and invitation(night, club), body)
    for her in _in_charge(night):
        yield _remind(her, night, "reminder", subject, body, night.date - DAY, club, hosting=True)


def _in_charge(night: Night) -> list[Member]:
    """The organizers get ready for a night that has no hostess."""
    return night.hosts or list(Member.objects.organizers())


def _seats_still_open(night: Night, club: Club) -> Drafts:
    seats = list(night.seats.filter(wants_sub=True, sub=None).order_by("pk"))
    if not seats:
        return
    body = sentences(
        *(f"Nobody has taken {which_seat(seat)} on {day(night.date)}." for seat in seats),
        "A call to the subs may help. With no sub, a ghost plays.",
    )
    # Once for each set of open seats, since filling one of them withdraws the last reminder.
    which = f"{night.date}:{seats[-1].pk}:{len(seats)}"
    for organizer in Member.objects.organizers():
        yield outbox.draft(
            key=key_for(night, "still_open", organizer) + which,
            to=organizer,
            subject=f"A seat is still open for {month_day(night.date)}",
            body=body,
            stale_at=dt.datetime.combine(night.date, night.times(club).first_roll, club.zone),
            path=night.get_absolute_url(),
            action="See the night",
            reminder=True,
            on_home=False,
        )


def _remind(
    to: Member,
    night: Night,
    topic: str,
    subject: str,
    body: str,
    until: dt.date,
    club: Club,
    *,
    hosting: bool = False,
) -> Message | None:
    if hosting:
        path, action = night.get_absolute_url(), "See who’s coming"
    elif to.kind == Member.Kind.REGULAR:
        path, action = links.night_path(links.ANSWER, night, to, club), "Say whether you’re coming"
    else:
        path, action = links.night_path(links.SUB, night, to, club), "All you need for the night"
    return outbox.draft(
        # A new date, or a swap that makes her the hostess, calls for a new reminder.
        key=f"{key_for(night, topic, to)}{night.date}:{hosting}",
        to=to,
        subject=subject,
        body=body,
        stale_at=end_of(until, club),
        path=path,
        action=action,
        reminder=True,
        on_home=False,
    )
