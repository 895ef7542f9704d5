"""A round's call: who moves where, and what to roll for."""

from collections import Counter
from collections.abc import Iterator

from games.rules.moving import Move, movers, table_in_a_sentence

from .evening import Evening
from .wording import names, tidy

# With more than this to name, the room is told the rule, and only those who break it are named.
MOST_MOVES = 4
NUMBERS = ("ones", "twos", "threes", "fours", "fives", "sixes")
# Nobody is sent "down".
WAYS = {
    "head": ("up to {}", "come on up to {}", "you’re off to {}", "{} awaits", "step up to {}"),
    "up": ("up to {}", "move up to {}", "on up to {}"),
    "over": ("over to {}", "try your luck at {}", "on to {}", "fresh dice at {}"),
    "stay": ("stay at {}", "{} is still yours", "keep your place at {}"),
    "new": ("welcome! Take a seat at {}",),
}
NEXT = ("Here comes {}.", "Get ready for {}.", "Next up, {}.")
# By this round, the room knows who stays put.
LEARNED = 4
DESSERT = "Put down the dice. It’s time for dessert!"
TIME_IS_UP = "Time’s up! Prizes, or one more round?"
ON_THE_SCREEN = "Your next seats are on the screen."


def call(night: Evening) -> str:
    if night.time_is_up:
        return TIME_IS_UP
    rules, round_ = night.rules, night.round
    set_, within = rules.place_in_set(round_)
    number = NUMBERS[rules.target(round_) - 1]
    if rules.always_roll_for:
        cue = NEXT[(night.seed + round_) % len(NEXT)].format(rules.round_name(round_).lower())
    elif rules.sets and within == 1:
        cue = f"On to set {set_}, rolling for {number}."
    else:
        cue = f"Rolling for {number}."
    said = [*_seats(night), cue]
    if rules.dessert_before(round_):
        said = [DESSERT, *["When you come back:"] * (len(said) > 1), *said[:-1]]
    return tidy(" ".join(said))


def _seats(night: Evening) -> Iterator[str]:
    before, now = night.seated(night.round - 1), [p for p, _ in night.seated(night.round)]
    if not before or not now or any(winner is None for _, winner in before):
        return
    everyone = movers([people for people, _ in before], now)
    moves = [move for move in everyone if move.was != move.to]
    if not moves:
        yield "Everyone stays at her table."
    elif len(moves) <= MOST_MOVES:
        yield from (_one(night, move, len(now)) for move in moves)
    else:
        yield from _by_rule(night, everyone, [winner for _, winner in before], len(now))


def _one(night: Evening, move: Move, tables: int) -> str:
    if not move.was:
        way = "new"
    elif move.to >= move.was:
        way = "stay" if move.to == move.was else "over"
    else:
        way = "head" if move.to == 1 else "up"
    words = WAYS[way][(night.seed + night.round + move.to) % len(WAYS[way])]
    return f"{names(night, move.people)}, {words.format(table_in_a_sentence(move.to, tables))}."


def _by_rule(
    night: Evening, moves: list[Move], winners: list[int | None], tables: int
) -> list[str]:
    """The rule is read from the seats themselves, so it is true however they came about."""
    steps = {m: (m.team == winners[m.was - 1], m.to - m.was) for m in moves if m.was}
    usual = Counter(steps.values())
    rule = {won: max((-1, 0, 1), key=lambda step: usual[won, step]) for won in (True, False)}
    others = [move for move in moves if not move.was or steps[move] not in rule.items()]
    if len(others) > MOST_MOVES:
        return [ON_THE_SCREEN]
    step = {-1: "up one table", 0: "stay where you are", 1: "on to the next table"}
    said = [_one(night, move, tables) for move in others]
    said.append(f"{'Other winners' if others else 'Winners'}, {step[rule[True]]}.")
    if rule[False] or night.round < LEARNED:
        said.append(f"Everyone else, {step[rule[False]]}.")
    return said
