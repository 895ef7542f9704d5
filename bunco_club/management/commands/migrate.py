from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from bunco_club.backup import folder
from bunco_club.server import database, versions


class Command(migrate.Command):
    help = "Bring the database up to date with this program, backing it up first."

    def handle(self, *args: Any, **options: Any) -> None:
        with database.connect() as lock:  # Two processes may start at once.
            lock.execute("SELECT pg_advisory_lock(%s)", [database.SCHEMA_LOCK])
            executor = MigrationExecutor(connection)
            if versions.unknown(executor.loader.applied_migrations):
                raise CommandError(
                    "This club's records are from a newer Bunco Club. Update this one first."
                )
            pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
            only_asking = options["plan"] or options["check_unapplied"]
            if (pending or options["migration_name"]) and not only_asking:
                folder.add(folder.Reason.UPDATE)
            # With nothing to do or say, Django would still build every model as it once was.
            if pending or options["app_label"] or options["verbosity"]:
                super().handle(*args, **options)
