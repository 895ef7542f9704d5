"""The tally sheets and the standings."""

from django.http import HttpResponse

from games.keys import Visitor
from games.models import Game
from games.record import Record
from games.sheets import draw_sheets
from members.access import Request
from members.names import and_list

from .guard import page

# The TV has room to name this many who are level.
MOST_LEADERS = 4


def tally(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.objects.filter(pk=visitor.night.pk).first()
    drawn = draw_sheets(Record(game)) if game else []
    me = visitor.member.pk if visitor.member else 0
    mine = [sheet for sheet in drawn if me in sheet.people]
    others = sorted((s for s in drawn if me not in s.people), key=lambda s: s.name.casefold())
    return page(request, visitor, "tally", game=game, standings=drawn, mine=mine, others=others)


def leaders(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.objects.filter(pk=visitor.night.pk).first()
    record = Record(game) if game else None
    lines = []
    for kind, title in (("most_wins", "Most wins"), ("most_buncos", "Most Buncos")):
        counts = (
            {pk: getattr(t, kind.removeprefix("most_")) for pk, t in record.totals.items()}
            if record
            else {}
        )
        if record and (best := max(counts.values(), default=0)):
            level = [pk for pk, count in counts.items() if count == best]
            names = and_list(sorted(record.sheets[pk].member.label for pk in level))
            who = names if len(level) <= MOST_LEADERS else f"{len(level)} players"
            lines.append((title, f"{who} ({best})"))
    return page(request, visitor, "leaders", leaders=lines)
