"""The real entry point, with the benchmark's own addresses, and `load` to fill a club."""

import os
import sys
from collections.abc import Callable
from typing import Any

import django
from django.core.management import call_command
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string

from bunco_club.cli import main
from bunco_club.server import database

from .sizes import SIZES

Handler = Callable[[HttpRequest], HttpResponse]


def count_writes(get_response: Handler) -> Handler:
    """A form that is sent twice quietly does nothing, and must not be timed as if it had worked."""

    def middleware(request: HttpRequest) -> HttpResponse:
        rows = []

        def count(execute: Any, sql: str, params: Any, many: bool, context: Any) -> Any:
            result, cursor = execute(sql, params, many, context), context["cursor"]
            if (cursor.statusmessage or "").startswith(("INSERT", "UPDATE", "DELETE")):
                rows.append(cursor.rowcount)
            return result

        with connection.execute_wrapper(count):
            response = get_response(request)
        response["Rows-Written"] = sum(rows)
        return response

    return middleware


def load(name: str) -> None:
    django.setup()
    with database.opened():
        call_command("migrate", verbosity=0, skip_checks=True)
        import_string("bench.load.load")(SIZES[name])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_club.settings"
    from django.conf import settings

    settings.ROOT_URLCONF = "bench.urls"
    if settings.SITE_URL:  # So not while the targets are measured.
        settings.MIDDLEWARE = ["bench.server.count_writes", *settings.MIDDLEWARE]
    load(sys.argv[2]) if sys.argv[1] == "load" else main()
