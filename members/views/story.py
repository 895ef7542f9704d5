from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from members.access import Request, organizer_only, sent
from members.models import Story
from members.pictures.forms import takes_photos
from members.pictures.views import picture
from members.story import StoryForm, write_story


def _may_read(request: Request) -> bool:
    return request.club.story_is_public or request.user.is_authenticated


@login_not_required
@require_safe
def story(request: Request) -> HttpResponse:
    if not _may_read(request):
        return redirect_to_login(request.path)
    return render(request, "photos/story.html", {"story": Story.objects.first()})


@login_not_required
@require_safe
def story_picture(request: Request, picture_id: str) -> HttpResponse:
    """The one picture that can be public."""
    if not _may_read(request):
        return redirect_to_login(request.path)
    get_object_or_404(Story, picture=picture_id)
    return picture(request, picture_id, "large")


@takes_photos
@organizer_only
def edit_story(request: Request) -> HttpResponse:
    stored = Story.objects.first() or Story()
    form = StoryForm(sent(request), request.FILES or None, story=stored, club=request.club)
    if form.is_valid():
        write_story(**form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("story")
    return render(request, "photos/edit_story.html", {"form": form, "story": stored})
