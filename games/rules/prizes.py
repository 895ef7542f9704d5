"""Who wins what.

A *roll-off* is one throw each by tied players, as {player: total}. Each ranking has its own, in
order, by number. Naming winners, or drawing them, gives them the only totals above zero.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .budgets import whole_dollars
from .house import HouseRules
from .measures import measures
from .prize_list import Prize

Group = tuple[int, ...]
RollOffs = Mapping[str, Mapping[int, Mapping[int, int]]]

# These can go to one player only, so "one prize a person" has nobody to pass them to.
ONE_OF_A_KIND = ("holder", "first", "last")


class Results(NamedTuple):
    """All that prizes ask about a night."""

    # How many rounds each player played.
    rounds: Mapping[int, int]
    # From a measure, each player's count.
    values: Callable[[str], Mapping[int, int]]
    # From a roll, who rolled one in each round that had one. Paper totals are all one round.
    rolled: Callable[[str], Sequence[Collection[int]]]


class Won(NamedTuple):
    player: int
    cents: int
    by_roll_off: bool = False
    shared: bool = False


class Tie(NamedTuple):
    prize: Prize
    players: list[int]
    # How many of them can be named at once.
    room: int = 1
    may_share: bool = False


class Outcome(NamedTuple):
    # As far as they are settled.
    awards: dict[Prize, list[Won]]
    # The roll-off that must come next, if any.
    waiting_for: Tie | None
    # The numbers of the roll-offs that these rest on.
    used: set[int]


def counts(rules: HouseRules, prize: Prize, results: Results) -> Mapping[int, int]:
    """What each player is ranked by. A gift list may outlive a measure, and then ranks nobody."""
    if prize.takes in ("draw", "roll"):
        return dict.fromkeys(results.rounds, 1)
    if prize.takes == "even":
        wins, losses = results.values("wins"), results.values("losses")
        return {player: int(wins[player] == losses[player] > 0) for player in wins}
    if prize.measure not in measures(rules):
        return {}
    if prize.takes in ("first", "last"):
        rolled = results.rolled(prize.measure) or [()]
        rollers = rolled[0 if prize.takes == "first" else -1]
        return {player: int(player in rollers) for player in results.rounds}
    return results.values(prize.measure)


def in_the_running(
    prize: Prize, count: Mapping[int, int], rounds: Mapping[int, int]
) -> dict[int, int]:
    """Those whose count could win it, each with a number of which the highest is best."""
    if prize.takes == "fewest":
        most = max(rounds.values())
        return {p: -n for p, n in count.items() if 4 * rounds[p] >= 3 * most > 0}
    return {p: n for p, n in count.items() if n}


def settle(
    rules: HouseRules,
    budget: Mapping[Prize, int],
    results: Results,
    roll_offs: RollOffs,
    shared: Collection[int] = (),
) -> Outcome:
    """Award the prizes in order, stopping at the first tie without its roll-off.

    `shared` has the numbers of the roll-offs in which the players chose to share instead.
    """
    night = _Awarding(rules, results, {r: dict(each) for r, each in roll_offs.items()}, shared)
    for prize, cents in budget.items():
        try:
            if not prize.is_cut and (won := night.award(prize, cents)):
                night.awards[prize] = won
        except _Level as level:
            return Outcome(night.awards, level.args[0], night.used)
    return Outcome(night.awards, None, night.used)


class _Level(Exception):
    """Carries a `Tie` that nothing settles yet."""


@dataclass
class _Awarding:
    rules: HouseRules
    results: Results
    roll_offs: dict[str, dict[int, Mapping[int, int]]]
    shared: Collection[int]
    awards: dict[Prize, list[Won]] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    # By ranking, who has each place. Three who share first have first, second and third.
    places: dict[str, dict[int, Group]] = field(default_factory=lambda: defaultdict(dict))
    # Rankings and places that took a roll-off.
    rolled_for: set[tuple[str, int]] = field(default_factory=set)
    # What each group that shares has won so far, so that it is rounded down only once.
    pooled: Counter[tuple[str, Group]] = field(default_factory=Counter)

    def award(self, prize: Prize, cents: int) -> list[Won]:
        count = counts(self.rules, prize, self.results)
        if prize.takes == "order":
            return self._in_order(prize, cents, count)
        won: dict[int, Won] = {}
        held, each = self.places[prize.ranking], cents // prize.winners
        for place in range(prize.place, end := prize.place + prize.winners):
            if place not in held:
                self._fill(prize, count, place, end)
            group, rolled = held.get(place, ()), (prize.ranking, place) in self.rolled_for
            hers = each
            if len(group) > 1 and prize.can_be_shared:
                before = whole_dollars(self.pooled[prize.ranking, group] // len(group))
                self.pooled[prize.ranking, group] += each
                hers = whole_dollars(self.pooled[prize.ranking, group] // len(group)) - before
            elif len(group) > 1:
                first = min(at for at, holders in held.items() if holders == group)
                group, rolled = self._narrow(prize, group, place - first, 1)[0], True
            for player in group:
                so_far = won[player].cents if player in won else 0
                won[player] = Won(player, so_far + hers, rolled, len(group) > 1)
        return list(won.values())

    def _in_order(self, prize: Prize, cents: int, count: Mapping[int, int]) -> list[Won]:
        return [
            Won(self._narrow(prize, group, at, 1)[0][0], cents // len(count), len(group) > 1)
            for group in _groups(count, count)
            for at in range(len(group))
        ]

    def _fill(self, prize: Prize, count: Mapping[int, int], place: int, end: int) -> None:
        """Give out this place, and any after it that the same answer settles."""
        held = self.places[prize.ranking]
        out = self._barred(prize).union(*held.values())
        count = in_the_running(prize, count, self.results.rounds)
        # Counted by player, since those who share may also take up places that have no prize.
        ahead = place - 1 - len({p for at, group in held.items() if at < place for p in group})
        tied, at = _find(_groups((p for p in count if p not in out), count), ahead)
        if not tied:
            return
        group, at, share = self._narrow(prize, tied, at, end - place)
        for later, player in enumerate(group[at:]):
            held.setdefault(place + later, group if share else (player,))
            if group != tied:
                self.rolled_for.add((prize.ranking, place + later))

    def _barred(self, prize: Prize) -> set[int]:
        def bars(other: Prize) -> bool:
            if other.takes == "order" or other.ranking == prize.ranking:
                return False
            alike = prize.takes not in ONE_OF_A_KIND and other.takes not in ONE_OF_A_KIND
            return prize.consoles or (self.rules.one_prize_each and alike)

        return {won.player for other, all_ in self.awards.items() if bars(other) for won in all_}

    def _narrow(self, prize: Prize, tied: Group, at: int, room: int) -> tuple[Group, int, bool]:
        """Find the one `at` places from the top of a tie, or those who fit in `room` from there.

        Returns them, how far down among them she is, and whether they share.
        """
        tie = prize.on_a_tie
        thrown, level = self.roll_offs.get(prize.ranking, {}), tied
        if len(tied) == 1 or (at == 0 and len(tied) <= room):
            return tied, 0, False
        if tie == "share":
            return tied, at, True
        # After a correction, a roll-off that left out someone now tied settles nothing.
        for number, throws in list(thrown.items()):
            if throws.keys() >= set(tied):
                break
            if throws.keys() & set(tied):
                del thrown[number]
        for number, throws in thrown.items():
            if throws.keys() >= set(level) and (tie == "choose" or number not in self.shared):
                self.used.add(number)
                if number in self.shared:
                    return level, at, True
                level, at = _find(_groups(level, throws), at)
                if at == 0 and len(level) <= room:
                    return level, 0, False
        raise _Level(Tie(prize, list(level), 1 if at else room, tie == "choose"))


def _groups(players: Iterable[int], count: Mapping[int, int]) -> list[Group]:
    """Those who are level, from the highest count down."""
    level = defaultdict(list)
    for player in players:
        level[count[player]].append(player)
    return [tuple(level[n]) for n in sorted(level, reverse=True)]


def _find(groups: list[Group], ahead: int) -> tuple[Group, int]:
    """The group of the player with so many ahead of her, and how many of those are in it."""
    for group in groups:
        if ahead < len(group):
            return group, ahead
        ahead -= len(group)
    return (), 0
