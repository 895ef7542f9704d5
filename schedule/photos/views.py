from bisect import bisect_left

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from members.access import Refused, Request, saying_why_not, sent
from members.pictures.forms import takes_photos
from members.pictures.shrinking import shrink
from members.prose import many
from schedule.models import Night, Photo

from . import album
from .forms import CaptionForm, PhotosForm


@takes_photos
def photos(request: Request, night_id: int) -> HttpResponse:
    night = get_object_or_404(Night, pk=night_id)
    closed = album.why_no_more(night, request.club.today())
    form = PhotosForm(sent(request), request.FILES or None)
    if not closed and form.is_valid():
        added = set()
        for file in form.cleaned_data["photos"]:
            with saying_why_not(request, form):
                shrunk, caption = shrink(file), form.cleaned_data["caption"]
                try:
                    added.add(album.add_photo(night, shrunk, by=request.user, caption=caption))
                except Refused as full:
                    raise Refused(f"“{file.name}” wasn’t added. {full}") from None
        if added:
            messages.success(request, f"Added {many(len(added), 'photo')}.")
        if not form.errors:
            return redirect(night)
    context = {"night": night, "form": form, "closed": closed}
    return render(request, "photos/album.html", context | {"photos": night.photos.order_by("pk")})


def photo(request: Request, photo_id: int) -> HttpResponse:
    shown = get_object_or_404(Photo.objects.select_related("night", "added_by"), pk=photo_id)
    hers = shown.may_be_changed_by(request.user)
    if request.method == "POST" and not hers:
        raise PermissionDenied("Only whoever added a photo, or an organizer, can change it.")
    if "remove" in request.POST:
        album.remove_photo(shown)
        messages.success(request, "The photo is removed.")
        return redirect(shown.night)
    form = CaptionForm(sent(request), initial={"caption": shown.caption})
    if form.is_valid():
        album.change_caption(shown, form.cleaned_data["caption"])
        return redirect(shown)
    ids = list(shown.night.photos.order_by("pk").values_list("pk", flat=True))
    at = bisect_left(ids, shown.pk)
    context = {"photo": shown, "form": hers and form, "number": at + 1, "count": len(ids)}
    if len(ids) > 1:
        context |= {"previous": ids[at - 1], "next": ids[(at + 1) % len(ids)]}
    return render(request, "photos/photo.html", context)
