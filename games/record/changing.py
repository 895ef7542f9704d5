"""The one way to change a night: lock it, change it, settle what follows, and tell every screen."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction

from games.models import Game, Round, Seating
from games.rules import moving
from members.access import Refused
from members.models import Member

from . import doubles, latest, pot, state
from .change import Change, Plain, Stage, require
from .latest import Known
from .reading import Record
from .state import State


class Repeat(Exception):
    """The action had already been taken, and nothing has changed."""


@contextmanager
def changing(
    night_id: int, by: object, *stages: str, action_id: str = "", device: str = ""
) -> Iterator[Change]:
    with transaction.atomic():
        game = require(locked(night_id), *stages)
        before, was = vars(game).copy(), latest.known(night_id, game.version)
        game.version += 1
        if action_id:
            _take_receipt(game, action_id, device)
        change = Change(game, str(by)[:100], was and was.record)
        yield change
        fields = (f.attname for f in Game._meta.fields)
        game.save(update_fields=[name for name in fields if getattr(game, name) != before[name]])
        if (plain := change.plain) and not plain.tallied:
            change.update = {"version": game.version, "patch": {"play": plain.pads}}
            now = was and was._replace(state=_with_pads(was.state, game, plain))
        else:
            if doubles.sort_out(change):
                change.plain = None
            if change.plain and was and was.is_recent:
                # Nobody has moved, so there is nothing to check and only the tallies to read.
                record = Record(game, was.record)
                room = _with_pads(was.state, game, change.plain) | state.of_room(record)
                now = was._replace(state=room, record=record)
            else:
                now = _settle(change, by, new_stage=game.stage != before["stage"])
            change.update = state.difference(was and was.state, now.state)
        latest.announce(night_id, change.update, now)


def _with_pads(was: State, game: Game, plain: Plain) -> State:
    return was | {"version": game.version, "play": was["play"] | plain.pads}


def _settle(change: Change, by: object, *, new_stage: bool) -> Known:
    record, tables = change.read(), list(Seating.of(change.game))
    if _mind_the_bell(change, record.this_round, tables):
        record, tables = change.read(), list(Seating.of(change.game))
    _check(record, tables)
    if change.players_changed or new_stage:
        pot.tell(record, by if isinstance(by, Member) else None)
    return Known(state.of(record, tables), record, time.monotonic())


@contextmanager
def once(night_id: int, action_id: str) -> Iterator[bool]:
    """For a form that would do more if sent twice. Yields whether this is the first time."""
    with transaction.atomic():
        yield locked(night_id).receipts.get_or_create(action_id=action_id)[1]


def locked(night_id: int) -> Game:
    return require(Game.objects.select_for_update().filter(pk=night_id).first())


def _take_receipt(game: Game, action_id: str, device: str) -> None:
    try:
        game.receipts.create(action_id=action_id, version=game.version, device=device)
    except IntegrityError:
        raise Repeat from None


def _mind_the_bell(change: Change, this: Round, tables: list[Seating]) -> bool:
    """A bell that rang for a table's score stands while that score does, or its result.

    Returns whether anything changed.
    """
    game = change.game
    if game.stage != Stage.PLAYING or this.rung_for != Round.RungFor.SCORE:
        return False
    table = tables[this.rung_at - 1]
    if table.ends_round(game.rules):
        return False
    if table.winner is None:
        change.take_back_bell()
        which = "the head table" if table.number == 1 else f"table {table.number}"
        change.log(f"Took back the bell, as {which} is short of the mark again.")
    else:
        game.rounds.filter(number=game.round).update(rung_for=Round.RungFor.WORD)
    return True


def _check(record: Record, tables: list[Seating]) -> None:
    """The night's invariants. That no Bunco counts twice is seen to by `doubles`."""
    game = record.game
    for member, round_ in record.lineup.clashes():
        twice = f"seats in {game.rules.round_name(round_).lower()}" if round_ else "tally sheets"
        raise Refused(f"{record.labels[member]} would have two {twice}.")
    if max(Counter(p for table in tables for p in table.seats).values(), default=0) > 1:
        raise Refused("Everyone needs exactly one seat.")
    # Only new seats: a no-show's chair may face a ghost until a table that has scored breaks up.
    new = (table for table in tables if table.version == game.version)
    if any(moving.ghost_team(record.lineup.people(table.seats, game.round)) for table in new):
        raise Refused("Two ghosts can’t be partners. Each needs someone to roll for her.")
