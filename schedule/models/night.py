from django.db import models

from members.models import Member


class Night(models.Model):
    """One meeting of the club."""

    class Status(models.TextChoices):
        PLANNED = "planned"
        PLAYING = "playing"
        DONE = "done"
        CANCELED = "canceled"

    date = models.DateField(db_index=True)
    hostess = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    co_hostess = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    # `games` writes these two, for the schedule to show.
    status = models.CharField(max_length=8, choices=Status, default=Status.PLANNED)
    fuzzy_dice_holder = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return f"{self.date:%B} {self.date.day}, {self.date.year}"

    def is_run_by(self, member: Member) -> bool:
        return member.is_organizer or member.pk in (self.hostess_id, self.co_hostess_id)
