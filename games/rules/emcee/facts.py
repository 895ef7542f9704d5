"""Finding what is worth saying. A *milestone* is a fact that stays true, so it can wait."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.rules.measures import LOSSES, POINTS, WINS, columns
from games.rules.played import Roll
from games.rules.rolls import BUNCO

from .evening import STREAK, Evening, Fact, History, most

# More names than this are a list, and nobody listens to a list.
MOST_NAMED = 3
SHORTEST_RUN = 4


class Milestone(NamedTuple):
    fact: Fact
    round: int
    roll: Roll | None = None


def milestones(night: Evening, history: History) -> Iterator[Milestone]:
    """A record is broken once a night, by the first to pass it."""
    to_beat, buncos = dict(history.records), Counter[int]()
    for roll in (roll for roll in night.rolls if roll.kind == BUNCO.key):
        buncos[roll.roller] += 1
        if buncos[roll.roller] == 1 and roll.roller in history.subs_without_a_bunco:
            yield Milestone(Fact("first_ever", (roll.roller,)), roll.round, roll)
        if buncos[roll.roller] - 1 == to_beat.get(BUNCO.key):
            fact = Fact("record", (roll.roller,), (), to_beat.pop(BUNCO.key), BUNCO.key)
            yield Milestone(fact, roll.round, roll)
    wins = Counter[int]()
    for round_ in range(1, night.round):
        runs = night.runs[round_]
        wins.update(member for member, run in runs.items() if run > 0)
        for measure, kind, counts in (WINS.key, "record", wins), (STREAK, "record_run", runs):
            top, who = most(counts)
            if top - 1 == to_beat.get(measure):
                yield Milestone(Fact(kind, who, (), to_beat.pop(measure), WINS.key), round_)


def of_a_roll(night: Evening, history: History, at: int) -> Fact | None:
    """What the night's roll number `at` changed."""
    roll = night.rolls[at]
    earlier = [r for r in night.rolls[:at] if r.action_id != roll.action_id]
    buncos = [r for r in night.rolls[: at + 1] if r.kind == BUNCO.key]
    hers = sum(r.roller == roll.roller for r in buncos) if roll.kind == BUNCO.key else 0
    if passed := _passed(night, history, roll, earlier):
        again = passed.kind in ("takes", "keeps") and hers > 2 and passed.who == (roll.roller,)
        return passed._replace(kind=f"{passed.kind}_again", number=hers) if again else passed
    if not hers:
        return None
    if len(buncos) == 1:
        return Fact("first_tonight", (roll.roller,))
    top, leaders = most(Counter(r.sheet for r in buncos))
    was_ahead = most(Counter(r.sheet for r in earlier if r.kind == BUNCO.key))[1] == leaders
    if leaders == (roll.sheet,) and top == hers and not was_ahead:
        return Fact("takes_the_lead", (roll.roller,), (), hers, BUNCO.key)
    return Fact("again" if hers > 1 else "on_the_board", (roll.roller,), (), hers)


def _passed(night: Evening, history: History, roll: Roll, earlier: list[Roll]) -> Fact | None:
    """A trophy goes with a sheet, so a latecomer has the one that her stand-in won."""
    passes = {kind.key: kind.trophy for kind in night.rules.rolls}
    if not (held := night.held.get(trophy := passes.get(roll.kind, ""))):
        return None

    def stands(r: Roll) -> bool:
        return r.version > held.version and r.round >= held.round

    if not stands(roll):
        return None
    before = {r.action_id: r.sheet for r in earlier if passes.get(r.kind) == trophy and stands(r)}
    her = night.lineup.who(roll.sheet, roll.round)
    had = [night.lineup.who(sheet, roll.round) for sheet in [*before.values()][-2:]]
    fact = Fact("gets", (her,), trophy=trophy)
    if not had:
        keeper = 0 if held.version else history.brought.get(trophy, 0)
        if keeper in night.names and keeper != her:
            return fact._replace(kind="takes_first", other=(keeper,))
        return fact
    if had[-1] == her:
        return fact._replace(kind="keeps")
    return fact._replace(kind="takes_back" if had[0] == her else "takes", other=(had[-1],))


def races(night: Evening, round_: int) -> list[Fact]:
    """Who leads in what the club gives prizes for, as a round opens. The closest comes first."""
    counted = [measure.key for measure in columns(night.rules) if measure != LOSSES]
    prized = {prize.measure for prize in night.rules.prizes if prize.takes in ("most", "order")}
    found = []
    for measure in [key for key in counted if key in prized] or [WINS.key, BUNCO.key]:
        counts = night.counts(measure, round_)
        top, leaders = most(counts)
        if top < 2:
            continue
        second, chasers = most({pk: n for pk, n in counts.items() if n < top})
        who, other = (tuple(map(night.lineup.owner, sheets)) for sheets in (leaders, chasers))
        if len(who) > MOST_NAMED:
            found.append((0, Fact("crowd", (), (), top, measure, players=len(who))))
        elif len(who) > 1:
            found.append((0, Fact("tied", who, (), top, measure)))
        elif second == top - 1 and len(other) <= MOST_NAMED and measure != POINTS.key:
            found.append((1, Fact("close", who, other, top, measure)))
        else:
            found.append((top - second, Fact("leads", who, (), top, measure)))
    return [fact for _, fact in sorted(found)]


def two_races(night: Evening, round_: int) -> list[Fact]:
    match races(night, round_)[:2]:
        case [first, Fact("leads") as second] if first.who == second.who:
            return [first, second._replace(kind="also_leads")]
        case closest:
            return closest


def stakes(night: Evening) -> list[Fact]:
    """In the round that is opening: the closest race, and a trophy or else one more race."""
    holders = [
        Fact("holds", (night.lineup.who(held.sheet, night.round),), trophy=trophy)
        for trophy, held in night.held.items()
        if held.sheet
    ]
    closest = two_races(night, night.round)
    return [*closest[:1], *holders, *closest[1:]][:2]


def streak(night: Evening, round_: int) -> Iterator[Fact]:
    run, who = most(night.runs[round_ - 1])
    if run >= SHORTEST_RUN and len(who) <= MOST_NAMED:
        yield Fact("streak", who, (), run)


def small_talk(night: Evening, round_: int) -> Iterator[Fact]:
    """As a round opens. A run of losses is never mentioned, only the win that ends it."""
    last, before = night.runs[round_ - 1], night.runs[round_ - 2]
    yield from streak(night, round_)
    drought, who = most({her: -before.get(her, 0) for her in last if last[her] > 0})
    if drought >= SHORTEST_RUN and len(who) <= MOST_NAMED:
        yield Fact("luck_turns", who)
    if night.counts(WINS.key, round_):
        winners = [{her for her, n in night.runs[r].items() if n > 0} for r in range(1, round_)]
        if set().union(*winners) == set(night.names) != set().union(*winners[:-1]):
            yield Fact("everyone")
    for people, winner in night.seated(round_ - 1):
        if winner is not None and (team := people[2 * winner : 2 * winner + 2]).count(0) == 1:
            yield Fact("ghost", (max(team),))
    rollers = Counter(r.roller for r in night.rolls if r.kind == BUNCO.key and r.round < round_)
    if round_ > SHORTEST_RUN:
        yield from races(night, round_)
        if not rollers:
            yield Fact("no_bunco")
        elif len(rollers) >= SHORTEST_RUN:
            yield Fact("so_far", (), (), rollers.total(), BUNCO.key, players=len(rollers))
