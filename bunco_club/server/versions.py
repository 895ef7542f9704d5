"""Tell records that were written by a newer Bunco Club, which this one could damage."""

from collections.abc import Iterable

from django.db.migrations.loader import MigrationLoader

OUR_APPS = ["members", "schedule", "games"]


def unknown(applied: Iterable[tuple[str, str]]) -> set[tuple[str, str]]:
    """Those of our migrations in `applied` that this program does not have."""
    ours = MigrationLoader(None).disk_migrations
    known = {*ours, *(old for migration in ours.values() for old in migration.replaces)}
    return {(app, name) for app, name in applied if app in OUR_APPS} - known
