"""The middle of the TV, which it fetches again whenever a count or the stage changes."""

from typing import Any

from django.http import HttpResponse

from games.finish import awarding
from games.finish.handing_in import Pile
from games.finish.races import races
from games.finish.trophies import unconfirmed
from games.keys import Visitor
from games.models import Game
from games.record import latest, time_limit
from games.record.change import Stage
from members.access import Request

from .guard import page
from .prizes import roll_offs, the_winners


def leaders(request: Request, visitor: Visitor) -> HttpResponse:
    if game := Game.of(visitor.night.pk):
        game.night = visitor.night
    return page(request, visitor, "leaders", game=game, **(_showing(game) if game else {}))


def _showing(game: Game) -> dict[str, Any]:
    record = latest.record_of(game)
    if game.stage == Stage.CLOSED:
        return the_winners(game)
    if record.collecting:
        return {"pile": Pile(record)}
    if game.stage == Stage.PRIZES:
        unsure = record.missing_rounds or game.holds.exists() or unconfirmed(record)
        return {} if unsure else roll_offs(record, awarding.outcome(record))
    # From the last bell on, the races would give the prizes away.
    if game.stage == Stage.SEATING or (game.round == game.rules.rounds and record.is_ending):
        return {}
    if time_limit.is_up(record):
        return {"time_is_up": True}
    return {"races": races(record), "missing": record.last_result and len(record.missing_rounds)}
