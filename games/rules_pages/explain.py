"""Rolls put into words for someone new. What a roll is worth comes from `games.rules`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.rules.house import HouseRules
from games.rules.rolls import MATCHES, RollKind, Trophy, capital
from games.rules.scoring import THROWS, Roll, first_rounds, lucky_number, score_roll, throws
from members.names import and_list
from members.prose import many

HOW_MANY = ("none", "one", "two", "three")


class Explained(NamedTuple):
    roll: Roll
    # Each die's face, and "hit" when it is one that counts.
    dice: list[tuple[int, str]]
    title: str
    why: str


def points(n: int) -> str:
    return many(n, "point")


def explain(
    rules: HouseRules, round_: int, dice: Sequence[int], grabbed: int | None = None
) -> Explained:
    """Without `grabbed`, a Bunco that is grabbed for is told in general."""
    roll = score_roll(rules, round_, dice, 3 if grabbed is None else grabbed)
    kind, target = roll.row, rules.target(round_)
    if kind is None:
        why = f"No {target}s, so you pass the dice to your left."
        return Explained(roll, [(face, "") for face in dice], "No points", why)
    what, counts = capital(kind.dice), {target}
    if count := MATCHES.get(kind.pattern):
        what = f"{capital(HOW_MANY[count])} {target}{'s' * (count > 1)}"
    elif roll.points and kind.points:
        counts = set(map(int, kind.detail) if kind.pattern == "faces" else dice)
    if kind.pattern == "lucky":
        what += f" (say it is {lucky_number(rules, round_)})"
    if kind.pattern == "three":
        title = f"Bunco! {points(kind.points)}" if kind.points else "Bunco!"
        why = f"{what}. {_grab(rules, roll, grabbed)}{_then(rules, kind, roll.rolls_again)}"
    else:
        title, why = _title(kind, roll.points), f"{what}. {_then(rules, kind, roll.rolls_again)}"
    return Explained(roll, [(face, "hit" * (face in counts)) for face in dice], title, why)


def _title(kind: RollKind, worth: int) -> str:
    if kind.pattern in MATCHES:
        return points(worth)
    return f"{kind.title}: {points(worth)}" if worth else kind.title


def _then(rules: HouseRules, kind: RollKind, again: bool) -> str:
    steps = ["shout it"] if kind.pattern == "three" else []
    if kind in rules.tallied:
        punched = rules.tally == "punch_card" and kind.pattern == "three"
        steps.append("punch your card" if punched else "mark your tally sheet")
    if kind.pattern != "three":
        steps += [f"take the {t.name}" for t in rules.trophies if t.key == kind.trophy]
    last = "roll again" if again else "pass the dice"
    if kind.points is None and not kind.ends_turn:
        last = "roll again if you scored"
    todo = and_list([*steps, last])
    if kind.wipes:
        return f"Your team goes back to 0. {capital(todo)}."
    if kind.points is None:
        return f"The dice score as usual. {capital(todo)}."
    if not kind.points and kind.pattern != "three":
        return f"No points, {'but' if again else 'and'} you {todo}."
    return f"{capital(todo)}."


def _grab(rules: HouseRules, roll: Roll, grabbed: int | None) -> str:
    if not rules.grab:
        return ""
    if grabbed is None or not rules.grab.all_three:
        return f"{grab_in_words(rules)} "
    got = "all three" if grabbed == 3 else HOW_MANY[grabbed]
    return (
        f"Everyone grabs for the dice, and your team gets {got}. That is "
        f"{points(roll.points)} for you and {points(roll.opponent_points)} for them. "
    )


def grab_in_words(rules: HouseRules) -> str:
    if not (grab := rules.grab):
        return ""
    words = "All four grab for the dice"
    if grab.die:
        words += f", and each team scores {grab.die} for each die it gets"
        words += f", or {grab.all_three} for all three" * (grab.all_three != 3 * grab.die)
    elif grab.all_three:
        words += f", and a team that gets all three scores {grab.all_three}"
    whose = {
        "grabber": " Whoever grabs them takes the Bunco from the roller.",
        "both": " Whoever grabs them counts a Bunco too.",
    }
    return f"{words}.{whose.get(grab.bunco_to, '')}"


def examples(rules: HouseRules, round_: int) -> list[Explained]:
    """A miss, and one of each kind of roll that can come up in this round."""
    target, possible = rules.target(round_), throws(rules, round_)
    a, b, c = [face for face in (2, 5, 3, 6) if face != target][:3]
    plain = [(a, b, c), (target, a, b), (target, target, c), (b, b, b)]
    first: dict[RollKind | None, Sequence[int]] = {}
    for dice in *plain, *sorted(THROWS, key=lambda dice: (target in dice, -len(set(dice)))):
        throw = possible.get(tuple(sorted(dice)))
        first.setdefault(throw.kind if throw else None, dice)
    found = [explain(rules, round_, first[kind]) for kind in (None, *rules.rolls) if kind in first]
    for kind in rules.rolls:
        if kind.pattern == "other":
            roll = Roll(kind, None, rolls_again=not kind.ends_turn)
            why = f"{capital(kind.dice)}. {_then(rules, kind, roll.rolls_again)}"
            found.append(Explained(roll, [], _title(kind, kind.points or 0), why))
    return found


def example_round(rules: HouseRules) -> int:
    """One that shows as many of the club's rolls as any does. Given the choice, it is for 4s."""
    rounds = first_rounds(rules)
    kinds = {n: {throw.kind for throw in throws(rules, n).values()} for n in rounds.values()}
    return max(kinds, key=lambda n: (len(kinds[n]), n == rounds.get(4)))


