"""A backup's pictures, which are handled one at a time: ten years of them won't fit in memory."""

import datetime as dt
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import psycopg
from django.core.management import CommandError
from django.utils import timezone
from psycopg.sql import SQL, Identifier

from bunco_club.server.folders import INNER_MODE, replacing
from members.models import Picture, RemovedPicture
from members.pictures.shrinking import digest_of

TABLE = "members_picture"
FOLDER = "pictures"
# How long a picture that was removed, perhaps by mistake, can still be restored.
GRACE = dt.timedelta(days=30)

Place = Path | zipfile.Path


def without_bytes(columns: list[str]) -> list[str]:
    return [column for column in columns if column not in Picture.SIZES]


def copy_out(connection: psycopg.Connection[Any], to: zipfile.ZipFile | Path) -> None:
    """Into a backup, or into a shared folder if it lacks them."""
    for picture, size, length in _files(connection):
        name = _name(picture, size)
        if isinstance(to, zipfile.ZipFile):
            jpeg = _read(connection, picture, size)
            to.writestr(f"{FOLDER}/{name}", jpeg, zipfile.ZIP_STORED)
        elif not (to / name).exists() or (to / name).stat().st_size != length:
            to.mkdir(mode=INNER_MODE, exist_ok=True)
            with replacing(to / name) as file:
                file.write(_read(connection, picture, size))


def copy_in(places: Sequence[Place], *, without_missing: bool) -> list[str]:
    """Fill each restored row from the first place that has it whole. Returns what to tell her."""
    removed, missing = [], []
    for picture, digest in Picture.objects.values_list("pk", "digest"):
        if found := _find(picture, digest, places):
            Picture.objects.filter(pk=picture).update(**found)
        elif any((place / _mark(picture)).exists() for place in places):
            removed.append(picture)
        else:
            missing.append(picture)
    if missing and not without_missing:
        raise CommandError(
            f"{len(missing)} of that backup's photos are missing or damaged. An automatic backup "
            f"needs the folder named {FOLDER} that was beside it. Put that back, or add "
            "--without-missing-photos. Nothing was changed."
        )
    Picture.objects.filter(pk__in=removed + missing).delete()
    left_out = {"were removed since": removed, "are missing": missing}
    return [
        f"Photos left out because they {why}: {len(ids)}." for why, ids in left_out.items() if ids
    ]


def let_go(shared: Path) -> None:
    """Delete only what a person removed: any other picture may be some backup's only copy."""
    due = RemovedPicture.objects.filter(at__lt=timezone.now() - GRACE)
    for picture in due.values_list("pk", flat=True) if shared.exists() else ():
        for file in filter(Path.exists, (shared / _name(picture, size) for size in Picture.SIZES)):
            (shared / _mark(picture)).touch()
            file.unlink(missing_ok=True)


def _name(picture: str, size: str) -> str:
    return f"{picture}-{size}.jpg"


def _mark(picture: str) -> str:
    """An empty file, which tells a restore that the picture has not been lost."""
    return f"{picture}.removed"


def _files(connection: psycopg.Connection[Any]) -> Iterator[tuple[str, str, int]]:
    for size in Picture.SIZES:
        query = SQL("SELECT id, length({}) FROM {}").format(Identifier(size), Identifier(TABLE))
        for picture, length in connection.execute(query):
            yield picture, size, length


def _read(connection: psycopg.Connection[Any], picture: str, size: str) -> bytes:
    query = SQL("SELECT {} FROM {} WHERE id = %s").format(Identifier(size), Identifier(TABLE))
    [(jpeg,)] = connection.execute(query, [picture], binary=True)
    return bytes(jpeg)


def _find(picture: str, digest: str, places: Sequence[Place]) -> dict[str, bytes] | None:
    for place in places:
        files = {size: place / _name(picture, size) for size in Picture.SIZES}
        if all(file.exists() for file in files.values()):
            found = {size: file.read_bytes() for size, file in files.items()}
            if digest_of(**found) == digest:
                return found
    return None
