from collections.abc import Callable

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from .models import Club


class ClubMiddleware:
    """Puts the club on the request and tells the time as the club does."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        club = request.club = Club.objects.first()  # type: ignore[attr-defined]
        with timezone.override(club.zone if club else None):
            return self.get_response(request)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    pass
