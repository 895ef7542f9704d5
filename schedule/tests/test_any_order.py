"""Every kind of change to the schedule, in any order, and what must hold after each."""

import datetime as dt
import re
from contextlib import suppress
from itertools import count, takewhile
from random import Random

from django.utils import timezone

from members.access import Refused
from members.models import Club, Member, Message
from members.people import update_details
from schedule import joining, nights, rotation, subs, swaps
from schedule.answers import give_answer
from schedule.attendance import door_list, head_count, regulars
from schedule.changes import changing
from schedule.leave import set_leave
from schedule.models import Night, Seat
from schedule.money.dues.charges import charged
from schedule.money.ledger import Kind
from schedule.pattern import Meets, days_ahead, meeting_days, slot
from schedule.reminders import queue_reminders
from schedule.replanning import change_pattern

from .club_life import COMING, OUT

A_DATE = re.compile(r"(?<!moved from )\b[A-Z][a-z]+day, ([A-Z][a-z]+ \d+)")
A_PLACE = re.compile(r"\d+ (?:Elm Street|Lake Road)|Gate \d+")
DAY = dt.timedelta(days=1)
# What each seed starts from. The first few stay as they are, and the rest keep changing.
CLUBS = [
    {},
    {"meets_week": Meets.EVERY, "hostesses": 2, "signs_up": True, "seats": 4},
    {"months_off": [2, 7], "venue": "1 Lake Road"},
    {"meets_week": Meets.PICKED, "hostesses": 3},
    {"meets_week": Meets.FIRST_AND_THIRD, "hostesses": 0, "signs_up": True},
]
# Changes that may put anyone anywhere in the line to host.
REORDERS = ("do_reorder", "do_change_the_calendar", "do_keep_a_month")


