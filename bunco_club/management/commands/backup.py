from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from bunco_club.backup import archive


class Command(BaseCommand):
    help = "Write the whole club to one file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as club.zip.")
        try:
            archive.save(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from error
        self.stdout.write(f"Backed up to {file}")
