"""What the live screens are told: one state for the whole night, the same for every screen.

A *patch* replaces some of the state's keys, and the `play` of only the tables that it lists.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game, Sheet, Table, Tap
from games.record import Bunco, fuzzy_sheet
from games.rules import moving, scoring
from games.rules.house import HouseRules
from schedule.fuzzy_dice import fuzzy_dice_keeper

from .words import moves, team_name

# A pad lists this many taps. Older ones are folded into its `base` score.
RECENT_TAPS = 5

State = dict[str, Any]


class Entry(NamedTuple):
    """A `Tap` row as plain values."""

    action_id: str
    table_id: int | None
    round: int
    kind: str
    team: int
    points: list[int]
    reset: list[int | None] | None
    mark: str
    sheet_id: int
    roller_id: int
    after_bell: bool
    status: str
    version: int


def entries(where: Q) -> list[Entry]:
    found = Tap.objects.filter(where).order_by("pk").values_list(*Entry._fields)
    return list(map(Entry._make, found))


def play_of(table: Table, taps: Sequence[Entry] | Sequence[Tap]) -> dict[str, Any]:
    """The part of a table's state that changes with each tap."""
    scored = [tap for tap in taps if tap.kind != "mark"]
    return {
        "pencil": table.pencil,
        "winner": table.winner,
        "base": scoring.total(scored[:-RECENT_TAPS]),
        "earlier": [tap.team for tap in scored[:-RECENT_TAPS] if tap.after_bell],
        "taps": [
            {
                "id": tap.action_id,
                "kind": tap.kind,
                "team": tap.team,
                "points": tap.points,
                "reset": tap.reset,
                "late": tap.after_bell,
            }
            for tap in scored[-RECENT_TAPS:]
        ],
    }


def clock(game: Game) -> dict[str, Any]:
    """The part of the state that starting a round and ringing the bell change."""
    minutes = game.rules.minutes
    ends = game.started_at.timestamp() + minutes * 60 if game.started_at and minutes else None
    return {"started": game.round_started, "bell": game.bell, "endsAt": ends}


def no_game(version: int = 0) -> State:
    return {"version": version, "stage": "none", "tables": []}


def read(night_id: int) -> State:
    game = Game.objects.filter(pk=night_id).first()
    return of(game) if game else no_game()


def of(game: Game) -> State:
    rules = game.rules
    both = Table.objects.filter(game=game, replaced=False, round__in=(game.round - 1, game.round))
    both_rounds = list(both.order_by("number"))
    tables = [table for table in both_rounds if table.round == game.round]
    before = [table for table in both_rounds if table.round < game.round]
    taps = entries(
        Q(game=game) & (~Q(mark="") | Q(status=Tap.Status.HELD))
        | Q(table__in=[table.pk for table in tables])
    )
    counted = [tap for tap in taps if tap.status == Tap.Status.COUNTED]
    at_table = defaultdict(list)
    for tap in counted:
        at_table[tap.table_id].append(tap)
    names, owners = _names(game)
    buncos = [Bunco(t.round, t.version, t.mark, t.sheet_id, t.roller_id) for t in counted if t.mark]
    latest = max((b for b in buncos if b.mark == "bunco"), key=lambda b: b.version, default=None)

    def seating(table: Table, count: int) -> dict[str, Any]:
        return _seating(rules, table, count, names, at_table[table.pk])

    return {
        "version": game.version,
        "tallied": game.version,
        "stage": game.stage,
        **clock(game),
        **_round(rules, game.round),
        "tables": [seating(table, len(tables)) for table in tables],
        "play": {table.pk: play_of(table, at_table[table.pk]) for table in tables},
        "before": [seating(t, len(before)) | {"winner": t.winner} for t in before],
        "moves": moves(before, tables, names),
        "fuzzy": _fuzzy(game, owners.get(fuzzy_sheet(game, buncos) or 0)),
        "cheer": latest and {"version": latest.version, "name": names.get(latest.roller_id)},
        "held": sum(tap.status == Tap.Status.HELD for tap in taps),
    }


def _names(game: Game) -> tuple[dict[int, str], dict[int, str]]:
    """Labels by member, and by sheet those of whoever is in its seat."""
    names, owners = {}, {}
    for pk, member, label, sub, sub_label, until in Sheet.objects.filter(game=game).values_list(
        "pk", "member", "member__label", "stand_in", "stand_in__label", "stand_in_last_round"
    ):
        names[member], names[sub] = label, sub_label
        owners[pk] = sub_label if sub and game.round <= until else label
    return names, owners


def _round(rules: HouseRules, round_: int) -> dict[str, Any]:
    return {
        "round": round_,
        "title": rules.round_name(round_),
        "rounds": rules.rounds,
        "target": rules.target(round_),
        "dessert": rules.dessert_before(round_),
        "buttons": [button._asdict() for button in scoring.buttons(rules, round_).values()],
        "bellAt": rules.bell_at,
        "startingBell": rules.starting_bell,
        "tiesPlayOn": rules.ties == "play_on",
    }


def _seating(
    rules: HouseRules, table: Table, count: int, names: dict[int, str], taps: Sequence[Entry]
) -> dict[str, Any]:
    seats = [names.get(person) for person in table.people]
    return {
        "seating": table.pk,
        "number": table.number,
        "name": moving.table_name(table.number, count).capitalize(),
        "people": table.people,
        "seats": seats,
        "teams": [team_name(seats[:2]), team_name(seats[2:])],
        "canSwitch": not moving.ghost_team(moving.switched(table.seats))
        and not (table.round > 1 and moving.keeps_partners(rules, table.number - 1, count)),
        "afterBell": scoring.rolls_after_bell(rules, head=table.number == 1),
        "buncos": [
            {"id": tap.action_id, "name": names.get(tap.roller_id), "baby": tap.mark == "baby"}
            for tap in taps
            if tap.mark
        ],
    }


def _fuzzy(game: Game, holder: str | None) -> str:
    if not game.rules.fuzzy_dice:
        return ""
    if holder:
        return f"{holder} has the fuzzy dice"
    brought = fuzzy_dice_keeper(game.pk)
    return f"{brought} brought the fuzzy dice" if brought else "No Bunco yet"
