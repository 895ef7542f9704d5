"""What the emcee has to say, who says it, and the night's picture.

Only a screen that announces asks for the news, and after the change, so no tap waits for it.
"""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.http import require_GET, require_POST

from games.history import picture
from games.history.emcee import evening, history_in_play, story_of
from games.history.nights import Recap, closed_nights, past
from games.keys import Visitor
from games.models import Game
from games.record import latest
from games.record.changing import changing
from games.record.snapshot import snapshot
from games.rules.emcee.call import call
from games.rules.emcee.lines import line, untold
from members.access import Request

from .guard import game_of, refusal


class VoiceForm(forms.Form):
    voice = forms.RegexField(r"^[\w.-]*\Z", max_length=40, required=False)


@require_GET
def news(request: Request, visitor: Visitor) -> HttpResponse:
    with snapshot():
        game = Game.of(visitor.night.pk)
        if not game or game.stage != Game.Stage.PLAYING:
            return JsonResponse({})
        night = evening(latest.record_of(game))
    said = {"round": night.round, "call": call(night), "line": "", "about": ""}
    history = history_in_play(visitor.night, game.drawn_at)
    if told := line(night, history):
        said |= {"line": told.words, "about": told.about}
    if (rolls := request.GET.getlist("untold")) and (late := untold(night, history, rolls)):
        said["late"] = late.words
    return JsonResponse(said)


@require_POST
def voice(request: Request, visitor: Visitor) -> HttpResponse:
    if not visitor.may_announce:
        raise PermissionDenied("Only the screen that runs the night, or the TV, announces.")
    if not (form := VoiceForm(request.POST)).is_valid():
        return refusal("That tap couldn’t be read (voice).", 400)
    with changing(visitor.night.pk, visitor) as change:
        change.game.voice = form.cleaned_data["voice"]
    return JsonResponse({"status": "ok"})


@require_GET
def night_picture(request: Request, visitor: Visitor) -> HttpResponse:
    night = visitor.night
    if not (found := past(closed_nights().filter(pk=night.pk))):
        raise Http404
    story = story_of(night, latest.record_of(game_of(visitor)))
    words = picture.words_of(Recap(found[0]), request.club.name, story)
    return HttpResponse(picture.draw(words), content_type="image/png")
