import datetime as dt
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from members.pay_apps import PAY_APPS, UNNAMED, PayApp

# The forms of prize whose money is the hostess's to spend.
FOR_HOSTESS = {"gift", "hostess"}


class Club(models.Model):
    """The one club of this installation. The row appears when set-up is finished."""

    class DuesWhen(models.TextChoices):
        DOOR = "door", "At the door, from whoever plays"
        AHEAD = "ahead", "A month ahead, from each regular"

    class Meets(models.IntegerChoices):
        """Which of the month's Tuesdays, say."""

        FIRST = 1, "the first"
        SECOND = 2, "the second"
        THIRD = 3, "the third"
        FOURTH = 4, "the fourth"
        LAST = -1, "the last"
        FIRST_AND_THIRD = 13, "the first and third"
        SECOND_AND_FOURTH = 24, "the second and fourth"
        EVERY = 7, "every"
        EVERY_OTHER = 14, "every other"
        PICKED = 0, "dates that we pick"

    class StoryFor(models.TextChoices):
        MEMBERS = "members"
        ANYONE = "anyone"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=60)
    time_zone = models.CharField(max_length=60, default="America/Chicago")
    meets_week = models.SmallIntegerField(choices=Meets, default=Meets.SECOND)
    meets_weekday = models.SmallIntegerField(default=1)
    # The night from which every other week is counted.
    meets_from = models.DateField(null=True, blank=True)
    months_off = models.JSONField(default=list, blank=True)
    # Each new night starts with this place, and this many hostesses. Blank means in homes.
    venue = models.CharField(max_length=200, blank=True)
    hostesses = models.PositiveSmallIntegerField(default=1)
    # Nobody is expected until she says yes. Once the `seats` are taken, the rest wait.
    signs_up = models.BooleanField(default=False)
    seats = models.PositiveSmallIntegerField(null=True, blank=True)
    doors = models.TimeField(default=dt.time(19, 0))
    first_roll = models.TimeField(default=dt.time(19, 30))
    home_by = models.TimeField(default=dt.time(22, 30))
    dues_cents = models.PositiveIntegerField(default=500)
    dues_when = models.CharField(max_length=5, choices=DuesWhen, default=DuesWhen.DOOR)
    # Where money goes: a key of `PAY_APPS`, and the handle there.
    pay_by = models.CharField(max_length=10, blank=True)
    pay_to = models.CharField(max_length=254, blank=True)
    guests_bring_food = models.BooleanField(default=False)
    set_out_per_table = models.CharField(max_length=200, blank=True)
    set_out_for_room = models.CharField(max_length=200, blank=True)
    customs = models.TextField(max_length=2000, blank=True)
    # Who may read its story. Blank if it has none.
    story_for = models.CharField(max_length=7, choices=StoryFor, blank=True)
    # Nobody owes anything until an organizer says that the club has started.
    forming = models.BooleanField(default=False)
    # With fewer regulars than this, a friend can ask to join.
    full_at = models.PositiveSmallIntegerField(null=True, blank=True)
    # `games` writes these. See `games.rules.house`.
    house_rules = models.JSONField(default=dict)

    class Meta:
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_club"),)

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_monthly(self) -> bool:
        return self.meets_week != self.Meets.PICKED and self.meets_week <= self.Meets.FOURTH

    @property
    def is_weekly(self) -> bool:
        return self.meets_week == self.Meets.EVERY

    @property
    def picks_dates(self) -> bool:
        return self.meets_week == self.Meets.PICKED

    @property
    def story_is_public(self) -> bool:
        return self.story_for == self.StoryFor.ANYONE

    @property
    def period(self) -> str:
        """What one turn to host, or one payment of dues, is for."""
        return "month" if self.is_monthly else "week" if self.is_weekly else "night"

    @property
    def in_charge(self) -> str:
        """What pages call whoever runs a night."""
        return "hostess" if self.hostesses else "organizer"

    @property
    def dues_choices(self) -> dict[str, str]:
        """Where nobody is expected, nobody can owe ahead."""
        door = {self.DuesWhen.DOOR.value: str(self.DuesWhen.DOOR.label)}
        ahead = {self.DuesWhen.AHEAD.value: f"A {self.period} ahead, from each regular"}
        return door if self.signs_up else door | ahead

    @property
    def when_dues_are_paid(self) -> str:
        return self.dues_choices.get(self.dues_when, "")

    @property
    def how_to_answer(self) -> str:
        if self.seats:
            return f"The first {self.seats} to say yes have the seats, and the rest wait in order."
        if self.signs_up:
            return "Say if you’re coming, or just walk in."
        return f"If you can’t come, say so {self.notice}."

    @property
    def notice(self) -> str:
        return "two days before" if self.is_weekly else "by the Sunday before"

    @property
    def prize_forms(self) -> set[str]:
        return {prize["form"] for prize in self.house_rules.get("prizes", ())}

    @property
    def buys_gifts(self) -> bool:
        """Whether the hostess is given money ahead of her night."""
        return self.dues_when == self.DuesWhen.AHEAD and bool(self.prize_forms & FOR_HOSTESS)

    @property
    def pay_app(self) -> PayApp:
        return PAY_APPS.get(self.pay_by, UNNAMED)

    @property
    def pay_handle(self) -> str:
        return f"{self.pay_app.mark}{self.pay_to}"

    def pay_url(self, cents: int) -> str:
        """Opens her app with the amount filled in. Empty if the club's service can't."""
        return self.pay_app.url(self.pay_to, cents, f"{self.name} dues")

    def today(self) -> dt.date:
        return timezone.localdate(timezone=self.zone)
