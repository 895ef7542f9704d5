from typing import Any

from django import forms

from members.editing import EditForm
from members.forms import LineField
from members.pictures.forms import LIMITS, MOST_AT_ONCE, MOST_MEGABYTES_AT_ONCE, PhotoInput
from schedule.models import Photo

from .album import MOST_A_NIGHT

TOO_MANY = f"Choose up to {MOST_AT_ONCE} photos at a time. You can add more afterward."


class PhotosInput(PhotoInput):
    allow_multiple_selected = True


class PhotosForm(forms.Form):
    """The files are read afterward, one by one, so that a bad one doesn't hold up the rest."""

    limits = f"{LIMITS} Those sent together can come to {MOST_MEGABYTES_AT_ONCE} MB."
    photos = forms.Field(
        label="Choose photos",
        widget=PhotosInput(**{"data-most": MOST_AT_ONCE, "data-too-many": TOO_MANY}),
        error_messages={"required": "Choose a photo first."},
        help_text=f"Up to {MOST_AT_ONCE} at a time, and {MOST_A_NIGHT} a night.",
    )
    caption = LineField(
        label="Caption, if you like",
        max_length=Photo.LONGEST_CAPTION,
        required=False,
    )

    def clean_photos(self) -> Any:
        if len(self.cleaned_data["photos"]) > MOST_AT_ONCE:
            raise forms.ValidationError(TOO_MANY)
        return self.cleaned_data["photos"]


class CaptionForm(EditForm):
    caption = LineField(max_length=Photo.LONGEST_CAPTION, required=False)
