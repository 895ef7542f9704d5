"""The page where the hostess counts or discards held taps."""

from functools import partial
from itertools import groupby

from django.contrib import messages
from django.http import HttpResponse

from games.keys import Visitor
from games.models import Hold
from games.play.corrections import TYPED
from games.play.held import decide_held, describe_held, held_taps
from games.record.reading import Record
from games.rules.house import HouseRules
from members.access import Request

from .guard import game_of, go, page, posted_numbers


def held(request: Request, visitor: Visitor) -> HttpResponse:
    record = Record(game_of(visitor))
    name = record.game.rules.round_name
    if request.method == "POST":
        ids = posted_numbers(request, "tap")
        count = "count" in request.POST
        for table in decide_held(night=visitor.night, tap_ids=ids, count=count, by=visitor):
            messages.warning(
                request,
                f"Table {table.number}’s pad now has the other team ahead in "
                f"{name(table.round).lower()}. "
                "Its winners are unchanged. If they are wrong, use “Fixes” in the menu.",
            )
        if count and record.typed:
            messages.warning(request, TYPED)
        more = held_taps(visitor.night).exists()
        return go(visitor, "held/" if more else "play/" if visitor.member else "")
    question = partial(_question, record.game.rules)
    holds = sorted(held_taps(visitor.night), key=question)
    groups = [
        (
            name(round_) + (f", table {table}" if table else ""),
            Hold.Why(why),
            roll,
            [(hold.pk, describe_held(record, hold)) for hold in group],
        )
        for (round_, table, why, roll), group in groupby(holds, question)
    ]
    return page(request, visitor, "held", groups=groups)


def _question(rules: HouseRules, hold: Hold) -> tuple[int, int, str, str]:
    roll = rules.roll(hold.tally.kind).name if hold.tally and hold.why == Hold.Why.DOUBLE else ""
    return hold.round, hold.tap.seating.number if hold.tap else 0, hold.why, roll
