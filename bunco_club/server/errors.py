"""Pages for when a request can't be answered. None needs the database."""

import errno
import sys

import psycopg
from django.core.exceptions import TooManyFilesSent
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme


def is_outage(error: BaseException | None) -> bool:
    """Whether the database or the disk is to blame, so that trying again later should work."""
    while error:
        if isinstance(error, OperationalError | InterfaceError | psycopg.OperationalError):
            return True
        if isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EDQUOT}:
            return True
        error = error.__cause__ or error.__context__
    return False


def server_error(request: HttpRequest) -> HttpResponse:
    return try_again(request) if is_outage(sys.exception()) else _page("500.html", 500)


def try_again(request: HttpRequest) -> HttpResponse:
    was_form = request.method == "POST"
    back = _came_from(request) if was_form else ""  # An empty address is this page again.
    response = _page("503.html", 503, was_form=was_form, back=back)
    response["Retry-After"] = "2"
    return response


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        return too_big()
    # Django reports a session that it could not save as a bad request.
    return try_again(request) if is_outage(exception) else _page("400.html", 400)


def too_big() -> HttpResponse:
    return _page("413.html", 413)


def expired_form(request: HttpRequest) -> HttpResponse:
    return _page("403_csrf.html", 403, back=_came_from(request))


def _came_from(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referrer, request.headers.get("Host"))
    return referrer if ours else "/"


def _page(template: str, status: int, **context: object) -> HttpResponse:
    return HttpResponse(render_to_string(template, context), status=status)
