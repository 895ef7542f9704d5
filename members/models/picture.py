import secrets

from django.db import models

# An id becomes part of a file's name, even one that came from somebody's backup.
IS_HEX = models.Q(id__regex="^[0-9a-f]{32}$")


def new_id() -> str:
    return secrets.token_hex(16)


class PictureManager(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        """The bytes are read only when they are asked for by name."""
        return super().get_queryset().defer(*Picture.SIZES)


class Picture(models.Model):
    """The pixels of a photo, as two JPEGs. It never changes, and one row has one use."""

    SIZES = ("large", "small")

    # Random, so that neither a browser's cache nor another backup can mistake it for another.
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    # A restore makes the rows first, and fills these in one at a time.
    large = models.BinaryField(db_default=b"")
    small = models.BinaryField(db_default=b"")
    # Of the large one. The small one is square.
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=64)

    objects = PictureManager()

    class Meta:
        base_manager_name = "objects"
        constraints = (models.CheckConstraint(condition=IS_HEX, name="picture_id_is_hex"),)


class RemovedPicture(models.Model):
    """Tells the automatic backups that it went on purpose, so that they may let go of it too."""

    id = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    class Meta:
        constraints = (models.CheckConstraint(condition=IS_HEX, name="removed_id_is_hex"),)
