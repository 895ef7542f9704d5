"""What the live screens are told: one state for the whole night, the same for every screen.

A *patch* replaces some of the state's keys, and the `play` of only the tables that it lists.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from games.models import Game, Round, Seating, Tap
from games.record.reading import Record
from games.record.snapshot import snapshot
from games.rules import bell, moving, scoring
from games.rules.house import HouseRules
from members.names import fold
from schedule.trophies import keepers

from . import time_limit
from .moves import moves
from .trophies import Standing

# A pad lists this many taps. Older ones are folded into its `base` score.
RECENT_TAPS = 5
ROUNDS_AHEAD = 24

State = dict[str, Any]


def play_of(table: Seating, taps: Sequence[scoring.Entry]) -> dict[str, Any]:
    """The part of a table's state that changes with each tap."""
    return {
        "pencil": table.pencil,
        "winner": table.winner,
        "base": scoring.total(taps[:-RECENT_TAPS]),
        "earlier": [tap.team for tap in taps[:-RECENT_TAPS] if tap.after_bell],
        "kinds": sorted({tap.kind for tap in taps[:-RECENT_TAPS]}),
        "wasLevel": bell.rolled_while_level(taps[:-RECENT_TAPS]),
        "taps": [
            {
                "id": tap.action_id,
                "kind": tap.kind,
                "team": tap.team,
                "points": tap.points,
                "reset": tap.reset,
                "late": tap.after_bell,
            }
            for tap in taps[-RECENT_TAPS:]
        ],
    }


def no_game(version: int = 0) -> State:
    return {"version": version, "stage": "none", "tables": []}


@snapshot()
def read(night_id: int) -> State:
    game = Game.of(night_id)
    return of(Record(game), list(Seating.of(game))) if game else no_game()


def of(record: Record, tables: Sequence[Seating]) -> State:
    return of_room(record) | _of_tables(record, tables)


def of_room(record: Record) -> State:
    """All but the tables, which at a party are most of the work."""
    game = record.game
    return {
        "version": game.version,
        # The tally sheets may have changed. Only a plain tap leaves this as it was.
        "tallied": game.version,
        "stage": game.stage,
        **_clock(record),
        **_round(game.rules, game.round),
        **_buncos(record),
    }


def _of_tables(record: Record, tables: Sequence[Seating]) -> State:
    game = record.game
    last = list(Seating.of(game, game.round - 1)) if game.round > 1 else []
    now = [_seating(record, table, len(tables)) for table in tables]
    before = [_seating(record, table, len(last)) | {"winner": table.winner} for table in last]
    at_table = defaultdict(list)
    for tap in Tap.counted(*tables):
        at_table[tap.seating_id].append(tap)
    return {
        "tables": now,
        "play": {table.pk: play_of(table, at_table[table.pk]) for table in tables},
        "before": before,
        "moves": moves(before, now),
        "held": game.holds.count(),
        "voice": game.voice,
        "paper": None if tables else _paper(record),
    }


def difference(was: State | None, now: State) -> State:
    """What screens that have `was` need: a patch, or the whole of `now` if the seats are new."""
    if was is None or "play" not in was or was["play"].keys() != now["play"].keys():
        return now
    patch = {key: value for key, value in now.items() if value != was[key]}
    patch["play"] = {pk: play for pk, play in now["play"].items() if play != was["play"][pk]}
    return {"version": patch.pop("version"), "patch": patch}


def _paper(record: Record) -> dict[str, Any]:
    """The Bunco board, and enough of the rounds to come for a tablet with no signal."""
    game, rules = record.game, record.game.rules
    rounds = range(1, (rules.rounds or game.round + ROUNDS_AHEAD) + 1)
    names = {pk: record.name(pk, game.round) or "" for pk in record.sheets}
    bells = (round_.bell_time for round_ in record.rounds.values() if round_.number <= game.round)
    return {
        "collecting": record.collecting,
        "rangAt": max((at.timestamp() for at in bells if at), default=0),
        "plan": [[rules.round_name(r), rules.target(r), rules.dessert_before(r)] for r in rounds],
        "players": [
            {"sheet": pk, "name": names[pk]} for pk in sorted(names, key=lambda p: fold(names[p]))
        ],
        "rolls": [{"id": r.action_id, "sheet": r.sheet, "kind": r.kind} for r in record.rolls],
    }


