"""Bring the database's tables up to date with this program."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from bunco_club.server import database


def migrate() -> None:
    # Two processes may start at once.
    with database.connect() as lock:
        lock.execute("SELECT pg_advisory_lock(%s)", [database.SCHEMA_LOCK])
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
