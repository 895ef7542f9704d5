"""What closing a night works out, rewritten at each close, so that history never reads the taps."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from members.models import Member
from schedule.models import Night

from .game import Game


class Award(models.Model):
    """A prize of a closed night, or one winner's part of it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="awards")
    # The row's key, name, form and item. See `games.rules.prize_list.Prize`.
    prize = models.CharField(max_length=40)
    name = models.CharField(max_length=60, default="")
    form = models.CharField(max_length=7, default="cash")
    item = models.CharField(max_length=80, blank=True)
    winner = models.ForeignKey(Member, models.PROTECT, related_name="+")
    cents = models.PositiveIntegerField()
    # What won it, such as "17 wins, after a roll-off".
    detail = models.CharField(max_length=120, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["game", "prize", "winner"], name="one_award"),
        )


class NightResult(models.Model):
    """What one person did on one night, in the rounds that she really played."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="+", db_index=False)
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    wins = models.PositiveSmallIntegerField()
    losses = models.PositiveSmallIntegerField()
    buncos = models.PositiveSmallIntegerField()
    # Her most wins in a row, or 0 when only her totals were typed in.
    streak = models.PositiveSmallIntegerField()
    # Wins, losses and Buncos on her tally sheet, a stand-in's included. Null for the stand-in.
    sheet = ArrayField(models.PositiveSmallIntegerField(), size=3, null=True, blank=True)
    # Points and other rolls that the night counted, by measure: her own, and her sheet's.
    more = models.JSONField(default=dict, blank=True)
    sheet_more = models.JSONField(default=dict, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="one_result"),)


class Partnership(models.Model):
    """One night's rounds with one partner. Each team has a row from either side."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    partner = models.ForeignKey(Member, models.PROTECT, related_name="+", db_index=False)
    wins = models.PositiveSmallIntegerField(default=0)
    losses = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(
                fields=["member", "night"],
                include=["partner", "wins", "losses"],
                name="her_partners",
            ),
        )
