"""What a live screen can ask for. Each action has an id made on the device, and is taken once."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied

from games.keys import Visitor
from games.models import Hold, Seating
from games.record import latest
from games.record.change import Change
from games.record.changing import Repeat, changing
from games.record.state import State

from . import on_paper, rounds, taps
from .action import Action, Play

HANDLERS = {
    "score": taps.score,
    "fix": taps.fix,
    "mark": taps.name_bunco,
    "undo": taps.undo,
    "take": taps.take_pencil,
    "switch": rounds.switch_partners,
    "start": rounds.start,
    "bell": rounds.ring,
    "unring": rounds.take_back_bell,
    "not_over": rounds.not_over,
    "result": rounds.confirm,
    "report": rounds.report,
    "clear": rounds.clear_result,
    "reopen": rounds.reopen,
}
KINDS = [*(HANDLERS | on_paper.HANDLERS)]


class Answer(NamedTuple):
    # Why the tap is waiting for the hostess, if it is.
    held: str
    update: State


def act(visitor: Visitor, action: Action) -> Answer:
    """Raises Refused, Unsure or PermissionDenied, with nothing changed."""
    night = visitor.night.pk
    try:
        with changing(night, visitor, action_id=action.id, device=action.device) as change:
            _do(change, visitor, action)
    except Repeat:
        return Answer(_why_held(night, action), latest.current(night))
    return Answer("" if change.plain else _why_held(night, action), change.update)


def _do(change: Change, visitor: Visitor, action: Action) -> None:
    if (action.seating is None or action.type == "reopen") and not visitor.keeps_room:
        raise PermissionDenied("Only the screen that runs the night can do that.")
    if action.seating is None and action.type in on_paper.HANDLERS and change.read().on_paper:
        return on_paper.HANDLERS[action.type](change, action)
    table = Seating.objects.filter(pk=action.seating or 0, game=change.game).first()
    if table is None or action.type not in HANDLERS:
        raise PermissionDenied("That tap isn’t for any table of this night.")
    if not visitor.keeps(table):
        raise PermissionDenied("This device isn’t keeping score for that table.")
    return HANDLERS[action.type](Play(change, table, action, visitor))


def _why_held(night: int, action: Action) -> str:
    hold = Hold.objects.filter(game=night, action_id=action.id).first()
    return hold.get_why_display() if hold else ""
