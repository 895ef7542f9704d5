"""One line that a finished night will be remembered by."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from games.rules.measures import WINS, Totals
from games.rules.rolls import BUNCO

from .evening import STREAK, Evening, Fact, History, most
from .facts import MOST_NAMED
from .lines import LONG_RUN, Line
from .wording import in_words


def story(night: Evening, history: History, totals: Mapping[int, Totals]) -> Line | None:
    """`totals` are by member, so a night on paper has a story too."""
    fact = next((f for f in _best_first(night, history, totals) if len(f.who) <= MOST_NAMED), None)
    return Line(in_words(night, fact, night.seed), [fact]) if fact else None


def _best_first(night: Evening, history: History, totals: Mapping[int, Totals]) -> Iterator[Fact]:
    for measure in BUNCO.key, WINS.key:
        top, who = most({her: hers.value(measure) for her, hers in totals.items()})
        if top > history.records.get(measure, top):
            yield Fact("set_a_record", who, (), top, measure)
    runs = sorted((n, her) for each in night.runs.values() for her, n in each.items())
    run, runners = most({} if night.typed else {her: n for n, her in runs})
    if run > history.records.get(STREAK, run):
        yield Fact("ran_a_record", runners, (), run)
    rollers = {her: hers.buncos for her, hers in totals.items() if hers.buncos}
    if firsts := tuple(sorted(history.subs_without_a_bunco & rollers.keys())):
        yield Fact("had_her_first", firsts)
    usual = [] if night.typed else list(_travels(night))
    if run >= LONG_RUN:
        usual.append(Fact("ran", runners, (), run))
    if len(rollers) > 1:
        usual.append(Fact("in_all", (), (), sum(rollers.values()), BUNCO.key, players=len(rollers)))
    # These happen most nights, so they take turns.
    turn = night.seed % (len(usual) or 1)
    yield from usual[turn:] + usual[:turn]
    if len(rollers) == 1:
        yield Fact("only_one", tuple(rollers))
    if not rollers and any(map(any, totals.values())):
        yield Fact("none_at_all")


def _travels(night: Evening) -> Iterator[Fact]:
    """Of each trophy that went only where the dice sent it."""
    for trophy in night.rules.trophies:
        kinds = {kind.key for kind in night.rules.passing(trophy)}
        stops = {roll.action_id: roll.sheet for roll in night.rolls if roll.kind in kinds}
        passes = sum(a != b for a, b in pairwise(stops.values()))
        if passes > 2 and (held := night.held[trophy.key]).sheet and not held.version:
            yield Fact("traveled", (night.lineup.owner(held.sheet),), (), passes, trophy=trophy.key)
