"""The end of the night."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.views.decorators.http import require_POST

from games.finish import awarding, closing, reveal
from games.finish.trophies import unconfirmed
from games.history.prizes import in_words
from games.keys import Visitor
from games.models import Game, RollOff
from games.record.change import Stage
from games.record.reading import Record
from games.rules.measures import measures
from games.rules.prizes import Outcome, Tie
from games.rules_pages.own_night import may_set_prizes
from members.access import Refused, Request
from members.names import and_list, fold
from schedule.money.causes import raised_in_words
from schedule.money.dues.charges import basket_of
from schedule.money.payout import handed_over

from .guard import begin_moment, game_of, go, is_moment, page, posted_number, posted_numbers
from .trophies import last_round


def end(request: Request, visitor: Visitor) -> HttpResponse:
    if request.method == "POST":
        finished = posted_number(request, "finished")
        closing.end_play(night=visitor.night, by=request.user, finished=finished)
        return go(visitor, "prizes/")
    game = game_of(visitor, Stage.PLAYING)
    closing.require_no_half_round(game)
    last = game.rules.round_name(game.round - 1).lower() if game.round > 1 else ""
    record = Record(game)
    # Punch cards show only wins, so each loss rests on how many rounds were played.
    unrung = record.on_paper and not record.is_ending and game.rules.round_name(game.round)
    return page(request, visitor, "end", last=last, unrung=unrung, round=game.round)


def prizes(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor)
    if game.stage != Stage.PRIZES:
        return go(visitor, "play/")
    record = Record(game)
    if record.collecting:
        return go(visitor, "totals/")
    if names := record.yet_to_type:
        messages.info(request, f"The prizes need totals for {and_list(names)}.")
        return go(visitor, "paper/")
    missing, held = record.missing_rounds, game.holds.count()
    if not missing and not held and unconfirmed(record):
        return go(visitor, "fuzzy-dice/")
    result = awarding.outcome(record)
    context: dict[str, Any] = {
        "missing": missing,
        "held": held,
        "awards": in_words(game.pk, awarding.awards(record, result), record.labels),
        "may_change": may_set_prizes(request, visitor.night),
        "moment": is_moment(request, "roll-off"),
        "last": last_round(record),
        "unearned": [standing for standing in record.trophies.values() if standing.unearned],
        "without_points": record.rounds_without_points,
        "can_resume": closing.can_resume(record),
    }
    return page(request, visitor, "prizes", **context, **roll_offs(record, result))


def roll_offs(record: Record, result: Outcome) -> dict[str, Any]:
    """The latest one thrown, and the next one needed."""
    game = record.game
    used = list(game.roll_offs.filter(pk__in=result.used).order_by("pk"))
    context: dict[str, Any] = {"last_throw": used and _throw(record, used[-1])}
    if tie := result.waiting_for:
        context["tie"] = {
            **tie._asdict(),
            "measure": measures(game.rules).get(tie.prize.measure),
            "each": awarding.what_won(record, tie.prize, tie.players[0]),
            "sheets": [sheet for sheet in record.sheets_by_name if sheet.pk in tie.players],
            "key": awarding.tie_key(record, tie),
            "have_thrown": _have_thrown(used, tie),
        }
    return context


def _have_thrown(used: list[RollOff], tie: Tie) -> bool:
    """One roll-off settles both places, so second place goes to its next best throw."""
    prize = tie.prize
    last = next((thrown for thrown in reversed(used) if thrown.ranking == prize.ranking), None)
    return bool(
        (prize.place > 1 or prize.takes == "order")
        and last
        and last.named
        and {*map(str, tie.players)} < {*last.throws}
    )


def _throw(record: Record, last: RollOff) -> dict[str, Any]:
    throws = [
        (record.sheets[int(pk)].name, dice, sum(dice))
        for pk, dice in last.throws.items()
        if int(pk) in record.sheets
    ]
    # By name, since the order must not tell the result while the dice are still tumbling.
    throws.sort(key=lambda throw: fold(throw[0]))
    winners = [name for name, _, total in throws if total or last.shared]
    luck = {p.ranking for p in record.game.rules.prizes if p.takes in ("draw", "first", "last")}
    return {
        "roll_off": last,
        "rolled": last.ranking not in luck,
        "throws": throws,
        "best": max((total for _, _, total in throws), default=0),
        "winners": winners,
    }


@require_POST
def roll_off(request: Request, visitor: Visitor) -> HttpResponse:
    if undo := posted_number(request, "undo"):
        awarding.undo_roll_off(night=visitor.night, roll_off_id=undo, by=request.user)
    else:
        key, winners = request.POST.get("key", ""), posted_numbers(request, "winner")
        if "checked" in request.POST and not winners:
            raise Refused("Check at least one name.")
        awarding.roll_off(
            night=visitor.night,
            key=key,
            winners=() if "app" in request.POST else winners,
            share="share" in request.POST,
            by=request.user,
        )
        begin_moment(request, "roll-off")
    return go(visitor, "prizes/")


@require_POST
def resume(request: Request, visitor: Visitor) -> HttpResponse:
    closing.resume_play(night=visitor.night, by=request.user)
    return go(visitor, "host/")


@require_POST
def close(request: Request, visitor: Visitor) -> HttpResponse:
    closing.close_night(night=visitor.night, by=request.user, reveal=True)
    return go(visitor, "winners/")


@require_POST
def reopen(request: Request, visitor: Visitor) -> HttpResponse:
    closing.reopen_night(night=visitor.night, by=request.user)
    return go(visitor, "tools/")


def abandon(request: Request, visitor: Visitor) -> HttpResponse:
    if request.method == "POST":
        closing.abandon_night(night=visitor.night, by=request.user)
        messages.success(
            request, "The scores are thrown away, and the night is back on the schedule."
        )
        return go(visitor, "")
    record = Record(game_of(visitor, Stage.SEATING, Stage.PLAYING, Stage.PRIZES))
    paid = handed_over(visitor.night)
    return page(request, visitor, "abandon", rounds=record.rounds_played, paid=paid)


def winners(request: Request, visitor: Visitor) -> HttpResponse:
    """Posting skips the reveal: for the whole room if she runs it, and otherwise only for her."""
    if request.method == "POST":
        if visitor.keeps_room:
            reveal.skip(night=visitor.night, by=visitor)
        return go(visitor, "winners/" if visitor.keeps_room else "winners/?all")
    game = Game.of(visitor.night.pk)
    closed = game and game.stage == Stage.CLOSED
    return page(
        request,
        visitor,
        "winners",
        game=game,
        **(the_winners(game, at_once="all" in request.GET) if game and closed else {}),
        has_money=visitor.is_hostess
        and (basket_of(visitor.night).dues_cents or visitor.night.cause),
        held=game.holds.count() if game and visitor.keeps_room else 0,
    )


def the_winners(game: Game, *, at_once: bool = False) -> dict[str, Any]:
    ends = 0 if at_once else reveal.running_until(game)
    return {"turns": reveal.turns(game, ends), "ends": ends, "raised": raised_in_words(game.pk)}
