"""Takes each person to her screen."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.keys import Visitor, visitor_for
from games.models import Game, Stint
from games.models.sheets import STANDS
from games.record.reading import Record
from members.access import Request
from schedule.models import Night
from schedule.tonight import ONE_EVENING
from schedule.tonight import tonight as which_night

from .guard import go

Stage = Game.Stage
_HOSTESS_SCREENS: dict[str | None, str] = {
    None: "door/",
    Stage.SEATING: "seats/",
    Stage.PLAYING: "host/",
    Stage.PRIZES: "prizes/",
}


def tonight(request: Request) -> HttpResponse:
    night = which_night(request.club)
    playing = Night.objects.filter(status=Night.Status.PLAYING).order_by("date")
    left_open = [other for other in playing if other != night and other.is_run_by(request.user)]
    if night and (not left_open or Game.of(night.pk)):
        return right_screen(request, visitor_for(night, request.user))
    coming = night or Night.objects.ahead(request.club.today()).select_related("hostess").first()
    context = {
        "night": coming,
        "today": night,
        "runs_it": coming and coming.is_run_by(request.user),
        "left_open": left_open,
    }
    return render(request, "games/tonight.html", context)


def right_screen(request: Request, visitor: Visitor) -> HttpResponse:
    game = Game.of(visitor.night.pk)
    stage = game.stage if game else None
    if game and stage == Stage.SEATING and not visitor.night.on_paper:
        # Seats drawn days ahead wait until she has seen who is really here.
        stage = stage if game.drawn_at >= timezone.now() - ONE_EVENING else None
    if stage == Stage.CLOSED:
        return go(visitor, "winners/")
    if visitor.night.status == Night.Status.CANCELED:
        return go(visitor, "")
    # An organizer may run any night, but at someone else's house she is usually just playing.
    hosts = request.user.pk in visitor.night.host_ids
    plays = Stint.objects.filter(STANDS, member=request.user, sheet__game=visitor.night.pk).exists()
    if visitor.is_hostess and (
        stage != Stage.PLAYING or hosts or not plays or _ran(request, visitor)
    ):
        return go(visitor, _HOSTESS_SCREENS[stage])
    if game and stage == Stage.PRIZES:
        return go(visitor, "totals/" if plays and Record(game).collecting else "winners/")
    return go(visitor, "pad/" if plays or stage != Stage.PLAYING else "tv/?until-seated")


def _ran(request: Request, visitor: Visitor) -> bool:
    return bool(request.session.get("runs_night") == visitor.night.pk)
