"""Who sits where.

A *player* is a number, and a ghost's is below 1. A table's *seats* are four players: the first
two are team 0 and the last two team 1. Tables are listed from the head table down.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from .house import HouseRules
from .plan import WAYS

Seats = tuple[int, ...]
Layout = Sequence[Sequence[int]]
Partnered = Mapping[frozenset[int], int]


def is_ghost(player: int) -> bool:
    return player < 1


def teams(seats: Sequence[int]) -> tuple[Seats, Seats]:
    return tuple(seats[:2]), tuple(seats[2:])


def roller(seats: Sequence[int], seat: int) -> int:
    """The seat of whoever throws for this one. A ghost's partner rolls for her."""
    return seat ^ 1 if is_ghost(seats[seat]) else seat


def ghost_team(seats: Sequence[int]) -> bool:
    return any(all(map(is_ghost, team)) for team in teams(seats))


def switched(seats: Sequence[int]) -> Seats:
    """The other way for two arriving pairs to split up."""
    return seats[0], seats[3], seats[2], seats[1]


def count_partners(tables: Iterable[Sequence[int]]) -> Counter[frozenset[int]]:
    return Counter(frozenset(team) for seats in tables for team in teams(seats))


def table_name(number: int, tables: int) -> str:
    if number == 1:
        return "head table"
    if tables <= 3:
        return "low table" if number == tables else "middle table"
    return f"table {number}"


def table_in_a_sentence(number: int, tables: int) -> str:
    name = table_name(number, tables)
    return f"the {name}" if name.endswith("table") else name


class Move(NamedTuple):
    """Those of one team who are now at one table. `was` is 0 for someone who has just sat down."""

    people: tuple[int, ...]
    was: int
    team: int
    to: int


