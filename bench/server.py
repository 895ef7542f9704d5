"""The real entry point, with the benchmark's own addresses."""

import os
from collections.abc import Callable
from typing import Any

from django.db import connection
from django.http import HttpRequest, HttpResponse

from bunco_club.cli import main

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


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_club.settings"
    from django.conf import settings

    settings.ROOT_URLCONF = "bench.urls"
    if settings.SITE_URL:  # So not while the targets are measured.
        settings.MIDDLEWARE = ["bench.server.count_writes", *settings.MIDDLEWARE]
    main()