class Life:
    """Each `do_` method is one thing that can happen. Mail is down, so no message is ever sent."""

    def __init__(self, seed, vonda, clock):
        self.chance, self.vonda, self.clock = Random(seed), vonda, clock
        self.numbers = count(100)
        # The slot of each one's last turn, as far as the club's rules settle it.
        club = Club.objects.get()
        self.turns = {
            her: slot(club, night.date)
            for night in Night.objects.order_by("date")
            for her in night.taking_turn(club)
        }
        # By night, those who have said yes, in order.
        self.said_yes = {}
        self.is_restless = seed >= 2

    def ahead(self):
        return Night.objects.ahead(Club.objects.get().today())

    def night(self):
        """Mostly one of the first few, so that changes meet."""
        if self.ahead().count() < 3:
            self.do_pick_dates()
        return self.chance.choice(self.ahead()[: self.chance.choice([1, 2, 2, 3, 12])])

    def someone(self, kind="regular"):
        people = Member.objects.filter(kind=kind, is_active=True, is_organizer=False)
        return self.chance.choice(people.order_by("pk"))

    def do_join(self):
        kind = self.chance.choice(["regular", "sub"])
        joining.join(name=f"New{next(self.numbers)}", kind=kind, by=self.vonda)

    def do_leave(self):
        her = self.chance.choice([self.someone(), self.night().hostess])
        if her not in (None, self.vonda) and regulars().count() > 7:
            self.turns.pop(her, None)
            if self.chance.random() < 0.5:
                joining.retire(her, by=self.vonda)
            else:
                joining.change_kind(her, "sub", by=self.vonda)

    def do_promote(self):
        joining.change_kind(self.someone("sub"), "regular", by=self.vonda)
        joining.join(name=f"New{next(self.numbers)}", kind="sub", by=self.vonda)

    def do_choose_a_hostess(self):
        night = self.ahead().filter(hostess=None).first() or self.night()
        nights.change_night(night, hostess=self.someone(), by=self.vonda)

    def do_choose_a_co_hostess(self):
        helpers = [self.someone() for _ in range(self.chance.randrange(4))]
        nights.change_night(self.night(), co_hostesses=helpers, by=self.vonda)

    def do_need_no_hostess(self):
        night = self.night()
        self.forget(night.hosts)
        nights.change_night(night, no_hostess=True, by=self.vonda)

    def do_take_leave(self):
        night = self.night()
        her = self.chance.choice([night.hostess, None]) or self.someone()
        self.forget([her])
        last = night.date + self.chance.choice([0, 10, 100]) * DAY
        set_leave(her, self.chance.choice([None, night.date]), last, by=self.vonda)

    def do_come_back(self):
        if her := regulars().exclude(leave_until=None).first():
            set_leave(her, None, None, by=self.vonda)

    def do_keep_a_month(self):
        month = self.chance.choice([Member.NEVER, None, self.night().date.month, 10])
        rotation.set_hosts_in(self.someone(), month, by=self.vonda)

    def do_pick_dates(self):
        if Club.objects.get().picks_dates:
            last = max([timezone.localdate(), *self.ahead().values_list("date", flat=True)])
            change_pattern(dates=[last + n * DAY for n in (3, 20, 41)], by=self.vonda)

    def do_change_the_calendar(self):
        if not self.is_restless:
            return
        choose, start = self.chance.choice, timezone.localdate() + self.chance.randrange(14) * DAY
        changes = [
            {"meets_week": choose(list(Meets)), "meets_from": start},
            {"meets_week": choose([Meets.EVERY, Meets.EVERY_OTHER]), "meets_from": start},
            {"months_off": self.chance.sample(range(1, 13), choose([0, 2, 6]))},
            {"hostesses": choose([0, 1, 1, 2, 3])},
            {"venue": choose(["", f"{next(self.numbers)} Lake Road"])},
            choose(
                [
                    {"signs_up": yes, "seats": n}
                    for yes, n in [(False, None), (True, 4), (True, None)]
                ]
            ),
        ]
        change_pattern(by=self.vonda, **choose(changes) | choose(changes))

    def do_say_yes(self):
        night = self.night()
        for her in self.chance.sample(list(regulars()), 5):
            with suppress(Refused):
                self.answer(night, her, COMING)

    def answer(self, night, her, answer):
        give_answer(night, her, answer, by=her)
        line = self.said_yes.setdefault(night.pk, [])
        if answer == OUT:
            line[:] = [other for other in line if other != her]
        elif her not in line:
            line.append(her)

    def forget(self, people):
        for her in people:
            self.turns.pop(her, None)

    def do_offer_a_swap(self):
        miss = self.chance.random() < 0.3
        swaps.offer_swap(self.night(), self.night(), to_miss=miss, by=self.vonda)

    def do_swap(self):
        if not self.ahead().exclude(swap_for=None):
            self.do_offer_a_swap()
        night = self.ahead().exclude(swap_for=None).first()
        swaps.accept_swap(night, night.swap_for, by=night.swap_for.hostess)

    def do_reorder(self):
        self.night()
        club = Club.objects.get()
        one, other = self.chance.sample(rotation.forecast(club) * 2, 2)
        if not (one.no_hostess or other.no_hostess):
            trade = {
                slot(club, a.planned_for): b.taking_turn(club)
                for a, b in [(one, other), (other, one)]
            }
            rotation.give_turns(trade, by=self.vonda)

    def do_cancel_or_restore(self):
        if off := Night.objects.filter(status="canceled", date__gte=timezone.localdate()).first():
            nights.restore_night(off, by=self.vonda)
        else:
            nights.cancel_night(self.night(), by=self.vonda)

    def do_add_a_night(self):
        date = self.night().date + dt.timedelta(days=10)
        nights.add_night(date=date, hostess=self.someone(), by=self.vonda)

    def do_move(self):
        night = self.night()
        nights.change_night(night, date=night.date + dt.timedelta(days=2), by=self.vonda)

    def do_set_a_place(self):
        n = next(self.numbers)
        nights.change_night(self.night(), venue=f"{n} Lake Road", note=f"Gate {n}", by=self.vonda)

    def do_move_house(self):
        her = self.night().hostess or self.someone()
        with changing(self.vonda):
            update_details(her, by=self.vonda, address=f"{next(self.numbers)} Elm Street")

    def do_change_the_pattern(self):
        doors, day = dt.time(18, self.chance.randrange(60)), self.chance.choice([1, 1, 2])
        change_pattern(doors=doors, meets_weekday=day, by=self.vonda)

    def do_answer(self):
        night = self.night()
        her = self.chance.choice([*night.hosts, None, None]) or self.someone()
        self.answer(night, her, self.chance.choice([OUT, OUT, *Seat.Answer]))

    def do_sub(self):
        night, sub = self.ahead().filter(seats__wants_sub=True).first(), self.someone("sub")
        if night and self.chance.random() < 0.7:
            subs.claim_seat(night, sub)
        elif night:
            subs.decline(night, sub, by=sub)

    def do_come_after_all(self):
        seats = Seat.objects.filter(night__in=self.ahead(), answer=OUT).exclude(regular=None)
        if seat := seats.order_by("pk").first():
            self.answer(seat.night, seat.regular, COMING)

    def do_ask_for_a_spare(self):
        subs.add_spare_seat(self.night(), by=self.vonda)

    def do_let_time_pass(self):
        self.clock.shift(dt.timedelta(days=self.chance.choice([1, 7, 30, 60])))
        rotation.extend_schedule()
        queue_reminders()

    def do_set_the_clock_wrong(self):
        for days in (800, -800):
            self.clock.shift(dt.timedelta(days=days))
            rotation.extend_schedule()

    do_answer_again, do_sub_again, do_wait_again = do_answer, do_sub, do_let_time_pass
    do_change_the_calendar_again = do_change_the_calendar


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(40 if metafunc.config.getoption("thorough") else len(CLUBS)))


