import datetime as dt
import time
from functools import cached_property
from typing import Self

from django.db import models
from django.utils import timezone

from games.rules.house import HouseRules
from members.models import Club
from schedule.models import Night

from .own_rules import rules_for


def fresh_version(above: int = 0) -> int:
    """From the clock, so that it is later than any that a screen can have seen."""
    return max(above + 1, time.time_ns() // 10**6)


class Game(models.Model):
    """The play of one night, from the draw for seats. Every change to it locks this row."""

    class Stage(models.TextChoices):
        SEATING = "seating"
        PLAYING = "playing"
        PRIZES = "prizes"
        CLOSED = "closed"

    night = models.OneToOneField(Night, models.PROTECT, primary_key=True, related_name="+")
    # A copy, so that changing a house rule never rewrites history.
    house_rules = models.JSONField()
    stage = models.CharField(max_length=7, choices=Stage, default=Stage.SEATING)
    # Rises with every change, so it also says which of two things came first.
    version = models.BigIntegerField(default=0)
    # Counted through the night, from 1.
    round = models.PositiveSmallIntegerField(default=1)
    drawn_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)
    # Until then the prizes are shown one at a time. Closing again after a fix leaves it as it is.
    reveal_ends_at = models.DateTimeField(null=True, blank=True)
    # The browser tab that announces aloud, by a name that it made up. Blank for silence.
    voice = models.CharField(max_length=40, blank=True, db_default="", default="")

    def __str__(self) -> str:
        return str(self.night)

    @classmethod
    def of(cls, night_id: int) -> Self | None:
        return cls.objects.filter(pk=night_id).first()

    @cached_property
    def rules(self) -> HouseRules:
        """The night's present rules until play starts, and from then on its own copy."""
        if self.stage == self.Stage.SEATING:
            return rules_for(Club.objects.get(), self.night)
        return HouseRules.from_json(self.house_rules)

    def this_round(self) -> "Round":
        return self.rounds.get(number=self.round)


class Round(models.Model):
    """A round that has been seated: its start, its bell and its end."""

    class RungFor(models.TextChoices):
        SCORE = "score", "What was rolled on a table’s pad"
        WORD = "word", "The hostess’s word"
        WINNER = "winner", "A winner that she named"

    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    # Each table's seats as the rules gave them, before anyone came, left or was moved by hand.
    dealt = models.JSONField(default=list, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    # The versions at which it last became the round in play, was rung, and had its last result.
    opened = models.BigIntegerField(default=0)
    bell = models.BigIntegerField(null=True, blank=True)
    done = models.BigIntegerField(null=True, blank=True)
    rung_for = models.CharField(max_length=6, choices=RungFor, blank=True)
    # The table whose pad rang it, where that was for a score.
    rung_at = models.PositiveSmallIntegerField(default=1)
    # On paper, when the bell was tapped, which with no signal is long before it gets here.
    bell_time = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "number"], name="one_round"),)

    def start(self, at: dt.datetime | None = None) -> None:
        self.started_at = self.started_at or at or timezone.now()
        self.save()

    def rings_at(self, rules: HouseRules) -> dt.datetime | None:
        """When the clock rings the bell. Nothing is written then: every screen works it out."""
        if rules.ends_round == "clock" and self.started_at:
            return self.started_at + dt.timedelta(seconds=rules.round_seconds)
        return None

    def time_is_up(self, rules: HouseRules) -> bool:
        return (at := self.rings_at(rules)) is not None and at <= timezone.now()

    def is_rung(self, rules: HouseRules) -> bool:
        return self.bell is not None or self.time_is_up(rules)


class Receipt(models.Model):
    """An action that has been taken, so that sending it again does nothing."""

    action_id = models.CharField(max_length=44, primary_key=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="receipts")
    version = models.BigIntegerField(default=0)
    device = models.CharField(max_length=40, blank=True)


class LogEntry(models.Model):
    """Who changed what, for people to read."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    round = models.PositiveSmallIntegerField()
    by = models.CharField(max_length=100)
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    class Meta:
        verbose_name_plural = "log entries"
