"""Corrections, paper totals, prizes and closing."""

from functools import partial
from random import Random

from games.finish import awarding, closing, paper, trophies
from games.play.corrections import correct_round
from games.rules.measures import Totals
from games.tests.random_nights import adapter
from games.tests.random_nights.model import finish, people, rounds, taps
from games.tests.random_nights.room import GUESTS, REGULARS, SUBS

from . import pads
from .people import arrive, leave


def _some_round(room):
    if room.night.round == 1 and not room.sometimes(4):
        pads.finish_round(room)
    now = room.night.round
    return room.pick([*range(now - 1, 0, -1), now])


def correct_winners(room):
    round_ = _some_round(room)
    if tables := [] if round_ in room.night.copied else room.night.tables_in(round_):
        table = room.pick(tables)
        seats = room.pick([[0, 1], [2, 3], [0, 1], [2, 3], [0, 2], [1, 2]])
        ids = adapter.seats(room.real, round_, table.number)
        ghosts = iter([pk for pk in ids if pk not in map(room.id_of, room.night.sheets)])
        ids = [room.id_of(sheet) if sheet else next(ghosts) for sheet in table.seats]
        if table.paired_again and table.seats.count(None) > 1:
            return
        winners = {table.number: [ids[seat] for seat in seats]}
        room.do(
            f"Seats {seats} of {table.seats} won round {round_}",
            partial(correct_round, round_=round_, winners=winners, **room.by),
            lambda night: rounds.correct_winners(night, round_, table.number, seats),
        )


def correct_buncos(room):
    night = room.night
    if night.buncos() and room.sometimes(2):
        entry, sheet = room.pick(night.tallies()[::-1])
        round_, kind, count = entry.round, entry.kind, 0
    else:
        round_, sheet = _some_round(room), room.pick(night.sheets)
        kind = room.pick([b.named for b in night.house.buttons(round_).values() if b.named])
        count = night.count(sheet, kind, round_) + 1
    if sheet in night.sitters(round_) and not sheet.on_paper:
        marks = {(room.id_of(sheet), kind): count}
        room.do(
            f"{sheet} had {count} of {kind} in round {round_}",
            partial(correct_round, round_=round_, marks=marks, **room.by),
            lambda night: taps.correct_buncos(night, round_, sheet, kind, count),
        )


def correct_score(room):
    if "points" not in room.night.house.columns:
        correct_winners(room)
        return
    round_ = _some_round(room)
    if tables := [] if round_ in room.night.copied else room.night.tables_in(round_):
        number, score = room.pick(tables).number, room.pick([(21, 4), (7, 7), (0, 0), (3, 9)])
        room.do(
            f"Table {number}'s winners and losers had {score} in round {round_}",
            partial(correct_round, round_=round_, scores={number: score}, **room.by),
            lambda night: rounds.correct_score(night, round_, number, *score),
        )


def copy_round(room, round_=None):
    night, slips = room.night, round_ is None
    round_ = round_ or _some_round(room)
    sitters = night.sitters(round_)
    out = [sheet for sheet in night.sheets if sheet not in sitters and not sheet.stand_in]
    if slips and out and room.sometimes(2):
        sheet = room.pick([s for s in out if s.owner in sitters.values()] + out)
        sitters[sheet] = sheet.owner
    if slips and sitters and room.sometimes(4):
        del sitters[room.pick(list(sitters))]
    wins = len(sitters) if slips and room.sometimes(10) else len(sitters) // 2
    first = room.pick(range(4))
    marks = {
        sheet: (person, (at + first) % len(sitters) < wins)
        for at, (sheet, person) in enumerate(sitters.items())
    }
    won, lost = ([room.id_of(s) for s in marks if marks[s][1] == way] for way in (True, False))
    scored = "points" in night.house.columns and not (slips and room.sometimes(4))
    points = {sheet: room.pick([0, 5, 21]) for sheet in marks if scored}
    by_id = {room.id_of(sheet): hers for sheet, hers in points.items()}
    room.do(
        f"Round {round_} is copied as {marks} {points}",
        partial(correct_round, round_=round_, won=won, lost=lost, points=by_id, **room.by),
        lambda night: rounds.copy_round(night, round_, marks, points),
    )


def add_sheet(room):
    night = room.night
    expected = [name for s in night.sheets for name in (s.held_for, s.stand_in) if name]
    person, pays = room.pick([*expected * 3, *SUBS, *GUESTS, *REGULARS[-2:]]), not room.sometimes(3)
    room.do(
        f"{person} is added on the paper page, paying: {pays}",
        partial(paper.add_sheet, member=room.members[person], pays=pays, **room.by),
        lambda night: people.add_sheet(night, person, pays),
        money=True,
    )


