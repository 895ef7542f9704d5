"""What the pages that record money share: the form, the one-tap button, the receipt and undo."""

import re
from collections.abc import Callable
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from members.access import Refused, Request
from members.amounts import dollars
from members.models import Member
from schedule.models import Entry, Night
from schedule.money import ledger
from schedule.money.entry_words import HOW, describe
from schedule.money.forms import OnceForm, UndoForm
from schedule.money.ledger import Kind
from schedule.money.play import Play
from schedule.money.undo import undo

GARBLED = "That didn’t come through properly, so nothing was recorded. Please try again."
UNDONE = "That was recorded once and then undone, so it has not been recorded again."
OUT_OF_DATE = "That had changed since you opened the page, so your last tap did nothing."
MOST_AT_ONCE = 400


class Receipt(NamedTuple):
    text: str
    entry: int


def way_back(
    her: Member, night: Night, play: Play, *, at_the_door: bool = False
) -> tuple[str, str]:
    """The words and address of the screen that she came from."""
    if not night.is_run_by(her):
        return "Back to Money", reverse("money")
    if night.status == Night.Status.PLAYING:
        return "Back to the game", reverse("host", args=[night.pk])
    if night.status == Night.Status.DONE:
        return "Back to the winners", reverse("winners", args=[night.pk])
    if at_the_door and night.status == Night.Status.PLANNED:
        if play.players:
            return "Back to the seats", reverse("seats", args=[night.pk])
        return "Back to the door list", reverse("door", args=[night.pk])
    return "Back to the night", night.get_absolute_url()


def may_undo(member: Member, action: str) -> bool:
    """A hostess may take back what was recorded on her own night's pages."""
    if member.keeps_money:
        return True
    named = re.match(r"night([0-9]{1,12})\.", action)
    night = Night.objects.filter(pk=named[1]).first() if named else None
    return night is not None and night.is_run_by(member)


def done(request: Request, back: str, action: str, *, nothing: str = "") -> HttpResponse:
    """Go `back`, where a receipt will say what the ledger really holds for this action."""
    if not ledger.standing().filter(action=action).exists():
        if said := UNDONE if ledger.is_recorded(action) else nothing:
            messages.info(request, said)
        return redirect(back)
    path, mark, fragment = back.partition("#")
    return redirect(f"{path}{'&' if '?' in path else '?'}done={action}{mark}{fragment}")


def receipt(request: Request) -> Receipt | None:
    action = request.GET.get("done")
    if not action or not may_undo(request.user, action):
        return None
    lines = describe(ledger.standing().filter(action=action), MOST_AT_ONCE)
    if not lines:
        return None
    first, kinds = lines[0].row, {line.row.kind for line in lines}
    people = {line.row.member__label for line in lines}
    total = dollars(sum(line.row.cents for line in lines))
    if len(lines) > 1 and kinds == {Kind.PAYMENT}:
        who = f"{len(people)} people" if len(people) > 1 else first.member__label
        text = f"{who} paid {HOW[first.source_id]}: {total}."
    elif len(people) > 1 and kinds == {Kind.HANDED}:
        text = f"{len(people)} winners were given their prizes {HOW[first.target_id]}: {total}."
    else:
        text = " ".join(f"{line.text}: {line.amount}." for line in lines)
    return Receipt(text, first.pk)


def one_button(
    request: Request, form: OnceForm, save: Callable[[str], None], back: str, prefix: str = ""
) -> HttpResponse:
    """A button that records something by itself."""
    action = form.action(request.path, prefix)
    if problem := attempt(form, save, action):
        messages.error(request, problem)
        return redirect(back.partition("#")[0])
    return done(request, back, action, nothing=OUT_OF_DATE)


def attempt(form: OnceForm, save: Callable[[str], None], action: str) -> str:
    """Why it was not recorded, if it was not."""
    if not form.is_valid():
        return GARBLED
    try:
        save(action)
    except Refused as refusal:
        return str(refusal)
    return ""


def form_page(
    request: Request,
    form: OnceForm,
    save: Callable[..., None],
    *,
    back: str,
    prefix: str = "",
    nothing: str = "",
    doubt: Callable[..., str] = lambda **_: "",
    **words: str,
) -> HttpResponse:
    """A page that is one form. `words` are its title, intro and button.

    `save` is given the form's arguments, with `by` and `action`. `doubt` is given them first, and
    if it has a question, nothing is saved until she has said yes about these very answers.
    """
    action, question = form.action(request.path, prefix), ""
    if form.is_valid() and request.POST.get("sure") != action and not ledger.is_recorded(action):
        question = doubt(**form.arguments)
    if form.is_valid() and not question:
        problem = attempt(form, lambda a: save(**form.arguments, by=request.user, action=a), action)
        if not problem:
            return done(request, back, action, nothing=nothing)
        form.add_error("amount" if "amount" in form.fields else None, problem)
    context = {"form": form, "back": back, "question": question, "action": action, **words}
    return render(request, "money/form.html", context)


def take_back(request: Request, play_of: Callable[[Night], Play], prefix: str = "") -> str:
    """Undo the entry that was sent. Returns why not, if it was not."""
    form = UndoForm(request.POST)
    if not form.is_valid():
        return GARBLED
    entry = get_object_or_404(Entry, pk=form.cleaned_data["entry"], action__startswith=prefix)
    if not may_undo(request.user, entry.action):
        raise PermissionDenied("Only an organizer or the treasurer can undo that.")
    try:
        undo(entry=entry, play_of=play_of, by=request.user, everyone=form.cleaned_data["everyone"])
    except Refused as refusal:
        return str(refusal)
    return ""


def undo_entry(request: Request, play_of: Callable[[Night], Play]) -> HttpResponse:
    if problem := take_back(request, play_of):
        messages.error(request, problem)
    else:
        messages.success(request, "That has been undone.")
    back = request.POST.get("back", "")
    is_ours = re.fullmatch(r"/[!-~]{0,900}", back) and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "money")
