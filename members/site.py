"""The club's web address, for links that leave the page."""

import os

from django.conf import settings
from django.http import HttpRequest


def absolute_url(path: str, request: HttpRequest | None = None) -> str:
    base = settings.SITE_URL or os.environ.get("BUNCO_SERVING_AT")
    if base:
        return f"{base}{path}"
    return request.build_absolute_uri(path) if request else f"http://127.0.0.1:8000{path}"
