from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from members.models import Member

from .game import Game, Sheet


class Table(models.Model):
    """One seating: who sat at one table in one round, and which team won.

    Changing a seat makes a new row, so a tap made for the old seating can be told apart.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    # Four sheet ids; team 0 is the first two. Ghosts are negative.
    seats = ArrayField(models.BigIntegerField(), size=4)
    # The member who really sat in each seat, or 0 for a ghost.
    people = ArrayField(models.BigIntegerField(), size=4)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # The device that keeps score. Without one the table has a winner and no score.
    pencil = models.CharField(max_length=40, blank=True)
    replaced = models.BooleanField(default=False)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["game", "round", "number"], condition=Q(replaced=False), name="one_seating"
            ),
            models.CheckConstraint(condition=Q(winner__lte=1), name="two_teams"),
        )
        indexes = (models.Index(fields=["game"]),)

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class Tap(models.Model):
    """One scoring entry: what it does to the score, and whose sheet it marks."""

    class Status(models.TextChoices):
        COUNTED = "counted"
        VOID = "void"
        HELD = "held"

    action_id = models.CharField(max_length=44, unique=True)
    game = models.ForeignKey(Game, models.CASCADE, related_name="taps")
    round = models.PositiveSmallIntegerField()
    # Null for a Bunco in a round whose seats nobody recorded.
    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="taps")
    # A button's key from `games.rules.scoring`, "fix", "undo" (only ever held), or "mark" for a
    # Bunco without its points.
    kind = models.CharField(max_length=10)
    team = models.PositiveSmallIntegerField(default=0)
    # The tap that an "undo" names, or the pad's tap that has a "mark"'s points.
    about = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    # Each team's score is first set to `reset`, where that is not null, and then gains `points`.
    points = ArrayField(models.SmallIntegerField(), size=2)
    reset = ArrayField(models.SmallIntegerField(null=True), size=2, null=True, blank=True)
    # Set when it marks a tally sheet: the sheet, who rolled, and "bunco" or "baby".
    sheet = models.ForeignKey(Sheet, models.CASCADE, null=True, blank=True, related_name="+")
    roller = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    mark = models.CharField(max_length=5, blank=True)
    after_bell = models.BooleanField(default=False)
    status = models.CharField(max_length=7, choices=Status, default=Status.COUNTED)
    held_because = models.CharField(max_length=100, blank=True)
    version = models.BigIntegerField()
    by = models.CharField(max_length=100)
    device = models.CharField(max_length=40, blank=True)
    at = models.DateTimeField(default=timezone.now)
    voided_by = models.CharField(max_length=100, blank=True)

    class Meta:
        indexes = (
            # A night on pads has some 1,600 taps, and most pages need only these few.
            models.Index(
                fields=["game"], condition=~Q(mark="") | Q(status="held"), name="notable_taps"
            ),
        )

    def __str__(self) -> str:
        return f"{self.kind} at {self.table}"


class Mark(models.Model):
    """A win or loss copied from a paper sheet, which replaces its round's tables."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="marks")
    round = models.PositiveSmallIntegerField()
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    won = models.BooleanField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["sheet", "round"], name="one_mark_a_round"),)

    def __str__(self) -> str:
        return f"Round {self.round}: {'W' if self.won else 'L'}"
