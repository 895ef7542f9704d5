"""Parts of pages that repeat, or that rarely change.

Drawing a hundred rows takes several times as long as reading them. So each is a template that is
given only plain values, and is drawn again only when one of them differs. None can be out of date.
"""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

from django import forms
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=1200)
def drawn(template: str, **values: Hashable) -> SafeString:
    return render_to_string(template, values)


def adding(html: str, more: str, *, before: str) -> SafeString:
    """For what differs each time. `before` is a tag, which people's escaped text can't hold."""
    return mark_safe(html.replace(before, more + before))


class LongList(forms.Select):
    """Draws its options once, however many fields and pages offer the same ones."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = _options(_as_text(self.choices))
        for chosen in self.format_value(value) or [""]:
            tag = format_html('<option value="{}"', chosen)
            options = options.replace(tag, f"{tag} selected", 1)
        empty = forms.Select(self.attrs).render(name, None, attrs, renderer)
        return adding(empty, options, before="</select>")


@lru_cache(maxsize=16)
def _options(choices: tuple[tuple[str, Any], ...]) -> str:
    whole = forms.Select(choices=choices).render("", None).replace(" selected>", ">")
    return whole.partition(">")[2].rpartition("</select>")[0]


def _as_text(choices: Iterable[tuple[Any, Any]]) -> tuple[tuple[str, Any], ...]:
    """A member is equal to herself under an old name, so she can't stand for her option."""
    return tuple(
        (str(value), _as_text(label) if isinstance(label, list) else str(label))
        for value, label in choices
    )
