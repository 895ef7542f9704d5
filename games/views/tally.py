"""The tally sheets and the standings."""

from collections.abc import Iterator

from django.http import HttpResponse

from games.keys import Visitor
from games.models import Game
from games.record import latest
from games.record.reading import Record
from games.rules.measures import LOSSES, columns
from members.access import Request
from members.names import and_list

from .guard import page
from .sheets import cards

# Every phone fetches the page again at each result, and nobody scrolls through a party's sheets.
MOST_SHEETS = 24
# The TV has room to name this many who are level.
MOST_LEADERS = 4


def tally(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.of(visitor.night.pk)
    record = game and latest.record_of(game)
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


def leaders(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.of(visitor.night.pk)
    return page(request, visitor, "leaders", leaders=list(_leaders(Record(game))) if game else [])


def _leaders(record: Record) -> Iterator[tuple[str, str]]:
    for measure in columns(record.game.rules):
        counts = record.values(measure.key)
        if measure != LOSSES and (best := max(counts.values(), default=0)):
            level = [sheet.name for sheet in record.sheets_by_name if counts[sheet.pk] == best]
            who = and_list(level) if len(level) <= MOST_LEADERS else f"{len(level)} players"
            yield f"Most {measure.many}", f"{who} ({best})"
