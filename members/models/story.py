from django.db import models

from .picture import Picture


class Story(models.Model):
    """The "Our story" page. It is kept apart from the club's row, which every request reads."""

    LONGEST = 20_000

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    text = models.TextField(blank=True)
    picture = models.OneToOneField(
        Picture, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        verbose_name_plural = "story"
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_story"),)
