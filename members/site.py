"""The club's web address, for links that leave the page."""

import os
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    base = settings.SITE_URL or os.environ.get("BUNCO_SERVING_AT")
    if base:
        return f"{base}{path}"
    return request.build_absolute_uri(path) if request else f"http://127.0.0.1:8000{path}"


def links_open_from_home() -> bool:
    """Without an always-on address, a link sent to someone's phone would not open."""
    return bool(settings.SITE_URL)


def links_open_on_phones(request: HttpRequest) -> bool:
    """At least for phones on the same Wi-Fi."""
    return urlsplit(absolute_url("/", request)).hostname not in {"127.0.0.1", "localhost", "::1"}
