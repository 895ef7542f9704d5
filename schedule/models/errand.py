from django.db import models

from members.models import Member, Message

from .night import Night


class Errand(models.Model):
    """A ready-written text, for a member to send to people whom email does not reach.

    The row goes when she says that it is sent, or when email has done the job.
    """

    sender = models.ForeignKey(Member, models.PROTECT, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, null=True, blank=True, related_name="+")
    text = models.TextField()
    messages = models.ManyToManyField(Message, related_name="+")
