"""Choosing a round's one line.

It comes as the round opens, or else with the round's first roll that is news. Nothing is stored:
going through the earlier rounds again shows what has been said, and so what would be stale.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from . import facts
from .evening import Evening, Fact, History
from .facts import Milestone
from .wording import in_words

# Rounds before small talk returns to a subject.
REST = 6
# A run this long is news even when there has been plenty.
LONG_RUN = 6
RACES = {"crowd", "tied", "close", "leads", "takes_the_lead"}


class Line(NamedTuple):
    words: str
    facts: list[Fact]
    # The id of the roll that it is about. Without one, it opens the round.
    about: str = ""


class _Said(NamedTuple):
    facts: list[Fact]
    # Which of the night's rolls, for a line that didn't open its round.
    at: int | None = None


def line(night: Evening, history: History) -> Line | None:
    """For the round in play, unless a later roll has overtaken it."""
    if night.typed or night.time_is_up:
        return None
    waiting = list(facts.milestones(night, history))
    said: list[_Said] = []
    for round_ in range(1, night.round + 1):
        opening = _opening(night, round_, waiting, said)
        said.append(_Said(opening) if opening else _of_rolls(night, history, round_, waiting))
        waiting = [milestone for milestone in waiting if milestone.fact not in said[-1].facts]
    told, at = said.pop()
    latest = max((i for i, r in enumerate(night.rolls) if r.round >= night.round), default=None)
    if not told or at != latest:
        return None
    uses = Counter(fact.kind for earlier in said for fact in earlier.facts)
    words = (in_words(night, f, night.seed + uses[f.kind] + n) for n, f in enumerate(told))
    return Line(" ".join(words), told, "" if at is None else night.rolls[at].action_id)


def untold(night: Evening, history: History, rolls: Collection[str]) -> Line | None:
    """Last round's line, if it is about one of these rolls, which the bell came too soon after."""
    told = line(replace(night, round=night.round - 1), history) if night.round > 1 else None
    return told if told and told.about and told.about in rolls else None


def _opening(
    night: Evening, round_: int, waiting: list[Milestone], said: list[_Said]
) -> list[Fact]:
    due = [milestone.fact for milestone in waiting if milestone.round < round_][:1]
    if round_ == night.round and (round_ == night.rules.rounds or night.time_is_short):
        last = Fact("time_is_short" if night.time_is_short else "last_round")
        return [*due, last, *facts.stakes(night)][:3]
    if due:
        return due
    if night.rules.dessert_before(round_) and (races := facts.two_races(night, round_)):
        return [Fact("dessert"), *races]
    # Most rounds are left free for a Bunco, and the early ones for the night's first.
    is_early = round_ <= facts.SHORTEST_RUN and all(roll.round >= round_ for roll in night.rolls)
    if is_early or not said or any(last.facts and last.at is None for last in said[-2:]):
        return []
    subjects = [_subject(fact) for earlier in said for fact in earlier.facts]
    recent = {_subject(fact) for earlier in said[-REST:] for fact in earlier.facts}
    lull = not said[-1].facts or [last.at is not None for last in said[-3:]] == [True] * 3
    talk = facts.small_talk(night, round_) if lull else filter(_is_hot, facts.streak(night, round_))
    fresh = (fact for fact in talk if _subject(fact) not in recent)
    return sorted(fresh, key=lambda fact: (not _is_hot(fact), subjects.count(_subject(fact))))[:1]


def _subject(fact: Fact) -> str:
    return "race" if fact.kind in RACES else fact.kind


def _is_hot(fact: Fact) -> bool:
    return fact.kind == "streak" and fact.number >= LONG_RUN


def _of_rolls(night: Evening, history: History, round_: int, waiting: list[Milestone]) -> _Said:
    # A Bunco that is tallied for two is told once, of the second: she gets the trophy.
    last_of = {roll.action_id: at for at, roll in enumerate(night.rolls) if roll.round == round_}
    for at in last_of.values():
        hers = (milestone.fact for milestone in waiting if milestone.roll == night.rolls[at])
        if fact := next(hers, None) or facts.of_a_roll(night, history, at):
            return _Said([fact], at)
    return _Said([])
