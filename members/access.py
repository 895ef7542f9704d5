"""Who is asking, and the ways of telling her no."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.middleware import HtmxDetails

from .models import Club, Member


class Request(HttpRequest):
    """What the middleware hands to a view that needs sign-in."""

    user: Member
    club: Club
    htmx: HtmxDetails


class Refused(Exception):
    """A change that the club's rules don't allow. The message is written for the person asking."""


View = Callable[..., HttpResponseBase]


def _only(may: Callable[[Member], bool], who: str) -> Callable[[View], View]:
    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if not may(request.user):
                raise PermissionDenied(f"Only {who} can do that.")
            return view(request, *args, **kwargs)

        return guarded

    return guard


organizer_only = _only(lambda her: her.is_organizer, "an organizer")
keeps_money = _only(lambda her: her.keeps_money, "an organizer or the treasurer")


@contextmanager
def saying_why_not(request: HttpRequest, form: forms.BaseForm | None = None) -> Iterator[None]:
    """A refusal ends the block, and shows on the form or else on the next page."""
    try:
        yield
    except Refused as refusal:
        if form:
            form.add_error(None, str(refusal))
        else:
            messages.error(request, str(refusal))


def ask(form: forms.BaseForm, field: str, question: str) -> None:
    """Holds a form up, as an error does, but shows as a question: she has done nothing wrong."""
    form.add_error(field, question)
    form.fields[field].widget.attrs |= {"data-asks": True, "autofocus": True}


def back_to(wanted: str, otherwise: str = "/") -> HttpResponseRedirect:
    """Only ever to a page of our own."""
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return HttpResponseRedirect(wanted if ours else otherwise)


def sent(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None
