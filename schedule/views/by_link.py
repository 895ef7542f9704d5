"""Pages for the holder of a link, who is not signed in. Opening one changes nothing."""

from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from members.access import Request, saying_why_not
from members.models import Member
from members.views.sign_in import expired_link
from schedule import calendars, links, subs
from schedule.errands import as_one_text
from schedule.models import Errand, Night, Seat
from schedule.money.bills import seat_bill
from schedule.money.dues import what_to_pay
from schedule.money.views.paying import take_her_word
from schedule.upcoming import Upcoming

from .answering import take_answer, take_sub_reply
from .pages import calendar_response
from .texts import settle

NightView = Callable[[Request, Night, Member], HttpResponse]
LinkView = Callable[[Request, str], HttpResponse]


def about_one_night(purpose: str) -> Callable[[NightView], LinkView]:
    """The view is given the night and the person that the link was made for."""

    def decorate(view: NightView) -> LinkView:
        @login_not_required
        @wraps(view)
        def by_token(request: Request, token: str) -> HttpResponse:
            link = links.find(purpose, token)
            if not link or not link.member:
                return expired_link(request)
            night = get_object_or_404(Night, pk=link.subject)
            if "text" in request.POST:
                hers = Errand.objects.filter(night=night, sender=link.member)
                return settle(request, hers) or redirect(request.path)
            if take_her_word(request, link.member):
                return redirect(request.path)
            return view(request, night, link.member)

        return by_token

    return decorate


@about_one_night(links.ANSWER)
def answer_link(request: Request, night: Night, regular: Member) -> HttpResponse:
    if request.method != "POST":
        return render(request, "schedule/answer_link.html", _context(request, night, regular))
    with saying_why_not(request):
        if "do" not in request.POST:
            take_answer(request, night, regular, by=regular)
        elif seat := night.seats.filter(regular=regular).first():
            subs.set_wants_sub(seat, True, by=regular)
    return redirect(request.path)


@about_one_night(links.SUB)
def sub_link(request: Request, night: Night, sub: Member) -> HttpResponse:
    if request.method == "POST":
        take_sub_reply(request, night, sub)
        return redirect(request.path)
    context = _context(request, night, sub)
    if seat := night.seats.filter(sub=sub).first():
        late = seat.answer == Seat.Answer.LATE
        context["dues"] = what_to_pay(
            request.club, night, sub, subs_for=seat.regular, first_set_only=late
        )
        context["bill"] = seat_bill(request.club, seat)
    return render(request, "schedule/sub_link.html", context)


@require_safe
@about_one_night(links.SUB)
def sub_calendar(request: Request, night: Night, sub: Member) -> HttpResponse:
    if not night.seats.filter(sub=sub).exists():
        return expired_link(request)
    return calendar_response([night], request.club)


@login_not_required
def calendar_feed(request: Request, token: str) -> HttpResponse:
    link = links.find(links.FEED, token)
    if not link or not link.member:
        return expired_link(request)
    return calendar_response(
        calendars.nights_of(link.member, request.club).with_hosts(), request.club
    )


def _context(request: Request, night: Night, member: Member) -> dict[str, object]:
    return {
        "member": member,
        "card": Upcoming(request.club, member, also=night.pk).cards[night.pk],
        "text": as_one_text(Errand.objects.filter(night=night, sender=member)),
    }
