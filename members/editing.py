"""Saving a page that was left open never undoes what was saved elsewhere in the meantime.

The page carries what was stored when it was opened. A field that she left alone takes whatever is
stored now. One that was changed both here and elsewhere *clashes*, and she is asked once.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.utils.datastructures import MultiValueDict
from django.utils.safestring import SafeString

from .access import ask
from .names import and_list

AS_OPENED = "as_opened"


class EditForm(forms.Form):
    """A form whose initial values are what is stored. Its page includes `{{ form.as_opened }}`."""

    @cached_property
    def _stored(self) -> "Stored":
        return Stored([self])

    def as_opened(self) -> SafeString:
        return self._stored.as_opened()

    def full_clean(self) -> None:
        if self.is_bound:
            self.data = self._stored.merge(self.data)
        super().full_clean()
        if self.is_bound:
            self._stored.mark_clashes(self)


class Stored:
    """What is stored now, as the initial values of a page's forms."""

    def __init__(self, page: Iterable[forms.BaseForm]) -> None:
        fields = (field for form in page for field in form)
        self.fields = {f.html_name: f for f in fields if not (f.is_hidden or f.field.disabled)}
        self.values = {name: _as_sent(field, field.initial) for name, field in self.fields.items()}
        self.contested: set[str] = set()

    def as_opened(self) -> SafeString:
        signed = signing.Signer(salt=AS_OPENED).sign_object(self.values, compress=True)
        return forms.HiddenInput().render(AS_OPENED, signed)

    def merge(self, sent: Mapping[str, Any]) -> MultiValueDict[str, Any]:
        """What she would have sent if she had made her changes on a page opened just now."""
        data = MultiValueDict[str, Any]()
        data.update(sent)
        try:
            opened = signing.Signer(salt=AS_OPENED).unsign_object(data.get(AS_OPENED, ""))
        except signing.BadSignature:
            return data
        for name, now in self.values.items():
            if (then := opened.get(name, [])) == now:
                continue
            if _texts(data.getlist(name)) == then:
                data.setlist(name, now)
            else:
                self.contested.add(name)
        return data

    def mark_clashes(self, form: forms.BaseForm) -> None:
        """Once `form` is cleaned, so that a second tap on Save agrees with the first."""
        for hers in form:
            if hers.html_name in self.contested and not form.has_error(hers.name):
                stored = self.fields[hers.html_name]
                if _as_sent(hers, form.cleaned_data[hers.name]) != self.values[hers.html_name]:
                    ask(form, hers.name, _clash(stored))


def _as_sent(field: forms.BoundField, value: Any) -> list[str]:
    """What a browser sends for a field that shows `value`."""
    if field.widget_type == "checkbox":
        return ["on"] if value else []
    shown = field.field.widget.format_value(field.field.prepare_value(getattr(value, "pk", value)))
    return _texts(shown if isinstance(shown, list) else [shown])


def _texts(values: Iterable[str | None]) -> list[str]:
    return [value.replace("\r\n", "\n") for value in values if value]


def _clash(stored: forms.BoundField) -> str:
    words = _as_sent(stored, stored.initial)
    if words and isinstance(widget := stored.field.widget, forms.widgets.ChoiceWidget):
        labels = {str(o["value"]): str(o["label"]) for o in widget.subwidgets(stored.name, None)}
        words = [labels.get(value, value) for value in words]
    became = f"changed to “{and_list(words)}”" if words else "cleared"
    return f"While this page was open, this was {became}. Save again to use yours instead."
