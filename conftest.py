"""Every test run gets a Postgres and a data folder of its own, and never sees a real club."""

import gc
import os
import secrets
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from django.conf import settings
from django.db import connection
from django.test import TransactionTestCase

from bunco_club.server import environment
from bunco_club.server.postgres import EmbeddedPostgres
from tests import databases

pytest_plugins = ["tests.cast", "tests.post_office", "tests.push_service"]

SLOWEST = [
    *("every_page", "who_may", "bad_input", "real_clubs", "over_years", "a_night", "faults"),
    *("hosting", "starting", "random_nights", "any_order", "samples", "backup"),
]


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Run the long form of slow tests.")
    parser.addoption("--nights", type=int, default=2000, help="Random nights, with --thorough.")
    parser.addoption("--seed", type=int, default=0, help="The first seed of the random nights.")
    parser.addoption("--scene", action="append", help="Only this scene of tests/tour/.")


def pytest_configure():
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that Postgres is stopped too.
    for name in ("DATABASE_URL", "EMAIL_URL", "PORT", "BUNCO_SITE_URL", "BUNCO_SERVING_AT"):
        os.environ.pop(name, None)
    # Or each server and command that a test starts would compile the whole program again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)
    TransactionTestCase._fixture_teardown = lambda self: databases.empty()
    settings.SITE_URL = ""
    settings.ALLOWED_HOSTS = ["*"]
    settings.SECURE_SSL_REDIRECT = False
    settings.EMAIL_ENABLED = False
    settings.SECRET_KEY = secrets.token_urlsafe(50)
    settings.PASSWORD_HASHERS = [
        "django.contrib.auth.hashers.MD5PasswordHasher",
        *settings.PASSWORD_HASHERS,
    ]


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Workers take a file at a time, and finish together if the quick files come last."""

    def turn(item):
        name = item.path.stem.removeprefix("test_")
        return SLOWEST.index(name) if name in SLOWEST else len(SLOWEST)

    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: (turn(item), "server" not in item.fixturenames))


def pytest_collection_finish():
    gc.freeze()  # Later collections need not walk all the code.


@pytest.fixture(scope="session", autouse=True)
def data_dir():
    with tempfile.TemporaryDirectory(prefix="bunco-test-") as folder:
        os.environ["BUNCO_DATA_DIR"] = folder
        settings.DATA_DIR = Path(folder)
        settings.STATIC_ROOT = Path(folder, "collected")
        yield Path(folder)


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, data_dir):
    with EmbeddedPostgres(databases.copy_migrated(data_dir), throwaway=True) as postgres:
        settings.DATABASES["default"].update(environment.database(postgres.url))
        yield
        connection.close_pool()


@pytest.fixture(autouse=True)
def empty_backup_folder(data_dir):
    shutil.rmtree(data_dir / "backups", ignore_errors=True)
