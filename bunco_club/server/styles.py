"""Stylesheets travel inside the page, and the content security policy allows each by its hash."""

from functools import lru_cache
from typing import TypeGuard

from csp.constants import SELF
from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from members import assets


def is_html(response: HttpResponseBase) -> TypeGuard[HttpResponse]:
    return isinstance(response, HttpResponse) and "text/html" in response.get("Content-Type", "")


def around_styles(page: bytes) -> tuple[bytes, bytes, bytes]:
    """What comes before a page's run of stylesheets, the run, and what comes after it."""
    head_end = page.find(b"</head>")
    start, end = page.find(b"<style>", 0, head_end), page.rfind(b"</style>", 0, head_end)
    if not 0 <= start < end:
        return page, b"", b""
    end += len(b"</style>")
    return page[:start], page[start:end], page[end:]


@lru_cache(maxsize=64)
def _sources(styles: bytes) -> list[str]:
    """Only of our own files, so a style that found its way into a page would still be refused."""
    return [sheet.source for sheet in assets.stylesheets() if sheet.html.encode() in styles]


class PolicyMiddleware(CSPMiddleware):
    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only and not parts.update and is_html(response):
            parts.update = {"style-src": [SELF, *_sources(around_styles(response.content)[1])]}
        return parts
