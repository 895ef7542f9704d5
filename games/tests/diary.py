"""A night played with seeded dice and no database, and written down as it goes."""

import re
from dataclasses import dataclass, field

from games.rules import moving, scoring
from games.rules.emcee.evening import Evening, Held
from games.rules.lineup import Lineup, Stint
from games.rules.played import Roll, Table
from games.rules.simulate import play_round


@dataclass
class Page:
    """One round. Each table is four sheets, and `who` says who sat with each."""

    tables: list
    who: dict
    winners: list = field(default_factory=list)
    scores: list = field(default_factory=list)

    def results(self):
        """(sheet, whether it won, its points)"""
        return [
            (sheet, seat // 2 == winner, score[seat // 2])
            for seats, winner, score in zip(self.tables, self.winners, self.scores, strict=False)
            for seat, sheet in enumerate(seats)
            if sheet > 0
        ]

    def table_of(self):
        sat = ((sheet, n) for n, seats in enumerate(self.tables, 1) for sheet in seats)
        return {self.who[sheet]: n for sheet, n in sat if sheet > 0}


class Diary:
    """An untidy one may have a stand-in, rounds with no winners, and a trophy passed by hand."""

    def __init__(self, rng, rules, players, history, names=None, *, untidy=True):
        self.rng, self.rules, self.history = rng, rules, history
        self.seed, self.pages, self.rolls = rng.randrange(100), [], []
        self.length = rules.rounds or rng.randint(20, 30)
        self.names = names or {n: f"Ann{n} T." for n in range(101, 102 + players)}
        *starters, latecomer = self.names
        self.owners = dict(enumerate(starters, 1))
        self.stints = [Stint(sheet, her, 1) for sheet, her in self.owners.items()]
        if untidy and rng.random() < 0.5:
            comes = rng.randint(2, min(self.length, 7))
            self.stints[:1] = Stint(1, starters[0], 1, comes - 1), Stint(1, latecomer, comes)
            self.owners[1] = latecomer
        else:
            del self.names[latecomer]
        self.unrecorded = rng.choice([0, 0, 0, 0.1, 1]) * untidy
        self.most_rolls = 3 if untidy else 99
        self.by_hand = 0.03 * untidy
        # Each trophy's sheets in turn, since the room last said who had it.
        self.held = {trophy.key: Held(None) for trophy in rules.trophies}
        self.trail = {key: [] for key in self.held}

    def play(self):
        """Yields "opens" or "roll", at each moment when a screen would ask for the news."""
        rules, rng = self.rules, self.rng
        layout = moving.draw(list(self.owners), rng)
        for round_ in range(1, self.length + 1):
            who = {s.sheet: s.member for s in self.stints if s.first <= round_}
            self.pages.append(page := Page(layout, who))
            yield "opens"
            # The simulator sets up each round afresh, so one stands for all that have its number.
            like = scoring.first_rounds(rules)[rules.target(round_)]
            played = play_round(rules, like, len(layout), rng)
            buttons = scoring.buttons(rules, round_)
            rolls = [(s, r) for s, p in zip(layout, played, strict=True) for r in p.rolls]
            named = [(seats, roll) for seats, roll in rolls if buttons[roll.button].mark]
            for seats, roll in rng.sample(named, min(len(named), self.most_rolls)):
                self._enter(buttons[roll.button].mark, seats, roll)
                yield "roll"
            winners = [table.winner for table in played]
            if rng.random() >= self.unrecorded:
                page.winners, page.scores = winners, [table.score for table in played]
            if self.held and rng.random() < self.by_hand:
                key = rng.choice(list(self.held))
                self.held[key] = Held(rng.choice(list(who)), round_, 2 * len(self.rolls) + 1)
                self.trail[key] = []
            layout = moving.next_round(rules, layout, winners, {}, round_)

    def _enter(self, kind, seats, roll):
        sheets = [seats[moving.roller(seats, roll.seat)]]
        if roll.grabber is not None and sheets[0] != seats[roll.grabber] > 0:
            sheets.append(seats[roll.grabber])
        round_, version = len(self.pages), 2 * len(self.rolls) + 2
        for sheet in sheets:
            her = self.pages[-1].who[sheet]
            self.rolls.append(Roll(round_, version, kind, sheet, f"roll{version}", her))
        if trophy := self.rules.roll(kind).trophy:
            self.trail[trophy].append(sheets[-1])
            self.held[trophy] = self.held[trophy]._replace(sheet=sheets[-1])

    def evening(self):
        won, points, tables = {sheet: {} for sheet in self.owners}, {}, []
        for round_, page in enumerate(self.pages, 1):
            for n, seats in enumerate(page.tables):
                winner = page.winners[n] if page.winners else None
                tables.append(Table(round_, n + 1, list(seats), winner))
            for sheet, hers, scored in page.results():
                won[sheet][round_], points[sheet, round_] = hers, scored
        lineup, round_ = Lineup(self.stints), len(self.pages)
        short = not self.rules.rounds and round_ == self.length
        known = self.names, lineup, tables, won, points, list(self.rolls), dict(self.held)
        return Evening(self.rules, round_, *known, time_is_short=short, seed=self.seed)

    def marks(self, her):
        """Her night as on a sheet, such as "WWL-W"."""
        hers = ([won for s, won, _ in p.results() if p.who[s] == her] for p in self.pages)
        return "".join("-" if not won else "W" if won[0] else "L" for won in hers)

    def longest(self, her):
        return max(map(len, re.findall("W*", self.marks(her))))

    def own(self, her, measure):
        if measure == "wins":
            return self.marks(her).count("W")
        return sum((roll.roller, roll.kind) == (her, measure) for roll in self.rolls)

    def on_sheets(self, measure):
        """By the sheet's owner."""
        counts = dict.fromkeys(self.owners.values(), 0)
        if measure in ("wins", "points"):
            assert all(page.winners for page in self.pages[:-1])
            for sheet, won, scored in (result for p in self.pages for result in p.results()):
                counts[self.owners[sheet]] += won if measure == "wins" else scored
        for roll in self.rolls:
            counts[self.owners[roll.sheet]] += roll.kind == measure
        return counts
