"""Rolls that other clubs play, and tables of them made up at random."""

from dataclasses import replace

from games.rules.house import SHADY_CREEK, HouseRules
from games.rules.prize_list import CASH_PRIZES, Prize
from games.rules.roll_sense import problems
from games.rules.rolls import BABY, BUNCO, FUZZY_DICE, ONE, TWO, Grab, RollKind, Trophy

from .playing import with_rolls

BOA = Trophy("boa", "feather boa")
WIPEOUT = RollKind("wipeout", "wipeout", "faces", 0, "111", wipes=True, ends_turn=True)
SNAKE_EYES = RollKind("snake", "snake eyes", "faces", 0, "11", wipes=True, ends_turn=True)
STRAIGHT = RollKind("straight", "1-2-3", "faces", None, "123")
LUCKY = RollKind("lucky", "lucky triple", "lucky")
SEVEN = RollKind("seven", "seven", "total", None, "7")
RUN = RollKind("run", "run", "run", 3)
SPILL = RollKind("spill", "spill", "other", 0, "a die falls off the table", ends_turn=True)
HIGH_SCORE = Prize("high", "High score", 1000, "most", "points")
TWO_TROPHIES = with_rolls(
    replace(
        SHADY_CREEK,
        trophies=(FUZZY_DICE, BOA),
        prizes=(*CASH_PRIZES, Prize("boa", "The boa", 500, "holder", "boa", basis="fixed")),
    ),
    replace(WIPEOUT, tallied=True, trophy=FUZZY_DICE.key),
    replace(STRAIGHT, tallied=True),
    baby={"trophy": BOA.key},
)
WHOSE = ["roller", "grabber", "both"]


def any_rolls(rng, **rest):
    """The `rolls`, `trophies` and `grab` of rules that make sense beside the `rest`."""
    while True:
        own = [BABY, *rng.sample([WIPEOUT, SNAKE_EYES, STRAIGHT, LUCKY, SEVEN, RUN, SPILL], 3)]
        own[0] = replace(BABY, points=rng.choice([0, 5]), ends_turn=rng.random() < 0.3)
        own = [
            replace(kind, tallied=rng.random() < 0.5, trophy=rng.choice(["", "", BOA.key]))
            for kind in own[: rng.randint(1, 4)]
        ]
        bunco = replace(BUNCO, points=rng.choice([0, 21, 23]))
        grab = Grab(*rng.choice([(0, 0), (1, 3), (1, 6), (5, 15)]), rng.choice(WHOSE))
        found = {
            "rolls": (ONE, replace(TWO, points=rng.choice([2, 5])), bunco, *own),
            "trophies": (FUZZY_DICE, *[BOA] * any(kind.trophy for kind in own)),
            "grab": rng.choice([None, grab]),
        }
        if not any(problems(HouseRules(**found, **rest))):
            return found


def kind_of(roll):
    """One of "miss", "match", "triple" and "bunco", or the key of a club's own kind."""
    names = {"one": "match", "two": "match", "triple": "triple"}
    return names.get(roll.row.pattern, roll.row.key) if roll.row else "miss"
