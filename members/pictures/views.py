from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from members.access import Request, sent
from members.models import Member, Picture

from .forms import FaceForm, takes_photos
from .keeping import set_face

# No shared cache may keep it. Her own browser may for a day, and only while she is signed in.
KEPT_BY_HER = {"Cache-Control": "private, max-age=86400", "Vary": "Cookie"}


@require_safe
def picture(request: Request, picture_id: str, size: str) -> HttpResponse:
    if size not in Picture.SIZES:
        raise Http404
    jpeg = get_object_or_404(Picture.objects.values_list(size, flat=True), pk=picture_id)
    return HttpResponse(jpeg, "image/jpeg", headers=KEPT_BY_HER)


@takes_photos
def face(request: Request, member_id: int) -> HttpResponse:
    mine = member_id == request.user.pk
    if not (mine or request.user.is_organizer):
        raise PermissionDenied("Only she or an organizer can change her photo.")
    member = get_object_or_404(Member.objects.listed(), pk=member_id)
    back = reverse("me") if mine else reverse("member", args=[member_id])
    form = FaceForm(sent(request), request.FILES or None)
    if "remove" in request.POST:
        set_face(member, None)
        messages.success(request, "The photo is removed.")
    elif form.is_valid():
        set_face(member, form.cleaned_data["photo"])
        messages.success(request, "The photo is saved.")
    else:
        context = {"form": form, "member": member, "mine": mine, "back": back}
        return render(request, "photos/face.html", context)
    return redirect(back)
