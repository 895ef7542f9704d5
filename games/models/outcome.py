from django.db import models

from members.models import Member

from .game import Game


class Award(models.Model):
    """A prize of a closed night. Closing writes these, and closing again rewrites them."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="awards")
    # A key of `games.rules.house.PRIZE_KINDS`.
    prize = models.CharField(max_length=20)
    winner = models.ForeignKey(Member, models.PROTECT, related_name="+")
    cents = models.PositiveIntegerField()
    # What won it, such as "17 wins, after a roll-off".
    detail = models.CharField(max_length=60, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["game", "prize"], name="one_winner"),)

    def __str__(self) -> str:
        return f"{self.prize}: {self.winner}"
