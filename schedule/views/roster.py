"""Importing a roster: choose it, look it over, correct it, confirm."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from members.access import Request, organizer_only, saying_why_not
from members.asking import Question
from members.birthdays import Birthday
from members.people import update_details
from members.roster import BadRoster, BadRows
from members.roster.draft import LEFT_OUT, Draft
from members.roster.files import SAVED_ON
from members.roster.forms import ReadingForm, RosterForm, RowForm
from members.roster.importing import Step, plan_import
from members.roster.summary import email_withheld, outcome, totals
from members.signin.fresh import is_fresh
from schedule.joining import join_from_roster

SHOWN = 50


@organizer_only
def import_roster(request: Request) -> HttpResponse:
    sent, draft = request.POST, None
    choosing = request.method == "POST" and "checked" not in sent
    form = RosterForm(sent, request.FILES) if choosing else RosterForm()
    context: dict[str, Any] = {"form": form}
    try:
        if "checked" in sent:
            return _look_over(request, draft := Draft.unseal(sent["checked"]))
        if form.is_valid():
            return _preview(request, draft := form.draft(Draft))
    except BadRoster as bad:
        context |= {"problems": bad.problems[:SHOWN], "more": len(bad.problems[SHOWN:])}
        with suppress(BadRoster):  # A file that can't be opened has nothing to ask about.
            if draft:
                context |= {"reading": ReadingForm(draft), "checked": draft.sealed()}
                context["may_skip"] = isinstance(bad, BadRows)
    return render(request, "members/import.html", context)


def _look_over(request: Request, draft: Draft) -> HttpResponse:
    sent = request.POST
    if "read" in sent:
        draft.saved_on = sent["saved_on"] if sent.get("saved_on") in SAVED_ON else ""
        draft.tabs = sent.getlist("tabs")
        draft.skip_bad_rows |= sent["read"] == "the rest"
        return _preview(request, draft)
    asked = _questions(request, plan_import(draft.people()))
    for unsure, question in asked:
        if not question.is_open:
            draft.identify(unsure.person.where, question.member)
    steps = _steps(draft)
    if step := next((s for s in steps if s.person.where == sent.get("row")), None):
        form = RowForm(sent if "kind" in sent else None, step)
        if not form.is_valid():
            context = {"form": form, "line": _line(step), "checked": draft.sealed()}
            context["number"] = steps.index(step) + 1
            return render(request, "members/import_row.html", context)
        form.save(draft, step.person.where)
    elif any(question.is_open for _, question in asked) or any(step.doubts for step in steps):
        messages.info(request, "Say who each of these is first. A member can be on only one row.")
    elif "row" not in sent:
        with saying_why_not(request):
            _import(request, draft)
            return redirect("members")
    return _preview(request, draft)


@transaction.atomic
def _import(request: Request, draft: Draft) -> None:
    steps = [_with_own_email(request, s) for s in join_from_roster(draft.people(), by=request.user)]
    messages.success(request, totals(steps, done=True))
    for step in steps:
        if step.member == request.user and "email" in step.fills:
            update_details(request.user, by=request.user, email=step.fills["email"])
        elif step.member == request.user and email_withheld(step):
            messages.warning(request, "Your own email isn’t saved yet. Add it under My details.")


def _with_own_email(request: Request, step: Step) -> Step:
    """She may set her own, on the same terms as under My details."""
    if step.member == request.user and email_withheld(step) and is_fresh(request):
        return step._replace(fills=step.fills | {"email": step.person.details["email"]})
    return step


def _steps(draft: Draft) -> list[Step]:
    """One for every row, those left out too."""
    planned = {step.person.where: step for step in plan_import(draft.people())}
    return [planned.get(person.where, Step(person, None, {})) for person in draft.rows()]


def _questions(request: Request, steps: list[Step]) -> list[tuple[Step, Question]]:
    unsure = [step for step in steps if step.doubts][:SHOWN]
    return [(s, Question(s.person.name, s.doubts, request.POST, s.person.where)) for s in unsure]


def _preview(request: Request, draft: Draft) -> HttpResponse:
    steps = [_with_own_email(request, step) for step in _steps(draft)]
    kept = [step for step in steps if step.person.kind != LEFT_OUT]
    context = {
        "lines": [_line(step) for step in steps],
        "questions": [question for _, question in _questions(request, steps)],
        "notes": draft.roster.notes,
        "totals": totals(kept, done=False),
        "changes": any(step.fills or not step.member for step in kept),
        "reading": ReadingForm(draft),
        "checked": draft.sealed(),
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
        "unsure": bool(step.doubts),
    }