def test_the_schedule_stays_fair_and_true_whatever_changes(
    year, vonda, angela, claudia, time_machine, seed, pytestconfig
):
    Club.objects.update(dues_when="door" if seed % 3 == 1 else "ahead")
    change_pattern(by=vonda, **CLUBS[seed % len(CLUBS)])
    for her in regulars():
        Member.objects.filter(pk=her.pk).update(address=f"{her.pk + 10_000} Elm Street")
    rotation.extend_schedule()
    Message.objects.all().delete()
    life = Life(seed, vonda, time_machine)
    steps = [name for name in dir(life) if name.startswith("do_")]
    steps *= 2 if pytestconfig.getoption("thorough") else 1
    life.chance.shuffle(steps)
    before = read_nights()
    for step in steps:
        print(step)  # noqa: T201 - shown if the test fails
        latest = Message.objects.order_by("pk").last()
        with suppress(Refused):
            getattr(life, step)()
        club, after = Club.objects.get(), read_nights()
        check_dates(club, after)
        check_turns(club, life, step, before, after)
        standing = list(Message.objects.filter(stale_at__gt=timezone.now()))
        check_words(club, standing, after)
        new = [message for message in standing if not latest or message.pk > latest.pk]
        for night in after.values():
            if night.is_ahead(timezone.localdate()):
                check_seats(club, night, standing, vonda)
                check_news(club, before.get(night.pk, night), night, new, step)
        for night in life.ahead()[:3]:
            check_who_is_expected(club, night, life.said_yes.get(night.pk, []))
        check_dues(life)
        before = after


def read_nights():
    club = Club.objects.get()
    found = Night.objects.select_related("hostess").prefetch_related("seats__sub", "declines")
    for night in (found := list(found.order_by("date"))):
        night.shown = (night.date, night.times(club), night.address, night.note, night.status)
    return {night.pk: night for night in found}


def check_dates(club, after):
    """Every day of the pattern has its night, no other day has one, and no day has two."""
    today = club.today()
    on = [night.date for night in after.values() if night.is_ahead(today)]
    assert len(on) == len(set(on))
    coming = [night for night in after.values() if not night.extra and night.planned_for >= today]
    if club.picks_dates:
        return
    slots = [slot(club, night.planned_for) for night in after.values() if not night.extra]
    last = max([days_ahead(club)[-1], *(night.planned_for for night in coming)])
    days = list(takewhile(lambda day: slot(club, day) <= last, meeting_days(club, today)))
    taken = {night.date for night in after.values() if night.extra or night.moved_from}
    assert all(slots.count(slot(club, day)) == 1 or day in taken for day in days)
    for night in coming:
        assert night.planned_for.month not in club.months_off
        assert night.planned_for in days or club.is_monthly


def check_turns(club, life, step, before, after):
    """Each new night goes to whoever is free and has waited longest."""
    today, everyone = club.today(), {her: her for her in regulars()}
    had_one = {
        her
        for n in before.values()
        if n.date >= today and not n.extra
        for her in n.taking_turn(club)
    }
    reordered = step.startswith(REORDERS)
    turns = sorted((n for n in after.values() if not n.extra), key=lambda night: night.planned_for)
    for night in turns:
        hosts, was = night.taking_turn(club), before.get(night.pk)
        had = was.taking_turn(club) if was else []
        if night.date >= today:
            assert night.hostess in {*everyone, None}
            assert not (night.hostess and night.no_hostess)
        # One that came and went with a wrong clock, or was then changed, proves nothing.
        if not was and not reordered and not (night.revision or night.seats.all()):
            free = [her for her in everyone if not her.is_on_leave(night.date)]
            in_turn = [her for her in free if her.hosts_in in (None, *club.months_off)]
            assert (night.venue, night.no_hostess) == (club.venue, not club.hostesses)
            assert len(hosts) == club.hostesses or len(hosts) >= len(in_turn)
            passed_over = [life.turns[her] for her in {*in_turn} & life.turns.keys() - {*hosts}]
            for her in hosts:
                assert her in in_turn or her.hosts_in == night.planned_for.month
                if her in in_turn and her in life.turns:
                    assert life.turns[her] <= min(passed_over, default=dt.date.max)
        elif was and night.hostess not in (None, was.hostess, *was.co_hostesses):
            assert reordered or step in ("do_swap", "do_choose_a_hostess") or not was.hostess
        for her in hosts:
            if not was or (her not in had and her not in had_one):
                life.turns[her] = slot(club, night.planned_for)
        life.forget(her for her in had if her in everyone and everyone[her].is_on_leave(night.date))
    if reordered or (step == "do_set_the_clock_wrong" and club.hostesses > 1):
        life.turns = {}


