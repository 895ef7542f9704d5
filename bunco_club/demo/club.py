"""Builds the sample club: its past nights, tonight, and the year ahead."""

import datetime as dt
from itertools import pairwise
from random import Random

from django.db import transaction

from games.finish import awarding, closing
from games.finish.trophies import hand_trophy
from games.models import Game, LogEntry
from games.presets import club_fields
from games.record.reading import Record
from games.seats import seating
from members.access import Refused
from members.models import Club, Member
from schedule.answers import give_answer
from schedule.models import Night, Seat
from schedule.money import ledger
from schedule.pattern import add_months, days_ahead, days_in
from schedule.rotation import set_order

from . import money
from .dice import play_rounds
from .memories import add_memories
from .people import add_people

STAGES = ("before", "playing", "done")
NAMES = {"shady_creek": "Shady Creek Bunco", "sixes": "The Rolling Sixes"}
SEED = 21
ROUNDS_SO_FAR = 8
# About what fits in a 90-minute night.
TIMED_ROUNDS = (14, 19)


@transaction.atomic
def load(*, stage: str, rules: str, players: int, years: int, **differences: object) -> None:
    """`differences` are fields of `Club`, for one that isn't quite the preset."""
    if Club.objects.exists() or Member.objects.exists():
        raise Refused("This database already holds a club. The sample needs an empty one.")
    rng = Random(SEED)
    club = Club.objects.create(name=NAMES[rules], **club_fields(rules) | differences)
    regulars, subs = add_people(players)
    vonda, dorothy = regulars[0], regulars[3]
    # Gina hosts tonight, or else the next night.
    order = [*regulars[1:], vonda]
    first = days_ahead(club)[0] if stage == "before" else days_in(club, club.today())[0]
    months = (add_months(first, n) for n in range(-12 * years, 1))
    days = [day for month in months for day in days_in(club, month) if day <= first]
    nights = [
        Night.objects.create(date=day, hostess=order[n % players])
        for n, day in enumerate(days, start=1 - len(days))
    ]
    for night in nights[-7:-6]:
        night.name, night.price_cents, night.cause = "Pink Night", 2000, "the food bank"
        night.save()
    tonight = nights[-1]
    if stage != "before" and tonight.date != club.today():
        tonight.moved_from, tonight.date = tonight.date, club.today()
        tonight.save()

    with ledger.backdated(_evening(club, min(nights[0].date - dt.timedelta(21), club.today()))):
        money.open_the_books(vonda)
        money.buy_gifts(nights[0], vonda)
    for night, following in pairwise(nights):
        with ledger.backdated(_evening(club, night.date)):
            _start(night, _turnout(night, regulars, subs, rng), rng, vonda)
            owing = [dorothy] if following == tonight else []
            money.collect_dues(night, rng, vonda, leave_owing=owing)
            money.buy_gifts(night, vonda)
            _finish(night, rng, vonda)
            money.buy_gifts(following, vonda)
        evening = _evening(club, night.date)
        Game.objects.filter(pk=night.pk).update(drawn_at=evening, closed_at=evening)
        Night.objects.filter(pk=night.pk).update(started_at=evening)
        LogEntry.objects.filter(game_id=night.pk).update(at=evening)
    add_memories(nights[-2:-1], vonda)

    if stage == "before":
        set_order(regulars=order, by=vonda)
        give_answer(tonight, dorothy, Seat.Answer.OUT, by=dorothy)
        return
    _start(tonight, regulars, rng, vonda)
    set_order(regulars=[*order[1:], order[0]], by=vonda)
    money.collect_dues(tonight, rng, vonda, leave_owing=[dorothy])
    money.buy_gifts(tonight, vonda)
    if stage == "done":
        _finish(tonight, rng, vonda)
    else:
        play_rounds(tonight, ROUNDS_SO_FAR, rng, vonda)


def _evening(club: Club, date: dt.date) -> dt.datetime:
    return min(dt.datetime.combine(date, club.doors, club.zone), dt.datetime.now(club.zone))


def _turnout(night: Night, regulars: list[Member], subs: list[Member], rng: Random) -> list[Member]:
    """Most months someone can't come, and now and then no sub can either."""
    guests = [regular for regular in regulars if regular != night.hostess]
    away = rng.sample(guests, rng.choice([0, 1, 1, 2]))
    filled = len(away) - (len(away) > 0 and len(regulars) > 4 and rng.random() < 0.2)
    return [regular for regular in regulars if regular not in away] + rng.sample(subs, filled)


def _start(night: Night, players: list[Member], rng: Random, by: Member) -> None:
    seating.draw_seats(night=night, players=players, by=by, rng=rng)
    seating.start_play(night=night, by=by)


def _finish(night: Night, rng: Random, by: Member) -> None:
    rules = Game.objects.get(pk=night.pk).rules
    play_rounds(night, rules.rounds or rng.randint(*TIMED_ROUNDS), rng, by)
    closing.end_play(night=night, by=by)
    record = Record(Game.objects.get(pk=night.pk))
    for key, standing in record.trophies.items():
        if standing.needs_word:
            holder = standing.sheet.pk if standing.sheet else None
            hand_trophy(night=night, trophy=key, sheet_id=holder, by=by)
    while tie := awarding.outcome(record).waiting_for:
        awarding.roll_off(night=night, key=awarding.tie_key(record, tie), by=by, rng=rng)
    closing.close_night(night=night, by=by)
    money.pay_out(night, rng, by)
