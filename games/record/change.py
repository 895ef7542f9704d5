"""A change to a night that is under way, and the facts that several kinds of change write."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game, Hold, Seating, Stint, Tally, Tap
from games.models.sheets import STANDS
from games.rules.lineup import Lineup
from members.access import Refused

from .reading import Record

Stage = Game.Stage

WRONG_STAGE = {
    Stage.SEATING: "Play hasn’t started yet.",
    Stage.PLAYING: "The night is being played, so that can’t be done now.",
    Stage.PRIZES: "Play has ended for the night.",
    Stage.CLOSED: "This night is closed. Whoever ran it can reopen it.",
}


def require(game: Game | None, *stages: str) -> Game:
    """Refuses unless there is a game, at one of `stages` where any are given."""
    if game is None:
        raise Refused("Seats haven’t been drawn for this night.")
    if stages and game.stage not in stages:
        raise Refused(WRONG_STAGE[Stage(game.stage)])
    return game


class Plain(NamedTuple):
    # The state's `play`, for the table that was tapped.
    pads: dict[int, Any]
    tallied: bool


@dataclass
class Change:
    game: Game
    # A name for the log, since a pad that scanned a QR code is nobody in particular.
    by: str
    # The night before this change, if this process has it.
    earlier: Record | None = None
    # Set by a plain entry, which adds a tap, a tally or both and changes nothing else.
    plain: Plain | None = field(default=None, init=False)
    players_changed: bool = field(default=False, init=False)
    # What screens were sent, once the change is complete.
    update: dict[str, Any] = field(default_factory=dict, init=False)

    def read(self) -> Record:
        """The night as it now stands."""
        return Record(self.game)

    def require(self, *stages: str) -> None:
        require(self.game, *stages)

    def log(self, text: str) -> None:
        self.game.log.create(round=self.game.round, by=self.by, text=text)

    def round_name(self, round_: int) -> str:
        return self.game.rules.round_name(round_).lower()

    def restate(self, lineup: Lineup) -> None:
        """Make the stints say this, by writing the difference."""
        found = Stint.objects.filter(STANDS, sheet__game=self.game)
        rows = found.values_list("sheet", "member", "first_round", "last_round", "pk")
        standing = {row[:4]: row[4] for row in rows}
        was, wanted = self.read().lineup, set(lineup)
        gone = [pk for stint, pk in standing.items() if stint not in wanted]
        Stint.objects.filter(pk__in=gone).update(voided_by=self.by)
        Stint.objects.bulk_create(
            Stint(sheet_id=s.sheet, member_id=s.member, first_round=s.first, last_round=s.last)
            for s in lineup
            if s not in standing
        )
        # Totals are their owner's word, so a sheet that changes hands is asked for again.
        kept = was.sheets.keys() & lineup.sheets
        passed = [sheet for sheet in kept if was.owner(sheet) != lineup.owner(sheet)]
        self.game.sheets.filter(pk__in=passed).update(handed_in=None)
        self.players_changed = True

    def void(self, *, tap: int | None = None, tally: int | None = None) -> None:
        """Take back a tap, a tally or both. Questions about them need no answer now."""
        void = {"status": Tap.Status.VOID, "voided_by": self.by}
        Tap.objects.filter(pk=tap or 0).update(**void)
        Tap.objects.filter(tally=tally or 0, status=Tap.Status.HELD).update(**void)
        Tally.objects.filter(pk=tally or 0).update(**void)
        Hold.objects.filter(Q(tap=tap or 0) | Q(tally=tally or 0, undo=False)).delete()

    def open_round(self, number: int, **fields: object) -> None:
        """Make it the round in play, unrung unless `fields` say otherwise."""
        self.game.round = number
        unrung = {"bell": None, "bell_time": None, "rung_for": "", "done": None}
        fields = {"opened": self.game.version} | unrung | fields
        self.game.rounds.update_or_create(number=number, defaults=fields)

    def take_back_bell(self) -> None:
        """Rolls made since the bell were real rolls, so they stay, as ordinary ones."""
        tables = Seating.of(self.game)
        Tap.objects.filter(seating__in=tables, after_bell=True).update(after_bell=False)
        tables.update(winner=None)
        self.game.rounds.filter(number=self.game.round).update(bell=None, rung_for="")
