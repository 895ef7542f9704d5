"""The backup file: a zip of each table's rows, and a manifest of the migrations that made them.

It is written from what the database holds, never from the models, so it can be made while a
migration is pending. Postgres's own pg_dump is no use here: ours refuses newer servers.

A picture's row is there without its bytes, which are JPEG files. They are in the zip, or for the
automatic backups, which would otherwise each hold them all, in one folder that those share.
"""

import json
import zipfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

import psycopg
from django.core.management import CommandError
from django.utils import timezone
from psycopg.sql import SQL, Composable, Identifier

from bunco_club.backup import pictures
from bunco_club.server import database
from bunco_club.server.folders import replacing
from bunco_club.server.versions import OUR_APPS

FORMAT = 1
MANIFEST = "bunco-club.json"

# Whoever finds a backup must not be able to sign in to the running club, or to its mail.
ROWS_KEPT = {
    "members_device": SQL("false"),
    "members_link": SQL("purpose NOT IN ('sign_in', 'setup')"),
    "members_mailaccount": SQL("false"),
}

DAMAGED = "That file is damaged, or is not a Bunco Club backup. Nothing was changed."
NEWER = "That backup is from a newer Bunco Club. Update this one first. Nothing was changed."


@dataclass(frozen=True)
class Manifest:
    format: int
    made_at: str
    club: str
    migrations: list[list[str]]
    columns: dict[str, list[str]]
    rows: dict[str, int]

    def __str__(self) -> str:
        return f"{self.club} as of {self.made_at[:16].replace('T', ' ')} UTC"


def our_tables(connection: psycopg.Connection[Any]) -> dict[str, list[str]]:
    """Each table of the club's records, with its columns."""
    found = connection.execute(
        """SELECT table_name::text, array_agg(column_name::text ORDER BY ordinal_position)
        FROM information_schema.columns
        WHERE table_schema = current_schema() AND is_generated = 'NEVER'
            AND split_part(table_name, '_', 1) = ANY(%s)
        GROUP BY 1 ORDER BY 1""",
        [OUR_APPS],
    )
    return dict(found.fetchall())


def columns_saved(connection: psycopg.Connection[Any]) -> dict[str, list[str]]:
    columns = our_tables(connection)
    if pictures.TABLE in columns:
        columns[pictures.TABLE] = pictures.without_bytes(columns[pictures.TABLE])
    return columns


def club_name() -> str | None:
    """The name of the club in the database, if it holds one."""
    with database.connect() as connection:
        if "members_club" not in our_tables(connection):
            return None
        found = connection.execute("SELECT name FROM members_club").fetchone()
        return found[0] if found else None


def listed(names: list[str]) -> Composable:
    return SQL(", ").join(map(Identifier, names))


def write(file: IO[bytes], shared: Path | None = None) -> None:
    """Write the whole club as it stands at one instant, with its pictures inside or in `shared`."""
    club = club_name() or ""
    with (
        database.connect() as connection,
        connection.transaction(),
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
    ):
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        connection.execute("SET LOCAL DateStyle = ISO")
        columns = columns_saved(connection)
        if pictures.TABLE in columns:
            pictures.copy_out(connection, shared or archive)
        rows = {table: _copy_out(connection, table, columns[table], archive) for table in columns}
        applied = connection.execute(
            "SELECT app, name FROM django_migrations WHERE app = ANY(%s) ORDER BY id", [OUR_APPS]
        )
        migrations = [list(migration) for migration in applied]
        manifest = Manifest(FORMAT, timezone.now().isoformat(), club, migrations, columns, rows)
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))


def save(path: Path, *, keep_old_as: Path | None = None, shared: Path | None = None) -> None:
    """Write a backup that only its owner can read. `path` is whole or is left as it was."""
    if club_name() is None:
        raise CommandError("There is no club here to back up yet.")
    with replacing(path, keep_old_as=keep_old_as) as file:
        write(file, shared)


def folder_in(archive: zipfile.ZipFile) -> zipfile.Path:
    """Where the files are. Safari unpacks a download, and zipping it again adds a folder."""
    [manifest] = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
    return zipfile.Path(archive, manifest.removesuffix(MANIFEST))


def check(file: IO[bytes]) -> Manifest:
    """Read a backup to its end, against its checksums, and say what is in it."""
    try:
        with zipfile.ZipFile(file) as archive:
            folder = folder_in(archive)
            described = json.loads((folder / MANIFEST).read_bytes())
            if described["format"] > FORMAT:
                raise CommandError(NEWER)
            manifest = Manifest(**described)
            whole = all((folder / f"{table}.tsv").exists() for table in manifest.columns)
            if archive.testzip() or not whole:
                raise CommandError(DAMAGED)
            return manifest
    except CommandError:
        raise
    except Exception as error:  # zipfile has a different exception for each kind of damage.
        raise CommandError(DAMAGED) from error


def manifest_of(path: Path) -> Manifest | None:
    """None unless it is a whole backup."""
    with path.open("rb") as file, suppress(CommandError):
        return check(file)
    return None


def checksums(path: Path) -> dict[str, int]:
    """Equal for two backups of the same records."""
    with zipfile.ZipFile(path) as archive:
        return {file.filename: file.CRC for file in archive.filelist if file.filename != MANIFEST}


def _copy_out(
    connection: psycopg.Connection[Any], table: str, columns: list[str], archive: zipfile.ZipFile
) -> int:
    query = SQL("COPY (SELECT {} FROM {} WHERE {}) TO STDOUT").format(
        listed(columns), Identifier(table), ROWS_KEPT.get(table, SQL("true"))
    )
    cursor = connection.cursor()
    with archive.open(f"{table}.tsv", "w") as member, cursor.copy(query) as rows:
        member.writelines(rows)
    return cursor.rowcount
