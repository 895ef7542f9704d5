"""The latest state of each night that this process has seen, so that screens needn't rebuild it.

It is used only after its version has been checked against the database, so no score is ever stale.
"""

import json
import threading
import time
from typing import Any

from members.sql import rows

from . import state
from .state import State

MOST_NIGHTS = 8
# Changing a name raises no night's version, so names are read again after this long.
NAMES_SECONDS = 60

_states: dict[int, State] = {}
_reading = threading.Lock()
_named_at: dict[int, float] = {}


def current(night_id: int) -> State:
    """Shared between requests, so not to be changed."""
    [(version,)] = rows("SELECT version FROM games_game WHERE night_id = %s", [night_id]) or [(0,)]
    # When a whole room reconnects at once, one request reads the state and the rest share it.
    with _reading:
        known = _states.get(night_id)
        recent = time.monotonic() - _named_at.get(night_id, 0) < NAMES_SECONDS
        if known and recent and known["version"] == version:
            return known
        fresh = state.read(night_id)
        remember(night_id, fresh)
        return fresh


def remember(night_id: int, update: dict[str, Any]) -> None:
    """Call with a whole state or a patch, once it has been committed."""
    if patch := update.get("patch"):
        known = _states.get(night_id)
        if not known or known["version"] != update["version"] - 1:
            return
        play = known["play"] | patch.get("play", {})
        update = known | patch | {"play": play, "version": update["version"]}
    else:
        if night_id not in _states and len(_states) >= MOST_NIGHTS:
            _states.clear()
            _named_at.clear()
        _named_at[night_id] = time.monotonic()
    _states[night_id] = update


def as_json(update: dict[str, Any]) -> str:
    return json.dumps(update, separators=(",", ":"))
