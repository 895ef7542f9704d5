"""The organizer's pages: bring the notebook in, look it over, and put it right."""

from itertools import groupby
from typing import Any

from django.contrib import messages
from django.db.models import Count, Max, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.models import NotebookName, NotebookNight
from members.access import Request, organizer_only, saying_why_not, sent
from members.names import fold
from members.prose import many
from members.roster import BadRoster

from . import saving, showing
from .dates import When
from .forms import Draft, HowToRead, NameForm, NightForm, NotebookForm, WhoIsWho
from .reading import Notebook

SHOWN = 50


@organizer_only
def notebook(request: Request) -> HttpResponse:
    choosing = request.method == "POST" and "checked" not in request.POST
    form = NotebookForm(request.POST, request.FILES) if choosing else NotebookForm()
    context: dict[str, Any] = {"form": form}
    try:
        if "checked" in request.POST:
            return _look_over(request, Draft.unseal(request.POST["checked"]))
        if form.is_valid():
            draft = form.draft(Draft)
            return _preview(request, draft, draft.read(request.club.today()))
    except BadRoster as bad:
        context |= {"problems": bad.problems[:SHOWN], "more": len(bad.problems[SHOWN:])}
    lots = NotebookNight.objects.values_list("brought_at").order_by("-brought_at")
    context["lots"] = [
        (at, pk, count, When.of(first), When.of(last))
        for at, pk, count, first, last in lots.annotate(
            Min("pk"), Count("pk"), Min("date"), Max("date")
        )
    ]
    return render(request, "history/notebook/bring_in.html", context)


def _look_over(request: Request, draft: Draft) -> HttpResponse:
    today = request.club.today()
    book = draft.read(today)
    WhoIsWho(draft, book.nights, request.POST).save()
    if HowToRead(draft, book, request.POST).save() or "read" in request.POST:
        again = Draft.unseal(draft.sealed())
        messages.info(request, "Here it is again, read as you said. Nothing is brought in yet.")
        return _preview(request, again, again.read(today))
    steps = saving.bring_in(book.nights, draft.said)
    if not steps:  # As after a double tap.
        return redirect("history")
    messages.success(request, f"Brought in {many(len(steps), 'night')}. Here is where they begin.")
    return redirect("season", (steps[0].here or steps[0]).entry.when.year)


def _preview(request: Request, draft: Draft, book: Notebook) -> HttpResponse:
    steps = saving.plan(book.nights, request.club)
    new = [step for step in steps if step.changes]
    shown = [
        showing.OldNight(None, s.entry.when, s.adds.note, s.adds.names, bool(s.here)) for s in new
    ]
    context = {
        "book": book,
        "new": new,
        "years": [(y, list(rows)) for y, rows in groupby(shown, lambda night: night.when.year)],
        "here": [step for step in steps if not step.changes],
        "reading": HowToRead(draft, book),
        "who": WhoIsWho(draft, [step.adds for step in new]),
        "checked": draft.sealed(),
    }
    return render(request, "history/notebook/preview.html", context)


@organizer_only
def night(request: Request, old_id: int | None = None) -> HttpResponse:
    old = showing.nights().filter(pk=old_id).first() if old_id else None
    if old_id is not None and not old:
        return redirect("notebook")
    form = NightForm(sent(request), old, request.club.today())
    if form.is_valid():
        with saying_why_not(request, form):
            saving.write_night(form.entry, old_id)
            messages.success(request, f"{form.entry.when} is saved.")
            return redirect("season", form.entry.when.year)
    context = {"form": form, "old": old, "when": old and When.of(old.date)}
    return render(request, "history/notebook/night.html", context)


@organizer_only
def remove(request: Request, old_id: int, *, lot: bool = False) -> HttpResponse:
    """One night, or the `lot` that came in with it."""
    nights = NotebookNight.objects.filter(pk=old_id)
    if lot:
        nights = NotebookNight.objects.filter(brought_at__in=nights.values("brought_at"))
    dates = sorted(map(When.of, nights.values_list("date", flat=True)))
    if dates and request.method != "POST":
        return render(request, "history/notebook/remove.html", {"dates": dates})
    if dates:  # There are none after a double tap.
        saving.remove(nights)
        messages.success(request, f"Removed {many(len(dates), 'night')} from the notebook.")
    return redirect("notebook")


@organizer_only
def who_is_who(request: Request) -> HttpResponse:
    people = NotebookName.objects.values("name", "member", "member__label").annotate(
        one=Min("pk"), first=Min("night__date"), last=Max("night__date")
    )
    context = {"people": sorted(people, key=lambda her: (fold(her["name"]), her["first"]))}
    return render(request, "history/notebook/names.html", context)


@organizer_only
def name(request: Request, name_id: int) -> HttpResponse:
    if not (one := NotebookName.objects.filter(pk=name_id).first()):
        return redirect("notebook_names")
    form = NameForm(sent(request), one)
    if form.is_valid():
        saving.identify(form.names, name=form.cleaned_data["name"], member=form.member_chosen)
        messages.success(request, "Saved.")
        return redirect("notebook_names")
    return render(request, "history/notebook/name.html", {"form": form, "one": one})
