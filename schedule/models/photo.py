from django.db import models
from django.urls import reverse
from django.utils import timezone

from members.models import Member, Picture

from .night import Night


class Photo(models.Model):
    """One of a night's photos. It follows the night to a new date, and keeps it from deletion."""

    LONGEST_CAPTION = 200

    night = models.ForeignKey(Night, models.PROTECT, related_name="photos")
    picture = models.OneToOneField(Picture, models.CASCADE, related_name="+")
    caption = models.CharField(max_length=LONGEST_CAPTION, blank=True)
    added_by = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    added_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("photo", args=[self.pk])

    def may_be_changed_by(self, member: Member) -> bool:
        return member.is_organizer or member.pk == self.added_by_id