def check_who_is_expected(club, night, said_yes):
    listed, seats = door_list(night), list(night.seats.all())
    count = head_count(club, regulars().count(), seats)
    assert count.coming == sum((e.coming or e.late) and not e.first_set_only for e in listed)
    expected = {e.member for e in listed if (e.coming or e.late) and e.member.kind == "regular"}
    away = {her for her in regulars() if her.is_on_leave(night.date)}
    assert not away & {*expected, *night.hosts}
    assert {seat.regular for seat in seats if seat.leave} <= away
    waiting = {seat.regular for seat in seats if seat.waiting}
    if not club.signs_up:
        assert expected | {seat.regular for seat in seats if seat.answer == OUT} >= set(regulars())
    if not club.seats:
        assert not waiting
        return
    # A yes that was overtaken by leave has to be said again.
    kept = {seat.regular for seat in seats if seat.said_yes and seat.answered_at}
    said_yes[:] = [her for her in said_yes if her in kept]
    line = [her in waiting for her in said_yes if her not in night.hosts]
    assert line == sorted(line)
    assert expected >= {her for her in night.hosts if her.kind == "regular"}
    assert count.coming <= club.seats or not expected - set(night.hosts)
    assert count.coming >= club.seats or not waiting


def check_words(club, standing, after):
    """No message names a date or a place that no night has."""
    dates = {f"{n.date:%B} {n.date.day}" for n in after.values()}
    dates |= {f"{day:%B} {day.day}" for day in (n.answer_by(club) for n in after.values())}
    places = {place for n in after.values() for place in (n.address, n.note)}
    places.add(club.venue)
    for message in standing:
        assert set(A_DATE.findall(message.body)) <= dates, message.body
        assert set(A_PLACE.findall(message.body)) <= places, message.body


def check_seats(club, night, standing, vonda):
    seats = list(night.seats.all())
    people = dict(Member.objects.filter(is_active=True).values_list("pk", "kind"))
    about = [m for m in standing if m.key.startswith(f"night:{night.pk}:")]

    def holding(words):
        return {message.to_id for message in about if words in message.subject}

    spares = [seat for seat in seats if not seat.regular_id]
    assert club.signs_up or len(spares) <= -list(people.values()).count("regular") % 4
    for seat in seats:
        assert seat in spares or people.get(seat.regular_id) == "regular"
        assert not seat.sub_id or people.get(seat.sub_id) == "sub"
        if seat.answer == OUT and seat.regular_id:
            assert seat.regular_id not in night.host_ids
    seated = {seat.sub_id for seat in seats if seat.sub_id}
    free = {pk for pk, kind in people.items() if kind == "sub"} - seated
    free -= {decline.sub_id for decline in night.declines.all()}
    asked = free if any(seat.is_open for seat in seats) else set()
    assert holding("Can you sub") == asked
    assert not holding("You’re not needed") & (asked | seated)
    assert holding("You’re playing") <= seated
    assert holding("You’re co-hostess") <= set(night.co_hostess_ids)
    assert holding("on the waiting list") <= {seat.regular_id for seat in seats if seat.waiting}
    # Vonda makes the offers, and nobody is told what she did herself.
    offered = {night.swap_for.hostess_id} if night.swap_for else set()
    assert offered - {vonda.pk} <= holding("asks to swap") <= offered
    assert night.swap_to_miss or vonda.pk not in holding("her night to host")


def check_news(club, was, night, new, step):
    assert night.shown == was.shown or night.revision > was.revision
    if was.hostess and night.hostess != was.hostess and not night.no_hostess:
        assert night.venue == club.venue
        assert night.note == "" or was.venue
    if was.address and night.address and night.address != was.address:
        coming = {*regulars().filter(is_organizer=False), *(s.sub for s in night.seats.all())}
        heard = {message.to for message in new if night.address in message.body}
        # Whoever agreed to a swap isn't told of it.
        assert len(coming - heard - {None}) <= (step == "do_swap")


def check_dues(life):
    night = life.ahead().filter(extra=False).first()
    ahead = Club.objects.get().dues_when == "ahead"
    assert not night or charged(night.pk, Kind.DUES) == {
        her.pk for her in regulars() if ahead and not her.is_on_leave(night.date)
    }
