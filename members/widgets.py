from collections.abc import Iterable
from html import escape
from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.safestring import SafeString


class LongSelect(forms.Select):
    """Django renders two templates for each option, and a party's page can have 10,000."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        named = flatatt({**self.build_attrs(self.attrs, attrs), "name": name})
        chosen = "" if value is None else str(value)
        return SafeString(f"<select{named}>{_options(self.choices, chosen)}</select>")


def _options(choices: Iterable[tuple[Any, Any]], chosen: str) -> str:
    return "".join(
        f'<optgroup label="{escape(key)}">{_options(label, chosen)}</optgroup>'
        if isinstance(label, list | tuple)
        else f'<option value="{escape(str(key))}"{" selected" * (str(key) == chosen)}>'
        f"{escape(str(label))}</option>"
        for key, label in choices
    )
