import json
import secrets

from django.http import HttpResponse
from django.urls import path

from bunco_club import urls
from games.keys import key_path
from games.models import Tap
from games.record.changing import changing
from games.rules import scoring
from members.access import Request
from members.models import Member
from schedule.links import night_path
from schedule.models import Night


def baseline(request: Request) -> HttpResponse:
    """Signed in, no template, and one query: the club's row, which the middleware has read."""
    return HttpResponse(request.club.name)


def mailed(request: Request, night_id: int, purpose: str, name: str) -> HttpResponse:
    """The link that her email about this night would hold, or with nobody's name, a text's."""
    night, member = Night.objects.get(pk=night_id), Member.objects.filter(first_name=name).first()
    return HttpResponse(night_path(purpose, night, member, request.club))


def scanned(request: Request, night_id: int, role: str) -> HttpResponse:
    """The address in one of the night's QR codes."""
    night = Night.objects.get(pk=night_id)
    return HttpResponse(key_path(night, role, 1 if role == "table" else None))


def played(request: Request, night_id: int) -> HttpResponse:
    """Many taps at once, each as its seating, button and team."""
    with changing(night_id, request.user) as change:
        buttons = scoring.buttons(change.game.rules, change.game.round)
        Tap.objects.bulk_create(
            Tap(
                seating_id=seating,
                action_id=secrets.token_hex(12),
                kind=key,
                team=team,
                points=buttons[key].points_for(team),
            )
            for seating, key, team in json.loads(request.POST["taps"])
        )
    return HttpResponse()


urlpatterns = [
    path("baseline/", baseline),
    *urls.urlpatterns,
    path("nights/<int:night_id>/mailed/<purpose>/<name>/", mailed),
    path("nights/<int:night_id>/scanned/<role>/", scanned),
    path("nights/<int:night_id>/played/", played),
]
