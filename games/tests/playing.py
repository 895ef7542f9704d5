"""Playing nights in tests, through the same functions that the pages call."""

import json
import secrets
from dataclasses import replace
from random import Random

from games.finish import awarding, closing
from games.finish.trophies import hand_trophy
from games.keys import Level, Visitor
from games.models import Game, Seating
from games.play import act
from games.play.action import Action
from games.record import state
from games.record.reading import Record
from games.seats import seating
from members.models import Club
from schedule.money import ledger


def use_rules(rules):
    Club.objects.update(house_rules=rules.to_json())


def game_of(night):
    return Game.objects.get(pk=night.pk)


def record_of(night):
    return Record(game_of(night))


def fuzzy_sheet(record):
    return record.trophies["fuzzy_dice"].sheet if record.trophies else None


def took_home(night, trophy="fuzzy_dice"):
    keeper = night.keepers.filter(trophy=trophy).first()
    return keeper and keeper.member


def with_rolls(rules, *added, **changes):
    """With more kinds of roll, and changes to its own by key: `baby={"points": 7}`."""
    kinds = (replace(kind, **changes.get(kind.key, {})) for kind in rules.rolls)
    return replace(rules, rolls=(*kinds, *added))


def tables(night):
    """This round's seatings, each with the `people` now in its seats."""
    record = record_of(night)
    seatings = list(Seating.of(record.game))
    for table in seatings:
        table.people = record.lineup.people(table.seats, table.round)
    return seatings


def sheet_of(night, member):
    record = record_of(night)
    return record.sheets[record.lineup.sheet_of(member.pk)]


def bell(night):
    return game_of(night).this_round().bell


def start(night, players, by, seed=1, **options):
    seating.draw_seats(night=night, players=players, by=by, rng=Random(seed), **options)
    seating.start_play(night=night, by=by)
    return game_of(night)


def send(night, table, type, *, device="a-pad-device", id=None, **fields):  # noqa: A002
    """An action from the pad at `table` or, with room=True, from the hostess's screen."""
    room = fields.get("room")
    visitor = Visitor(night, Level.ROOM if room else Level.TABLE, "", table=table.number)
    return act(visitor, Action(id or secrets.token_hex(8), type, device, table.pk, **fields))


def start_on_paper(night, players, by, **options):
    night.on_paper = True
    night.save()
    seating.draw_seats(night=night, players=players, by=by, on_paper=True, **options)
    seating.start_play(night=night, by=by)


def on_paper(night, kind, device="the-tablet", **fields):
    """An action from the tablet of a night on paper, by default for the round in play."""
    fields = {"round": game_of(night).round} | fields
    action = Action(secrets.token_hex(8), kind, device, None, **fields)
    return act(Visitor(night, Level.ROOM, ""), action)


def bunco(night, member):
    """The hostess enters a Bunco in the current round."""
    table = next(t for t in tables(night) if member.pk in t.people)
    seat = table.people.index(member.pk)
    return send(night, table, "mark", room=True, team=seat // 2, seat=seat)


def play_rounds(night, count, winner=None, seed=1):
    """One tablet. `winner` plays on the winning team whenever she is seated."""
    rng = Random(seed)
    for _ in range(count):
        for table in tables(night):
            team = rng.randrange(2)
            if winner and winner.pk in table.people:
                team = table.people.index(winner.pk) // 2
            send(night, table, "result", room=True, team=team)


def settle(night, by, seed=1):
    """End play, agree about the trophies, and let the app roll every roll-off."""
    closing.end_play(night=night, by=by)
    for key, standing in record_of(night).trophies.items():
        hand_trophy(night=night, trophy=key, sheet_id=standing.sheet and standing.sheet.pk, by=by)
    rng = Random(seed)
    while tie := awarding.outcome(record := record_of(night)).waiting_for:
        awarding.roll_off(night=night, key=awarding.tie_key(record, tie), by=by, rng=rng)


def finish(night, by, seed=1):
    settle(night, by, seed)
    closing.close_night(night=night, by=by)
    return game_of(night)


def screen(night):
    """What a live screen is told."""
    return json.loads(json.dumps(state.read(night.pk)))


def score(night, table):
    return table.score()


def tap(night, table, button, team=0, **fields):
    return send(night, table, "score", button=button, team=team, **fields)


def ring(night):
    """The head table's first team rolls a Bunco and rings. Returns the bell's number."""
    head = tables(night)[0]
    tap(night, head, "bunco", seat=0)
    send(night, head, "bell")
    return bell(night)


def totals(night, member):
    return record_of(night).totals[sheet_of(night, member).pk]


def seat_of(night, member):
    """Her table this round, and her seat at it."""
    return next(
        ((t, t.people.index(member.pk)) for t in tables(night) if member.pk in t.people), None
    )


def balance(member):
    return ledger.balance(ledger.member_account(member.pk))
