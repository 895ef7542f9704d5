"""What a roll is worth, and how a table's score follows from its rolls.

The *target* is the number rolled for. A *button* is one way a roll can change the score; a pad
shows one per kind of scoring roll, so what a roll is worth is decided here alone.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from .house import HouseRules
from .rolls import MATCHES, ORDINARY, PRECEDENCE, RollKind

Score = tuple[int, int]
THROWS = list(combinations_with_replacement(range(1, 7), 3))


class Button(NamedTuple):
    key: str
    label: str
    points: int
    opponent_points: int = 0
    # The kind's key, when the pad must ask who rolled it.
    mark: str = ""
    wipes: bool = False
    # Buttons with one label share a key on the pad, which has these words and then asks which way.
    words: str = ""
    way: str = ""

    def points_for(self, team: int) -> list[int]:
        pair = [self.points, self.opponent_points]
        return pair[::-1] if team else pair

    def reset_for(self, team: int) -> list[int | None] | None:
        return [0 if side == team else None for side in (0, 1)] if self.wipes else None


class Roll(NamedTuple):
    # None for a miss.
    row: RollKind | None
    # None when there is nothing to tap.
    button: Button | None
    rolls_again: bool

    @property
    def points(self) -> int:
        return self.button.points if self.button else 0

    @property
    def opponent_points(self) -> int:
        return self.button.opponent_points if self.button else 0


class Entry(NamedTuple):
    """What one tap does to its table's score."""

    action_id: str
    seating_id: int
    kind: str
    team: int
    points: Sequence[int]
    reset: Sequence[int | None] | None
    after_bell: bool


class _Throw(NamedTuple):
    kind: RollKind
    points: int
    rolls_again: bool


def first_rounds(rules: HouseRules) -> dict[int, int]:
    """The first round for each number that the club rolls for."""
    return {number: rules.numbers.index(number) + 1 for number in rules.numbers}


def lucky_number(rules: HouseRules, round_: int) -> int:
    """The room picks the real one. This stands in for it wherever the app throws the dice."""
    spoken_for = {kind.detail for kind in rules.rolls if kind.pattern == "faces"}
    others = [face for face in (3, 4, 5, 2, 6, 1) if face != rules.target(round_)]
    return min(others, key=lambda face: str(face) * 3 in spoken_for)


@lru_cache(maxsize=64)
def _throws(rolls: tuple[RollKind, ...], target: int, lucky: int) -> dict[Sequence[int], _Throw]:
    """Every throw that isn't a miss, by its dice from low to high."""
    kinds = sorted(rolls, key=lambda kind: (PRECEDENCE.index(kind.pattern), -len(kind.detail)))
    found: dict[Sequence[int], _Throw] = {}
    for dice in THROWS:
        if fitting := [kind for kind in kinds if kind.fits(dice, target, lucky)]:
            kind = scores_as = fitting[0]
            if kind.points is None:
                scores_as = next((other for other in fitting if other.pattern in ORDINARY), kind)
            again = scores_as.points is not None and not (kind.ends_turn or scores_as.ends_turn)
            found[dice] = _Throw(kind, scores_as.points or 0, again)
    return found


def throws(rules: HouseRules, round_: int) -> dict[Sequence[int], _Throw]:
    return _throws(rules.rolls, rules.target(round_), lucky_number(rules, round_))


def _ways(rules: HouseRules, round_: int, kind: RollKind) -> list[Button]:
    """A kind's buttons: none if there is nothing to tap, and several if its points can differ."""
    worths = sorted(
        {throw.points for throw in throws(rules, round_).values() if throw.kind == kind}
    )
    if kind.pattern == "other":
        worths = [kind.points or 0]
    mark = kind.key if kind.key in rules.by_name else ""
    if not worths or not (mark or kind.wipes or any(worths)):
        return []
    points, grab = worths[0], rules.grab
    label = f"+{points}" if kind.pattern in ("one", "two") else kind.title
    button = Button(kind.key, label, points, mark=mark, wipes=kind.wipes, words=label)
    if kind.pattern == "three" and grab and grab.all_three:
        pairs = [(n, points + grab.worth(n), grab.worth(3 - n)) for n in (3, 2, 1, 0)]
        return [
            button._replace(
                key=f"grab{n}", points=us, opponent_points=them, way=f"{n} ({us}–{them})"
            )
            for n, us, them in pairs
        ]
    if len(worths) > 1:
        return [button._replace(key=f"{kind.key}.{n}", points=n, way=f"+{n}") for n in worths]
    if points and kind.pattern not in MATCHES:
        return [button._replace(words=f"{label.removesuffix(' Bunco')} +{points}")]
    return [button]


@lru_cache(maxsize=256)
def _pad(rules: HouseRules, round_: int) -> dict[RollKind, list[Button]]:
    in_order = sorted(rules.rolls, key=lambda kind: kind.pattern == "three")
    return {kind: _ways(rules, round_, kind) for kind in in_order}


def buttons(rules: HouseRules, round_: int) -> dict[str, Button]:
    """Only for what can be rolled in this round, and makes a difference."""
    return {button.key: button for ways in _pad(rules, round_).values() for button in ways}


def score_roll(rules: HouseRules, round_: int, dice: Sequence[int], grabbed: int = 3) -> Roll:
    """`grabbed` is how many dice the scoring team got, where a Bunco is grabbed for."""
    if not (throw := throws(rules, round_).get(tuple(sorted(dice)))):
        return Roll(None, None, rolls_again=False)
    keys = throw.kind.key, f"{throw.kind.key}.{throw.points}", f"grab{grabbed}"
    button = next((way for way in _pad(rules, round_)[throw.kind] if way.key in keys), None)
    return Roll(throw.kind, button, throw.rolls_again)


def add(score: Score, points: Sequence[int], reset: Sequence[int | None] | None) -> Score:
    """Each team's score is first set to `reset`, where that is not None, and then gains."""
    first, second = score
    if reset:
        first = first if reset[0] is None else reset[0]
        second = second if reset[1] is None else reset[1]
    return first + points[0], second + points[1]


def total(entries: Iterable[Entry]) -> Score:
    score = (0, 0)
    for entry in entries:
        score = add(score, entry.points, entry.reset)
    return score


def leader(score: Sequence[int]) -> int | None:
    return None if score[0] == score[1] else int(score[1] > score[0])


def reached_bell(rules: HouseRules, score: Sequence[int]) -> bool:
    """One grab can take both teams past the mark. Level scores then play on."""
    return max(score) >= rules.bell_at and leader(score) is not None
