"""The live screens, their stream, and the address that takes their actions."""

import time

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.http import HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.views.decorators.http import require_GET, require_POST

from games import play
from games.keys import Level, Visitor
from games.live.stream import open_stream
from games.play.action import Action, Unsure
from games.record import latest
from members.access import Refused, Request

from .forms import MAX_SCORE
from .guard import go, page, refusal

_ID = r"^[\w-]{8,40}\Z"


class ActionForm(forms.Form):
    id = forms.RegexField(_ID)
    type = forms.ChoiceField(choices=[(name, name) for name in play.KINDS])
    device = forms.RegexField(_ID)
    seating = forms.IntegerField(required=False)
    round = forms.IntegerField(min_value=1, required=False)
    sheet = forms.IntegerField(required=False)
    team = forms.IntegerField(min_value=0, max_value=1, required=False)
    seat = forms.IntegerField(min_value=0, max_value=3, required=False)
    grabber = forms.IntegerField(min_value=0, max_value=3, required=False)
    button = forms.CharField(max_length=24, required=False)
    heard = forms.IntegerField(required=False)
    score = SimpleArrayField(
        forms.IntegerField(min_value=0, max_value=MAX_SCORE),
        min_length=2,
        max_length=2,
        required=False,
    )
    tap = forms.CharField(max_length=44, required=False)
    room = forms.BooleanField(required=False)
    sure = forms.BooleanField(required=False)
    at = forms.FloatField(required=False)


@require_POST
def act(request: Request, visitor: Visitor) -> HttpResponse:
    form = ActionForm(request.POST)
    if not form.is_valid():
        return refusal(f"That tap couldn’t be read ({', '.join(form.errors)}).", 400)
    action = Action(**{**form.cleaned_data, "score": tuple(form.cleaned_data["score"])})
    try:
        held, update = play.act(visitor, action)
    except Refused as refused:
        return refusal(str(refused), 409, "unsure" if isinstance(refused, Unsure) else "refused")
    said = {
        "status": "held",
        "message": f"{held}, so it is held for the {request.club.in_charge} to check.",
    }
    return JsonResponse((said if held else {"status": "ok"}) | {"update": update})


@require_GET
def stream(request: Request, visitor: Visitor) -> HttpResponseBase:
    return open_stream(visitor.night.pk)


def host(request: Request, visitor: Visitor) -> HttpResponse:
    return _screen(request, visitor, "host")


def pad(request: Request, visitor: Visitor, table: int | None = None) -> HttpResponse:
    return _screen(request, visitor, "pad", table or visitor.table)


def tv(request: Request, visitor: Visitor) -> HttpResponse:
    return _screen(request, visitor, "tv")


def keys_screen(request: Request, visitor: Visitor) -> HttpResponse:
    if visitor.level == Level.SHEETS:
        return go(visitor, "totals/")
    return {Level.WATCH: tv, Level.TABLE: pad, Level.ROOM: host}[visitor.level](request, visitor)


def _screen(
    request: Request, visitor: Visitor, name: str, table: int | None = None
) -> HttpResponse:
    get_token(request)  # The script reads it from the cookie.
    who = {
        "base": visitor.base,
        "member": visitor.member and visitor.member.pk,
        "table": table,
        "hostess": visitor.is_hostess,
    }
    state = latest.current(visitor.night.pk)
    name = "paper_board" if name == "host" and state.get("paper") else name
    return page(request, visitor, name, page=who | {"state": state, "drawnAt": time.time()})
