"""What the pictures for the group text are drawn with."""

import io
import math
import unicodedata
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

# Pillow's own typeface has no accented letters.
TYPEFACE = files("fontpkg_nunito") / "files" / "Nunito[wght].ttf"
PAPER, CARD, LINE = "#fbf4e6", "#fffdf8", "#e6d7c3"
PLUM, PINK, BRASS, MUTED = "#43183f", "#bd1f6c", "#fbe08a", "#6b5266"
WIDTH, MARGIN = 1080, 48
# Pillow doesn't smooth a shape's edges, so shapes are drawn this many times as large and reduced.
FINER = 3
# Each face's pips, on a grid that is numbered like a telephone's keys, from 0.
PIPS = ("4", "26", "246", "0268", "02468", "023568")


def die(
    image: Image.Image,
    middle: tuple[int, int],
    size: int,
    face: int,
    colors: tuple[str, str] = (CARD, PINK),
    *,
    tilt: int = 0,
    fuzzy: bool = False,
) -> None:
    side, (body, pips) = size * FINER, colors
    tile = Image.new("RGBA", (2 * side, 2 * side), f"{body}00")
    pen = ImageDraw.Draw(tile)
    pen.rounded_rectangle((side / 2, side / 2, side * 1.5, side * 1.5), side * 0.22, body)
    for tuft in range(44 * fuzzy):
        x, y = math.cos(angle := tuft * math.tau / 44), math.sin(angle)
        reach = side * 0.485 / (abs(x) ** 6 + abs(y) ** 6) ** (1 / 6)
        pen.circle((side + x * reach, side + y * reach), side * 0.05, body)
    for row, column in (divmod(int(pip), 3) for pip in PIPS[face - 1]):
        pen.circle((side * (0.76 + column * 0.24), side * (0.76 + row * 0.24)), side * 0.09, pips)
    tile = tile.rotate(tilt).reduce(FINER)
    image.paste(tile, (middle[0] - size, middle[1] - size), tile)


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: float,
    color: str,
    *,
    weight: int = 800,
    anchor: str = "ls",
    room: int | None = None,
) -> None:
    """On one line, made smaller if it would run past its room or, with none given, the margin."""
    # The typeface has no emoji, and would draw a box for each part of one.
    letters = unicodedata.normalize("NFC", text)
    drawn = (c for c in letters if unicodedata.category(c) not in {"So", "Sk", "Cf", "Mn"})
    text = " ".join("".join(drawn).split())
    room = room or WIDTH - MARGIN - at[0]
    if (length := _font(size, weight).getlength(text)) > room:
        size *= room / length
    pen.text(at, text, color, _font(size, weight), anchor)


def png(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _font(size: float, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(str(TYPEFACE), size)
    font.set_variation_by_axes([weight])
    return font