def _clock(record: Record) -> dict[str, Any]:
    this, ends_at = record.this_round, time_limit.ends_at(record)
    rings_at = this.rings_at(record.game.rules)
    return {
        "started": this.started_at is not None,
        "bell": this.bell,
        "scoreRangAt": this.rung_at if this.rung_for == Round.RungFor.SCORE else None,
        "ringsAt": rings_at and rings_at.timestamp(),
        "lastWord": "" if this.started_at and not this.done else record.last_word,
        "endsAt": ends_at and ends_at.timestamp(),
    }


def _buncos(record: Record) -> dict[str, Any]:
    """And the other rolls that are entered by name, which are the `marks`."""
    names, rules = record.labels, record.game.rules
    latest = max(record.buncos, key=lambda bunco: bunco.version, default=None)
    return {
        "buncos": [
            {
                "id": roll.action_id,
                "sheet": roll.sheet,
                "name": names[roll.roller],
                "kind": roll.kind,
            }
            for roll in record.rolls
            if roll.round == record.game.round and roll.kind in rules.by_name
        ],
        "marks": {key: kind.name for key, kind in rules.by_name.items()},
        "buncoTo": rules.grab.bunco_to if rules.grab else "roller",
        "countsPoints": rules.counts_points,
        "trophies": _trophies(record),
        "cheer": latest and {"version": latest.version, "name": names[latest.roller]},
    }


def _round(rules: HouseRules, round_: int) -> dict[str, Any]:
    return {
        "round": round_,
        "title": rules.round_name(round_),
        "rounds": rules.rounds,
        "target": rules.target(round_),
        "dessert": rules.dessert_before(round_),
        "buttons": [button._asdict() for button in scoring.buttons(rules, round_).values()],
        "bellAt": rules.bell_at,
        "startingBell": rules.starts_by_bell,
        "seconds": rules.round_seconds if rules.ends_round == "clock" else None,
        "atBell": rules.at_bell,
        "ties": rules.ties,
        "tiesPlayOn": bell.plays_on_at_tie(rules),
        "newPartners": round_ == 1 or rules.falls_after(rules.partners_every, round_ - 1),
    }


def _seating(record: Record, table: Seating, count: int) -> dict[str, Any]:
    rules = record.game.rules
    people = record.lineup.people(table.seats, table.round)
    after = table.round - 1
    kept = after > 0 and moving.keeps_partners(rules, table.number - 1, count, after)
    seats = [record.labels.get(person) for person in people]
    return {
        "seating": table.pk,
        "number": table.number,
        "name": moving.table_name(table.number, count).capitalize(),
        "sheets": table.seats,
        "people": people,
        "seats": seats,
        "teams": [record.team_name(team, table.round) for team in moving.teams(table.seats)],
        "canSwitch": not moving.ghost_team(moving.switched(people)) and not kept,
        "afterBell": bell.rolls_after_bell(rules, table.number),
        "ringsAtMark": bell.rings_at_mark(rules, table.number),
        "ringsFor": bell.ringing_buttons(rules, table.round, table.number),
    }


def _trophies(record: Record) -> list[dict[str, str]]:
    game, standings = record.game, record.trophies.values()
    unclaimed = any(s.trophy.goes_home and not s.sheet for s in standings)
    brought = {keeper.trophy: keeper.member for keeper in keepers(game.pk)} if unclaimed else {}

    def words(standing: Standing) -> str:
        trophy = standing.trophy
        if standing.sheet:
            return f"{record.name(standing.sheet.pk, game.round)} has the {trophy.name}"
        if trophy.goes_home and trophy.key in brought:
            return f"{brought[trophy.key]} brought the {trophy.name}"
        if len(standings) == len(standing.kinds) == 1:
            return f"No {standing.kinds[0].name} yet"
        return f"Nobody has the {trophy.name}"

    return [{"words": words(standing), "art": standing.trophy.art} for standing in standings]
