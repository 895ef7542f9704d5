"""Giving one night rules of its own."""

from dataclasses import replace

from django.db import transaction

from games.models import Game, OwnRules, rules_for
from games.models.own_rules import usual_rules
from games.rules.house import HouseRules
from members.access import Refused
from members.models import Club, Member
from members.models.club import FOR_HOSTESS
from schedule.locking import lock_schedule
from schedule.models import Night
from schedule.money.dues.charges import basket_of

from .change import Stage
from .changing import changing


def night_rules(club: Club, night: Night) -> HouseRules:
    """The rules that a night is, was or will be played under."""
    game = Game.of(night.pk)
    return game.rules if game else rules_for(club, night)


@transaction.atomic
def set_night_rules(*, night: Night, rules: HouseRules, by: Member) -> None:
    """Once play has started only the prizes can change, and once it is closed nothing can."""
    game = Game.objects.select_for_update().filter(pk=night.pk).first()
    if game and game.stage == Stage.CLOSED:
        raise Refused("This night is closed. Reopen it first.")
    if game and game.stage != Stage.SEATING:
        prizes = {"prizes": game.rules.prizes, "one_prize_each": game.rules.one_prize_each}
        if replace(rules, **prizes) != game.rules:  # type: ignore[arg-type]
            raise Refused("Play has started, so only the prizes can change now.")
    club = lock_schedule()
    before = night_rules(club, night)
    was, now = ([p for p in r.prizes if p.form != "outside"] for r in (before, rules))
    if was != now and basket_of(night).gifts:
        raise Refused(
            "The hostess has had the gift money, so the prizes that it pays for are fixed."
        )
    OwnRules.objects.filter(night=night).delete()
    usual = usual_rules(club, night).to_json()
    if changes := {name: it for name, it in rules.to_json().items() if it != usual[name]}:
        OwnRules.objects.create(night=night, changes=changes)
    spends = any(prize.form in FOR_HOSTESS for prize in rules.prizes)
    Night.objects.filter(pk=night.pk).update(own_gifts=spends if "prizes" in changes else None)
    if game:
        with changing(night.pk, by) as change:
            change.game.house_rules = rules.to_json()
            vars(change.game).pop("rules", None)
            change.log("Changed tonight’s rules or prizes.")


def use_club_rules(*, night: Night, by: Member) -> None:
    set_night_rules(night=night, rules=usual_rules(Club.objects.get(), night), by=by)
