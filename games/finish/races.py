"""How each prize stands while the night is still being played.

A *race* is a ranking worth cheering, drawn in lanes. Any other prize gets a line of words.
"""

from typing import NamedTuple

from games.record.pot import prize_budgets
from games.record.reading import Record
from games.rules import prizes
from games.rules.measures import LOSSES, POINTS, measures
from games.rules.prize_list import Prize
from games.rules.rolls import BUNCO
from members.names import and_list

from .awarding import counts

MOST_LANES = 4
MOST_IN_A_LANE = 6
MOST_IN_A_LINE = 3
_BUNCOS = Prize(BUNCO.key, BUNCO.many, takes="most", measure=BUNCO.key)


class Lane(NamedTuple):
    """Everyone with the same count, so that no one of a tie is left off."""

    who: str
    score: int
    percent: int


class Races(NamedTuple):
    # Both by title.
    lanes: dict[str, list[Lane]]
    lines: dict[str, str]


def races(record: Record) -> Races:
    """Only what the room has recorded: with no results there is no race for wins."""
    found, known = Races({}, {}), measures(record.game.rules)
    rankings: dict[str, Prize] = {}
    for prize in prize_budgets(record):
        if not prize.is_cut and prize.takes not in ("draw", "roll"):
            rankings.setdefault(prize.ranking, prize)
    for prize in rankings.values():
        if prize.measure == POINTS.key and record.rounds_without_points:
            continue
        if not (level := _level(record, prize)):
            continue
        unlucky = (prize.measure == LOSSES.key) != (prize.takes == "fewest")
        if prize.takes in ("most", "order") and not unlucky:
            found.lanes[f"Most {known[prize.measure].many}"] = _lanes(level)
        else:
            found.lines[prize.name] = _line(level[0][1], unlucky=unlucky)
    # Every night records its Buncos, so there is always something to watch.
    if BUNCO.key in rankings or not found.lanes:
        title = f"Most {known[BUNCO.key].many}"
        found.lanes.setdefault(title, _lanes(_level(record, _BUNCOS)))
    return found


def _level(record: Record, prize: Prize) -> list[tuple[int, list[str]]]:
    """Each count and who has it, best first."""
    count = prizes.in_the_running(prize, counts(record, prize), record.rounds_by_sheet)
    level: dict[int, list[str]] = {n: [] for n in sorted(count.values(), reverse=True)}
    for sheet in record.sheets_by_name:
        if sheet.pk in count:
            level[count[sheet.pk]].append(sheet.name)
    return list(level.items())


def _lanes(level: list[tuple[int, list[str]]]) -> list[Lane]:
    def who(names: list[str]) -> str:
        return and_list(names) if len(names) <= MOST_IN_A_LANE else f"{len(names)} players"

    return [Lane(who(names), n, 100 * n // level[0][0]) for n, names in level[:MOST_LANES]]


def _line(names: list[str], *, unlucky: bool) -> str:
    """Nobody's losses are counted out in front of the room."""
    if len(names) > MOST_IN_A_LINE:
        return "Anyone’s, so far"
    return f"The dice owe {and_list(names)} a favor" if unlucky else and_list(names)
