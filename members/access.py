"""Who is asking, and the ways of telling her no."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

from .models import Club, Member


class Request(HttpRequest):
    """What the middleware hands to a view that needs sign-in."""

    user: Member
    club: Club
    htmx: HtmxDetails


class Refused(Exception):
    """A change that the club's rules don't allow. The message is written for the person asking."""


def organizer_only(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_organizer:
            raise PermissionDenied("Only an organizer can do that.")
        return view(request, *args, **kwargs)

    return guarded
