"""The end of a night that lasts so many minutes."""

import datetime as dt

from django.utils import timezone

from .reading import Record

ABOUT_A_ROUND = dt.timedelta(minutes=3)


def ends_at(record: Record) -> dt.datetime | None:
    minutes = record.game.rules.minutes
    starts = [r.started_at for r in record.rounds.values() if r.started_at] if minutes else []
    return min(starts) + dt.timedelta(minutes=minutes) if starts else None


def is_near(record: Record) -> bool:
    """Whether the round in play could be the last."""
    ends, opened = ends_at(record), record.this_round.started_at or timezone.now()
    return ends is not None and opened + ABOUT_A_ROUND >= ends


def is_up(record: Record) -> bool:
    """And no round is under way, so that the sheets are final unless the room plays one more."""
    ends, playing = ends_at(record), record.this_round.started_at and not record.is_ending
    return ends is not None and ends <= timezone.now() and not playing
