from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from members.roster import MAX_BYTES, BadRoster
from members.roster.files import SAVED_ON, read_file
from members.roster.importing import plan_import
from members.roster.reading import read_roster
from members.roster.summary import outcome, totals
from schedule.joining import join_from_roster

PROBLEMS_SHOWN = 10


class Command(BaseCommand):
    help = "Add the people in a CSV or xlsx file to the club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="only show who is in the file")
        parser.add_argument(
            "--saved-on",
            choices=SAVED_ON,
            default="",
            help="for a CSV whose accents are misread",
        )

    def handle(self, *args: Any, file: Path, dry_run: bool, saved_on: str, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                roster = read_roster(read_file(opened.read(MAX_BYTES + 1), saved_on))
            steps = (plan_import if dry_run else join_from_roster)(roster.people)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from error
        except BadRoster as bad:
            shown, rest = bad.problems[:PROBLEMS_SHOWN], len(bad.problems) - PROBLEMS_SHOWN
            more = f" And {rest} more." if rest > 0 else ""
            said = " ".join(shown) + more
            hint = " (Use --saved-on mac, windows or google.)" * ("misread accent" in said)
            raise CommandError(f"Nothing was imported. {said}{hint}") from bad
        for person in roster.people:
            cells = (person.name, person.kind, person.details["email"], person.details["phone"])
            self.stdout.write("\t".join(cells))
        # Standard output is only the people, so that it can be piped.
        changes = [f"{step.person.name}: {outcome(step)}" for step in steps if step.fills]
        for note in [*roster.notes, *changes, totals(steps, done=not dry_run)]:
            self.stderr.write(note, style_func=str)
