"""Nights from before the club had this program. They are not on the schedule and have no game, so
turns, dues, messages and standings never meet them."""

from django.db import models

from members.models import Member

from .game import Game


class NotebookNight(models.Model):
    # "1997-03-11", or "1997-03" where the notebook gives no day.
    date = models.CharField(max_length=10, db_index=True)
    # Its date before any correction, by which the same rows are known if they come again.
    first_read_as = models.CharField(max_length=10)
    note = models.TextField(max_length=1000, blank=True)
    # The same for all that came in together.
    brought_at = models.DateTimeField()
    # The night has since been scored here, so history shows that instead.
    scored_as = models.ForeignKey(Game, models.SET_NULL, null=True, blank=True, related_name="+")


class NotebookName(models.Model):
    """A hostess or a winner, as the notebook has her. She need never have been a member here."""

    night = models.ForeignKey(NotebookNight, models.CASCADE, related_name="names")
    # Blank for a hostess.
    prize = models.CharField(max_length=60, blank=True)
    name = models.CharField(max_length=60)
    # Whatever was written beside it, such as "18 wins".
    detail = models.CharField(max_length=60, blank=True)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
