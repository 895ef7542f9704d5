"""Parts of pages that repeat, or that rarely change.

Drawing a hundred rows takes several times as long as reading them. So each is a template that is
given only plain values, and is drawn again only when one of them differs. None can be out of date.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=1200)
def drawn(template: str, **values: Hashable) -> SafeString:
    return render_to_string(template, values)


def adding(html: str, more: str, *, before: str) -> SafeString:
    """For what differs each time. `before` is a tag, which people's escaped text can't hold."""
    return mark_safe(html.replace(before, more + before))
