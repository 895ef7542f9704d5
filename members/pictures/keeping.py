"""Keeping a picture, removing one, and a member's face."""

from django.db import transaction
from django.utils import timezone

from members.models import Member, Picture, RemovedPicture

from .shrinking import Shrunk


def keep(shrunk: Shrunk) -> Picture:
    return Picture.objects.create(**shrunk._asdict(), digest=shrunk.digest)


@transaction.atomic
def remove(picture_id: str | None) -> None:
    """Whatever showed it goes without: a night loses the photo, and a member her face."""
    if picture_id and Picture.objects.filter(pk=picture_id).delete()[0]:
        RemovedPicture.objects.update_or_create(pk=picture_id, defaults={"at": timezone.now()})


@transaction.atomic
def set_face(member: Member, shrunk: Shrunk | None) -> None:
    her = Member.objects.filter(pk=member.pk)
    remove(her.select_for_update(no_key=True).get().face_id)
    member.face = keep(shrunk) if shrunk else None
    her.update(face=member.face)


def pass_face(double: Member, kept: Member) -> None:
    """Two records are one person. Call it with both locked."""
    if double.face_id and not kept.face_id:
        Member.objects.filter(pk=double.pk).update(face=None)
        Member.objects.filter(pk=kept.pk).update(face=double.face_id)
