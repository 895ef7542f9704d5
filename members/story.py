"""“Our story”: the page that the organizer writes."""

from typing import Any

from django import forms
from django.db import transaction

from .editing import EditForm
from .forms import ParagraphsField
from .models import Club, Story
from .pictures import keeping
from .pictures.forms import LIMITS, PhotoField
from .pictures.shrinking import PHOTO, Shrunk


@transaction.atomic
def write_story(
    text: str, *, public: bool = False, photo: Shrunk | None = None, drop_photo: bool = False
) -> None:
    """With neither words nor a photo, the club has no story."""
    club = Club.objects.select_for_update(no_key=True).get()
    story = Story.objects.first() or Story()
    if photo or drop_photo:
        keeping.remove(story.picture_id)
        story.picture = keeping.keep(photo) if photo else None
    story.text = text
    story.save()
    readers = Club.StoryFor.ANYONE if public else Club.StoryFor.MEMBERS
    club.story_for = readers if text or story.picture_id else ""
    club.save(update_fields=["story_for"])


class StoryForm(EditForm):
    limits = LIMITS
    text = ParagraphsField(
        label="The story",
        required=False,
        max_length=Story.LONGEST,
        widget=forms.Textarea({"rows": 12}),
        help_text="Leave an empty line between paragraphs. A web address becomes a link. "
        f"Up to {Story.LONGEST:,} characters.",
    )
    photo = PhotoField(PHOTO, label="A photo for the top", required=False)
    drop_photo = forms.BooleanField(label="Remove the photo", required=False)
    public = forms.BooleanField(
        label="Let anyone read it, such as a new sub",
        required=False,
        help_text="The story and its photo then show without signing in. Otherwise only members "
        "see them.",
    )

    def __init__(self, *args: Any, story: Story, club: Club) -> None:
        super().__init__(*args)
        self.initial = {"text": story.text, "public": club.story_is_public}
        if story.picture_id:
            self.fields["photo"].label = "A different photo"
        else:
            del self.fields["drop_photo"]
