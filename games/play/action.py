"""An action as a device sent it, and the table that it lands on."""

import datetime as dt
import time
from dataclasses import dataclass
from functools import cached_property

from games.keys import Visitor
from games.models import Game, Round, Seating, Tap
from games.record.change import Change, Stage
from games.rules import scoring
from games.rules.house import HouseRules
from members.access import Refused

# In place of a bell's number, from a pad that is offline and heard the real one.
HEARD_IN_ROOM = -1


class Unsure(Refused):
    """The message is a question. Sending the action again with `sure` answers yes."""


@dataclass(frozen=True)
class Action:
    id: str
    type: str
    device: str
    # The `Seating` that was on the screen. A night on paper has none.
    seating: int | None
    team: int | None = None
    # 0 to 3: who rolled.
    seat: int | None = None
    # And who grabbed the dice, where that earns her the Bunco too.
    grabber: int | None = None
    button: str = ""
    # The bell that the device had heard, if any.
    heard: int | None = None
    score: tuple[int, ...] = ()
    # The id of the tap to undo.
    tap: str = ""
    # From the hostess's screen, which outranks a pad and needs no pencil.
    room: bool = False
    sure: bool = False
    # When it was made, in the server's seconds, which is well before it arrives with no signal.
    at: float | None = None
    # On paper: the round that was on the screen, and whose Bunco it is.
    round: int | None = None
    sheet: int | None = None

    def made_within(self, seconds: int) -> dt.datetime:
        """When it was made, but no longer ago than this, and not in the future."""
        now = time.time()
        at = now if self.at is None else min(max(self.at, now - seconds), now)
        return dt.datetime.fromtimestamp(at, dt.UTC)


@dataclass
class Play:
    change: Change
    table: Seating
    action: Action
    visitor: Visitor

    @property
    def game(self) -> Game:
        return self.change.game

    @property
    def rules(self) -> HouseRules:
        return self.game.rules

    @cached_property
    def taps(self) -> list[scoring.Entry]:
        return list(Tap.counted(self.table))

    @cached_property
    def round(self) -> Round:
        """The table's, which need not be the one in play."""
        return self.game.rounds.defer("dealt").get(number=self.table.round)

    @property
    def score(self) -> scoring.Score:
        return scoring.total(self.taps)

    @property
    def ended(self) -> bool:
        return self.table.ends_round(self.rules, self.taps)

    @property
    def from_room(self) -> bool:
        return self.action.room and self.visitor.keeps_room

    @property
    def is_head(self) -> bool:
        return self.table.number == 1

    @property
    def is_current(self) -> bool:
        return self.table.is_in_play(self.game)

    @property
    def has_pencil(self) -> bool:
        return self.table.pencil in ("", self.action.device)

    @property
    def after_bell(self) -> bool:
        """A bell that was taken back doesn't count as heard."""
        heard = self.action.heard
        return heard is not None and heard in (self.round.bell, HEARD_IN_ROOM)

    def require_current(self) -> None:
        self.change.require(Stage.PLAYING)
        if not self.is_current:
            raise Refused("The seats had changed by then, so nothing was done. Have another look.")

    def team(self) -> int:
        if self.action.team is None:
            raise Refused("That tap didn’t say which team it was for.")
        return self.action.team

    def team_name(self, team: int) -> str:
        return self.change.read().team_name(self.table.seats[team * 2 :][:2], self.table.round)
