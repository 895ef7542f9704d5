"""A club's table of rolls, its trophies, and its grab for a Bunco.

A *kind* of roll is one row of the table, and a throw is of one kind at most. A *trophy* passes to
whoever last rolled a kind that names it. Keys stay the same when a club changes a name.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

# A pad on a phone has room for this many buttons a team.
MAX_KINDS = 8
MAX_TROPHIES = 4
MAX_POINTS = 100

Pattern = Literal["three", "faces", "lucky", "run", "total", "triple", "two", "one", "other"]
# The first that a throw fits is its kind. Three given faces come before two.
PRECEDENCE = ("three", "faces", "lucky", "run", "total", "triple", "two", "one", "other")
# Every club has these, and they say how many of the dice show the number rolled for.
MATCHES = {"one": 1, "two": 2, "three": 3}
# What the rest are exceptions to.
ORDINARY = (*MATCHES, "triple")
PATTERNS = {
    "one": "one of the number",
    "two": "two of the number",
    "three": "three of the number",
    "triple": "three of another number",
    "lucky": "three of the night’s lucky number",
    "run": "three numbers in a row",
}


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True)
class RollKind:
    key: str
    # As in the middle of a sentence.
    name: str
    pattern: Pattern
    # None leaves the dice to score as they would anyway.
    points: int | None = None
    # The faces ("111", "123" or "11"), the total, or for "other" the club's own words.
    detail: str = ""
    wipes: bool = False
    ends_turn: bool = False
    tallied: bool = False
    trophy: str = ""

    @property
    def title(self) -> str:
        return capital(self.name)

    @property
    def many(self) -> str:
        if " of " in self.name or self.name.endswith("s"):
            return self.name
        if re.search("[^aeiou]y$", self.name):
            return f"{self.name[:-1]}ies"
        return self.name + ("es" if self.name.endswith(("ch", "sh", "x")) else "s")

    @property
    def dice(self) -> str:
        """In words."""
        if self.pattern == "total":
            return f"dice that add up to {self.detail}"
        if self.pattern != "faces":
            return PATTERNS.get(self.pattern, self.detail)
        if len(set(self.detail)) == 1:
            return f"{'two' if len(self.detail) == 2 else 'three'} {self.detail[0]}s"
        return (
            "-".join(self.detail) if len(self.detail) == 3 else "a {} and a {}".format(*self.detail)
        )

    def fits(self, dice: Sequence[int], target: int, lucky: int) -> bool:
        low, middle, high = sorted(dice)
        match self.pattern:
            case "faces":
                # Two 1s are no snake eyes while she is rolling for 1s.
                wanted = Counter(map(int, self.detail))
                return wanted <= Counter(dice) and set(wanted) != {target}
            case "lucky":
                return low == high == lucky
            case "run":
                return low + 1 == middle == high - 1
            case "total":
                return sum(dice) == int(self.detail)
            case "triple":
                return low == high != target
        return dice.count(target) == MATCHES.get(self.pattern)


@dataclass(frozen=True)
class Trophy:
    key: str
    # Without "the".
    name: str
    # Its last holder takes it home, and brings it to the next night.
    goes_home: bool = True

    @property
    def them(self) -> str:
        return "them" if re.search(r"(dice|[^isu]s)$", self.name.lower()) else "it"

    @property
    def art(self) -> str:
        return "fuzzy" if "fuzzy" in self.name.lower() else "trophy"


@dataclass(frozen=True)
class Grab:
    """After a Bunco all four grab for the dice. Their points come on top of the Bunco's own."""

    die: int = 1
    all_three: int = 3
    # The grabber takes the Bunco's points and its tally, or with "both" gets a tally as well.
    bunco_to: Literal["roller", "grabber", "both"] = "roller"

    def worth(self, dice: int) -> int:
        return self.all_three if dice == 3 else dice * self.die


FUZZY_DICE = Trophy("fuzzy_dice", "fuzzy dice")
ONE = RollKind("one", "one of the number", "one", 1)
TWO = RollKind("two", "two of the number", "two", 2)
BABY = RollKind("baby", "baby Bunco", "triple", 5)
BUNCO = RollKind("bunco", "Bunco", "three", 21, tallied=True, trophy=FUZZY_DICE.key)
CLASSIC_ROLLS = (ONE, TWO, BABY, BUNCO)
GRABBING_ROLLS = (
    ONE,
    TWO,
    RollKind("baby", "overs", "triple", 0),
    RollKind("bunco", "Bunco", "three", 0, tallied=True),
)


def rolls_from_json(data: dict[str, Any]) -> dict[str, Any]:
    """Those of `HouseRules`' fields that are defined here, as far as `data` has them."""
    rows = {"rolls": RollKind, "trophies": Trophy}
    found: dict[str, Any] = {
        field: tuple(row(**each) for each in data[field])
        for field, row in rows.items()
        if field in data
    }
    return found | ({"grab": Grab(**data["grab"])} if data.get("grab") else {})
