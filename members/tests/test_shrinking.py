import struct
import zlib
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms

from members.access import Refused
from members.pictures.shrinking import shrink

from .pictures import HEIC, RED, from_a_phone, is_near, is_upright, opened, plain, saved

WHITE = (255, 255, 255)


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "AVIF"])
def test_a_phones_photo_is_turned_upright_and_keeps_nothing_but_pixels(kind):
    second = {"save_all": True, "append_images": [Image.new("RGB", (8, 8))]}
    file = from_a_phone(kind, **(second if kind == "MPO" else {}))
    assert b"Alder" in file.read()
    made = shrink(file)
    assert (made.width, made.height) == (300, 400)
    for jpeg in (made.large, made.small):
        assert is_upright(jpeg)
        assert [marker for marker, _ in opened(jpeg).applist] == ["APP0"]  # JPEG's own header
        assert b"Alder" not in jpeg


def test_a_big_photo_is_resized():
    made = shrink(from_a_phone(size=(4032, 3024)))
    assert (opened(made.large).size, opened(made.small).size) == ((1200, 1600), (320, 320))


@pytest.mark.parametrize(
    ("mode", "color", "kind", "options", "looks"),
    [
        ("CMYK", (35, 235, 235, 0), "JPEG", {}, RED),
        ("L", 100, "JPEG", {}, (100, 100, 100)),
        ("RGB", RED, "JPEG", {"icc_profile": b"nonsense"}, RED),
        ("RGB", RED, "JPEG", {"exif": b"Exif\0\0nonsense"}, RED),
        ("RGB", RED, "GIF", {}, RED),
        ("RGBA", (0, 0, 0, 0), "PNG", {}, WHITE),
        ("RGBA", (0, 0, 0, 128), "WEBP", {}, (127, 127, 127)),
        ("LA", (0, 0), "PNG", {}, WHITE),
        ("P", 0, "PNG", {"transparency": 0}, WHITE),
        ("RGB", RED, "PNG", {"transparency": RED}, WHITE),
        ("I;16", 25600, "PNG", {}, (100, 100, 100)),
        ("1", 1, "PNG", {}, WHITE),
    ],
)
def test_any_kind_of_color_looks_as_it_did(mode, color, kind, options, looks):
    made = shrink(saved(Image.new(mode, (20, 20), color), kind, **options))
    assert is_near(opened(made.large).getpixel((10, 10)), looks)


@pytest.mark.parametrize(("mode", "kind"), [("RGB", "JPEG"), ("RGBA", "PNG")])
def test_a_color_profile_is_applied_before_it_is_dropped(mode, kind):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    made = opened(shrink(saved(Image.new(mode, (20, 20), RED), kind, icc_profile=swapped)).large)
    assert is_near(made.getpixel((10, 10)), RED[::-1])
    assert "icc_profile" not in made.info


def png_that_claims(side):
    """It has the pixels of a tiny picture, so decoding it would find it damaged."""
    png = saved(Image.new("RGB", (1, 1)), "PNG").read()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("contents", "why"),
    [
        (lambda: HEIC, "is a HEIC photo"),
        (lambda: b"", "isn’t a photo"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "isn’t a photo"),
        (lambda: from_a_phone().read()[:-600], "is damaged"),
        (lambda: plain().read() + bytes(20 * 2**20), "is over 20 MB"),
        (lambda: png_that_claims(4500), "too many megapixels"),
        (lambda: png_that_claims(60_000), "too many megapixels"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(contents, why):
    with pytest.raises(Refused, match=f"“IMG_1.jpg” .*{why}"):
        shrink(SimpleUploadedFile("IMG_1.jpg", contents()))


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_damaged_photo_is_refused_or_else_is_still_clean(kind):
    whole, rng, refused = from_a_phone(kind, size=(16, 16)).read(), Random(3), 0
    for _ in range(40):
        spoiled = bytearray(whole)
        spoiled[rng.randrange(len(whole))] = rng.randrange(256)
        try:
            assert b"Alder" not in shrink(SimpleUploadedFile("a", bytes(spoiled))).large
        except Refused:
            refused += 1
    assert 0 < refused < 40
