from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bunco_club.backup import export
from bunco_club.server.folders import INNER_MODE, make_private
from members.models import Club

EXPORTED_PHOTOS = f"{export.PHOTOS}/*-{'[0-9a-f]' * 32}.jpg"


class Command(BaseCommand):
    help = "Write every record as CSV files, for a spreadsheet, and every photo."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path)

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        club = Club.objects.first()
        if club is None:
            raise CommandError("There is no club here to export yet.")
        files = export.files(club)
        hers = sorted(name for name in files if (folder / name).exists())
        again = _holds_an_export(folder)
        if hers and not again:
            raise CommandError(f"{folder} already has its own {hers[0]}. Choose another folder.")
        make_private(folder)
        earlier, written = set(folder.glob(EXPORTED_PHOTOS)), set()
        for name, contents in chain(files.items(), export.photos()):
            path = folder / name
            path.parent.mkdir(mode=INNER_MODE, exist_ok=True)
            path.touch(mode=0o600)
            path.write_bytes(contents)
            written.add(path)
        for removed_since in earlier - written if again else ():
            removed_since.unlink()
        self.stdout.write(f"Wrote {len(written)} files to {folder}")


def _holds_an_export(folder: Path) -> bool:
    return all((folder / name).exists() for name in ("ledger.csv", "members.csv", "nights.csv"))
