"""Refuse a request that no page could use, before any page sees it."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

from bunco_club.server import errors
from bunco_club.server.privacy import Handler

Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Application = Callable[[Any, Any, Any], Awaitable[None]]

LONGEST_ADDRESS = 4000
# The length that a request is given once it has passed its limit.
CUT_SHORT = str(2**40)


def refuse_unreadable(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.headers.get("Content-Length") == CUT_SHORT:
            return errors.too_big()
        address = request.path + unquote(request.META.get("QUERY_STRING", ""))
        # Postgres can neither store a NUL nor look one up.
        if "\0" in address or len(address) > LONGEST_ADDRESS:
            return errors.bad_request(request)
        return get_response(request)

    return middleware


def stop_reading_at_limit(application: Application) -> Application:
    """Django would save a body of any size to disk before looking at it.

    This cuts it short and marks the request, which `refuse_unreadable` then answers.
    """

    async def limited(scope: dict[str, Any], receive: Receive, send: Any) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        received = 0
        cut_short = False

        async def receive_within_limit() -> Mapping[str, Any]:
            nonlocal received, cut_short
            message = await receive()
            while cut_short and message["type"] == "http.request":
                message = await receive()
            received += len(message.get("body", b""))
            if cut_short or _fits(max(declared, received), scope["path"]):
                return message
            cut_short = True
            others = [header for header in scope["headers"] if header[0] != b"content-length"]
            scope["headers"] = [*others, (b"content-length", CUT_SHORT.encode())]
            return {**message, "body": b"", "more_body": False}

        await application(scope, receive_within_limit, send)

    return limited


def _fits(size: int, path: str) -> bool:
    if size <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return True
    try:
        return size <= getattr(resolve(path).func, "most_bytes", 0)
    except Resolver404:
        return False