def exceptions(rules: HouseRules) -> Iterator[str]:
    """Where given dice mean something else because they are the number rolled for."""
    for kind in rules.rolls:
        faces = set(kind.detail) if kind.pattern == "faces" else set()
        if len(faces) == 1 and (face := int(kind.detail[0])) in first_rounds(rules):
            then = "are a Bunco" if len(kind.detail) == 3 else "score as usual"
            when = f"when you are rolling for {face}s"
            yield f"There is no {kind.name} {when}. Then {kind.dice} {then}."


def kind_in_words(rules: HouseRules, kind: RollKind) -> str:
    """Such as "Baby Bunco (three of another number): 5 points, tallied"."""
    does = ["back to 0"] if kind.wipes else [points(kind.points)] if kind.points else []
    if kind.pattern == "three" and rules.grab:
        does.append("grab for the dice")
    elif not does:
        does = [
            "scores as usual"
            if kind.points is None
            else "no points"
            if kind.ends_turn
            else "roll again"
        ]
    does += ["ends the turn"] * kind.ends_turn
    does += ["tallied"] * (kind in rules.tallied and kind.pattern != "three")
    plain = kind.pattern in MATCHES or kind.name == kind.dice
    return f"{kind.title}{'' if plain else f' ({kind.dice})'}: {', '.join(does)}"


def rolls_in_words(rules: HouseRules) -> list[str]:
    """A sentence a kind, with one for the matching dice where they are a point each."""
    said = {kind.key: f"{kind_in_words(rules, kind)}." for kind in rules.rolls}
    one, two = (rules.roll(key) for key in ("one", "two"))
    special = (k.ends_turn or k.key in rules.by_name for k in (one, two))
    if two.points == 2 * (one.points or 0) and not any(special):
        said[one.key] = f"Each matching die: {points(one.points or 0)}."
        del said[two.key]
    return list(said.values())


def trophy_in_words(rules: HouseRules, trophy: Trophy) -> str:
    rolls = " or ".join(kind.name for kind in rules.passing(trophy))
    them, plural = trophy.them, trophy.them == "them"
    home = f" The last to hold {them} takes {them} home, and brings {them} back next time."
    passes = f"The {trophy.name} {'pass' if plural else 'passes'} with each {rolls}, at any table."
    return passes + home * trophy.goes_home
