"""Before the first roll: who is here, and where they sit."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.finish.closing import discard_draw
from games.keys import Visitor
from games.models import Game
from games.record import state
from games.record.change import Stage
from games.record.changing import once
from games.record.reading import Record
from games.rules.house import MAX_PLAYERS
from games.seats import seating
from games.seats.door import draw_for_here, what_changed
from members import guests
from members.access import Refused, Request, saying_why_not, sent
from schedule.here import starters, tick, who_is_here
from schedule.models import Night, Seat

from .forms import DoorForm
from .guard import begin_moment, form_id, game_of, go, is_moment, page, posted_numbers

# Buttons that only save the list, and the page that each goes on to.
_ONWARD = {"add": "door", "dues": "door_dues", "print": "printing"}


def door(request: Request, visitor: Visitor) -> HttpResponse:
    night = visitor.night
    game = Game.of(night.pk)
    if game and game.stage != Stage.SEATING:
        return go(visitor, "play/")
    listed = who_is_here(night)
    form = DoorForm(sent(request), listed=listed)
    if form.is_valid():
        with saying_why_not(request, form):
            _save(night, form)
            return _go_on(request, visitor)
    return page(
        request,
        visitor,
        "on_paper" if night.on_paper else "door",
        form=form,
        rows=[(entry, entry.member.pk in form.checked) for entry in listed],
        out=set(night.seats.filter(answer=Seat.Answer.OUT).values_list("regular", flat=True)),
        early=night.date > request.club.today(),
        game=game,
        changed=game and what_changed(Record(game)),
    )


@transaction.atomic
def _save(night: Night, form: DoorForm) -> None:
    added = guests.save_guests(form.cleaned_data["guests"])
    tick(night, form.changes | {guest.pk: True for guest in added})
    if added and (count := len(starters(who_is_here(night)))) > MAX_PLAYERS:
        seating.check_head_count(count)


def _go_on(request: Request, visitor: Visitor) -> HttpResponse:
    then = request.POST.get("then", "draw")
    if then == "stay":
        return HttpResponse(status=204)
    if then in _ONWARD:
        return redirect(_ONWARD[then], visitor.night.pk)
    with saying_why_not(request), transaction.atomic():
        on_paper = then in ("paper", "play_on_paper")
        draw_for_here(night=visitor.night, by=request.user, on_paper=on_paper)
        if then == "play_on_paper":
            return _start(request, visitor)
        begin_moment(request, "draw")
        return go(visitor, "paper/" if then == "paper" else "seats/")
    return go(visitor, "door/")


def seats(request: Request, visitor: Visitor) -> HttpResponse:
    night, game = visitor.night, game_of(visitor, Stage.SEATING, Stage.PLAYING)
    if night.on_paper:
        return go(visitor, "paper/" if game.stage == Stage.SEATING else "host/")
    if request.method == "POST":
        with saying_why_not(request), once(game.pk, form_id(request)) as first_time:
            chosen = posted_numbers(request, "swap")
            if len(chosen) != 2:
                raise Refused("Check the two who should trade seats, and no others.")
            first, second = chosen
            if first_time:
                seating.swap_seats(night=night, first=first, second=second, by=request.user)
        return go(visitor, "seats/")
    tables = [
        (table["name"], list(zip(table["sheets"], table["seats"], strict=True)))
        for table in state.read(game.pk)["tables"]
    ]
    ghosts = any(name is None for _, seats in tables for _, name in seats)
    changed = game.stage == Stage.SEATING and what_changed(Record(game))
    drawn = {"tables": tables, "ghosts": ghosts, "moment": is_moment(request, "draw")}
    return page(request, visitor, "seats", game=game, changed=changed, **drawn)


@require_POST
def discard(request: Request, visitor: Visitor) -> HttpResponse:
    discard_draw(night=visitor.night, by=request.user)
    messages.success(
        request, "That’s thrown away, and the door list is back to everyone’s answers."
    )
    return redirect(visitor.night)


@require_POST
def start(request: Request, visitor: Visitor) -> HttpResponse:
    night, game = visitor.night, game_of(visitor)
    if game.stage == Stage.SEATING and (night.on_paper or what_changed(Record(game))):
        return go(visitor, "seats/")
    return _start(request, visitor)


def _start(request: Request, visitor: Visitor) -> HttpResponse:
    seating.start_play(night=visitor.night, by=request.user)
    request.session["runs_night"] = visitor.night.pk
    return go(visitor, "host/")
