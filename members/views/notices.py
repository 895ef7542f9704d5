from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from members.access import Request
from members.models import Message


@require_POST
def dismiss_notice(request: Request, message_id: int) -> HttpResponse:
    Message.objects.filter(to=request.user, pk=message_id).update(on_home=False)
    return redirect("/")
