"""A night on paper has no seats and no winners: only the bell, the round and the Bunco board.

An action for it names a round, where the others name a seating.
"""

from random import Random

from games.models import Round, Tally
from games.record.change import Change, Stage
from games.rules import moving
from games.rules.house import MAX_ROUNDS
from games.rules.rolls import BUNCO
from games.seats.tables import seat
from members.access import Refused
from schedule.models import Night

from .action import Action
from .rounds import when_started
from .taps import check_tallied, take_off_sheet

MOVED_ON = "The round had changed by then, so nothing was done. Have another look."
# Seconds. No screen sounds a bell that is anywhere near this old.
LONG_AGO = 3600


def start(change: Change, action: Action) -> None:
    game = change.game
    if game.stage == Stage.PLAYING and action.round == game.round:
        game.this_round().start(when_started(game.rules, action))
        change.log("Started the round.")


def ring(change: Change, action: Action) -> None:
    """With no results to wait for, the bell opens the next round."""
    game = change.game
    if game.rounds.filter(number=action.round or 0).exclude(done=None).exists():
        return  # Another screen rang it.
    change.require(Stage.PLAYING)
    if action.round != game.round:
        raise Refused(MOVED_ON)
    this = game.this_round()
    this.bell, this.done, this.rung_for = game.version, game.version, Round.RungFor.WORD
    this.bell_time = action.made_within(LONG_AGO)
    this.start()
    change.log("Rang the bell.")
    if game.round == (game.rules.rounds or MAX_ROUNDS):
        game.stage = Stage.PRIZES
    else:
        change.open_round(game.round + 1, started_at=None)


def take_back_bell(change: Change, action: Action) -> None:
    """Back to the round that it ended. A timed round's clock starts over."""
    game = change.game
    change.require(Stage.PLAYING, Stage.PRIZES)
    if change.read().typed:
        raise Refused("The totals are in, so change those instead.")
    if not action.round or action.round not in (game.round - 1, game.round):
        raise Refused(MOVED_ON)
    game.stage = Stage.PLAYING
    # What was rolled since the bell was rolled in this round, and before whatever is rolled next.
    game.tallies.filter(round__gt=action.round).update(round=action.round)
    by_clock = game.rules.ends_round == "clock"
    change.open_round(action.round, **{"started_at": None} if by_clock else {})
    change.log("Took back the bell.")


def name_bunco(change: Change, action: Action) -> None:
    game, kind = change.game, action.button or BUNCO.key
    change.require(Stage.PLAYING, Stage.PRIZES)
    check_tallied(game.rules, kind)
    if action.sheet not in change.read().sheets:
        raise Refused("She has no tally sheet tonight.")
    game.tallies.create(
        round=min(action.round or game.round, game.round),
        sheet_id=action.sheet,
        kind=kind,
        version=game.version,
        action_id=action.id,
        device=action.device,
        by=change.by,
    )
    if not game.rules.starts_by_bell:
        game.this_round().start()


def undo(change: Change, action: Action) -> None:
    change.require(Stage.PLAYING, Stage.PRIZES)
    standing = change.game.tallies.exclude(status=Tally.Status.VOID)
    for tally in standing.filter(action_id=action.tap):
        take_off_sheet(change, tally)


def draw_after_all(change: Change, action: Action) -> None:
    change.require(Stage.PLAYING)
    if change.game.round > 1:
        raise Refused("A round has been played on paper, so finish the night that way.")
    Night.objects.filter(pk=change.game.pk).update(on_paper=False)
    seat(change, moving.draw(list(change.read().lineup.playing(1)), Random()))
    change.log("Drew seats, to keep score in the app after all.")


HANDLERS = {
    "start": start,
    "bell": ring,
    "unring": take_back_bell,
    "mark": name_bunco,
    "undo": undo,
    "draw": draw_after_all,
}
