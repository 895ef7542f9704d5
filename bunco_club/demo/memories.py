"""The sample club's story, and a few drawings in place of photos."""

import io

from PIL import Image

from members.models import Member
from members.pictures.shrinking import Shrunk, shrink
from members.story import write_story
from schedule.drawing import CARD, PLUM, die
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


def add_memories(nights: list[Night], by: Member) -> None:
    write_story(STORY, photo=_drawing(PLUM, (1, 2, 3)))
    for night in nights:
        for cloth, dice, caption in DRAWINGS:
            add_photo(night, _drawing(cloth, dice), by=by, caption=caption)


def _drawing(cloth: str, dice: tuple[int, ...]) -> Shrunk:
    image = Image.new("RGB", (900, 600), cloth)
    for face, middle in zip(dice, ((305, 195), (590, 220), (430, 440)), strict=True):
        die(image, middle, 200, face, (CARD, PLUM))
    image.save(file := io.BytesIO(), "JPEG", quality=95)
    return shrink(file)
