"""The tally sheets and the standings."""

from django.http import HttpResponse

from games.keys import Visitor
from games.models import Game
from games.record import latest
from members.access import Request

from .guard import page
from .sheets import cards

# Every phone fetches the page again at each result, and nobody scrolls through a party's sheets.
MOST_SHEETS = 24


def tally(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.of(visitor.night.pk)
    record = game and latest.record_of(game)
    if record and visitor.night.on_paper and record.on_paper and not record.typed:
        board = record.on_the_board.most_common()
        buncos = [(record.sheets[pk].name, count) for pk, count in board]
        return page(request, visitor, "tally", game=game, on_paper=True, buncos=buncos)
    sheets = cards(record) if record else {}
    me = visitor.member.pk if visitor.member else 0
    mine = {stint.sheet for stint in record.lineup if stint.member == me} if record else set()
    draws_all = len(sheets) <= MOST_SHEETS or "all" in request.GET
    return page(
        request,
        visitor,
        "tally",
        game=game,
        standings=sorted(sheets.values(), key=lambda c: (-c.totals.wins, -c.totals.buncos)),
        mine=[card for pk, card in sheets.items() if pk in mine],
        others=[card for pk, card in sheets.items() if pk not in mine] if draws_all else [],
        draws_all=draws_all,
    )
