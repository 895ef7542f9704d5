"""A closed night as a picture for the group text. It leaves out where people live."""

import math
import re
import textwrap
from functools import lru_cache
from itertools import cycle
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from games.rules.measures import LOSSES
from members.names import and_list
from schedule.drawing import (
    BRASS,
    CARD,
    FINER,
    LINE,
    MARGIN,
    MUTED,
    PAPER,
    PINK,
    PLUM,
    WIDTH,
    die,
    png,
    write,
)

from .nights import Recap
from .prizes import PrizeWon

ROSE, TEAL, GOLD, BLUSH = "#f06ba8", "#2a9d9f", "#e9b949", "#ffc6df"
HEAD, FLAGS, STORY_LINE, ROW, GAP, FOOT = 330, 90, 62, 250, 28, 130
INSIDE = WIDTH - 2 * MARGIN
MOST_PRIZES, MOST_NAMES = 8, 3


class Words(NamedTuple):
    club: str
    title: str
    date: str
    story: str
    # Each prize's name, its winners, and what won it.
    prizes: tuple[tuple[str, str, str], ...]
    foot: str


def _kindly(detail: str) -> str:
    """The group text needn't know how many she lost."""
    return "" if LOSSES.one in detail else detail


def words_of(recap: Recap, club: str, story: str) -> Words:
    night, more = recap.night, len(recap.prizes[MOST_PRIZES:])
    return Words(
        club,
        night.title,
        f"{night.day}, {night.date.year}",
        story,
        tuple((p.title, _winners(p), _kindly(p.detail)) for p in recap.prizes[:MOST_PRIZES]),
        f"And {more} more prize{'s' * (more > 1)}!" if more else recap.summary.removesuffix("."),
    )


def _winners(prize: PrizeWon) -> str:
    names = prize.winners
    more = len(names) - MOST_NAMES + 1
    return and_list(names if more < 2 else [*names[: MOST_NAMES - 1], f"{more} more"])


# Every phone in the room asks for it at once.
@lru_cache(maxsize=4)
def draw(words: Words) -> bytes:
    story = _even_lines(words.story, 40)
    top = HEAD + FLAGS + (len(story) * STORY_LINE + 2 * GAP if story else 0)
    height = top + math.ceil(len(words.prizes) / 2) * (ROW + GAP) + FOOT
    image = Image.new("RGB", (WIDTH, height), PAPER)
    image.paste(_decorations(Random(words.date)))
    pen = ImageDraw.Draw(image)
    write(pen, (MARGIN + 12, 100), words.club.upper(), 34, BLUSH, room=670)
    write(pen, (MARGIN + 12, 196), words.title, 84, CARD, weight=900, room=670)
    write(pen, (MARGIN + 12, 266), words.date, 46, BRASS, weight=700)
    for n, line in enumerate(story, 1):
        at = WIDTH // 2, HEAD + FLAGS + n * STORY_LINE
        write(pen, at, line, 48, PLUM, anchor="ms", room=INSIDE)
    for n, prize in enumerate(words.prizes):
        alone = n == len(words.prizes) - 1 and n % 2 == 0
        width = INSIDE if alone else (INSIDE - GAP) // 2
        corner = MARGIN + n % 2 * (width + GAP), top + GAP + n // 2 * (ROW + GAP)
        _prize(image, corner, width, n, prize)
    write(pen, (WIDTH // 2, height - 50), words.foot, 34, MUTED, anchor="ms", room=INSIDE)
    return png(image)


def _even_lines(text: str, widest: int) -> list[str]:
    text = re.sub(r"(\d) ", "\\1\N{NO-BREAK SPACE}", text)
    count = len(textwrap.wrap(text, widest))
    wrapped = (textwrap.wrap(text, w) for w in range(widest // 2, widest + 1))
    return next(lines for lines in wrapped if len(lines) == count)


def _decorations(rng: Random) -> Image.Image:
    """A plum banner with confetti and a pair of fuzzy dice, and bunting below it."""
    fine = Image.new("RGB", (WIDTH * FINER, (HEAD + FLAGS) * FINER), PAPER)
    pen, colors = ImageDraw.Draw(fine), cycle((PINK, GOLD, TEAL, ROSE))
    flag, hem = fine.width // 15, HEAD * FINER
    for left in range(0, fine.width, flag):
        pen.polygon((left, hem, left + flag, hem, left + flag // 2, hem + flag * 0.8), next(colors))
    pen.rectangle((0, 0, fine.width, hem), PLUM)
    for x in range(0, WIDTH, 30):
        # The words are on the left, so there the confetti keeps to the top.
        y = rng.uniform(12, 48 if x < 760 else HEAD - 16)
        pen.regular_polygon((x * FINER, y * FINER, 8 * FINER), 4, rng.random() * 90, next(colors))
    hanging = ((836, 180), 5, ROSE, 14), ((962, 222), 3, "#d42f7f", -12)
    for (x, y), *_ in hanging:
        pen.line((905 * FINER, -20 * FINER, x * FINER, y * FINER), GOLD, 4 * FINER)
    image = fine.reduce(FINER)
    for middle, face, color, tilt in hanging:
        die(image, middle, 118, face, (color, CARD), tilt=tilt, fuzzy=True)
    return image


def _prize(
    image: Image.Image, corner: tuple[int, int], width: int, n: int, words: tuple[str, str, str]
) -> None:
    (left, top), (title, winners, detail) = corner, words
    pen, middle, room = ImageDraw.Draw(image), left + width // 2, width - 48
    pen.rounded_rectangle((left, top + 12, left + width, top + ROW - 12), 30, CARD, LINE, 3)
    color = (PINK, TEAL, GOLD, PLUM)[n % 4]
    die(image, (middle, top + 14), 56, 6 - n % 6, (color, CARD), tilt=(10, -10)[n % 2])
    write(pen, (middle, top + 88), title.upper(), 28, PINK, anchor="ms", room=room)
    base = top + (162 if detail else 178)
    write(pen, (middle, base), winners, 72, PLUM, weight=900, anchor="ms", room=room)
    write(pen, (middle, top + 210), detail, 32, MUTED, weight=600, anchor="ms", room=room)
