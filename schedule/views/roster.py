"""Importing a roster: choose it, look it over, confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpResponse
from django.shortcuts import redirect, render

from members.access import Request, organizer_only
from members.birthdays import Birthday
from members.roster import MAX_BYTES, BadRoster
from members.roster.files import read_file, read_text
from members.roster.importing import Step, plan_import
from members.roster.reading import Person, Roster, read_roster
from members.roster.summary import outcome, totals
from schedule.joining import join_from_roster

PROBLEMS_SHOWN = 50


class RosterForm(forms.Form):
    file = forms.FileField(
        label="Choose a file",
        required=False,
        allow_empty_file=True,
        help_text="Excel (.xlsx) or CSV, up to 2 MB.",
        widget=forms.FileInput({"accept": ".xlsx,.csv,.tsv,.txt"}),
    )
    saved_on = forms.ChoiceField(
        label="It was saved on",
        required=False,
        choices={
            "": "I’m not sure",
            "windows": "Windows",
            "mac": "A Mac",
            "google": "Google Sheets",
        },
        help_text="Needed only if accents come out wrong.",
    )
    rows = forms.CharField(
        label="Or paste the rows",
        required=False,
        strip=False,
        help_text="Copy them from the spreadsheet, with the headings.",
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
    )

    def roster(self) -> Roster:
        file, rows = self.cleaned_data["file"], self.cleaned_data["rows"]
        if not file and not rows.strip():
            raise BadRoster("Choose a file, or paste some rows.")
        if not file:
            return read_roster(read_text(rows))
        return read_roster(read_file(file.read(MAX_BYTES + 1), self.cleaned_data["saved_on"]))


@organizer_only
def import_roster(request: Request) -> HttpResponse:
    form = RosterForm(request.POST, request.FILES) if request.method == "POST" else RosterForm()
    problems: tuple[str, ...] = ()
    try:
        if "checked" in request.POST:
            steps = join_from_roster(_unsealed(request.POST["checked"]), by=request.user)
            messages.success(request, totals(steps, done=True))
            return redirect("members")
        if form.is_valid():
            return _preview(request, form.roster())
    except BadRoster as bad:
        problems = bad.problems
    context = {
        "form": form,
        "problems": problems[:PROBLEMS_SHOWN],
        "more": len(problems[PROBLEMS_SHOWN:]),
    }
    return render(request, "members/import.html", context)


def _preview(request: Request, roster: Roster) -> HttpResponse:
    steps = plan_import(roster.people)
    context = {
        "lines": [_line(step) for step in steps],
        "notes": roster.notes,
        "totals": totals(steps, done=False),
        "changes": any(step.fills or not step.member for step in steps),
        # What she approves travels with the page, so nothing is kept until she confirms.
        "checked": signing.dumps(roster.people, salt="roster", compress=True),
    }
    return render(request, "members/import_preview.html", context)


def _line(step: Step) -> dict[str, Any]:
    details = step.person.details
    month, day = details["birthday_month"], details["birthday_day"]
    shown = [details[name] for name in ("phone", "email", "address", "food_notes")]
    shown.insert(3, month and str(Birthday(month, day)))
    return {
        "person": step.person,
        "details": " · ".join(filter(None, shown)),
        "known": outcome(step),
    }


def _unsealed(sealed: str) -> list[Person]:
    try:
        return [Person(*person) for person in signing.loads(sealed, salt="roster")]
    except signing.BadSignature as error:
        raise BadRoster("That preview is out of date. Please choose the roster again.") from error
