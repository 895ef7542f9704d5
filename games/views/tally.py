"""The tally sheets and the standings."""

from django.core.cache import cache
from django.http import HttpResponse
from django.utils.safestring import mark_safe

from games.keys import Visitor
from games.live import latest
from games.live.state import State
from games.models import Game
from games.record import Record
from games.sheets import Drawn, draw_sheets
from members.access import Request
from members.names import and_list

from .guard import page

# The TV has room to name this many who are level.
MOST_LEADERS = 4


def _drawn(night_id: int, state: State) -> list[Drawn]:
    """After each result every phone in the room asks at once, so the sheets are drawn once."""
    if "tallied" not in state:
        return []
    drawn: list[Drawn]
    tallied, drawn = cache.get(f"sheets-{night_id}", (None, []))
    if tallied != state["tallied"]:
        game = Game.objects.filter(pk=night_id).first()
        drawn = draw_sheets(Record(game)) if game else []
        cache.set(f"sheets-{night_id}", (state["tallied"], drawn), latest.NAMES_SECONDS)
    return drawn


def tally(request: Request, visitor: Visitor) -> HttpResponse:
    state = latest.current(visitor.night.pk)
    drawn = _drawn(visitor.night.pk, state)
    me = visitor.member.pk if visitor.member else 0
    others = sorted((s for s in drawn if me not in s.people), key=lambda s: s.name.casefold())
    return page(
        request,
        visitor,
        "tally",
        game=state,
        standings=mark_safe("".join(f"<tr>{sheet.row}</tr>" for sheet in drawn)),
        mine=[mark_safe(sheet.card) for sheet in drawn if me in sheet.people],
        others=mark_safe("".join(f'<div class="card sheet">{s.card}</div>' for s in others)),
    )


def leaders(request: Request, visitor: Visitor) -> HttpResponse:
    drawn = _drawn(visitor.night.pk, latest.current(visitor.night.pk))
    lines = []
    for title, counts in (
        ("Most wins", {sheet.name: sheet.wins for sheet in drawn}),
        ("Most Buncos", {sheet.name: sheet.buncos for sheet in drawn}),
    ):
        if best := max(counts.values(), default=0):
            level = sorted(name for name, count in counts.items() if count == best)
            who = and_list(level) if len(level) <= MOST_LEADERS else f"{len(level)} players"
            lines.append((title, f"{who} ({best})"))
    return page(request, visitor, "leaders", leaders=lines)
