import asyncio
import tempfile
import zipfile
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.db.models import Count, Sum
from django.db.models.functions import Length
from django.http import FileResponse, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from bunco_club.backup import archive, automatic, export, folder
from members.access import Request, organizer_only
from members.models import Picture


@require_safe
@organizer_only
def backups(request: Request) -> HttpResponse:
    saved = folder.backups()
    latest = saved[0] if saved else None
    context = {
        "latest": latest,
        "count": len(saved),
        "overdue": latest and timezone.now() - latest.made_at > 2 * automatic.DAY,
        "downloaded_at": automatic.last_download(),
        "folder": folder.path(),
        "photos": Picture.objects.aggregate(
            count=Count("pk"), size=Sum(Length("large") + Length("small"))
        ),
    }
    return render(request, "backup/backups.html", context)


@require_POST
@organizer_only
def download_backup(request: Request) -> FileResponse:
    response = _download(archive.write, f"bunco-backup-{request.club.today()}.zip")
    automatic.note_download()
    return response


@require_safe
@organizer_only
def download_export(request: Request) -> FileResponse:
    def write(file: IO[bytes]) -> None:
        with zipfile.ZipFile(file, "w") as bundle:
            for name, contents in export.files(request.club).items():
                bundle.writestr(name, contents, zipfile.ZIP_DEFLATED)
            for name, contents in export.photos() if "photos" in request.GET else ():
                bundle.writestr(name, contents)

    return _download(write, f"bunco-spreadsheets-{request.club.today()}.zip")


class PieceByPiece(FileResponse):
    """Under ASGI, Django would read the whole file into memory before sending any of it."""

    block_size = 2**18

    async def __aiter__(self) -> AsyncIterator[bytes]:
        pieces = iter(self)
        while piece := await asyncio.to_thread(next, pieces, b""):
            yield piece


def _download(write: Callable[[IO[bytes]], None], name: str) -> FileResponse:
    """By way of the disk, since years of photos won't fit in memory, which /tmp may also be."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))
        write(file)
        file.seek(0)
        unless_sent.pop_all()
    return PieceByPiece(file, as_attachment=True, filename=name, content_type="application/zip")
