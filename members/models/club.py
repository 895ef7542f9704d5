import datetime as dt
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone


class Club(models.Model):
    """The one club of this installation. The row appears when set-up is finished."""

    class DuesWhen(models.TextChoices):
        DOOR = "door", "At the door, from whoever plays"
        AHEAD = "ahead", "A month ahead, from each regular"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=60)
    time_zone = models.CharField(max_length=60, default="America/Chicago")
    # "Second Tuesday" is week 2, weekday 1. Week -1 is the month's last.
    meets_week = models.SmallIntegerField(default=2)
    meets_weekday = models.SmallIntegerField(default=1)
    doors = models.TimeField(default=dt.time(19, 0))
    first_roll = models.TimeField(default=dt.time(19, 30))
    home_by = models.TimeField(default=dt.time(22, 30))
    dues_cents = models.PositiveIntegerField(default=500)
    dues_when = models.CharField(max_length=5, choices=DuesWhen, default=DuesWhen.DOOR)
    guests_bring_food = models.BooleanField(default=False)
    set_out_per_table = models.CharField(max_length=200, blank=True)
    set_out_for_room = models.CharField(max_length=200, blank=True)
    customs = models.TextField(max_length=2000, blank=True)
    # Only `games` knows what is inside.
    house_rules = models.JSONField(default=dict)

    class Meta:
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_club"),)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)
