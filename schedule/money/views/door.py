"""Dues at the door."""

from collections import defaultdict
from functools import lru_cache, partial
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse

from members.access import Request, sent
from members.amounts import dollars
from members.drawn import adding, drawn
from members.models import Club, Member
from members.names import and_list
from members.pay_apps import PAY_APPS
from members.qr import qr_svg
from schedule.models import Night
from schedule.money import doubts
from schedule.money.door import DoorSheet, Line, door_prefix, door_sheet, mark_paid, settle_seat
from schedule.money.dues.payments import Payment, pay_dues
from schedule.money.dues.shared_seats import Cover
from schedule.money.entry_words import HOW, short_date
from schedule.money.forms import ButtonForm, PaymentForm, new_key, possible_payers
from schedule.money.play import Play

from .recording import attempt, form_page, one_button, receipt, take_back, way_back

MOST_CODES = 4
_WORDS = {key: app.name for key, app in PAY_APPS.items()}
# Drawing one takes longer than the rest of the page, and a club has only a few amounts.
_code = lru_cache(maxsize=32)(qr_svg)


class Row(NamedTuple):
    """All that one person's row shows."""

    id: int
    name: str
    note: str
    due: int
    sent: int
    # What she has paid here or why she needn't, and the entry that undoing it would reverse.
    status: str
    undo: int | None
    # The same for earlier nights, after what she owes for them and which they are.
    earlier: int
    since: str
    paid_earlier: str
    undo_earlier: int | None
    cover: Cover | None
    payer: str


def door_dues(request: Request, night: Night, play: Play) -> HttpResponse:
    if request.method == "POST":
        return _tapped(request, night, play)
    sheet = door_sheet(request.club, night, play)
    context = _context(request, night, sheet)
    context |= {
        "rows": _drawn(context, sheet.lines),
        "others": _drawn(context, sheet.others),
        "codes": _codes(request.club, sheet),
        "receipt": receipt(request),
        "back": way_back(request.user, night, play, at_the_door=True),
    }
    return render(request, "money/door.html", context)


def _tapped(request: Request, night: Night, play: Play) -> HttpResponse:
    club, form, prefix = request.club, ButtonForm(request.POST), door_prefix(night)
    sheet: DoorSheet | None = None

    def save(action: str) -> None:
        nonlocal sheet
        here: dict[str, Any] = {"club": club, "night": night, "play": play, "by": request.user}
        debtor, cents, payer = form.people[0]
        if payer:
            settle_seat(**here, debtor=debtor, shown=Cover(payer, cents), action=action)
        else:
            how = {"method": form.paid_by, "earlier": form.cleaned_data["earlier"]}
            sheet = mark_paid(**here, **how, shown=form.shown, action=action)

    if not request.htmx:
        return one_button(request, form, save, request.path, prefix)
    if "entry" in request.POST:
        problem = take_back(request, lambda _: play, prefix)
    else:
        problem = attempt(form, save, form.action(request.path, prefix))
    sheet = sheet or door_sheet(club, night, play)
    # Only her row is replaced, so that the next person's buttons stay under the hostess's finger.
    hers = [x for pk, x in sheet.everyone.items() if request.htmx.target == f"dues-{pk}"]
    context = _context(request, night, sheet)
    if hers and not problem and "entry" not in request.POST:
        problem = _paid_another_way(hers[0], form)
    context["rows"] = _drawn(context, hers, problem)
    return render(request, "money/door_change.html", context)


def _paid_another_way(line: Line, form: ButtonForm) -> str:
    """An earlier tap got there first, so this one recorded nothing."""
    paid = line.paid_earlier if form.cleaned_data["earlier"] else line.payments
    if not paid or paid[-1].method == form.paid_by:
        return ""
    return (
        f"{line.member.label} was already down as paid {HOW[paid[-1].method]}. "
        f"If she paid {HOW[form.paid_by]}, tap Undo first."
    )


def door_payment(request: Request, night: Night, play: Play) -> HttpResponse:
    sheet = door_sheet(request.club, night, play)
    people = {line.member for line in sheet.everyone.values()}
    form = PaymentForm(sent(request), people=people | set(possible_payers(guests=[])))

    def save(*, member: Member, **payment: Any) -> None:
        line = sheet.everyone.get(member.pk)
        pay_dues(member=member, toward=line.earlier | line.unpaid if line else None, **payment)

    return form_page(
        request,
        form,
        save,
        back=reverse("door_dues", args=[night.pk]),
        prefix=door_prefix(night),
        doubt=partial(doubts.about_a_payment, request.club),
        title="Another amount",
        intro="For part of her dues, several nights ahead, or one friend paying for another. "
        "It goes to her oldest dues first.",
        button="Record the payment",
    )


