"""What the emcee knows: a night so far, and the club's history before it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from games.rules.house import HouseRules
from games.rules.lineup import Lineup
from games.rules.measures import POINTS, WINS
from games.rules.played import Roll, Table

STREAK = "streak"


@dataclass(frozen=True)
class History:
    # The most that anyone has had in a night: of wins, of Buncos, and of `STREAK`.
    records: Mapping[str, int] = field(default_factory=dict)
    subs_without_a_bunco: frozenset[int] = frozenset()
    # Members, by trophy.
    brought: Mapping[str, int] = field(default_factory=dict)


class Held(NamedTuple):
    """The sheet that has a trophy now, and the round and version of the room's last word on it."""

    sheet: int | None
    round: int = 0
    version: int = 0


class Fact(NamedTuple):
    # A key of `wording.WORDINGS`.
    kind: str
    # Members: those it is about, and those it also names.
    who: tuple[int, ...] = ()
    other: tuple[int, ...] = ()
    number: int = 0
    # The key of the measure counted, and of the trophy named.
    measure: str = ""
    trophy: str = ""
    players: int = 0


@dataclass(frozen=True)
class Evening:
    """The fields are a `games.record.reading.Record`'s, as plain values."""

    rules: HouseRules
    round: int
    names: Mapping[int, str]
    lineup: Lineup
    tables: Sequence[Table]
    won: Mapping[int, Mapping[int, bool]]
    points: Mapping[tuple[int, int], int]
    rolls: Sequence[Roll]
    held: Mapping[str, Held]
    # Totals from paper outrank the rounds, which then prove nothing.
    typed: bool = False
    # In a club that plays for so many minutes.
    time_is_short: bool = False
    # The standings may then be final, and would give the prizes away.
    time_is_up: bool = False
    # So that no two nights are worded alike.
    seed: int = 0

    @cached_property
    def runs(self) -> dict[int, dict[int, int]]:
        """By round and then member: her wins in a row up to then, or her losses as a negative."""
        runs: dict[int, dict[int, int]] = defaultdict(dict)
        results = ((r, sheet, won) for sheet, hers in self.won.items() for r, won in hers.items())
        for round_, sheet, won in sorted(results):
            member = self.lineup.who(sheet, round_)
            before = runs[round_ - 1].get(member, 0)
            runs[round_][member] = max(before, 0) + 1 if won else min(before, 0) - 1
        return runs

    def counts(self, measure: str, before: int) -> Counter[int]:
        """By sheet, as a round opens. Empty if a result or score that it needs is missing."""
        if measure not in (WINS.key, POINTS.key):
            return Counter(r.sheet for r in self.rolls if r.kind == measure and r.round < before)
        if before > self._first_gaps[measure]:
            return Counter()
        counts: Counter[int] = Counter()
        for sheet, hers in self.won.items():
            for r, won in hers.items():
                if r < before:
                    counts[sheet] += won if measure == WINS.key else self.points.get((sheet, r), 0)
        return counts

    @cached_property
    def _first_gaps(self) -> dict[str, int]:
        due = [(s.sheet, r) for s in self.lineup for r in range(s.first, min(s.stop, self.round))]
        unwon = (r for sheet, r in due if r not in self.won[sheet])
        unscored = (r for sheet, r in due if (sheet, r) not in self.points)
        return {
            WINS.key: min(unwon, default=self.round),
            POINTS.key: min(unscored, default=self.round),
        }

    def seated(self, round_: int) -> list[tuple[list[int], int | None]]:
        """From the head table down: the members, with 0 for a ghost, and the team that won."""
        tables = (table for table in self.tables if table.round == round_)
        return [(self.lineup.people(table.seats, round_), table.winner) for table in tables]


def most(counts: Mapping[int, int]) -> tuple[int, tuple[int, ...]]:
    """The highest count, and all who have it."""
    top = max(counts.values(), default=0)
    return top, tuple(key for key, count in counts.items() if count == top)
