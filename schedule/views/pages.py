"""The schedule, one night, and the ways of taking them away: paper, calendar and plain text."""

from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from members.access import Request
from members.models import Club, Member
from members.site import absolute_url, links_open_from_home
from schedule import calendars, links, words
from schedule.attendance import by_name, counts_as, regulars, subs
from schedule.birthdays import birthdays_at
from schedule.cards import Card
from schedule.errands import in_short, unreached
from schedule.forms import BringForm
from schedule.models import Errand, Night, Seat
from schedule.models.night import Times
from schedule.money.causes import raised_in_words
from schedule.pattern import in_words
from schedule.upcoming import Upcoming

from .steps import pressed

Answer = Seat.Answer


def schedule(request: Request) -> HttpResponse:
    context = {"upcoming": Upcoming(request.club, request.user), "pattern": in_words(request.club)}
    return render(request, "schedule/schedule.html", context)


def night(request: Request, night_id: int, bring_form: BringForm | None = None) -> HttpResponse:
    upcoming = Upcoming(request.club, request.user, also=night_id)
    if not (card := upcoming.cards.get(night_id)):
        raise Http404
    context: dict[str, Any] = {"upcoming": upcoming, "card": card, "night": card.night}
    context["swaps"] = [
        offered
        for offered in upcoming.cards.values()
        if offered.may_answer_swap and night_id in (offered.night.pk, offered.night.swap_for_id)
    ]
    people = _people_at(card) if card.is_ahead or card.is_tonight else []
    if people:
        context |= _who_is_coming(card, people)
        context["birthdays"] = birthdays_at(card.night, people)
    if request.club.guests_bring_food and card.is_ahead and card.plays_all_night:
        seat = card.subbing or card.own_seat
        context["bring_form"] = bring_form or BringForm(initial={"brings": seat and seat.brings})
    if card.night.cause and card.night.status == Night.Status.DONE:
        context["raised"] = raised_in_words(night_id)
    if card.runs_it:
        context |= _for_the_hostess(card, people, request.club)
    return render(request, "schedule/night.html", context)


def printable_year(request: Request) -> HttpResponse:
    cards = Upcoming(request.club, request.user).by_date
    usual = Night().times(request.club)
    context = {
        "rows": [(card, _unusual_times(card.night.times(request.club), usual)) for card in cards],
        "times": [words.clock(time) for time in usual],
        "pattern": in_words(request.club),
        "groups": [("Regulars", by_name(regulars())), ("Subs", by_name(subs()))],
    }
    return render(request, "schedule/year.html", context)


def share(request: Request) -> HttpResponse:
    """Links are offered only when the club has an address that opens from home."""
    club, member = request.club, request.user
    if request.method == "POST":
        purpose = pressed(request, "make", links.FEED, links.CLUB)
        if purpose == links.CLUB and not member.is_organizer:
            raise PermissionDenied("Only an organizer can make the club link.")
        links.renew(purpose, member if purpose == links.FEED else None)
        messages.success(request, "Your new link is below. Any earlier one has stopped working.")
        return redirect("share_schedule")
    nights = Night.objects.ahead(club.today()).with_hosts()
    text = "\n".join([f"{club.name}:", *(words.when_and_whose(night) for night in nights)])
    context = {"text": text, "online": links_open_from_home()}
    if context["online"]:
        for purpose, owner in ((links.FEED, member), (links.CLUB, None)):
            link = links.standing_link(purpose, owner)
            context[purpose] = absolute_url(links.path_of(link)) if link else ""
        context["subscribe_url"] = "webcal:" + str(context[links.FEED]).partition(":")[2]
    return render(request, "schedule/share.html", context)


def night_calendar(request: Request, night_id: int) -> HttpResponse:
    return calendar_response([get_object_or_404(Night, pk=night_id)], request.club)


def year_calendar(request: Request) -> HttpResponse:
    nights = calendars.nights_of(request.user, request.club)
    return calendar_response(
        nights.filter(date__gte=request.club.today()).with_hosts(), request.club
    )


def calendar_response(nights: Iterable[Night], club: Club) -> HttpResponse:
    return HttpResponse(
        calendars.as_ical(nights, club),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="bunco.ics"'},
    )


def _unusual_times(times: Times, usual: Times) -> str:
    named = zip(("doors", "first roll", "home by"), times, usual, strict=True)
    said = (f"{name} {words.clock(time)}" for name, time, normal in named if time != normal)
    return ", ".join(said).capitalize()


def _people_at(card: Card) -> list[Member]:
    night = card.night
    named = [*night.host_ids, *(seat.sub_id for seat in card.seats)]
    there = Q(kind=Member.Kind.REGULAR) | Q(is_organizer=True) | Q(pk__in=named)
    return by_name(Member.objects.filter(there, is_active=True))


def _answers(card: Card, people: list[Member]) -> dict[Member, str]:
    own = {seat.regular_id: seat for seat in card.seats}
    answers = {her: counts_as(card.viewer.club, own.get(her.pk)) for her in people}
    if card.night.swap_to_miss and card.night.hostess:
        answers[card.night.hostess] = Answer.OUT
    return answers | {seat.sub: Answer.COMING for seat in card.seats if seat.sub}


def _who_is_coming(card: Card, people: list[Member]) -> dict[str, Any]:
    everyone = [person for person in people if person.kind == Member.Kind.REGULAR]
    answers = _answers(card, everyone)
    changed = [seat for seat in card.seats if seat.answer in (Answer.LATE, Answer.OUT)]
    # Where she had no seat to fill, her no needs no row of its own.
    signs_up = card.viewer.club.signs_up
    passed = [s for s in changed if signs_up and s.answer == Answer.OUT and not s.wants_sub]
    return {
        "regulars": everyone,
        "coming": [her for her in everyone if answers[her] == Answer.COMING],
        "waiting": [str(seat.regular) for seat in card.waiting],
        "passed": [str(seat.regular) for seat in passed if not seat.leave],
        "changed": [seat for seat in changed if seat not in passed and not seat.waiting],
        "dishes": [
            (seat.sub if seat.answer == Answer.OUT else seat.regular, seat.brings)
            for seat in card.seats
            if seat.brings
        ],
    }


def _for_the_hostess(card: Card, people: list[Member], club: Club) -> dict[str, Any]:
    night = card.night
    me = card.viewer.member
    # She is looking at the night, so she has no need of a text about it.
    errands = Errand.objects.filter(night=night).exclude(sender=me)
    others = unreached(errands) if errands.exists() else []  # Mostly there are none.
    context: dict[str, Any] = {"unreached": in_short(her for her in others if her != me)}
    if card.is_ahead:
        text = f"{words.invitation(night, club)} {card.deadline}"
        away = {seat.regular_id for seat in card.seats if seat.answer == Answer.OUT}
        invited = [person for person in people if person.pk not in away]
        answers = _answers(card, people)
        playing = [person for person in invited if answers[person] != Answer.OUT]
        context |= {
            "reminder": text,
            "to_remind": [her for her in invited if her != me],
            "food_notes": [person for person in playing if person.food_notes],
            "declined": [*night.declines.values_list("sub__label", flat=True)]
            if card.seats
            else [],
            "has_room": card.count.has_room,
        }
    return context
