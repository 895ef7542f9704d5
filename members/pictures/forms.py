"""Choosing photos in a form."""

from typing import Any

from django import forms

from members.access import Refused, View

from . import shrinking

MOST_AT_ONCE = 12
MOST_MEGABYTES_AT_ONCE = 80
LIMITS = (
    "JPEG, PNG or WebP, which covers nearly any from a phone. Each can be up to "
    f"{shrinking.MOST_MEGABYTES} MB and {shrinking.MOST_JPEG_MEGAPIXELS} megapixels "
    f"({shrinking.MOST_OTHER_MEGAPIXELS} megapixels if it isn’t a JPEG)."
)


def takes_photos(view: View) -> View:
    """Lets a request to this view be larger than any other. See `bunco_club.server.limits`."""
    view.most_bytes = MOST_MEGABYTES_AT_ONCE * 2**20  # type: ignore[attr-defined]
    return view


class PhotoInput(forms.FileInput):
    def __init__(self, **attrs: object) -> None:
        # Safari turns a HEIC photo into the first of these, so long as HEIC isn't among them.
        accept = ",".join(f"image/{name.lower()}" for name in shrinking.FORMATS)
        super().__init__({"accept": accept, **attrs})


class PhotoField(forms.FileField):
    """One photo, which it cleans to a `Shrunk`."""

    def __init__(self, sizes: shrinking.Sizes, **kwargs: Any) -> None:
        super().__init__(widget=PhotoInput(), allow_empty_file=True, **kwargs)
        self.error_messages["required"] = "Choose a photo first."
        self.sizes = sizes

    def clean(self, data: Any, initial: Any = None) -> shrinking.Shrunk | None:
        file = super().clean(data, initial)
        try:
            return shrinking.shrink(file, self.sizes) if file else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None


class FaceForm(forms.Form):
    limits = LIMITS
    photo = PhotoField(shrinking.FACE, label="Choose a photo")
