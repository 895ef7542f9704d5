"""Widgets for pages that have hundreds of them. Django's render two templates for each option."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.utils.safestring import SafeString


class Options:
    """Labels by value, drawn once for all the lists that share them. Groups nest under a label."""

    def __init__(self, choices: Iterable[tuple[Any, Any]]) -> None:
        self.values: dict[str, Any] = {}
        self.html = self._draw(choices)

    def _draw(self, choices: Iterable[tuple[Any, Any]]) -> str:
        parts = []
        for value, label in choices:
            if isinstance(label, list):
                parts.append(f'<optgroup label="{escape(value)}">{self._draw(label)}</optgroup>')
            else:
                self.values[_text(value)] = value
                parts.append(f"{_opening(value)}>{escape(label)}</option>")
        return "".join(parts)


class LongList(forms.Field):
    """Cleans to one of the options' values. A model stands in the page as its id."""

    default_error_messages = {"invalid_choice": "Choose one from the list."}

    def __init__(
        self, options: Options, attrs: Mapping[str, str] | None = None, **more: Any
    ) -> None:
        super().__init__(widget=_Select(options, attrs), **more)
        self.options = options

    def to_python(self, value: Any) -> Any:
        if not value:
            return None
        if value not in self.options.values:
            raise ValidationError(self.error_messages["invalid_choice"], "invalid_choice")
        return self.options.values[value]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _text(initial) != _text(data)


class _Select(forms.Select):
    def __init__(self, options: Options, attrs: Mapping[str, str] | None) -> None:
        super().__init__(dict(attrs or {}))
        self.shown = options

    def use_required_attribute(self, initial: Any) -> bool:
        return "" in self.shown.values

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        named = flatatt({**self.build_attrs(self.attrs, attrs), "name": name})
        options = self.shown.html.replace(_opening(value), f"{_opening(value)} selected", 1)
        return SafeString(f"<select{named}>{options}</select>")


class _Plain(forms.widgets.Input):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        given = {"type": self.input_type, "name": name, "value": self.format_value(value)}
        return SafeString(f"<input{flatatt(self.build_attrs(self.attrs, attrs) | given)}>")


class PlainNumber(_Plain, forms.NumberInput):
    pass


class PlainHidden(_Plain, forms.HiddenInput):
    pass


def _text(value: Any) -> str:
    return "" if value is None else str(getattr(value, "pk", value))


def _opening(value: Any) -> str:
    return f'<option value="{escape(_text(value))}"'
