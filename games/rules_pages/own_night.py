"""One night's own rules and prizes, and who may change them."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.models import Game, OwnRules
from games.record.night_rules import night_rules, set_night_rules, use_club_rules
from games.rules.house import HouseRules
from games.rules.prize_list import Prize
from members.access import Request, organizer_only, saying_why_not
from schedule.locking import lock_schedule
from schedule.models import Night
from schedule.money.dues.charges import basket_of

from . import editing
from .owners import Owner
from .payout import payout, usual_players


class TheNight(Owner):
    applies = "It is for this night only."
    back_to = "the night"

    def __init__(self, request: Request, night: Night) -> None:
        club, self.night, self.by = request.club, night, request.user
        super().__init__(club, night_rules(club, night), basket_of(night).dues(club))
        self.title = f"Rules for {night.name or night}"
        self.back_url = night.get_absolute_url()
        if night.status == Night.Status.PLAYING:
            self.back_to, self.back_url = "the game", reverse("play", args=[night.pk])

    def url(self, topic: str = "") -> str:
        if topic:
            return reverse("night_rule", args=[self.night.pk, topic])
        playing = self.night.status == Night.Status.PLAYING
        return self.back_url if playing else reverse("night_rules", args=[self.night.pk])

    @property
    def has_hostess(self) -> bool:
        return not self.night.no_hostess

    def may_change(self, prize: Prize) -> bool:
        """What the kitty, a cause and the hostess herself get is not for a hostess to say."""
        return self.by.is_organizer or not prize.is_cut

    def lock(self) -> None:
        Game.objects.select_for_update().filter(pk=self.night.pk).first()
        self.club = lock_schedule()
        self.rules = night_rules(self.club, self.night)

    def save(self, rules: HouseRules) -> None:
        if rules != self.rules:
            set_night_rules(night=self.night, rules=rules, by=self.by)


def may_set_prizes(request: Request, night: Night) -> bool:
    lets_her = HouseRules.from_json(request.club.house_rules).hostess_sets_prizes
    return request.user.is_organizer or (lets_her and night.is_run_by(request.user))


@require_safe
def overview(request: Request, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    may_change = request.user.is_organizer and night.status == Night.Status.PLANNED
    owner = TheNight(request, night)
    return editing.overview(
        request,
        owner,
        "rules_pages/night_rules.html",
        read_only=not may_change,
        may_set_prizes=may_set_prizes(request, night) and night.status != Night.Status.DONE,
        differs=may_change and OwnRules.objects.filter(night=night).exists(),
        payout=payout(owner.rules, owner.dues_cents, usual_players(request.club)),
    )


@require_http_methods(["GET", "HEAD", "POST"])
def change(request: Request, night_id: int, topic: str) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    is_prizes = topic.partition("-")[0] == "prizes"
    if not (may_set_prizes(request, night) if is_prizes else request.user.is_organizer):
        raise PermissionDenied("Only an organizer can change that.")
    return editing.change(request, TheNight(request, night), topic)


@organizer_only
@require_POST
def usual_rules(request: Request, night_id: int) -> HttpResponse:
    with saying_why_not(request):
        use_club_rules(night=get_object_or_404(Night, pk=night_id), by=request.user)
        messages.success(request, "This night follows the club’s rules again.")
    return redirect("night_rules", night_id)
