"""The CSS and JavaScript of a page, arranged so that a phone waits for one round trip only."""

import base64
import hashlib
import posixpath
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from rcssmin import cssmin

P = ParamSpec("P")
T = TypeVar("T")

FOLDER = Path(settings.STATICFILES_DIRS[0])
CSS_URL = re.compile(r"""url\(["']?\.\./(.+?)["']?\)""")
IMPORT = re.compile(r'^(?:import|export)\b[^;"]*"(\.[^"]+\.js)";', re.MULTILINE)


class Inline(NamedTuple):
    """An element with our own code in it, and how the content security policy names that code."""

    html: SafeString
    source: str


def once(function: Callable[P, T]) -> Callable[P, T]:
    """Files change only under `runserver`, where an edit must show."""
    return function if settings.DEBUG else cache(function)  # type: ignore[return-value]


@once
def inline(path: str) -> Inline:
    code, tag = (FOLDER / path).read_text(encoding="utf-8"), "script"
    if path.endswith(".css"):
        code, tag = CSS_URL.sub(lambda url: f'url("{static(url[1])}")', cssmin(code)), "style"
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return Inline(format_html("<{0}>{1}</{0}>", tag, mark_safe(code)), f"'sha256-{digest}'")


@once
def stylesheets() -> list[Inline]:
    return [inline(f"css/{path.name}") for path in sorted(FOLDER.glob("css/*.css"))]


@once
def module(path: str) -> SafeString:
    """Names all that it imports too, or the browser would find them a round trip at a time."""
    needed = [path]
    for each in needed:
        for relative in IMPORT.findall((FOLDER / each).read_text(encoding="utf-8")):
            found = posixpath.normpath(posixpath.join(posixpath.dirname(each), relative))
            if found not in needed:
                needed.append(found)
    first, *rest = map(static, needed)
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(rest))
    return format_html('<script type="module" src="{}"></script>{}', first, preloads)


@once
def release() -> str:
    """Differs whenever any of the CSS or JavaScript does."""
    parts = [getattr(staticfiles_storage, "manifest_hash", ""), *stylesheets()]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]
