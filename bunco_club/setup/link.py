"""The one-time link that lets its holder claim a new installation."""

from django.urls import reverse

from members.models import Club, Link
from members.models.link import LinkQuerySet

SET_UP = "setup"


def open_links() -> LinkQuerySet:
    return Link.objects.usable().filter(purpose=SET_UP)


def setup_path() -> str | None:
    """The same link on every start, until the club is set up. Then None."""
    if Club.objects.exists():
        return None
    link = open_links().first() or Link.objects.create(purpose=SET_UP)
    return reverse("setup", args=[link.token])
