from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from members import outbox
from members.access import Request


@require_POST
def dismiss_notice(request: Request, message_id: int) -> HttpResponse:
    outbox.notices_for(request.user).filter(pk=message_id).update(on_home=False)
    return redirect("/")
