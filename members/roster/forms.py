"""Choosing a roster, and correcting how it was read."""

from typing import Any, TypeVar

from django import forms

from members.models import Member
from members.names import fold

from . import MAX_BYTES, BadRoster
from .draft import LEFT_OUT, Draft, Source
from .files import TOO_BIG
from .importing import Step

NEW = 0
S = TypeVar("S", bound=Source)


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        allow_empty_file=True,
        help_text="Excel (.xlsx) or CSV, up to 2 MB.",
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    rows = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,
        help_text="Copy them from the spreadsheet, with the headings.",
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
    )

    def draft(self, of: type[S]) -> S:
        file, rows = self.cleaned_data["file"], self.cleaned_data["rows"]
        if not file and not rows.strip():
            raise BadRoster("Choose a file, or paste some rows.")
        if file and file.size > MAX_BYTES:
            raise BadRoster(TOO_BIG)
        return of.of_file(file.read()) if file else of(pasted=rows)


class ReadingForm(forms.Form):
    """Only the questions that this file raises."""

    tabs = forms.MultipleChoiceField(label="Tabs to read", widget=forms.CheckboxSelectMultiple)
    saved_on = forms.ChoiceField(
        label="It was saved on",
        required=False,
        choices={
            "": "I’m not sure",
            "windows": "Windows",
            "mac": "A Mac",
            "google": "Google Sheets",
        },
        help_text="If an accent or an apostrophe looks wrong, this puts it right.",
    )

    def __init__(self, draft: Source, data: Any = None) -> None:
        tabs = [sheet.title for sheet in draft.chosen]
        super().__init__(data, initial={"tabs": tabs, "saved_on": draft.saved_on})
        self.fields["tabs"].choices = [(s.title, s.title) for s in draft.sheets]  # type: ignore[attr-defined]
        if len(draft.sheets) < 2:
            del self.fields["tabs"]
        if not (draft.file and any(sheet.has_accents for sheet in draft.sheets)):
            del self.fields["saved_on"]


class RowForm(forms.Form):
    member = forms.TypedChoiceField(label="Who is she?", coerce=int)
    kind = forms.ChoiceField(
        label="Add her as",
        widget=forms.RadioSelect,
        choices={
            Member.Kind.REGULAR: "A regular",
            Member.Kind.SUB: "A sub",
            LEFT_OUT: "Neither: leave her out",
        },
        help_text="A regular or sub who is already in the club keeps her place.",
    )

    def __init__(self, data: Any, step: Step) -> None:
        her = step.member or next(iter(step.doubts), None)
        super().__init__(data, initial={"kind": step.person.kind, "member": her.pk if her else NEW})
        self.members = Member.objects.listed().in_bulk()
        in_order = sorted(self.members.values(), key=lambda m: (not m.can_sign_in, fold(m.label)))
        self.fields["member"].choices = [  # type: ignore[attr-defined]
            (NEW, "Someone new"),
            *((m.pk, f"{m.long_label}, {m.standing}") for m in in_order),
        ]

    def save(self, draft: Draft, where: str) -> None:
        kind, member = self.cleaned_data["kind"], self.members.get(self.cleaned_data["member"])
        draft.choose(where, kind=kind)
        if kind != LEFT_OUT:
            if member:
                draft.free(member)
            draft.identify(where, member)
