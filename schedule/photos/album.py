"""Adding to a night's photos, and taking one away."""

import datetime as dt

from django.db import transaction

from members.access import Refused
from members.models import Member
from members.pictures import keeping
from members.pictures.shrinking import Shrunk
from schedule.models import Night, Photo

MOST_A_NIGHT = 60
FULL = f"This night has {MOST_A_NIGHT} photos, which is all it can hold. Remove one to make room."


def has_happened(night: Night, today: dt.date) -> bool:
    """Whether there can be photos of it yet. One played on paper may never have been started."""
    if night.status == Night.Status.PLANNED:
        return night.date <= today
    return night.status != Night.Status.CANCELED


def why_no_more(night: Night, today: dt.date) -> str:
    """Empty if photos can be added."""
    if not has_happened(night, today):
        return "Photos can be added once a night has come, unless it is canceled."
    return FULL if night.photos.count() >= MOST_A_NIGHT else ""


@transaction.atomic
def add_photo(night: Night, shrunk: Shrunk, *, by: Member, caption: str = "") -> Photo:
    """The same photo sent again, as by a second tap, is the one that is there already."""
    Night.objects.select_for_update(no_key=True).get(pk=night.pk)
    if there := night.photos.filter(picture__digest=shrunk.digest).first():
        return there
    if night.photos.count() >= MOST_A_NIGHT:
        raise Refused(FULL)
    return night.photos.create(picture=keeping.keep(shrunk), caption=caption, added_by=by)


def change_caption(photo: Photo, caption: str) -> None:
    Photo.objects.filter(pk=photo.pk).update(caption=caption)


def remove_photo(photo: Photo) -> None:
    keeping.remove(photo.picture_id)
