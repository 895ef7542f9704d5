"""The backups that are made by themselves, in the data folder."""

import datetime as dt
import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db.models import TextChoices
from django.utils import timezone

from bunco_club.backup import archive, pictures
from bunco_club.server.folders import INNER_MODE

NAME = re.compile(r"bunco-(\d{8}T\d{6}\.\d{3}Z)-([a-z-]+)\.zip")


class Reason(TextChoices):
    DAILY = "daily", "Daily"
    NIGHT = "after-night", "After a night"
    STOP = "on-stopping", "On stopping"
    UPDATE = "before-update", "Before an update"
    RESTORE = "before-restore", "Before a restore"


@dataclass(frozen=True, order=True)
class Backup:
    made_at: dt.datetime
    reason: Reason
    path: Path


def path() -> Path:
    return Path(settings.DATA_DIR, "backups")


def shared() -> Path:
    """Where each picture is kept once, for all of them."""
    return path() / pictures.FOLDER


def backups() -> list[Backup]:
    """Newest first. Any other file in the folder is someone's own, and is left alone."""
    return sorted(
        (
            Backup(dt.datetime.fromisoformat(found[1]), Reason(found[2]), file)
            for file in path().glob("*.zip")
            if (found := NAME.fullmatch(file.name)) and found[2] in Reason
        ),
        reverse=True,
    )


def add(reason: Reason) -> Path | None:
    """Back up the club, if there is one yet."""
    if archive.club_name() is None:
        return None
    path().mkdir(mode=INNER_MODE, exist_ok=True)
    now = timezone.now()
    file = path() / f"bunco-{now:%Y%m%dT%H%M%S}.{now.microsecond // 1000:03}Z-{reason}.zip"
    archive.save(file, shared=shared())
    return file


def add_if_changed(reason: Reason) -> Path | None:
    last, made = latest(), add(reason)
    if last and made and archive.checksums(last.path) == archive.checksums(made):
        made.unlink()
        return None
    return made


def latest() -> Backup | None:
    """The newest that is whole. One dated in the future was made while the clock was wrong."""
    now = timezone.now()
    likeliest_first = sorted(backups(), key=lambda backup: backup.made_at > now)
    return next((backup for backup in likeliest_first if archive.manifest_of(backup.path)), None)


def prune() -> None:
    saved = backups()
    for backup in set(saved) - worth_keeping(saved):
        backup.path.unlink(missing_ok=True)
    pictures.let_go(shared())


def worth_keeping(newest_first: list[Backup]) -> set[Backup]:
    """The last of each of 14 days, 12 months and every year, and those for special reasons.

    Only days that have a backup count, so a laptop left shut for a year loses none by it.
    """

    def last_of_each(period: Callable[[dt.datetime], Hashable]) -> list[Backup]:
        last: dict[Hashable, Backup] = {}
        for backup in newest_first:
            last.setdefault(period(backup.made_at), backup)
        return list(last.values())

    keep = {
        *last_of_each(lambda at: at.date())[:14],
        *last_of_each(lambda at: (at.year, at.month))[:12],
        *last_of_each(lambda at: at.year),
    }
    made_for = {reason: [b for b in newest_first if b.reason == reason] for reason in Reason}
    # An update that fails halfway is tried again and again, and only the first copy is from before.
    first_tries = {backup.made_at.date(): backup for backup in made_for[Reason.UPDATE]}
    return keep.union(
        made_for[Reason.RESTORE],  # Any of them may be the only copy of what it replaced.
        list(first_tries.values())[:5],
        *(made_for[reason][:5] for reason in (Reason.NIGHT, Reason.STOP, Reason.UPDATE)),
    )
