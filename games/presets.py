"""The two clubs that a new club can start from: their table rules, times, dues and customs."""

import datetime as dt
from typing import Any

from members.models import Club

from .rules.house import PRESETS

NAMES = {"shady_creek": "Shady Creek", "sixes": "Sixes"}

_CLUBS: dict[str, dict[str, Any]] = {
    "shady_creek": {
        "doors": dt.time(19, 0),
        "first_roll": dt.time(19, 30),
        "home_by": dt.time(22, 30),
        "dues_cents": 500,
        "dues_when": Club.DuesWhen.DOOR,
        "guests_bring_food": False,
        "set_out_per_table": "4 chairs, 3 dice, a pad and a pencil",
        "set_out_for_room": "the bell, and a tally sheet each",
        "customs": "No children.\nNo phone calls during a round, except from the babysitter.",
    },
    "sixes": {
        "doors": dt.time(18, 30),
        "first_roll": dt.time(19, 0),
        "home_by": dt.time(21, 30),
        "dues_cents": 1000,
        "dues_when": Club.DuesWhen.AHEAD,
        "guests_bring_food": True,
        "set_out_per_table": "4 chairs, 4 dice and a hole punch",
        "set_out_for_room": "the bell, and a numbered card each",
        "customs": "No men, no children.",
    },
}


def club_fields(preset: str) -> dict[str, Any]:
    """Values for `Club`'s fields."""
    return {**_CLUBS[preset], "house_rules": PRESETS[preset].to_json()}
