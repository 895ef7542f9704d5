"""The one service worker, and the schedule that it keeps on a member's phone.

The *stamp* on an answer tells a script that the club itself gave it, and not a host's error or
waking page. It also says who is signed in, and which release this is.
"""

import datetime as dt
from typing import Any

from csp.constants import SELF
from csp.decorators import csp_update
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils import timezone

from bunco_club.server.privacy import Handler
from members import assets
from members.access import Request
from schedule.upcoming import Upcoming

STAMP = "Bunco-Stamp"
MOST_NIGHTS = 12


@login_not_required
def worker(request: HttpRequest) -> HttpResponse:
    """A service worker governs only the addresses below its own, so it can't live in /static/."""
    context = {"release": assets.release()}
    return render(request, "worker.js", context, content_type="text/javascript")


def kept_schedule(request: Request) -> HttpResponseBase:
    """It may be read weeks later, so it holds no answer, score, balance or form."""
    script = assets.inline("kept.js")
    context = {
        **_by_the_clock(Upcoming(request.club, request.user)),
        "now": int(timezone.now().timestamp()),
        "stamp": _stamp(request),
        "script": script.html,
        "messages": [],  # They wait for a page that she is looking at.
    }
    # Home or the schedule takes its place under this same policy, with any of our stylesheets.
    allowed = {
        "script-src": [SELF, script.source],
        "style-src": [SELF, *(sheet.source for sheet in assets.stylesheets())],
    }
    return csp_update(allowed)(lambda _: render(request, "kept.html", context))(request)


def _by_the_clock(upcoming: Upcoming) -> dict[str, Any]:
    """For each night, when it becomes the next one, when its day starts, and when that ends."""

    def midnight(date: dt.date) -> int:
        return int(dt.datetime.combine(date, dt.time(), upcoming.club.zone).timestamp())

    nights, since = [], 0
    for card in upcoming.by_date[:MOST_NIGHTS]:
        day, until = (midnight(card.night.date + dt.timedelta(days)) for days in (0, 1))
        nights.append({"card": card, "since": since, "day": day, "until": until})
        since = since if card.canceled else until
    return {"nights": nights, "all_over": since}


def _stamp(request: HttpRequest) -> str:
    return f"{request.user.pk or 'nobody'} {assets.release()}"


def answer_scripts(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # If nothing asked who she is, finding out would cost two queries.
        if response.status_code < 500 and request.session.accessed:
            response[STAMP] = _stamp(request)
        # static/instant.js goes there itself. Following it by `fetch` would use up her messages.
        if response.status_code == 302 and "Bunco-Instant" in request.headers:
            response.status_code = 204
        return response

    return middleware
