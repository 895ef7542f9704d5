"""A night on paper as the manual tells it. People are member ids, and counts are Counters."""

from collections import Counter
from dataclasses import dataclass, field

ROUNDS, PER_SET = 6, 2


@dataclass(eq=False)
class Sheet:
    owner: int
    # The owner's first round, and the first that nobody plays on it.
    since: int = 1
    gone: int = ROUNDS + 1
    # Who played it from round 1 until the owner came, or whose seat the owner is keeping.
    stand_in: int | None = None
    held_for: int | None = None
    free: bool = False
    follows: "Sheet | None" = None
    # What was handed in: the counts, the stand-in's part of them, and the bells rung by then.
    said: dict | None = None
    part: Counter | None = None
    after: int = 0
    # The round of each Bunco on the board, by the id of its tap.
    buncos: dict = field(default_factory=dict)

    def rounds(self, last):
        return len(range(1 if self.stand_in else self.since, min(self.gone, last + 1)))

    @property
    def stand_ins_buncos(self):
        return sum(round_ < self.since for round_ in self.buncos.values())

    def passes(self, *, to, since, stand_in=None, held_for=None):
        self.owner, self.since, self.stand_in, self.held_for = to, since, stand_in, held_for
        self.said = self.part = None


@dataclass
class Night:
    sheets: list[Sheet]
    # Punch cards show no losses.
    punched: bool
    stage: str = "playing"
    round: int = 1
    rung: int = 0
    # Sheets whose accepted totals were 0 and 0.
    absent: list[Sheet] = field(default_factory=list)

    def ring(self):
        self.rung = self.round
        if self.round == ROUNDS:
            self.stage = "collecting"
        else:
            self.round += 1

    def unring(self):
        self.stage, self.round = "playing", self.rung
        self.rung -= 1
        for sheet in self.sheets + self.absent:
            sheet.buncos = {tap: min(round_, self.round) for tap, round_ in sheet.buncos.items()}

    def resume(self):
        self.stage, self.rung = "playing", self.round - 1

    def is_in(self, sheet):
        return sheet.said is not None and sheet.after >= self.rung

    def hand_in(self, sheet, said, part=None):
        sheet.said, sheet.part, sheet.after = said, part, self.rung

    def never_came(self, sheet):
        if sheet.stand_in:
            sheet.passes(to=sheet.stand_in, since=1, held_for=sheet.owner)
            sheet.gone = ROUNDS + 1
        else:
            self.hand_in(sheet, {"wins": 0, "losses": 0, "bunco": 0})

    def rounds_played(self):
        """The sheets outvote the tablet."""
        said = [sheet.said for sheet in self.sheets]
        sums = Counter(s["wins"] + s["losses"] for s in said if "losses" in s)
        for rounds, votes in sums.items():
            if rounds and 2 * votes > len(said):
                return rounds
        full = len(said) % 4 == 0 and 2 * sum(s["wins"] for s in said) == len(said) * self.round
        return self.round if full else self.rung

    def as_accepted(self):
        last = self.rounds_played()
        return {
            s: {"losses": max(s.rounds(last) - s.said["wins"], 0)} | s.said for s in self.sheets
        }

    def accept(self, totals):
        for sheet, said in totals.items():
            self.hand_in(sheet, said, sheet.part)
        self.absent += [sheet for sheet in self.sheets if not any(sheet.said.values())]
        self.sheets = [sheet for sheet in self.sheets if sheet not in self.absent]
        self.stage = "accepted"

    def forget(self):
        self.stage, self.sheets, self.absent = "collecting", self.sheets + self.absent, []

    def add(self, person, *, free):
        """Returns her sheet if it is a new one."""
        self.stage = "collecting" if self.stage == "accepted" else self.stage
        for sheet in self.sheets + self.absent:
            if person in (sheet.owner, sheet.held_for):
                if sheet in self.absent:
                    self.absent.remove(sheet)
                    self.sheets.append(sheet)
                if person == sheet.held_for:
                    sheet.passes(to=person, since=self.round + 1, stand_in=sheet.owner)
                sheet.said = None
                return None
        self.sheets.append(sheet := Sheet(person, free=free))
        return sheet

    def merge(self, double, kept):
        for sheet in self.sheets + self.absent:
            for role in ("owner", "stand_in", "held_for"):
                if getattr(sheet, role) == double:
                    setattr(sheet, role, kept)

    def pays(self, sheet):
        """The sub of a leaver who turns out never to have come had the seat all along."""
        return not sheet.free or (sheet.follows in self.absent and self.pays(sheet.follows))

    @property
    def payers(self):
        """A kept seat is the latecomer's to pay for, until play ends without her."""
        playing = self.stage == "playing"
        return {(playing and s.held_for) or s.owner for s in self.sheets if self.pays(s)}

    @property
    def by_person(self):
        people = {}
        for sheet in self.sheets:
            whole, part = Counter(sheet.said), sheet.part or Counter()
            people[sheet.owner] = whole - part
            if any(part.values()):
                people[sheet.stand_in] = whole & part
        return people
