from django.http import HttpResponse
from django.urls import path

from bunco_club import urls
from members.access import Request


def baseline(request: Request) -> HttpResponse:
    """Signed in, no template, and one query: the club's row, which the middleware has read."""
    return HttpResponse(request.club.name)


urlpatterns = [path("baseline/", baseline), *urls.urlpatterns]
