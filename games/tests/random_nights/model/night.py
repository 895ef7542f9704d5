"""What the model remembers, and what follows from it. People are names, and a ghost is None."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from .house import House

# No night here gets this far.
HORIZON = 100
# For something that the docs leave open, so that the next look at the app settles it.
OPEN = "open"


class Refusal(Exception):
    """The step is refused."""


class Reply(NamedTuple):
    refused: str = ""
    unsure: bool = False
    held: bool = False


@dataclass(eq=False, repr=False)
class Sheet:
    owner: str
    # Who is down to sit on it, by round.
    plan: list
    pays: bool = True
    held_for: str | None = None
    # Whom it was held for, until she came in on another sheet.
    was_held_for: str | None = None
    stand_in: str | None = None
    took_over: "Sheet | None" = None
    typed: tuple | None = None
    # Added on the paper page, which doesn't say what rounds she plays.
    on_paper: bool = False

    def __repr__(self):
        return self.owner

    def plan_from(self, round_, person):
        return self.plan[:round_] + [person] * (HORIZON - round_)

    def changes_after(self, round_):
        return sum(self.plan[r] != self.plan[r + 1] for r in range(round_, HORIZON - 1))

    def first_round(self, person=None):
        sat = (r for r, sitter in enumerate(self.plan) if sitter and person in (None, sitter))
        return next(sat, HORIZON)


def new_sheet(owner, round_, **more):
    return Sheet(owner, [None] * round_ + [owner] * (HORIZON - round_), **more)


@dataclass(eq=False)
class Table:
    round: int
    number: int
    seats: list
    seating: int | None = None
    winner: int | None = None
    pencil: str = ""
    switched: bool = False
    # A correction has changed who sat here, or who were partners.
    rewritten: bool = False
    paired_again: bool = False


class View(NamedTuple):
    """A table as a screen showed it when someone tapped."""

    seating: int
    round: int
    number: int
    seats: tuple
    people: tuple


@dataclass(eq=False)
class Entry:
    """A roll, a fix, a Bunco by name or a held undo.

    Any roll whose roller is asked for goes as a Bunco does, and is called one here.
    """

    id: str
    device: str
    round: int
    number: int = 0
    view: View | None = None
    # The points and the Bunco are each "counted", "held", "discarded" or "undone", or None where
    # there is none. A Bunco may also be held as a "double", and then be found the "same".
    # Its points are "spare" while other taps have scored it.
    scores: str | None = None
    bunco: str | None = None
    team: int = 0
    points: tuple = (0, 0)
    wipes: bool = False
    fix: tuple | None = None
    kind: str = ""
    late: bool = False
    sheet: Sheet | None = None
    roller: str | None = None
    # The sheet that has it too, where the grab earns a Bunco.
    grabber: Sheet | None = None
    undoes: "Entry | None" = None
    # Its table or its roller has gone, so it is open whether the hostess is still asked about it.
    may_go: bool = False

    @property
    def held(self):
        return self.scores == "held" or self.bunco in ("held", "double")

    def lose_bunco(self):
        """Points that are on a pad stay."""
        self.bunco = "undone"
        self.scores = "undone" if self.scores in ("held", "spare") else self.scores


@dataclass
class Word:
    holder: Sheet | None = None
    # The next Bunco is one after this many entries, and from this round on.
    entries: int = 0
    round: int = 0


@dataclass
class Trophy:
    # Whom it was handed to, and what was confirmed about it at the end.
    word: Word = field(default_factory=Word)
    agreed: tuple | None = None
    # As the app last showed it, once that had passed.
    holder: Sheet | None = None


@dataclass
class Night:
    house: House
    regulars: list
    guests: list
    sheets: list
    stage: str = "seating"
    round: int = 1
    started: bool | str = OPEN
    bell: int | str | None = None
    time_is_up: bool | str = False
    # By round: "score", "word" or "winner", and for a score the table's number.
    rung_for: dict = field(default_factory=dict)
    rung_at: dict = field(default_factory=dict)
    # By round and number.
    tables: dict = field(default_factory=dict)
    # By round and sheet: who sat, and whether she won.
    copied: dict = field(default_factory=dict)
    # By round and sheet, where a copy gave them.
    copied_points: dict = field(default_factory=dict)
    entries: list = field(default_factory=list)
    # What the next look should find: "seats" or only "tables" as in `layout`, or OPEN.
    expect: str = OPEN
    layout: list | None = None
    # The rounds that have had seats, which the room may have changed by hand.
    seated: set = field(default_factory=set)
    # Rounds in which a no-show left a chair empty, which may pair two ghosts.
    untidy: set = field(default_factory=set)
    # Teams that switched partners in a round that was then taken back, each with that round.
    switched: list = field(default_factory=list)
    # The device that gave the latest result.
    last_word: str = ""
    # By sheet, for those typed as 0 and 0: what it takes to bring each back.
    aside: dict = field(default_factory=dict)
    roll_offs: list = field(default_factory=list)
    # As the app last showed them, once they had passed.
    unconfirmed: list = field(default_factory=list)
    tie: tuple | None = None
    dues: dict = field(default_factory=dict)
    reply: Reply = field(default_factory=Reply)
    reached: Counter = field(default_factory=Counter)

    def __post_init__(self):
        self.last_round = self.house.sets * self.house.per_set or None
        self.trophies = {key: Trophy() for key, _ in self.house.trophies}

    def refuse(self, condition, why):
        if condition:
            assert self.reply.refused, f"This should be refused: {why}."
            self.reach(f"refused: {why}")
            raise Refusal

    def ask(self, condition, why):
        if condition:
            assert self.reply.unsure, f"This should be asked about first: {why}."
            self.reach(f"asked: {why}")
            raise Refusal

    def may_refuse(self, condition):
        if condition and self.reply.refused:
            raise Refusal

    def only_in(self, *stages):
        self.refuse(self.stage not in stages, "the wrong stage")

    def reach(self, path, condition=True):
        if condition:
            self.reached[path] += 1

    def sheet_of(self, person):
        return next((sheet for sheet in self.sheets if sheet.owner == person), None)

    def tables_in(self, round_=None):
        round_ = round_ or self.round
        return [table for (r, _), table in sorted(self.tables.items()) if r == round_]

    def table_of(self, place):
        return self.tables.get((place.round, place.number))

    def taps_at(self, table):
        return [e for e in self.entries if e.scores == "counted" and self.table_of(e) is table]

    def score(self, table):
        score = (0, 0)
        for tap in self.taps_at(table):
            score = after(score, tap)
        return score

    def has_scores(self, tables):
        return any(table.winner is not None or self.taps_at(table) for table in tables)

    def results_in(self, round_=None):
        return [table for table in self.tables_in(round_) if table.winner is not None]

    @property
    def is_rung(self):
        return bool(self.bell or self.time_is_up)

    def at_the_mark(self, table):
        score = self.score(table)
        return max(score) >= self.house.bell_at and score[0] != score[1]

    def has_ended(self, table):
        """Whether its pad has what rings the bell."""
        bunco = any(tap.kind == "bunco" for tap in self.taps_at(table))
        by_score = self.house.rings_at_mark(table.number) and self.at_the_mark(table)
        return by_score or (bunco and self.house.rings_for_bunco(table.number))

    def plays_off_a_tie(self, table):
        return self.house.ties in ("play_on", "once_around") and leader(self.score(table)) is None

    def plays_to_the_mark(self, table):
        there = self.at_the_mark(table) or self.has_ended(table)
        return self.house.at_bell == "play_to_mark" and not there

    def is_over(self, round_):
        return round_ < self.round or (self.stage != "playing" and bool(self.results_in(round_)))

    def is_complete(self, round_):
        tables = self.tables_in(round_)
        return round_ in self.copied or 0 < len(tables) == len(self.results_in(round_))

    def missing_rounds(self):
        rounds = () if self.typed else range(1, self.round + 1)
        points = self.points() if "points" in self.house.columns else {}
        no_score = {round_ for (round_, _), hers in points.items() if hers is None}
        return [r for r in rounds if self.is_over(r) and (r in no_score or not self.is_complete(r))]

    @property
    def typed(self):
        return any(sheet.typed for sheet in self.sheets)

    def played(self):
        """By sheet and round: who sat, and whether she won, if that is known yet."""
        played = {sheet: {} for sheet in self.sheets}
        for table in self.tables.values():
            for seat, sheet in enumerate(table.seats):
                if sheet and table.round not in self.copied:
                    won = None if table.winner is None else table.winner == seat // 2
                    played[sheet][table.round] = sheet.plan[table.round], won
        for round_, marks in self.copied.items():
            for sheet, mark in marks.items():
                played[sheet][round_] = mark
        return played

    def sitters(self, round_):
        """By sheet. In a round that was skipped, those who were down to play."""
        if round_ in self.copied:
            return {sheet: person for sheet, (person, _) in self.copied[round_].items()}
        return {sheet: sheet.plan[round_] for sheet in self.sheets if sheet.plan[round_]}

    def buncos(self, sheet=None, round_=None):
        """Oldest first: by round, and then by when each was entered."""
        counted = (e for e in self.entries if e.bunco == "counted" and sheet in (None, e.sheet))
        return sorted((e for e in counted if round_ in (None, e.round)), key=lambda e: e.round)

    def tallies(self):
        """Each Bunco with its sheet, and again with its grabber's."""
        return [
            (e, sheet)
            for e in self.buncos()
            for sheet in (e.sheet, e.grabber)
            if sheet in self.sheets
        ]

    def count(self, sheet, kind, round_=None):
        hers = (e for e, on in self.tallies() if on is sheet and round_ in (None, e.round))
        return sum(entry.kind == kind for entry in hers)

    def points(self):
        """By round and sheet, for each result. None with no score, or an overruled one."""
        points = {
            (round_, sheet): self.copied_points[round_].get(sheet)
            for round_, marks in self.copied.items()
            for sheet in marks
        }
        for table in self.tables.values():
            if table.winner is not None and table.round not in self.copied:
                score = self.score(table)
                stands = self.taps_at(table) and leader(score) != 1 - table.winner
                for seat, sheet in enumerate(table.seats):
                    if sheet:
                        points[table.round, sheet] = score[seat // 2] if stands else None
        return points

    def totals(self):
        """By sheet, in the order of the house's `columns`."""
        totals, columns = {}, self.house.columns
        points = self.points() if "points" in columns else {}
        for sheet, rounds in self.played().items():
            won = [won for _, won in rounds.values()]
            hers = {"wins": won.count(True), "losses": won.count(False)}
            hers["points"] = sum(points.get((round_, sheet)) or 0 for round_ in rounds)
            recorded = tuple(
                hers[key] if key in hers else self.count(sheet, key) for key in columns
            )
            totals[sheet] = sheet.typed or recorded
        return totals

    def is_blank(self, sheet):
        return not any(self.totals()[sheet]) and all(on is not sheet for _, on in self.tallies())

    def on_sheets(self, kind):
        """Typed totals outrank the record, but say nothing of a roll that isn't tallied."""
        if kind not in (columns := self.house.columns):
            return Counter(sheet for entry, sheet in self.tallies() if entry.kind == kind)
        return +Counter({s: hers[columns.index(kind)] for s, hers in self.totals().items()})

    def rolled_for(self, trophy):
        return sum(map(self.on_sheets, self.house.passing(trophy)), Counter())

    def may_have_passed(self, trophy):
        return bool(self.rolled_for(trophy) or self.house.passing(trophy) - {*self.house.columns})


def after(score, tap):
    sides = enumerate(zip(score, tap.points, strict=True))
    return tap.fix or tuple(0 if tap.wipes and n == tap.team else a + b for n, (a, b) in sides)


def leader(score):
    return None if score[0] == score[1] else int(score[1] > score[0])


def has_ghost_team(layout):
    return any(not any(seats[:2]) or not any(seats[2:]) for seats in layout)


def teams(seats):
    return {frozenset(filter(None, seats[:2])), frozenset(filter(None, seats[2:]))}