def movers(before: Layout, now: Layout) -> list[Move]:
    """Everyone but the ghosts, from the head table down, with those who stayed."""
    was = {
        player: (number, seat // 2)
        for number, seats in enumerate(before, 1)
        for seat, player in enumerate(seats)
    }
    groups: dict[tuple[int, int, int], list[int]] = {}
    for number, seats in enumerate(now, 1):
        for player in (player for player in seats if not is_ghost(player)):
            groups.setdefault((*was.get(player, (0, 0)), number), []).append(player)
    return [Move(tuple(people), *key) for key, people in groups.items()]


def draw(players: Sequence[int], rng: Random) -> list[Seats]:
    """Seat everyone at random. Ghosts go to different tables as far as there are tables."""
    waiting = rng.sample(players, len(players))
    ghosts = -len(players) % 4
    tables = (len(players) + ghosts) // 4
    homes = rng.sample(range(tables), tables) * 2
    seated = []
    ghost = count(-1, -1)
    for table in range(tables):
        here = homes[:ghosts].count(table)
        seats = [next(ghost) if i in (3, 1)[:here] else waiting.pop() for i in range(4)]
        seated.append(tuple(seats))
    return seated


def destination(rules: HouseRules, table: int, tables: int, *, won: bool) -> int:
    """Where a team goes from `table`, with the head table as 0."""
    way = WAYS[rules.moving]
    if way.holds_head and table == 0:
        won = not won
    if not way.by_result and tables == 2 and not won:
        return table  # Up and down are the same table, and the same four would meet there.
    to = table + (way.winners if won else way.losers)
    return to % tables if way.wraps else min(max(to, 0), tables - 1)


def holds_partners(rules: HouseRules, table: int, tables: int) -> bool:
    """Whether partners never change at this table."""
    at_head = rules.head_keeps_partners and table == 0 and tables > 1
    return at_head or rules.partners_every == "never"


def keeps_partners(rules: HouseRules, table: int, tables: int, after: int) -> bool:
    """`after` is the round that has just ended."""
    changing = rules.falls_after(rules.partners_every, after)
    return not changing or holds_partners(rules, table, tables)


def next_round(
    rules: HouseRules, tables: Layout, winners: Sequence[int], partnered: Partnered, after: int = 1
) -> list[Seats]:
    """`partnered` counts the rounds each team has played tonight, round `after` included."""
    moves, by_result = rules.falls_after(rules.move_every, after), WAYS[rules.moving].by_result
    arriving: list[list[Seats]] = [[] for _ in tables]
    for table, (seats, winner) in enumerate(zip(tables, winners, strict=True)):
        for side, team in enumerate(teams(seats)):
            won = side == (winner if by_result else 0)
            to = destination(rules, table, len(tables), won=won) if moves else table
            arriving[to].append(team)
    return [
        (*a, *b) if keeps_partners(rules, table, len(tables), after) else _split(a, b, partnered)
        for table, (a, b) in enumerate(arriving)
    ]


def _split(a: Seats, b: Seats, partnered: Partnered) -> Seats:
    def staleness(seats: Seats) -> tuple[bool, int, int]:
        rounds = [partnered.get(frozenset(team), 0) for team in teams(seats)]
        return ghost_team(seats), sum(map(bool, rounds)), sum(rounds)

    one_way = (a[0], b[0], a[1], b[1])
    return min(one_way, switched(one_way), key=staleness)


def with_changes_by_hand(dealt: Layout, dealt_before: Layout, sat_before: Layout) -> list[Seats]:
    """For a round that is dealt again: tables that get the same four keep what the room did."""
    tables = list(zip(dealt, dealt_before, sat_before, strict=False))
    same = [n for n, (now, was, _) in enumerate(tables) if {*now} == {*was}]
    if {p for n in same for p in dealt[n]} != {p for n in same for p in sat_before[n]}:
        # Someone traded seats with a table that has changed.
        same = [n for n, (now, _, sat) in enumerate(tables) if {*now} == {*sat}]
    return [tuple(sat_before[n] if n in same else seats) for n, seats in enumerate(dealt)]


def seating_only(tables: Layout, playing: Sequence[int], chairs: Mapping[int, int]) -> list[Seats]:
    """Seat those who have come, and unseat those who have left.

    `chairs` says whose place a newcomer takes, if that is a leaver's or a ghost's.
    """
    seats = [tuple(table) for table in tables]
    seated = {p for table in seats for p in table}
    leaving = sorted(p for p in seated - {*playing} if not is_ghost(p))
    free = {*leaving, *filter(is_ghost, seated)}
    # Those with a chair go first, so that nobody else takes it.
    for player in sorted({*playing} - seated, key=lambda p: (chairs.get(p) not in free, p)):
        gone = chairs[player] if chairs.get(player) in free else next(iter(leaving), None)
        if gone is None:
            seats = seat_arrival(seats, player)
            continue
        seats = [tuple(player if p == gone else p for p in table) for table in seats]
        free.remove(gone)
        leaving = [p for p in leaving if p != gone]
    for gone in leaving:
        seats = unseat(seats, gone)
    return seats


def chairs_given_back(
    tables: Layout, playing: Sequence[int], took_over: Mapping[int, int]
) -> dict[int, int]:
    """In a round from before she left, a leaver sits where whoever took over from her is shown."""
    chairs = {}
    for sub in {p for table in tables for p in table} - {*playing}:
        her, earlier = sub, dict(took_over)
        while her not in playing and her in earlier:
            her = earlier.pop(her)
        if her in playing:
            chairs[her] = sub
    return chairs


def seat_arrival(tables: Layout, player: int) -> list[Seats]:
    """She takes the lowest ghost's seat. With no ghost, a table is added for her."""
    seats = [p for table in tables for p in table]
    ghosts = [i for i, p in enumerate(seats) if is_ghost(p)]
    if ghosts:
        seats[ghosts[-1]] = player
    else:
        seats += [player, -1, -2, -3]
    return _tidy(seats)


def unseat(tables: Layout, player: int) -> list[Seats]:
    """A ghost takes her seat. Four ghosts remove the lowest table."""
    seats = [p for table in tables for p in table]
    seats[seats.index(player)] = next(g for g in count(-1, -1) if g not in seats)
    if sum(map(is_ghost, seats)) == 4:
        moving = [p for p in seats[-4:] if not is_ghost(p)]
        seats = [moving.pop() if is_ghost(p) else p for p in seats[:-4]]
    return _tidy(seats)


def _tidy(seats: list[int]) -> list[Seats]:
    """Part any two ghosts who are partners, by a swap with the nearest team that has none."""
    starts = range(0, len(seats), 2)
    for team in starts:
        if is_ghost(seats[team]) and is_ghost(seats[team + 1]):
            whole = [t for t in starts if not any(map(is_ghost, seats[t : t + 2]))]
            if not whole:
                break  # Only one player is left.
            _, _, other = min((abs(t // 4 - team // 4), -t, t) for t in whole)
            seats[team + 1], seats[other + 1] = seats[other + 1], seats[team + 1]
    return [tuple(seats[i : i + 4]) for i in range(0, len(seats), 4)]
