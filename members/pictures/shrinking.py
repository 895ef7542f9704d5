"""From a file as a phone sends it to two upright JPEGs that hold nothing but pixels."""

import hashlib
import io
import math
import threading
from contextlib import suppress
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms, ImageOps

from members.access import Refused

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF")
MOST_MEGABYTES = 20
# A JPEG can be decoded at a fraction of its size. Any other kind takes memory for every pixel.
MOST_JPEG_MEGAPIXELS, MOST_OTHER_MEGAPIXELS = 65, 13
HEIC_MARKS = {b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1"}

HEIC = (
    "is a HEIC photo, which can’t be read here. Add it from an iPhone’s Photo Library, "
    "which sends it as a JPEG, or save it as a JPEG first."
)
UNREADABLE = "is damaged, or isn’t a photo. JPEG, PNG and WebP all work."

# Everyone adds her photos on the same evening, and a small host has memory for one at a time.
_decoding = threading.Lock()


class Sizes(NamedTuple):
    """In pixels: the longer side of the large picture, and the side of the small square."""

    large: int
    small: int


PHOTO, FACE = Sizes(1600, 320), Sizes(640, 192)


class Shrunk(NamedTuple):
    large: bytes
    small: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return digest_of(self.large, self.small)


def digest_of(large: bytes, small: bytes) -> str:
    return hashlib.sha256(large + small).hexdigest()


def shrink(file: IO[bytes], sizes: Sizes = PHOTO) -> Shrunk:
    """A refusal begins with the file's name."""
    name = f"“{file.name}”" if hasattr(file, "name") else "That file"
    if file.seek(0, io.SEEK_END) > MOST_MEGABYTES * 2**20:
        raise Refused(f"{name} is over {MOST_MEGABYTES} MB. Choose a smaller copy.")
    try:
        with _decoding, Image.open(file, formats=FORMATS) as opened:
            image = _upright_pixels(opened, sizes.large)
    except Image.DecompressionBombError:
        raise Refused(f"{name} has too many megapixels. Choose a smaller copy.") from None
    except Exception as error:  # Each of Pillow's decoders has its own ways to fail.
        file.seek(4)
        raise Refused(f"{name} {HEIC if file.read(8) in HEIC_MARKS else UNREADABLE}") from error
    # Heads are nearer the top of a picture than its middle.
    square = ImageOps.fit(image, (sizes.small, sizes.small), centering=(0.5, 0.3))
    return Shrunk(_jpeg(image), _jpeg(square), *image.size)


def _upright_pixels(image: Image.Image, side: int) -> Image.Image:
    is_jpeg = image.format in ("JPEG", "MPO")  # A phone's JPEG often has a second picture inside.
    most = MOST_JPEG_MEGAPIXELS if is_jpeg else MOST_OTHER_MEGAPIXELS
    if image.width * image.height > most * 1e6:
        raise Image.DecompressionBombError
    scale = side / max(image.size)
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    turn, profile = image.getexif().get(ExifTags.Base.Orientation), image.info.get("icc_profile")
    if image.mode == "I;16":
        image = image.point(lambda level: level / 256).convert("L")
    elif image.mode not in ("RGB", "RGBA", "CMYK") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    # Only pixels reach the new picture: no place, date, camera, comment or profile.
    clean = Image.new("RGB", image.size, "white")
    clean.paste(_in_srgb(image, profile), mask=image if image.mode == "RGBA" else None)
    clean.getexif()[ExifTags.Base.Orientation] = turn
    return ImageOps.exif_transpose(clean)


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An iPhone's colors would look faded if its profile were just dropped."""
    if profile:
        with suppress(ImageCms.PyCMSError):  # As a browser does, ignore one that doesn't fit.
            srgb = ImageCms.createProfile("sRGB")
            made = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode="RGB")
            image = made or image
    return image.convert("RGB")


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=78, progressive=True)
    return file.getvalue()
