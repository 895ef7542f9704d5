"""Turns a request into a `Visitor` of one night, or turns it away."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, JsonResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render

from games.keys import Level, Visitor, visitor_for, visitor_with
from games.models import Game
from games.record.change import require
from members.access import Refused, Request
from schedule.models import Night

# Takes the request and the visitor, then the address's own arguments.
NightView = Callable[..., HttpResponseBase]

EXPIRED = "This code has expired. Ask for tonight’s."


def by_sign_in(view: NightView, level: Level) -> NightView:
    def guarded(request: Request, night_id: int, **arguments: Any) -> HttpResponseBase:
        night = get_object_or_404(Night, pk=night_id)
        return _run(view, level, request, visitor_for(night, request.user), arguments)

    return guarded


def by_key(view: NightView, level: Level) -> NightView:
    @login_not_required
    def guarded(request: Request, token: str, **arguments: Any) -> HttpResponseBase:
        if visitor := visitor_with(token, request.club):
            return _run(view, level, request, visitor, arguments)
        if _from_script(request):
            return refusal(EXPIRED, 403)
        return render(request, "games/expired.html", status=410)

    return guarded


def _run(
    view: NightView, level: Level, request: Request, visitor: Visitor, arguments: dict[str, Any]
) -> HttpResponseBase:
    try:
        if visitor.level < level:
            watching = visitor.level == Level.WATCH
            raise PermissionDenied(
                "This screen only watches." if watching else "That is for whoever runs the night."
            )
        return view(request, visitor, **arguments)
    except PermissionDenied as denied:
        if _from_script(request):
            return refusal(str(denied), 403)
        raise
    except Refused as refused:
        # Most often the night has moved on under an open page.
        messages.warning(request, str(refused))
        return redirect(visitor.base + ("play/" if visitor.member else ""))


def _from_script(request: Request) -> bool:
    return request.headers.get("Accept") == "application/json"


def refusal(message: str, status: int, kind: str = "refused") -> JsonResponse:
    return JsonResponse({"status": kind, "message": message}, status=status)


def game_of(visitor: Visitor, *stages: str) -> Game:
    game = require(Game.of(visitor.night.pk), *stages)
    game.night = visitor.night
    return game


def form_id(request: Request) -> str:
    """The same only when one page is sent twice, since its CSRF token is new each time it loads."""
    sent = f"{request.path}?{request.POST.urlencode()}"
    return hashlib.sha256(sent.encode()).hexdigest()[:40]


def posted_numbers(request: Request, name: str) -> set[int]:
    """The values of the buttons or boxes called `name`."""
    try:
        return {int(value) for value in request.POST.getlist(name)}
    except ValueError:
        raise Refused("That choice isn’t on the page any more. Have another look.") from None


def posted_number(request: Request, name: str) -> int | None:
    return min(posted_numbers(request, name), default=None)


def begin_moment(request: Request, name: str) -> None:
    """What she has just done is animated on the next page, and not when that is opened again."""
    request.session["moment"] = name


def is_moment(request: Request, name: str) -> bool:
    return bool(request.session.pop("moment", "") == name)


def page(request: Request, visitor: Visitor, name: str, /, **context: Any) -> HttpResponse:
    return render(
        request, f"games/{name}.html", {"visitor": visitor, "night": visitor.night, **context}
    )


def go(visitor: Visitor, route: str) -> HttpResponse:
    return redirect(visitor.base + route)
