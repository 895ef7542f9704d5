"""The entry point behind `run.py`, `manage.py` and `bunco-club`."""

import os
import signal
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from bunco_club.server import address, database, schema

HELP = {"help", "--help", "-h", "version", "--version"}
NEEDS_NO_DATABASE = {"makemigrations", "squashmigrations", "findstatic", "startapp"}
NEEDS_CURRENT_TABLES = {"serve", "runserver", "load_demo", "signin_link", "import_roster", "export"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_club.settings"
    if arguments[0] == "runserver":
        os.environ["BUNCO_RUNSERVER"] = "1"
    # These would otherwise end the process without stopping Postgres.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        _run(arguments)
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass


def _run(arguments: list[str]) -> None:
    argv = [sys.argv[0], *arguments]
    if arguments[0] in HELP | NEEDS_NO_DATABASE or "--help" in arguments:
        settings.DATABASES["default"]["ENGINE"] = "django.db.backends.dummy"
        execute_from_command_line(argv)
        return
    with database.opened():
        django.setup()
        address.recall()
        if arguments[0] in NEEDS_CURRENT_TABLES:
            schema.migrate()
        execute_from_command_line(argv)
