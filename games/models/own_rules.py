"""Which rules a night is played under."""

from dataclasses import replace
from typing import Any

from django.db import models

from games.rules.house import HouseRules
from games.rules.prize_list import for_cause, in_cash
from members.models import Club
from schedule.models import Night


class OwnRules(models.Model):
    """Where one night's rules differ from the club's. In all else it follows the club."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="+")
    # Some of the fields of `HouseRules.to_json`.
    changes = models.JSONField()

    class Meta:
        verbose_name_plural = "own rules"


def rules_for(club: Club, night: Night) -> HouseRules:
    """Until its play starts. From then on they are `Game.rules`."""
    own = OwnRules.objects.filter(night=night).values_list("changes", flat=True).first()
    return usual_rules(club, night, own)


def usual_rules(club: Club, night: Night, own: dict[str, Any] | None = None) -> HouseRules:
    """The club's, as they apply to this night, but for these changes."""
    rules = HouseRules.from_json(club.house_rules | (own or {}))
    prizes = rules.prizes
    # The club's gifts are bought from dues paid ahead, and an extra night has none.
    if night.extra and club.dues_when == Club.DuesWhen.AHEAD and "prizes" not in (own or {}):
        prizes = in_cash(prizes)
    return replace(rules, prizes=for_cause(prizes, night.cause))
