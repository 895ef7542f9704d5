"""Replace the club with a backup, in one transaction: all of it happens or none."""

import shutil
import zipfile
from pathlib import Path
from typing import IO, Any

import psycopg
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from psycopg.sql import SQL, Composed, Identifier

from bunco_club.backup import archive, carry_over, folder, pictures
from bunco_club.server import database, errors, versions


def inspect(file: IO[bytes]) -> archive.Manifest:
    """What a backup holds, if it is whole and this program can read it."""
    manifest = archive.check(file)
    if versions.unknown((app, name) for app, name in manifest.migrations):
        raise CommandError(archive.NEWER)
    return manifest


def restore(file: IO[bytes], *, without_missing_photos: bool = False) -> list[str]:
    """Returns what whoever asked should know, and last, where what was replaced has been kept."""
    manifest = inspect(file)
    try:
        with transaction.atomic():
            _run(SQL("SELECT pg_advisory_xact_lock({})").format(database.SCHEMA_LOCK))
            kept = _set_aside()
            replaced, numbers = carry_over.read(connection.connection), _numbers_used()
            if not _tables_fit(manifest):
                _drop_tables()
                _create_tables(manifest)
            inside = archive.folder_in(zipfile.ZipFile(file))
            _fill_tables(manifest, inside)
            # Django's own command: ours would wait for the lock that we hold.
            call_command(migrate.Command(), verbosity=0, skip_checks=True)
            _skip_numbers(numbers)
            beside = Path(getattr(file, "name", "")).parent  # An automatic backup has them there.
            places = (inside / pictures.FOLDER, beside / pictures.FOLDER, folder.shared())
            notes = pictures.copy_in(places, without_missing=without_missing_photos)
            notes += carry_over.apply(replaced)
            # A session names a member by number, which may now be someone else's.
            Session.objects.all().delete()
    except (DatabaseError, psycopg.DatabaseError) as error:
        if errors.is_outage(error):
            raise
        reason = str(error).partition("\n")[0]
        raise CommandError(f"That backup won't load ({reason}). Nothing was changed.") from error
    return [*notes, f"What was here before is in {kept}"] if kept else notes


def _run(query: Composed | SQL) -> psycopg.Cursor[Any]:
    driver: psycopg.Connection[Any] = connection.connection
    return driver.execute(query)


def _set_aside() -> Path | None:
    tables = list(archive.our_tables(connection.connection))
    if not tables:
        return None
    # From here on a running server can add nothing that the copy would miss.
    _run(SQL("LOCK {} IN EXCLUSIVE MODE").format(archive.listed(tables)))
    return folder.add(folder.Reason.RESTORE)


def _tables_fit(manifest: archive.Manifest) -> bool:
    """Whether the tables are already as they were then, since making them takes seconds."""
    applied = MigrationRecorder(connection).applied_migrations()
    ours = sorted([app, name] for app, name in applied if app in versions.OUR_APPS)
    same_columns = archive.columns_saved(connection.connection) == manifest.columns
    return same_columns and ours == sorted(manifest.migrations)


def _drop_tables() -> None:
    tables = list(archive.our_tables(connection.connection))
    if not tables:
        return
    triggers = SQL(
        """SELECT DISTINCT tgfoid::regprocedure::text FROM pg_trigger
        WHERE NOT tgisinternal AND tgrelid::regclass::text = ANY({})"""
    )
    functions = _run(triggers.format(tables)).fetchall()
    _run(SQL("DROP TABLE {} CASCADE").format(archive.listed(tables)))
    for (function,) in functions:
        _run(SQL("DROP FUNCTION {}").format(SQL(function)))
    MigrationRecorder(connection).migration_qs.filter(app__in=versions.OUR_APPS).delete()


def _create_tables(manifest: archive.Manifest) -> None:
    """Make the tables as they were when the backup was made."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    plan = [
        (step, backwards)
        for step, backwards in executor.migration_plan(latest)
        if step.app_label not in versions.OUR_APPS
        or [step.app_label, step.name] in manifest.migrations
    ]
    executor.migrate(latest, plan)


def _fill_tables(manifest: archive.Manifest, files: zipfile.Path) -> None:
    tables = archive.our_tables(connection.connection)
    if set(tables) != set(manifest.columns):
        raise CommandError(archive.DAMAGED)
    connection.check_constraints()
    # Restarted, the numbering too goes back to what it was if the restore fails.
    _run(SQL("TRUNCATE {} RESTART IDENTITY").format(archive.listed(list(tables))))
    for table, columns in manifest.columns.items():
        query = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table), archive.listed(columns))
        cursor = connection.connection.cursor()
        with (files / f"{table}.tsv").open("rb") as rows, cursor.copy(query) as copy:
            shutil.copyfileobj(rows, copy)
        if cursor.rowcount != manifest.rows.get(table):
            raise CommandError(archive.DAMAGED)
    # Postgres won't let a later migration alter a table that has checks waiting.
    _run(SQL("SET CONSTRAINTS ALL IMMEDIATE"))
    _continue_numbering(list(tables))


def _continue_numbering(tables: list[str]) -> None:
    """Give new rows the numbers after those that were restored."""
    with connection.cursor() as cursor:
        for table in tables:
            for found in connection.introspection.get_sequences(cursor, table):
                query = SQL("SELECT setval({}, coalesce(max({}), 0) + 1, false) FROM {}")
                _run(query.format(found["name"], Identifier(found["column"]), Identifier(table)))


def _numbers_used() -> dict[str, int]:
    query = SQL(
        """SELECT sequencename::text, coalesce(last_value, 0) FROM pg_sequences
        WHERE schemaname = current_schema() AND split_part(sequencename, '_', 1) = ANY({})"""
    )
    return dict(_run(query.format(versions.OUR_APPS)).fetchall())


def _skip_numbers(used: dict[str, int]) -> None:
    """An open page or a waiting tap names rows by number, so no number may get a new meaning."""
    for name in _numbers_used().keys() & used.keys():
        query = SQL("SELECT setval({0}, greatest(nextval({0}), {1}), false)")
        _run(query.format(name, used[name] + 1))