def type_totals(room):
    night, totals = room.night, {}
    if room.sometimes(2):
        add_sheet(room)
    spread, columns = room.pick([2, 3, 7]), night.house.columns
    for at, sheet in enumerate(night.sheets):
        more = [room.pick([0, 0, 1, 9]) for _ in columns[3:]]
        totals[sheet] = at % spread, 6 - at % spread, int(at % 5 == spread % 4), *more
    if room.sometimes(2):
        totals[room.pick(night.sheets)] = (0,) * len(columns)
    typed = {
        room.id_of(sheet): Totals.of(dict(zip(columns, hers, strict=True)))
        for sheet, hers in totals.items()
    }
    room.do(
        f"Totals are typed as {totals}",
        partial(paper.type_totals, totals=typed, **room.by),
        lambda night: finish.type_totals(night, totals),
        money=True,
    )
    if night.aside and room.sometimes(2):
        forget_totals(room)


def _plain(words, in_app, in_model):
    return lambda room: room.do(words, partial(in_app, **room.by), in_model, money=True)


forget_totals = _plain("Totals are forgotten", paper.forget_totals, finish.forget_totals)
end_play = _plain("Play ends", closing.end_play, finish.end_play)
resume_play = _plain("Play goes on", closing.resume_play, finish.resume_play)
close = _plain("The night is closed", closing.close_night, finish.close)
reopen = _plain("The night is reopened", closing.reopen_night, finish.reopen)


def hand_trophy(room, key=None):
    night = room.night
    if night.trophies:
        key = key or room.pick(list(night.trophies))
        holder = night.trophies[key].holder
        sheet = room.pick([None, *night.sheets]) if room.sometimes(2) else holder
        fields = {"trophy": key, "sheet_id": sheet and room.id_of(sheet)}
        room.do(
            f"{sheet} has the {key}",
            partial(trophies.hand_trophy, **fields, **room.by),
            lambda night: finish.hand_trophy(night, key, sheet),
        )


def roll_off(room):
    night = room.night
    if night.stage == "prizes" and night.tie and not night.house.preset and room.sometimes(4):
        in_app = partial(awarding.roll_off, key=room.tie_key, share=True, **room.by)
        room.do("They would rather share", in_app, finish.share)
    if night.stage == "prizes" and night.tie:
        tied = [sheet for sheet in night.sheets if sheet in night.tie[2]]
        winner = room.pick([*tied * 2, None, night.sheets[0]])
        winner = winner if night.house.preset or room.sometimes(2) else None
        fields = {"key": room.tie_key, "winners": [room.id_of(winner)] if winner else []}
        room.do(
            f"{winner or 'The app’s choice'} wins the roll-off of {tied}",
            partial(awarding.roll_off, rng=Random(len(night.roll_offs)), **fields, **room.by),
            lambda night: finish.roll_off(night, winner, winner or adapter.last_throws(room.real)),
        )


def sub_stays_on(room):
    """A sub starts for a latecomer and then gets a sheet of her own, and a round is copied."""
    night = room.night
    if kept := [sheet for sheet in night.sheets if sheet.held_for and not sheet.on_paper]:
        sub, latecomer = kept[0].owner, kept[0].held_for
        arrive(room, latecomer, night.round + 1)
        if room.sometimes(2):
            room.pick([partial(arrive, person=sub), pads.mark])(room)
            leave(room, kept[0], night.round + room.sometimes(2))
        else:
            pads.finish_round(room)
            arrive(room, sub, night.round)
            copy_round(room)


def think_again(room):
    """Play goes on after a roll-off, and ends again."""
    roll_off(room)
    if resume_play(room):
        room.pick([end_play, pads.mark, pads.finish_round])(room)


def wrap_up(room):
    """All that closing takes."""
    night = room.night
    if night.stage == "playing" and night.results_in():
        pads.finish_round(room)
    if night.stage == "playing":
        end_play(room)
    if night.stage != "prizes":
        return
    for entry in night.entries:
        if entry.held:
            pads.decide(room, entry, count=False)
    if len(night.missing_rounds()) > 2:
        type_totals(room)
    for round_ in night.missing_rounds():
        copy_round(room, round_)
    for key in night.unconfirmed:
        hand_trophy(room, key)
    for _ in range(12):
        roll_off(room)
    close(room)
