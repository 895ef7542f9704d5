"""Who plays when.

A *stint* is one person on one sheet from a round to a round, and a *lineup* is a night's stints. A
sheet's *owner* has its last stint, and anyone before her on it was her *stand-in*. A stint that
ends before it starts keeps the sheet for someone who played no whole round on it. A sheet with no
stint was a no-show's, and its chair a ghost's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from .house import MAX_ROUNDS, HouseRules

# Later than any round.
NEVER = MAX_ROUNDS * 2


class Stint(NamedTuple):
    sheet: int
    member: int
    first: int
    # None until she leaves.
    last: int | None = None

    @property
    def stop(self) -> int:
        """The first round that she misses."""
        return NEVER if self.last is None else self.last + 1

    def covers(self, round_: int) -> bool:
        return self.first <= round_ < self.stop

    def until(self, stop: int) -> "Stint":
        return self._replace(last=None if stop == NEVER else stop - 1)


class Lineup:
    """Never changed: each change returns a new one."""

    def __init__(self, stints: Iterable[Stint]) -> None:
        # In order of sheet, and then of round.
        self.sheets: dict[int, list[Stint]] = {}
        for stint in sorted(stints, key=lambda s: (s.sheet, s.first, s.stop)):
            on_it = self.sheets.setdefault(stint.sheet, [])
            if on_it and on_it[-1].member == stint.member and on_it[-1].stop >= stint.first:
                on_it[-1] = on_it[-1].until(max(on_it[-1].stop, stint.stop))
            else:
                on_it.append(stint)

    def __iter__(self) -> Iterator[Stint]:
        return (stint for on_it in self.sheets.values() for stint in on_it)

    def owner(self, sheet: int) -> int:
        return self.sheets[sheet][-1].member

    def stand_in(self, sheet: int) -> Stint | None:
        others = (s for s in reversed(self.sheets[sheet]) if s.member != self.owner(sheet))
        return next(others, None)

    def sheet_of(self, member: int) -> int | None:
        return next((sheet for sheet in self.sheets if self.owner(sheet) == member), None)

    def who(self, sheet: int, round_: int) -> int:
        """Who has the sheet in a round, or would if it were in play. 0 for a ghost."""
        for stint in self.sheets.get(sheet, ()):
            if round_ < stint.stop:
                return stint.member
        return self.owner(sheet) if sheet in self.sheets else 0

    def people(self, seats: Sequence[int], round_: int) -> list[int]:
        return [self.who(sheet, round_) for sheet in seats]

    def playing(self, round_: int) -> dict[int, int]:
        """Members, by sheet."""
        return {stint.sheet: stint.member for stint in self if stint.covers(round_)}

    def could_have_played(self, round_: int) -> dict[int, int]:
        """Those down to play, and the other sheets too unless that would seat someone twice."""
        found = self.playing(round_)
        for sheet in self.sheets:
            if sheet not in found and (member := self.who(sheet, round_)) not in found.values():
                found[sheet] = member
        return found

    def rounds_on(self, sheet: int, last: int, member: int | None = None) -> int:
        """How many rounds up to `last` were played on a sheet, by anyone or by `member`."""
        stints = (stint for stint in self.sheets[sheet] if member in (None, stint.member))
        return sum(len(range(stint.first, min(stint.stop, last + 1))) for stint in stints)

    def left_before(self, sheet: int) -> int | None:
        """The first round that its owner misses, if she has left or is about to."""
        latest = self.sheets[sheet][-1]
        return None if latest.last is None else latest.stop

    def waits_for(self, sheet: int, now: int) -> int | None:
        """The round at which its owner will sit down, if that is still to come."""
        latest = self.sheets[sheet][-1]
        return latest.first if latest.last is None and now < latest.first else None

    def yet_to_sit(self, sheet: int, now: int) -> bool:
        """Whether its owner's first round on it is still to come."""
        return all(now < s.first for s in self.sheets[sheet] if s.member == self.owner(sheet))

    def is_seated(self, sheet: int, now: int) -> bool:
        return self.left_before(sheet) is None and not self.waits_for(sheet, now)

    def may_be_no_show(self, rules: HouseRules, sheet: int, now: int) -> bool:
        """Only in her first set's worth, so that a slip can't lose a whole night's sheet."""
        played = now - self.sheets[sheet][0].first
        return not self.stand_in(sheet) and 0 <= played < rules.rounds_per_set

    def clashes(self) -> Iterator[tuple[int, int | None]]:
        """Each member who is in two seats, with the round, or who owns two sheets, with None."""
        hers = defaultdict(list)
        for stint in sorted(self, key=lambda s: s.first):
            if stint.first < stint.stop:
                hers[stint.member].append(stint)
        for stints in hers.values():
            yield from ((b.member, b.first) for a, b in pairwise(stints) if b.first < a.stop)
        owners = sorted(map(self.owner, self.sheets))
        yield from ((a, None) for a, b in pairwise(owners) if a == b)

    def replacing(self, sheet: int, *stints: Stint) -> "Lineup":
        return Lineup([*(stint for stint in self if stint.sheet != sheet), *stints])

    def joined(self, sheet: int, member: int, round_: int, *, now: int) -> "Lineup":
        """She has the sheet from `round_`, whenever she was to before."""
        stints = list(self.sheets.get(sheet, ()))
        if stints and self.waits_for(sheet, now) and self.owner(sheet) == member:
            was_to = stints.pop().first
            if stints and stints[-1].stop == was_to:
                stints[-1] = stints[-1].until(NEVER)  # Her stand-in plays until she does come.
        before = (s.until(min(s.stop, round_)) for s in stints if s.first <= round_)
        kept = (s for s in before if s.member != member or s.first < s.stop)
        return self.replacing(sheet, *kept, Stint(sheet, member, round_))

    def ended(self, sheet: int, round_: int) -> "Lineup":
        """Nobody plays on it from `round_`, and it stays its owner's."""
        kept = [s.until(min(s.stop, round_)) for s in self.sheets[sheet] if s.first < round_]
        return self._still_hers(sheet, kept, round_)

    def given_back(self, sheet: int, stand_in: Stint) -> "Lineup":
        """Its owner never sat down, so the sheet is her stand-in's again."""
        stints = self.sheets[sheet]
        at = stints.index(stand_in)
        stays = stand_in.stop == stints[at + 1].first
        return self.replacing(sheet, *stints[:at], stand_in.until(NEVER) if stays else stand_in)

    def as_copied(self, round_: int, played: Iterable[int]) -> "Lineup":
        """The paper sheets say that these played a round, and no others did."""
        lineup, played = self, set(played)
        for sheet, stints in self.sheets.items():
            hers = next((stint for stint in stints if stint.covers(round_)), None)
            if sheet in played and not hers:
                that_round = Stint(sheet, self.who(sheet, round_), round_, round_)
                lineup = lineup._still_hers(sheet, [*stints, that_round], round_ + 1)
            elif hers and sheet not in played:
                halves = hers.until(round_), hers._replace(first=round_ + 1)
                kept = [s for s in stints if s != hers] + [s for s in halves if s.first < s.stop]
                lineup = lineup._still_hers(sheet, kept, round_ + 1)
        return lineup

    def going_back(self, wrong: int, right: int) -> "Lineup":
        """Whoever came or went under a wrong round's number moves back with it, in order."""
        dates = (round_ for s in self for round_ in (s.first, s.stop) if wrong <= round_ < NEVER)
        first_moved = min(dates, default=NEVER)

        def moved(round_: int) -> int:
            back = max(round_, first_moved) - (wrong - right)
            return round_ if NEVER in (round_, first_moved) else min(round_, back)

        return Lineup(s._replace(first=moved(s.first)).until(moved(s.stop)) for s in self)

    def _still_hers(self, sheet: int, stints: list[Stint], round_: int) -> "Lineup":
        changed = self.replacing(sheet, *stints)
        if stints and changed.owner(sheet) == self.owner(sheet):
            return changed
        at = max([round_, *(stint.stop for stint in stints)])
        return self.replacing(sheet, *stints, Stint(sheet, self.owner(sheet), at, at - 1))


def soonest_round(rules: HouseRules, now: int, *, started: bool) -> int:
    """The first round that can be joined or left without breaking into play."""
    return min(now + started, rules.rounds or MAX_ROUNDS)


def latecomers_round(rules: HouseRules, soonest: int) -> int:
    """When the house rules let a latecomer in."""
    set_, within = rules.place_in_set(soonest)
    if rules.latecomer_enters == "next_round" or within == 1:
        return soonest
    next_set = set_ * rules.rounds_per_set + 1
    return next_set if next_set <= (rules.rounds or next_set) else soonest
