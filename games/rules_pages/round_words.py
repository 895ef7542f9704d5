"""The plan of rounds and the bell in plain sentences, for the rules pages and for paper."""

from games.rules.house import HouseRules
from games.rules.plan import Often
from members.names import and_list
from members.prose import many

_COUNTS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905

AT_BELL = {
    "stop": "Every table stops at once",
    "one_roll": "Every table stops, but dice already in the air still count",
    "finish_turn": "Whoever is rolling finishes her turn",
    "even_turns": "Each table finishes going around, so that all have had as many turns",
    "play_to_mark": "The other tables play on until a team there has that many points too",
}
TIES = {
    "roll_off": "Each team rolls three dice once, and the higher total wins",
    "one_die": "Each team rolls one die, and the higher wins",
    "play_on": "Play goes on until the next score breaks the tie",
    "once_around": "All four take another turn, and again if it is still a tie",
}
WAYS = {
    "winners_up": "Winners go up one table. Head-table winners stay, and losers there go to the "
    "lowest",
    "winners_on": "Winners go on to the next table, and from the last to the head. Head-table "
    "winners stay, and losers there go to table 2",
    "up_and_down": "Winners go up one table, and losers go down one",
    "winners_around": "Winners go up one table, and from the head to the lowest. Losers stay",
    "winners_down": "Winners go down one table, and from the lowest to the head. Losers stay",
    "losers_down": "Losers go down one table, and from the lowest to the head. Winners stay",
    "losers_up": "Losers go up one table, and from the head to the lowest. Winners stay",
    "everyone": "Everyone moves, win or lose: one pair up a table, and the other down",
    "nobody": "Nobody changes tables",
}


def plan(rules: HouseRules) -> list[str]:
    each = _COUNTS[rules.rounds_per_set]
    if rules.sets:
        length = f"{many(rules.sets, 'set')} of {each} rounds"
        dessert = f"set {rules.dessert_after_set}"
    else:
        length = f"as many rounds as fit in {rules.minutes} minutes"
        dessert = f"round {rules.dessert_after_set * rules.rounds_per_set}"
    pause = f", with dessert after {dessert}" if rules.dessert_after_set else ""
    return [f"We play {length}{pause}.", _numbers(rules)]


def _numbers(rules: HouseRules) -> str:
    if rules.always_roll_for:
        return f"In every round you roll for {rules.always_roll_for}s."
    first, second, *rest = rules.numbers
    again = "" if rules.sets == 1 else " Then it starts again."
    if len(rest) > 1 and rules.numbers == tuple(range(first, rest[-1] + 1)):
        return (
            f"In round 1 you roll for {first}s, in round 2 for {second}s, and so on up to "
            f"{rest[-1]}s.{again}"
        )
    return f"Round by round, you roll for {and_list([f'{n}s' for n in rules.numbers])}.{again}"


def duration(seconds: int) -> str:
    parts = zip(divmod(seconds, 60), ("minute", "second"), strict=True)
    return and_list([many(n, unit) for n, unit in parts if n])


def ending(rules: HouseRules) -> str:
    by = {
        "head": f"The head table rings the bell when a team there has {rules.bell_at} points.",
        "any": f"The first team in the room with {rules.bell_at} points rings the bell.",
        "clock": f"A round lasts {duration(rules.round_seconds)}, and the clock rings the bell.",
    }[rules.ends_round]
    where = {"head": "the head table", "any": "any table"}.get(rules.bunco_rings)
    return f"{by} A Bunco at {where} also ends the round." if where else by


def starting(rules: HouseRules) -> list[str]:
    clock = "the clock for " * (rules.ends_round == "clock")
    return [
        *[f"The head table rings the bell to start {clock}each round."] * rules.starts_by_bell,
        *["Each team rolls one die, and the higher goes first."] * rules.roll_to_start,
    ]


def at_bell(rules: HouseRules) -> str:
    return f"At the bell, {_within(AT_BELL[rules.at_bell])}."


def ties(rules: HouseRules) -> str:
    return f"At a tied table, {_within(TIES[rules.ties])}."


def how_often(often: Often) -> str:
    if isinstance(often, int) and often > 1:
        return f"after every {_COUNTS[often]} rounds"
    return {"set": "after each set", "never": "never"}.get(str(often), "after every round")


def when_to_move(rules: HouseRules) -> str:
    """Nothing, where it is every round."""
    if rules.move_every == 1 or rules.moving == "nobody":
        return ""
    by = "" if rules.moving == "everyone" else ", going by the round just played"
    return f"You move only {how_often(rules.move_every)}{by}."


def partners(rules: HouseRules) -> str:
    if rules.partners_every == "never":
        return "You keep your partner all night."
    but = ", except at the head table, where both teams stay together" * rules.head_keeps_partners
    return f"You take a new partner {how_often(rules.partners_every)}{but}."


def latecomers_wait(rules: HouseRules) -> str:
    return "set" if rules.latecomer_enters == "next_set" and rules.sets != 1 else "round"


def for_a_newcomer(rules: HouseRules) -> dict[str, str]:
    return {
        "plan": " ".join(plan(rules)),
        "starting": " ".join(starting(rules)),
        "ending": ending(rules),
        "at_bell": at_bell(rules),
        "ties": ties(rules),
        "when_to_move": when_to_move(rules),
        "partners": partners(rules),
        "latecomers_wait": latecomers_wait(rules),
    }


def _within(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
