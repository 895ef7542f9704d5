"""Connect Django to the club's database, embedded or not, and keep the secret key in it."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import connections

from bunco_club.server import environment
from bunco_club.server.postgres import EmbeddedPostgres

# Keys of Postgres advisory locks, which work across processes and machines.
SCHEMA_LOCK = 0xB0C0_0001
JOBS_LOCK = 0xB0C0_0002


@contextmanager
def opened(*, throwaway: bool = False) -> Iterator[None]:
    """Make the database ready for Django, and leave no process of ours behind afterwards."""
    make_private_folder(settings.DATA_DIR)
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL"):
            postgres = stack.enter_context(EmbeddedPostgres(settings.DATA_DIR, throwaway=throwaway))
            settings.DATABASES["default"].update(environment.database(postgres.url))
        stack.callback(_disconnect)
        try:
            settings.SECRET_KEY = secret_key()
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0]
            raise CommandError(f"Can't use the database: {reason}") from error
        yield


def make_private_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)


def connect() -> psycopg.Connection[Any]:
    """A connection of its own, outside Django's pool."""
    config: dict[str, Any] = settings.DATABASES["default"]
    options = {name: value for name, value in config["OPTIONS"].items() if name != "pool"}
    address = {key.lower(): config[key] for key in ("USER", "PASSWORD", "HOST", "PORT")}
    return psycopg.connect(dbname=config["NAME"], autocommit=True, **address, **options)


def secret_key() -> str:
    """Made once and kept in the database, so a host that wipes its disk signs nobody out."""
    with connect() as connection, connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        connection.execute("CREATE TABLE IF NOT EXISTS bunco_secret (key text NOT NULL)")
        for (key,) in connection.execute("SELECT key FROM bunco_secret"):
            return str(key)
        key = secrets.token_urlsafe(50)
        connection.execute("INSERT INTO bunco_secret VALUES (%s)", [key])
        return key


def _disconnect() -> None:
    for connection in connections.all(initialized_only=True):
        connection.close()
        connection.close_pool()  # type: ignore[attr-defined]
