"""What happens at the tables."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Count, Q, Sum
from django.utils import timezone

from games.rules import bell, scoring
from games.rules.house import HouseRules
from members.models import Member

from .game import Game
from .sheets import Sheet, Voidable


class Seating(models.Model):
    """Four sheets at one table in one round, and which team won.

    Changing a seat makes a new row, so a tap made for the old seating can be told apart.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="seatings", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # Four sheet ids; team 0 is the first two. Ghosts are negative.
    seats = ArrayField(models.BigIntegerField(), size=4)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # The device that keeps score. Without one the table has a winner and no score.
    pencil = models.CharField(max_length=40, blank=True)
    # The game's, when these seats were taken.
    version = models.BigIntegerField(default=0)
    replaced = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["game", "round", "number"], condition=Q(replaced=False), name="one_seating"
            ),
            models.CheckConstraint(condition=Q(winner__lte=1), name="two_teams"),
        )
        indexes = (models.Index(fields=["game"], name="seatings_by_game"),)

    @classmethod
    def of(cls, game: Game, round_: int | None = None) -> models.QuerySet[Self]:
        """A round's tables from the head down: by default, those of the round in play."""
        found = cls.objects.filter(game=game, round=round_ or game.round, replaced=False)
        return found.order_by("number")

    def is_in_play(self, game: Game) -> bool:
        return game.stage == Game.Stage.PLAYING and self.round == game.round and not self.replaced

    def score(self) -> scoring.Score:
        return scoring.total(Tap.counted(self))

    def ends_round(self, rules: HouseRules, taps: Sequence[scoring.Entry] | None = None) -> bool:
        """Whether its pad has what rings the bell."""
        taps = list(Tap.counted(self)) if taps is None else taps
        kinds = (tap.kind for tap in taps)
        return bell.ends_round(rules, self.round, self.number, scoring.total(taps), kinds)


class Entered(Voidable):
    """Something that a device entered. A Bunco on a pad is a tap and a tally with one id."""

    action_id = models.CharField(max_length=44, unique=True)
    by = models.CharField(max_length=100)
    device = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Tap(Entered):
    """Points on a pad."""

    class Status(models.TextChoices):
        COUNTED = "counted"
        HELD = "held"
        VOID = "void"

    seating = models.ForeignKey(Seating, models.CASCADE, related_name="taps")
    # A button's key from `games.rules.scoring`, or "fix".
    kind = models.CharField(max_length=24)
    team = models.PositiveSmallIntegerField(default=0)
    # Each team's score is first set to `reset`, where that is not null, and then gains `points`.
    points = ArrayField(models.SmallIntegerField(), size=2)
    reset = ArrayField(models.SmallIntegerField(null=True), size=2, null=True, blank=True)
    after_bell = models.BooleanField(default=False)
    status = models.CharField(max_length=7, choices=Status, default=Status.COUNTED)

    @classmethod
    def counted(cls, *seatings: Seating) -> "models.QuerySet[Self, scoring.Entry]":
        found = cls.objects.filter(seating__in=seatings, status=cls.Status.COUNTED).order_by("pk")
        return found.values_list(*scoring.Entry._fields, named=True)

    @classmethod
    def scores(cls, game: Game) -> dict[tuple[int, int], scoring.Score]:
        """By round and table. A party has 12,000 taps, so Postgres adds up all that it can."""
        taps = cls.objects.filter(seating__game=game, seating__replaced=False)
        where = "seating__round", "seating__number", "seating"
        sums = taps.filter(status=cls.Status.COUNTED).values_list(*where)
        rows = sums.annotate(Sum("points__0"), Sum("points__1"), Count("reset"))
        # Only a score that was fixed or wiped out depends on the order of its taps.
        in_order = defaultdict(list)
        for tap in cls.counted(*(Seating(pk=row[2]) for row in rows if row[5])):
            in_order[tap.seating_id].append(tap)
        return {
            (round_, number): scoring.total(in_order[pk]) if resets else (first, second)
            for round_, number, pk, first, second, resets in rows
        }


class Tally(Entered):
    """A Bunco on a sheet, or any other roll that the club tallies or passes a trophy for."""

    class Status(models.TextChoices):
        COUNTED = "counted"
        HELD = "held"
        # Each starts so, and `games.record.doubles` counts it unless another screen told of it.
        DOUBTED = "doubted"
        SAME = "same", "The same one that another screen entered"
        VOID = "void"

    game = models.ForeignKey(Game, models.CASCADE, related_name="tallies")
    round = models.PositiveSmallIntegerField()
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    # A `RollKind`'s key.
    kind = models.CharField(max_length=20)
    # Where a grab earns a Bunco too, this one is also on the grabber's sheet.
    grabber = models.ForeignKey(Sheet, models.SET_NULL, null=True, blank=True, related_name="+")
    tap = models.OneToOneField(Tap, models.CASCADE, null=True, blank=True, related_name="tally")
    # Null for whoever had the sheet that round. Set if she handed it over before the round's end.
    rolled_by = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=7, choices=Status, default=Status.DOUBTED)
    version = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "tallies"


class Hold(models.Model):
    """A question for the hostess: should this count? The row goes once it is answered."""

    class Why(models.TextChoices):
        RESEATED = "reseated", "The seats had changed"
        LATE = "late", "It came after the table’s result"
        CLOSED = "closed", "It came after the night was closed"
        NO_PENCIL = "no_pencil", "Another device was keeping score"
        HEAD_WON = "head_won", "The head table had already won"
        ENDED = "ended", "That table had already ended the round"
        RUNG = "rung", "The bell had rung"
        DOUBLE = "double", "Another screen had entered this roll too"

    game = models.ForeignKey(Game, models.CASCADE, related_name="holds")
    action_id = models.CharField(max_length=44)
    why = models.CharField(max_length=9, choices=Why)
    tap = models.ForeignKey(Tap, models.CASCADE, null=True, blank=True, related_name="+")
    tally = models.ForeignKey(Tally, models.CASCADE, null=True, blank=True, related_name="+")
    # What is waiting is an undo of the tap, which counts meanwhile.
    undo = models.BooleanField(default=False)

    @property
    def round(self) -> int:
        return self.tap.seating.round if self.tap else self.tally.round if self.tally else 0
