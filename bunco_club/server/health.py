"""/healthz, for whatever watches the server."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from bunco_club.server.privacy import Handler


def answer_health_checks(get_response: Handler) -> Handler:
    """Middleware, because a monitor asks over plain HTTP and by a name of its own."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _health() if request.path == "/healthz" else get_response(request)

    return middleware


def _health() -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        text, status = "The database is not answering.\n", 503
    else:
        text, status = "ok\n", 200
    return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})
