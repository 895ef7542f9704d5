"""The one link for the group text, and the way back to it from a Home Screen app."""

import re
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.templatetags.static import static
from django.urls import reverse

from members.access import Request, saying_why_not
from members.asking import MAX_NAME
from members.forms import LineField, PhoneField
from members.models import Club, Link
from members.signin import knocks
from members.signin.browser import browser_mark, source_of
from members.views.knocking import her_knock
from members.views.sign_in import expired_link
from schedule import links
from schedule.attendance import by_name
from schedule.models import Night
from schedule.newcomers import seats_to_fill
from schedule.words import clock, day

from .steps import posted_id

WAY_IN = re.compile(r"/(club|hello)/([\w-]+)", re.ASCII)


class JoinForm(forms.Form):
    name = LineField(label="Your name", max_length=MAX_NAME)
    phone = PhoneField(label="Your phone", help_text="So that the organizer can say hello.")


@login_not_required
def club_link(request: Request, token: str) -> HttpResponse:
    """Dates, times and first names, and nothing else."""
    if not (link := links.find(links.CLUB, token)):
        return expired_link(request)
    if request.user.is_authenticated:
        return redirect("/")
    seats, form = seats_to_fill(request.club), JoinForm()
    if "member" in request.POST:
        member = get_object_or_404(knocks.claimable(), pk=posted_id(request, "member"))
        return _ask(request, link, member=member)
    if request.method == "POST":
        if not seats:
            messages.info(request, "The club has no seats to fill just now.")
        elif (form := JoinForm(request.POST)).is_valid():
            return _ask(request, link, **form.cleaned_data)
    rows = _public_nights(request.club)
    context = {
        "rows": rows,
        "next": next((row for row in rows if not row["canceled"]), None),
        "people": by_name(knocks.claimable()),
        "seats": seats,
        "form": form,
    }
    return render(request, "schedule/club_link.html", context | her_knock(request))


def _public_nights(club: Club) -> list[dict[str, object]]:
    nights = Night.objects.filter(date__gte=club.today()).exclude(status=Night.Status.DONE)
    return [
        {
            "day": day(night.date),
            "date": night.date,
            "canceled": night.status == Night.Status.CANCELED,
            "hostess": night.hostess and night.hostess.first_name,
            "no_hostess": night.no_hostess,
            "times": [clock(time) for time in night.times(club)],
        }
        for night in nights.select_related("hostess").order_by("date")
    ]


def _ask(request: Request, link: Link, **who: Any) -> HttpResponse:
    with saying_why_not(request):
        knocks.ask(via=link, browser=browser_mark(request), source=source_of(request), **who)
    return redirect(request.path)


@login_not_required
def open_app(request: Request) -> HttpResponse:
    """An iPhone's Home Screen app has cookies of its own, and texted links never open in it.

    So it starts here with the club link, and a link can be pasted in.
    """
    if request.user.is_authenticated:
        return redirect("/")
    if found := WAY_IN.search(request.GET.get("link", "")):
        return redirect("club_link" if found[1] == "club" else "open_link", found[2])
    messages.error(request, "That isn’t the club link or a sign-in link. Copy the whole of it.")
    return redirect("sign_in")


@login_not_required
def manifest(request: Request) -> HttpResponse:
    """It holds the club link only for someone who has that already."""
    path = request.GET.get("link", "")
    if request.user.is_authenticated and (link := links.standing_link(links.CLUB)):
        path = links.path_of(link)
    icons = [
        {"src": static("art/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static("art/icon-512.png"), "sizes": "512x512", "purpose": "any maskable"},
    ]
    app = {
        "id": "/",
        "name": request.club.name if request.club else "Bunco Club",
        "short_name": "Bunco",
        "start_url": reverse("open_app", query={"link": path}) if WAY_IN.match(path) else "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#fbf4e6",
        "theme_color": "#43183f",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
