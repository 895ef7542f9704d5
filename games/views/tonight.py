"""Takes each person to her screen."""

from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.keys import Visitor, visitor_for
from games.models import Game, Sheet
from members.access import Request
from schedule.models import Night

from .guard import go

Stage = Game.Stage
_HOSTESS_SCREENS: dict[str | None, str] = {
    None: "door/",
    Stage.SEATING: "seats/",
    Stage.PLAYING: "host/",
    Stage.PRIZES: "prizes/",
}


def tonight(request: Request) -> HttpResponse:
    today = request.club.today()
    since = timezone.now() - Game.STILL_TONIGHT
    recent = Q(drawn_at__gte=since)
    games = Game.objects.filter(~Q(stage=Stage.CLOSED) | recent).select_related("night")
    games = games.exclude(night__status=Night.Status.CANCELED).order_by("-drawn_at")
    current = [g for g in games if g.drawn_at >= since or g.night.date == today]
    coming = Night.objects.ahead(today).select_related("hostess").first()
    due_today = coming if coming and coming.date == today else None
    game = next((g for g in current if g.stage != Stage.CLOSED), None)
    if not game and not due_today:
        game = next(iter(current), None)
    if game:
        return right_screen(request, visitor_for(game.night, request.user))
    left_open = [
        g.night
        for g in games
        if g.stage in (Stage.PLAYING, Stage.PRIZES) and g.night.is_run_by(request.user)
    ]
    if due_today and not left_open:
        return right_screen(request, visitor_for(due_today, request.user))
    context = {
        "night": coming,
        "today": due_today,
        "runs_it": coming and coming.is_run_by(request.user),
        "left_open": left_open,
    }
    return render(request, "games/tonight.html", context)


def right_screen(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.of(visitor.night.pk)
    stage = game.stage if game and not game.is_old_draw else None
    if stage == Stage.CLOSED:
        return go(visitor, "winners/")
    if visitor.night.status == Night.Status.CANCELED:
        return go(visitor, "")
    # An organizer may run any night, but at someone else's house she is usually just playing.
    hosts = request.user.pk in (visitor.night.hostess_id, visitor.night.co_hostess_id)
    seats = Q(member=request.user) | Q(stand_in=request.user)
    plays = Sheet.objects.filter(seats, game_id=visitor.night.pk).exists()
    if visitor.is_hostess and (
        stage != Stage.PLAYING or hosts or not plays or _ran(request, visitor)
    ):
        return go(visitor, _HOSTESS_SCREENS[stage])
    if stage == Stage.PRIZES:
        return go(visitor, "winners/")
    return go(visitor, "pad/" if plays or stage != Stage.PLAYING else "tv/?until-seated")


def _ran(request: Request, visitor: Visitor) -> bool:
    return bool(request.session.get("runs_night") == visitor.night.pk)
