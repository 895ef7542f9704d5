"""The latest state and record of each night that this process has seen.

They are used only once the version has been checked against the database, so no score is stale.
"""

import json
import threading
import time
from typing import NamedTuple

from django.db import connection, transaction

from games.live import hub
from games.models import Game, Seating

from . import state
from .reading import Record
from .snapshot import snapshot
from .state import State

MOST_NIGHTS = 8
# Changing a name raises no night's version, so names are read again after this long.
NAMES_SECONDS = 60


class Known(NamedTuple):
    """Shared between requests, so not to be changed."""

    state: State
    # Only taps can have come since it was read.
    record: Record | None
    # When its names were read.
    named_at: float

    @property
    def is_recent(self) -> bool:
        return time.monotonic() - self.named_at < NAMES_SECONDS


_nights: dict[int, Known] = {}
_reading = threading.Lock()


def current(night_id: int) -> State:
    version = Game.objects.filter(pk=night_id).values_list("version", flat=True).first()
    # When a whole room reconnects at once, one request reads the state and the rest share it.
    with _reading:
        if (kept := known(night_id, version or 0)) and kept.is_recent:
            return kept.state
        with snapshot():
            game = Game.of(night_id)
            record = Record(game) if game else None
            fresh = state.of(record, list(Seating.of(record.game))) if record else state.no_game()
        _remember(night_id, Known(fresh, record, time.monotonic()))
        return fresh


def record_of(game: Game) -> Record:
    """For a page that only shows it."""
    kept = known(game.pk, game.version)
    if not (kept and kept.record and kept.is_recent):
        return Record(game)
    # Every screen asks after each result, so they share one reading of the results.
    with _reading:
        _ = kept.record.won, kept.record.points
    return Record(game, kept.record)


def for_stream(night_id: int) -> str:
    """For a thread that lives on, and so must not keep a connection from the pool."""
    try:
        return _as_json(current(night_id))
    finally:
        connection.close()


def announce(night_id: int, update: State, now: Known | None) -> None:
    """Tell every screen of a whole state or a patch, if the transaction commits."""
    if now:
        transaction.on_commit(lambda: _remember(night_id, now))
    hub.announce(night_id, _as_json(update))


def known(night_id: int, version: int) -> Known | None:
    kept = _nights.get(night_id)
    return kept if kept and kept.state["version"] == version else None


def _remember(night_id: int, now: Known) -> None:
    if night_id not in _nights and len(_nights) >= MOST_NIGHTS:
        _nights.clear()
    _nights[night_id] = now


def _as_json(update: State) -> str:
    """With the time, by which screens set their clocks."""
    return json.dumps(update | {"now": round(time.time(), 2)}, separators=(",", ":"))
