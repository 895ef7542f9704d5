"""Photos for tests, as phones and computers really save them."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

from members.pictures.shrinking import shrink

RED, BLUE = (220, 20, 20), (20, 20, 220)
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(100)


def saved(image, kind="JPEG", name="photo", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return SimpleUploadedFile(f"{name}.{kind.lower()}", file.getvalue())


def plain(shade=0):
    return saved(Image.new("RGB", (40, 30), (shade * 16 % 256, shade // 16 * 16, 128)))


def shrunk(shade=0):
    return shrink(plain(shade))


def from_a_phone(kind="JPEG", size=(400, 300), **options):
    """Held upright at Gina's house: stored on its side, and red at the top once it is turned."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Alder phone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (38.0, 53.0, 23.0)}
    return saved(image, kind, exif=exif, xmp=b"<x>Alder Court</x>", comment="Alder", **options)


def opened(jpeg):
    return Image.open(io.BytesIO(jpeg))


def is_near(color, wanted):
    return max(abs(got - want) for got, want in zip(color, wanted, strict=True)) < 16


def is_upright(jpeg):
    image = opened(jpeg)
    top, bottom = image.getpixel((5, 5)), image.getpixel((5, image.height - 5))
    return is_near(top, RED) and is_near(bottom, BLUE)
