"""A night's record, read whole: the tally sheets and all that follows from them."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import Any

from games.models import Game, Round, Tally, Tap, TrophyWord
from games.models.sheets import STANDS
from games.rules import lineup, scoring
from games.rules.measures import LOSSES, POINTS, WINS, Totals
from games.rules.played import Roll, Table
from games.rules.rolls import BUNCO

from .sheets import Sheets, TallySheet
from .trophies import Standing

__all__ = ["Record", "TallySheet"]

# The parts of a `Record` that no tap or tally changes.
SEATS_AND_RESULTS = (
    *("_stints", "lineup", "labels", "sheets", "latecomers", "rounds"),
    *("_copied", "copied", "tables", "won", "points", "_words"),
)


class Record(Sheets):
    """Each part is read when it is first asked for, and not again."""

    def __init__(self, game: Game, earlier: "Record | None" = None) -> None:
        """If only taps and tallies have changed since `earlier`, the rest isn't read again."""
        self.game = game
        had = vars(earlier) if earlier else {}
        vars(self).update({part: had[part] for part in SEATS_AND_RESULTS if part in had})

    @cached_property
    def rounds(self) -> dict[int, Round]:
        return {round_.number: round_ for round_ in self.game.rounds.defer("dealt")}

    @property
    def this_round(self) -> Round:
        return self.rounds[self.game.round]

    @property
    def soonest_round(self) -> int:
        started = self.this_round.started_at is not None
        return lineup.soonest_round(self.game.rules, self.game.round, started=started)

    @cached_property
    def _copied(self) -> list[tuple[int, int, bool, int | None]]:
        return list(self.game.copied.filter(STANDS).values_list("round", "sheet", "won", "points"))

    @cached_property
    def copied(self) -> set[int]:
        """Rounds copied from the paper sheets, which outrank the seats and winners recorded."""
        return {round_ for round_, *_ in self._copied}

    @cached_property
    def tables(self) -> list[Table]:
        found = self.game.seatings.filter(replaced=False).order_by("round", "number")
        rows = found.values_list(*Table._fields)
        return [Table._make(row) for row in rows if row[0] not in self.copied]

    @cached_property
    def won(self) -> dict[int, dict[int, bool]]:
        """Whether it was a win, by sheet and then by round."""
        won: dict[int, dict[int, bool]] = defaultdict(dict)
        for round_, _, (a, b, c, d), winner in self.tables:
            if winner is not None:
                won[a][round_] = won[b][round_] = winner == 0
                won[c][round_] = won[d][round_] = winner == 1
        for round_, sheet, hers, _ in self._copied:
            won[sheet][round_] = hers
        return {sheet: won[sheet] for sheet in self.lineup.sheets}

    def sitters(self, round_: int) -> dict[int, int]:
        """Members by sheet: those recorded in a round or, for one that was missed, down to play."""
        seated = {sheet for table in self.tables if table.round == round_ for sheet in table.seats}
        played = [sheet for sheet, won in self.won.items() if sheet in seated or round_ in won]
        recorded = {sheet: self.lineup.who(sheet, round_) for sheet in played}
        return recorded or self.lineup.playing(round_)

    @cached_property
    def rolls(self) -> list[Roll]:
        """Oldest first: by round, and then by when each was entered."""
        counted = self.game.tallies.filter(status=Tally.Status.COUNTED)
        found = counted.order_by("round", "version", "pk")
        fields = "round", "version", "kind", "action_id", "sheet", "rolled_by", "grabber"
        rolls = []
        for round_, version, kind, action_id, hers, roller, grabber in found.values_list(*fields):
            for sheet, member in (hers, roller), (grabber, None):
                if sheet in self.lineup.sheets:  # A sheet may be added while this is being read.
                    who = member if member in self.labels else self.lineup.who(sheet, round_)
                    rolls.append(Roll(round_, version, kind, sheet, action_id, who))
        return rolls

    @property
    def buncos(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.kind == BUNCO.key]

    @property
    def on_the_board(self) -> Counter[int]:
        """Buncos by sheet, on a night on paper."""
        return Counter(bunco.sheet for bunco in self.buncos if self.on_paper)

    def rolled_in(self, round_: int) -> Counter[tuple[int, str]]:
        """By sheet and kind."""
        return Counter((roll.sheet, roll.kind) for roll in self.rolls if roll.round == round_)

    @cached_property
    def scores(self) -> dict[tuple[int, int], scoring.Score]:
        """By round and table, wherever one was kept. Read only for a club that counts points."""
        return Tap.scores(self.game) if self.game.rules.counts_points else {}

    @cached_property
    def points(self) -> dict[tuple[int, int], int]:
        """Her team's score, by sheet and round. A pad that the result overruled gives none."""
        if not self.game.rules.counts_points:
            return {}
        points = {(sheet, round_): n for round_, sheet, _, n in self._copied if n is not None}
        for round_, number, seats, winner in self.tables:
            score = self.scores.get((round_, number))
            if score and winner is not None and scoring.leader(score) != 1 - winner:
                points |= {(sheet, round_): score[seat // 2] for seat, sheet in enumerate(seats)}
        return points

    @property
    def rounds_without_points(self) -> set[int]:
        """Those with a result and no score for it, in a club that counts points."""
        if not self.game.rules.counts_points:
            return set()
        return {r for sheet, won in self.won.items() for r in won if (sheet, r) not in self.points}

    @cached_property
    def _earned(self) -> dict[int, dict[int, Counter[str]]]:
        """What the rounds say, by sheet, then by who really played, and then by measure."""
        earned: dict[int, dict[int, Counter[str]]] = {pk: defaultdict(Counter) for pk in self.won}
        for sheet, rounds in self.won.items():
            for round_, won in rounds.items():
                hers = earned[sheet][self.lineup.who(sheet, round_)]
                hers[WINS.key if won else LOSSES.key] += 1
                hers[POINTS.key] += self.points.get((sheet, round_), 0)
        tallied = {kind.key for kind in self.game.rules.tallied}
        for roll in self.rolls:
            earned[roll.sheet][roll.roller][roll.kind] += roll.kind in tallied
        return earned

    @cached_property
    def totals(self) -> dict[int, Totals]:
        """By sheet. These decide the prizes."""
        return {
            pk: self.sheets[pk].typed or Totals.of(sum(earned.values(), Counter[str]()))
            for pk, earned in self._earned.items()
        }

    def is_blank(self, sheet: int) -> bool:
        """A roll that is in no total shows that she played, and so does a round on paper."""
        if self.on_paper and self.lineup.rounds_on(sheet, self.rounds_rung):
            return False
        return not any(self.totals[sheet]) and all(roll.sheet != sheet for roll in self.rolls)

    @cached_property
    def by_person(self) -> dict[int, Totals]:
        """By member. A stand-in gets the rounds she played, and the sheet's owner the rest."""
        people: dict[int, Counter[str]] = defaultdict(Counter)
        for sheet, earned in self._earned.items():
            owner, rest = self.lineup.owner(sheet), Counter(self.totals[sheet].counts)
            parts, sub = earned, self.lineup.stand_in(sheet)
            if sub and (said := self.stand_ins_said(sheet)):
                parts = {sub.member: Counter(said.counts)} if any(said) else {}
            for member, counts in parts.items():
                if member != owner:
                    people[member] += counts & rest
                    rest -= counts
            people[owner] += rest
        return {member: Totals.of(counts) for member, counts in people.items()}

    def stand_ins_said(self, sheet: int) -> Totals | None:
        """Her part of a paper sheet, which outranks whatever the app recorded for her."""
        said = self.handed_in.get(sheet, {}).get("stand_ins")
        return Totals.of(said) if said else None

    def recorded(self, sheet: int, member: int) -> Totals:
        return Totals.of(self._earned[sheet].get(member, {}))

    def values(self, measure: str) -> dict[int, int]:
        """By sheet, for a key of `measures`. A trophy is 1 for its holder, if it passed tonight."""
        if any(trophy.key == measure for trophy in self.game.rules.trophies):
            holder = self.holder(measure)
            return {pk: int(holder is not None and holder.pk == pk) for pk in self.totals}
        return {pk: totals.value(measure) for pk, totals in self.totals.items()}

    @property
    def rounds_by_sheet(self) -> dict[int, int]:
        """How many rounds were played on each."""
        return {pk: totals.wins + totals.losses for pk, totals in self.totals.items()}

    @cached_property
    def _words(self) -> dict[str, TrophyWord]:
        words = self.game.trophy_words.all() if self.game.rules.trophies else ()
        return {word.trophy: word for word in words}

    @cached_property
    def trophies(self) -> dict[str, Standing]:
        """By key."""
        words = self._words
        return {
            t.key: Standing(self, t, words.get(t.key) or TrophyWord(game=self.game, trophy=t.key))
            for t in self.game.rules.trophies
        }

    def holder(self, trophy: str) -> TallySheet | None:
        """Who has won it tonight. Nobody, until a roll has passed it."""
        return self.trophies[trophy].winner if trophy in self.trophies else None

    def order_rolled(self, roll: str) -> list[int] | None:
        """Each one's sheet, oldest first. None if paper totals differ: only the room then knows."""
        sheets = [rolled.sheet for rolled in self.rolls if rolled.kind == roll]
        return sheets if Counter(sheets) == Counter(self.values(roll)) else None

    @property
    def typed(self) -> bool:
        return any(sheet.typed for sheet in self.sheets.values())

    @property
    def yet_to_type(self) -> list[str]:
        """The names on sheets that were added after the others' totals were typed."""
        return (
            [sheet.name for sheet in self.sheets_by_name if not sheet.typed] if self.typed else []
        )

    @cached_property
    def on_paper(self) -> bool:
        """Nobody was given a seat, so the app knows no partners and no winners."""
        return not self.game.seatings.exists()

    @property
    def collecting(self) -> bool:
        """Whether the players are handing in their totals."""
        return self.game.stage == Game.Stage.PRIZES and self.on_paper and not self.typed

    @property
    def rounds_rung(self) -> int:
        game = self.game
        return game.round - (not self.this_round.is_rung(game.rules))

    @property
    def rounds_finished(self) -> int:
        """On paper, with any last one that the hostess said was played out with no bell."""
        return self.game.round if self.this_round.done else self.rounds_rung

    @cached_property
    def handed_in(self) -> dict[int, dict[str, Any]]:
        """By sheet. Until they are accepted, totals stand only while no more rounds are played."""
        return {
            pk: said
            for pk, sheet in self.sheets.items()
            if (said := self._rows[pk].handed_in)
            and (sheet.typed or (self.on_paper and said["after"] >= self.rounds_rung))
        }

    @property
    def last_result(self) -> int:
        """The latest round with a win or a loss, or 0."""
        return max((max(rounds) for rounds in self.won.values() if rounds), default=0)

    @property
    def last_word(self) -> str:
        """The device that gave the last round's last result, if nobody else has acted since."""
        done = max(round_.done or 0 for round_ in self.rounds.values())
        acted = self.game.receipts.filter(version__gte=done).values_list("device", flat=True)
        devices = list(acted) if done else []
        alone = len(set(devices)) == 1 and len(devices) == self.game.version - done + 1
        return devices[0] if alone else ""

    @property
    def rounds_played(self) -> int:
        return max([self.last_result, *(t.wins + t.losses for t in self.totals.values())])

    @property
    def is_ending(self) -> bool:
        """Whether the round in play has had its bell, or a result."""
        return self.this_round.is_rung(self.game.rules) or self.last_result == self.game.round

    def is_over(self, round_: int) -> bool:
        """A round that play ended in is over only if some table had finished it."""
        if round_ != self.game.round:
            return 1 <= round_ < self.game.round
        return self.game.stage != Game.Stage.PLAYING and self.last_result == round_

    @property
    def missing_rounds(self) -> list[int]:
        """Rounds that the room played and the app has no full result for."""
        if self.typed:
            return []
        known = {table.round for table in self.tables} | self.copied
        whole = known - {table.round for table in self.tables if table.winner is None}
        whole -= self.rounds_without_points
        return [r for r in range(1, self.game.round + 1) if r not in whole and self.is_over(r)]
