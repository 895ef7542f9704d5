"""Who moves where, as the screens list it."""

from collections.abc import Sequence
from typing import Any

from games.rules.moving import movers, table_in_a_sentence
from members.names import and_list


def moves(before: Sequence[dict[str, Any]], now: Sequence[dict[str, Any]]) -> list[str]:
    """Who goes where, from the head table down. Those who stay are not named."""
    if not before or any(table["winner"] is None for table in before):
        return []
    names = {p: name for t in now for p, name in zip(t["people"], t["seats"], strict=True)}
    said = []
    for move in movers([t["people"] for t in before], [t["people"] for t in now]):
        way = "take a seat at" if not move.was else "up to" if move.was > move.to else "down to"
        if move.was != move.to:
            who = and_list([names[person] for person in move.people])
            said.append(f"{who}, {way} {table_in_a_sentence(move.to, len(now))}")
    return said
