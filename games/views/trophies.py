"""Asking the room who has a trophy."""

from django.http import HttpResponse

from games.finish import trophies
from games.keys import Visitor
from games.record.change import Stage
from games.record.reading import Record
from members.access import Request

from .guard import game_of, go, page, posted_number


def trophy(request: Request, visitor: Visitor) -> HttpResponse:
    if request.method == "POST":
        sheet = posted_number(request, "sheet")
        key = request.POST.get("trophy", "")
        trophies.hand_trophy(night=visitor.night, trophy=key, sheet_id=sheet, by=request.user)
        return go(visitor, "play/")
    record = Record(game_of(visitor, Stage.PLAYING, Stage.PRIZES))
    standing = trophies.standing_of(record, request.GET.get("trophy", ""))
    context = {"standing": standing, "trophy": standing.trophy, "last": last_round(record)}
    return page(request, visitor, "trophy", sheets=record.sheets_by_name, **context)


def last_round(record: Record) -> int:
    """The prizes come up at once after it, so its Buncos may still have to be entered."""
    return record.last_result if record.game.stage == Stage.PRIZES and not record.typed else 0
