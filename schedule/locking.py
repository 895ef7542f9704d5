"""Changes to the schedule take turns.

A swap or a retirement touches several nights at once, and a club makes a few changes a month, so
one lock covers them all and no two changes can wait for each other.
"""

from members.access import Refused
from members.models import Club

from .models import Night


def lock_schedule() -> Club:
    """Call inside a transaction."""
    return Club.objects.select_for_update(no_key=True).get()


def lock_night(night: Night) -> Club:
    """Lock the schedule and re-read a night, which must be still to come."""
    club = lock_schedule()
    night.refresh_from_db()
    if night.status == Night.Status.CANCELED:
        raise Refused("That night has been canceled.")
    if night.status == Night.Status.PLAYING:
        raise Refused("Play has already started that night, so talk to the hostess.")
    if not night.is_ahead(club.today()):
        raise Refused("That night is over.")
    return club
