from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bunco_club.backup import archive, restore
from bunco_club.management.asking import confirm


class Command(BaseCommand):
    help = "Replace the whole club with a backup, keeping a copy of what was there."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--noinput", "--no-input", action="store_true", help="Don't ask first.")
        parser.add_argument(
            "--without-missing-photos",
            action="store_true",
            help="Go ahead though an automatic backup has been parted from its pictures folder.",
        )

    def handle(self, *args: Any, file: Path, noinput: bool, **options: Any) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder. If it is an unpacked backup, zip it again.")
        with file.open("rb") as backup:
            manifest = restore.inspect(backup)
            described = str(manifest)
            if not noinput and (present := archive.club_name()):
                confirm(self, f"This replaces {present} with {described}.")
            notes = restore.restore(
                backup, without_missing_photos=options["without_missing_photos"]
            )
        self.stdout.write(f"Restored {described}. Everyone will need to sign in again.")
        for note in notes:
            self.stdout.write(note)
