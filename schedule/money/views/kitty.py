"""The forms for the kitty, the box and the amount of the dues."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpResponse

from members.access import Refused, Request, keeps_money, sent
from members.amounts import dollars
from members.names import and_list
from schedule.money import doubts, kitty
from schedule.money.dues.charges import change_dues, repriceable
from schedule.money.entry_words import PLACES
from schedule.money.forms import CountForm, DuesForm, GiftForm, MoveForm, OpeningForm, SpendingForm
from schedule.money.ledger import Kind

from .recording import form_page

BACK = "/money/"
_RECORDS = {
    Kind.SPENT: (SpendingForm, "Record spending", "It comes out of the kitty."),
    Kind.GIFT: (GiftForm, "Add to the kitty", "For a donation, a raffle or a bake sale."),
    Kind.OPENING: (
        OpeningForm,
        "Opening balance",
        "What the kitty held when you began here, without any dues that were paid ahead.",
    ),
}


@keeps_money
def record(request: Request, kind: Kind) -> HttpResponse:
    form_class, title, intro = _RECORDS[kind]
    save = partial(kitty.record, kind=kind)
    words = {"title": title, "intro": f"{intro} Every member can read the note."}
    form, doubt = form_class(sent(request)), partial(doubts.about_the_kitty, kind)
    return form_page(request, form, save, back=BACK, doubt=doubt, button="Record it", **words)


@keeps_money
def count_the_box(request: Request) -> HttpResponse:
    form = CountForm(sent(request), club=request.club, held=kitty.money_held())

    def save(**count: Any) -> None:
        try:
            kitty.count_the_box(**count)
        except Refused:
            form.catch_up()
            raise

    return form_page(
        request,
        form,
        save,
        back=BACK,
        doubt=doubts.about_a_count,
        nothing="Your count matches the books, to the cent.",
        title="Count the box",
        intro="Enter what is really there, and leave blank what you didn’t count. "
        "Any difference is added to the kitty or taken from it. Every member can read the note.",
        button="Save the count",
    )


@keeps_money
def move_money(request: Request) -> HttpResponse:
    return form_page(
        request,
        MoveForm(sent(request), initial={"source": request.club.pay_app.key}),
        kitty.move_money,
        back=BACK,
        title="Move money",
        intro="For when you cash the checks, or swap what is in "
        f"{PLACES[request.club.pay_app.key]} for cash in the box.",
        button="Record the move",
    )


@keeps_money
def dues_settings(request: Request) -> HttpResponse:
    club = request.club
    already_due = and_list([str(basket.night) for basket in repriceable(club)])
    initial = {"amount": club.dues_cents, "when": club.dues_when}

    def save(*, cents: int, when: str, reprice: bool = False, **_: Any) -> None:
        change_dues(cents=cents, when=when, reprice=reprice, by=request.user)
        message = f"Dues are now {dollars(cents)}."
        kept = [b for b in repriceable(club) if b.dues_cents != cents]
        message += "".join(f" {b.night} stays at {dollars(b.dues(club))}." for b in kept)
        messages.success(request, message)

    return form_page(
        request,
        DuesForm(sent(request), club=club, already_due=already_due, initial=initial),
        save,
        back=BACK,
        title="Dues",
        intro="Past nights never change, and whatever someone has paid ahead still counts. "
        + (
            "Nobody is expected until she says yes, so dues are paid at the door."
            if club.signs_up
            else f"Paid a {club.period} ahead, the dues go to the next hostess to buy gifts."
        ),
        button="Save",
    )
