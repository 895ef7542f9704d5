"""The one-time link that lets its holder claim a new installation."""

from members.models import Club, Link

SET_UP = "setup"


def setup_path() -> str | None:
    """The same link on every start, until the club is set up. Then None."""
    if Club.objects.exists():
        return None
    link = Link.objects.usable().filter(purpose=SET_UP).first()
    return f"/setup/{(link or Link.objects.create(purpose=SET_UP)).token}/"