def _context(request: Request, night: Night, sheet: DoorSheet) -> dict[str, Any]:
    lines, collected = sheet.lines, sheet.collected
    sharing = {line.cover.payer for line in lines if line.cover}
    seats = [
        x
        for x in lines
        if x.dues is not None and x.member.pk not in sharing and (x.paid or not x.walk_in)
    ]
    unpaid = [line for line in seats if line.to_come]
    here = [line for line in unpaid if line.here and not line.cover]
    # Whoever has sent tonight's dues is not swept in with the cash.
    but = [line for line in here if line.to_send < line.due]
    here = [line for line in here if line not in but]
    return {
        "night": night,
        "sheet": sheet,
        "app": request.club.pay_app,
        "but": [line.member.label for line in but],
        "once": render_to_string("money/door_row.html#once", {"key": new_key()}, request),
        "url": reverse("door_dues", args=[night.pk]),
        "seats": len(seats),
        "paid_count": len(seats) - len(unpaid),
        "to_come": sum(line.to_come for line in unpaid),
        "owed_earlier": sum(sum(line.earlier.values()) for line in lines),
        "collected": and_list([f"{dollars(collected[m])} {HOW[m]}" for m in HOW if collected[m]]),
        "everyone": ",".join(f"{line.member.pk}:{line.due}" for line in here),
        "everyone_total": sum(line.due for line in here),
    }


def _codes(club: Club, sheet: DoorSheet) -> list[tuple[int, str, list[str]]]:
    """A QR code for each amount that is to pay, the commonest first. The others say whose it is."""
    if not club.pay_by:
        return []
    names = defaultdict(list)
    for line in sheet.lines + sheet.others:
        if line.to_send > 0:
            names[line.to_send].append(line.member.label)
    amounts = sorted(names, key=lambda cents: (-len(names[cents]), cents))[:MOST_CODES]
    return [
        (cents, _code(club.pay_url(cents)), names[cents] if cents != amounts[0] else [])
        for cents in amounts
    ]


def _note(sheet: DoorSheet, line: Line) -> str:
    if len(line.unpaid) > 1:
        return "for two nights"
    if line.paid and line.dues is None:
        covered = (
            x for x in sheet.everyone.values() if x.cover and x.cover.payer == line.member.pk
        )
        return next(
            (f"for {x.member.label}’s seat" for x in covered), "had no dues, so it’s her credit"
        )
    return line.note


def _paid(payments: list[Payment]) -> str:
    methods = sorted(
        {_WORDS.get(payment.method, payment.method) for payment in payments if payment.cents > 0}
    )
    return f"{dollars(sum(payment.cents for payment in payments))} {and_list(methods)}"


def _drawn(context: dict[str, Any], lines: list[Line], problem: str = "") -> list[str]:
    shared = {"url": context["url"], "app": context["app"], "problem": problem}
    rows = (
        drawn("money/door_row.html#row", row=_row(context["sheet"], x), **shared) for x in lines
    )
    return [adding(row, context["once"], before="</form>") for row in rows]


def _row(sheet: DoorSheet, line: Line) -> Row:
    status, tonight = "", sheet.basket.night.date
    if line.paid:
        status = _paid(line.payments)
    elif line.dues is not None and not line.due:
        status = "Already paid" if line.dues else "Waived"
    return Row(
        id=line.member.pk,
        name=line.member.label,
        note=_note(sheet, line),
        due=line.due,
        sent=line.sent,
        status=status,
        undo=line.payments[-1].entry if line.paid else None,
        earlier=sum(line.earlier.values()),
        since=and_list([short_date(night.date, beside=tonight) for night in line.earlier]),
        paid_earlier=_paid(line.paid_earlier) if line.paid_earlier else "",
        undo_earlier=line.paid_earlier[-1].entry if line.paid_earlier else None,
        cover=line.cover,
        payer=sheet.everyone[line.cover.payer].member.label if line.cover else "",
    )
