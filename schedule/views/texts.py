"""What a member passes on from her own phone: a change as a text, the schedule as a picture."""

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from members.access import Request
from schedule import picture
from schedule.errands import texts
from schedule.models import Errand, Seat

from .steps import onward, posted_id


def errands(request: Request) -> HttpResponse:
    mine = Errand.objects.filter(sender=request.user)
    if request.method == "POST":
        change = mine.filter(pk=posted_id(request, "text")).values("change")
        return settle(request, mine.filter(change__in=change)) or onward(request, "/")
    # One that she has opened stays until she is done, in case it didn't go.
    if text := min(texts(mine), key=lambda text: text.errand.opened, default=None):
        hers = Seat.objects.filter(night=text.errand.night_id, regular=request.user)
        context = {"text": text, "seat": hers.first()}
        return render(request, "schedule/errand.html", context)
    return redirect("/")


def settle(request: HttpRequest, errands: QuerySet[Errand]) -> HttpResponse | None:
    """She is done with them, or a script says that she has opened them and gets its answer."""
    if "opened" in request.POST:
        errands.update(opened=True)
        return HttpResponse(status=204)
    errands.delete()
    return None


@require_safe
def schedule_picture(request: Request) -> HttpResponse:
    return HttpResponse(picture.of_the_schedule(request.club), content_type="image/png")
