"""Teams and moves, in words that can be read aloud."""

from collections.abc import Mapping, Sequence

from games.models import Table
from games.rules.moving import is_ghost, table_name
from members.names import and_list


def team_name(names: Sequence[str | None]) -> str:
    return and_list([*filter(None, names), *("the ghost" for name in names if not name)])


def moves(before: Sequence[Table], now: Sequence[Table], names: Mapping[int, str]) -> list[str]:
    """Who goes where, from the head table down. Those who stay are not named."""
    was = {
        sheet: (table.number, seat // 2, table.people[seat])
        for table in before
        for seat, sheet in enumerate(table.seats)
    }
    if not was or any(table.winner is None for table in before):
        return []
    said = []
    for table in now:
        place = table_name(table.number, len(now))
        place = f"the {place}" if place.endswith("table") else place
        groups: dict[tuple[int, int], list[str]] = {}
        for sheet, person in zip(table.seats, table.people, strict=True):
            number, team, sitter = was.get(sheet, (0, 0, 0))
            if is_ghost(sheet):
                continue
            if sitter != person:
                said.append(f"{names[person]}, take a seat at {place}")
            elif number != table.number:
                groups.setdefault((number, team), []).append(names[person])
        for (number, _), movers in groups.items():
            way = "up" if number > table.number else "down"
            said.append(f"{and_list(movers)}, {way} to {place}")
    return said
