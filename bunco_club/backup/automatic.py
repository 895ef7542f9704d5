"""When a backup is due, and when the organizer should take a copy away."""

import datetime as dt

from django.utils import timezone

from bunco_club.backup import shelf
from games.models import Game, LogEntry

DAY = dt.timedelta(days=1)


def back_up() -> None:
    """Make the daily backup, or the one after a night, if either is due."""
    now = timezone.now()
    # One dated in the future was made while the clock was wrong.
    last = next((backup.made_at for backup in shelf.backups() if backup.made_at <= now), None)
    if last and _night_closed_since(last):
        shelf.add(shelf.Reason.NIGHT)
    elif last is None or now - last >= DAY:
        shelf.add(shelf.Reason.DAILY)
    shelf.prune()


def _night_closed_since(moment: dt.datetime) -> bool:
    return LogEntry.objects.filter(game__stage=Game.Stage.CLOSED, at__gt=moment).exists()


def note_download() -> None:
    shelf.folder().mkdir(mode=0o700, exist_ok=True)
    (shelf.folder() / "last-download").write_text(timezone.now().isoformat())


def last_download() -> dt.datetime | None:
    try:
        return dt.datetime.fromisoformat((shelf.folder() / "last-download").read_text())
    except (FileNotFoundError, ValueError):
        return None
