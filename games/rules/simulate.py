"""Seeded dice, played through the rules, for the sample club and for tests.

A *seat* is 0 to 3 at one table: 0 and 1 are team 0. The tables roll in step with each other.
"""

from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from .house import HouseRules
from .scoring import Roll, Score, add, leader, reached_bell, rolls_after_bell, score_roll

# Partners sit across from each other, so the turn goes from team to team.
_LEFT_OF = (2, 3, 1, 0)


class ScoringRoll(NamedTuple):
    seat: int
    # A key of `scoring.buttons`.
    button: str
    after_bell: bool


class Played(NamedTuple):
    rolls: list[ScoringRoll]
    # Level when a roll-off decided the winner.
    score: Score
    winner: int


@lru_cache(maxsize=64)
def _every_roll(rules: HouseRules, round_: int) -> list[Roll]:
    """All that can happen when three dice are thrown and then grabbed for, each as likely."""
    throws = product(range(1, 7), repeat=3)
    return [score_roll(rules, round_, dice, grabbed) for dice in throws for grabbed in range(4)]


class _Table:
    def __init__(self, possible: list[Roll], rng: Random) -> None:
        self.possible = possible
        self.rng = rng
        self.seat = rng.randrange(4)
        self.score = (0, 0)
        self.rolls: list[ScoringRoll] = []

    def roll(self, *, after_bell: bool = False) -> bool:
        """Throw once, and say whether she keeps the dice."""
        _, button, again = self.rng.choice(self.possible)
        if button:
            team = self.seat // 2
            self.score = add(self.score, button.points_for(team), button.reset_for(team))
            self.rolls.append(ScoringRoll(self.seat, button.key, after_bell))
        if not again:
            self.seat = _LEFT_OF[self.seat]
        return again

    def finish(self, rules: HouseRules, *, head: bool) -> Played:
        allowed = rolls_after_bell(rules, head=head)
        if allowed is None:
            while self.roll(after_bell=True):
                pass
        elif allowed:
            self.roll(after_bell=True)
        winner = leader(self.score)
        while winner is None:
            if rules.ties == "play_on":
                self.roll(after_bell=True)
                winner = leader(self.score)
            else:
                winner = leader([sum(throw(self.rng)), sum(throw(self.rng))])
        return Played(self.rolls, self.score, winner)


def throw(rng: Random) -> list[int]:
    return [rng.randint(1, 6) for _ in range(3)]


def play_round(rules: HouseRules, round_: int, tables: int, rng: Random) -> list[Played]:
    """One round at every table, head table first. Only the head table ends it."""
    room = [_Table(_every_roll(rules, round_), rng) for _ in range(tables)]
    while not reached_bell(rules, room[0].score):
        for table in room:
            table.roll()
    return [table.finish(rules, head=table is room[0]) for table in room]
