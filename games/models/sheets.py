"""Tally sheets: who plays on each, and what was copied from the paper or rolled off."""

from django.db import models
from django.db.models import Q

from members.models import Member

from .game import Game

STANDS = Q(voided_by="")


class Voidable(models.Model):
    """A correction erases nothing. It names who took the fact back."""

    voided_by = models.CharField(max_length=100, blank=True)

    class Meta:
        abstract = True


class Sheet(models.Model):
    """One tally sheet, and so one seat's dues and one chance at the prizes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="sheets")
    # The latecomer whose seat a sub keeps with it.
    held_for = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    # Whether it was begun in place of an early leaver's, and whose, if the app was told.
    free = models.BooleanField(default=False)
    takes_over = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    # Totals typed from paper, by measure, which replace whatever the rounds say.
    typed = models.JSONField(null=True, blank=True)
    # What its owner says that it comes to. See `games.finish.handing_in`.
    handed_in = models.JSONField(null=True, blank=True)

    @property
    def typed_as_absent(self) -> bool:
        return self.typed is not None and not any(self.typed.values())


class Stint(Voidable):
    """One person on one sheet, from a round to a round. See `games.rules.lineup`."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="stints")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    first_round = models.PositiveSmallIntegerField()
    last_round = models.PositiveSmallIntegerField(null=True, blank=True)


class CopiedResult(Voidable):
    """A win or loss copied from a paper sheet. A round that has them ignores its seatings."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="copied")
    round = models.PositiveSmallIntegerField()
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    won = models.BooleanField()
    # Her team's score, where the club counts points.
    points = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["sheet", "round"], condition=STANDS, name="one_copy"),
        )


class TrophyWord(models.Model):
    """The room's word on who has a trophy, against the app's guess."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="trophy_words", db_index=False)
    trophy = models.CharField(max_length=20)
    sheet = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="+")
    # When it was given.
    round = models.PositiveSmallIntegerField(default=0)
    version = models.BigIntegerField(default=0)
    # `games.record.trophies.Standing.facts`, as the hostess confirmed them at the night's end.
    agreed = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "trophy"], name="one_word"),)


class RollOff(Voidable):
    """One throw each by the players tied in a ranking."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="roll_offs")
    ranking = models.CharField(max_length=40)
    # Sheet id to her three dice. A winner who was only named or drawn has [1], the rest [0].
    throws = models.JSONField()
    # Sheet id to the count that she was tied at. Her throw stands while that is still her count.
    tied_at = models.JSONField(default=dict)
    # They chose to share, and threw nothing.
    shared = models.BooleanField(default=False)

    @property
    def named(self) -> bool:
        return any(len(dice) == 1 for dice in self.throws.values())
