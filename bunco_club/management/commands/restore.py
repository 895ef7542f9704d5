import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bunco_club.backup import archive, restore


class Command(BaseCommand):
    help = "Replace the whole club with a backup, keeping a copy of what was there."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--noinput", "--no-input", action="store_true", help="Don't ask first.")

    def handle(self, *args: Any, file: Path, noinput: bool, **options: Any) -> None:
        if file.is_dir():
            raise CommandError(f"{file} is a folder. If it is an unpacked backup, zip it again.")
        with file.open("rb") as backup:
            manifest = restore.inspect(backup)
            described = f"{manifest.club} as of {manifest.made_at[:16].replace('T', ' ')} UTC"
            if not noinput and (present := archive.club_name()):
                self.stdout.write(f"This replaces {present} with {described}. Type yes to go on:")
                self.stdout.flush()
                if sys.stdin.readline().strip().lower() != "yes":
                    raise CommandError("Nothing was changed.")
            kept = restore.restore(backup)
        self.stdout.write(f"Restored {described}. Everyone will need to sign in again.")
        if kept:
            self.stdout.write(f"What was here before is in {kept}")
