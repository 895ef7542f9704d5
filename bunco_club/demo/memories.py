"""The sample club's story, and a few drawings in place of photos."""

import io

from PIL import Image, ImageDraw

from members.models import Member
from members.pictures.shrinking import Shrunk, shrink
from members.story import write_story
from schedule.models import Night
from schedule.photos.album import add_photo

STORY = """\
We began in 1997 with three card tables, a bell from a yard sale and twelve neighbors who wanted \
one night a month to themselves.

Since then there have been weddings, grandchildren and one small kitchen fire. Nobody remembers \
who won last spring, but everybody remembers the lemon bars.

If you are new, come hungry. You will know the game by the second round."""

# The tablecloth, the dice on it, and the caption.
DRAWINGS = [
    ("#bd1f6c", (6, 6, 6), "The roll that rang the bell"),
    ("#0c6468", (2, 2, 5), "So close"),
    ("#e9b949", (1, 3, 4), "How the low table’s night went"),
]
# As steps from the middle of a die: the odd pip, and the pair that 2, 4 and 6 each add.
PIPS = {1: [(0, 0)], 2: [(-1, 1), (1, -1)], 4: [(-1, -1), (1, 1)], 6: [(-1, 0), (1, 0)]}


def add_memories(nights: list[Night], by: Member) -> None:
    write_story(STORY, photo=_drawing("#43183f", (1, 2, 3)))
    for night in nights:
        for cloth, dice, caption in DRAWINGS:
            add_photo(night, _drawing(cloth, dice), by=by, caption=caption)


def _drawing(cloth: str, dice: tuple[int, ...]) -> Shrunk:
    pen = ImageDraw.Draw(image := Image.new("RGB", (900, 600), cloth))
    for face, (x, y) in zip(dice, ((305, 195), (590, 220), (430, 440)), strict=True):
        pen.rounded_rectangle((x - 100, y - 100, x + 100, y + 100), 44, "#fffdf8")
        for least in (*[1] * (face % 2), *range(2, face + 1, 2)):
            for across, down in PIPS[least]:
                pen.circle((x + 50 * across, y + 50 * down), 19, "#43183f")
    image.save(file := io.BytesIO(), "JPEG", quality=95)
    return shrink(file)
