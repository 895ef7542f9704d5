"""The coming nights as a picture for the group text. It leaves out where people live."""

from PIL import Image, ImageDraw

from members.models import Club

from . import words
from .drawing import BRASS, CARD, LINE, MARGIN, MUTED, PAPER, PINK, PLUM, WIDTH, die, png, write
from .models import Night

HEAD, ROW, FOOT = 220, 132, 110
MOST_NIGHTS = 15


def lines(club: Club) -> list[tuple[Night, str, str]]:
    """Each night, with what is said of it in large and in small."""
    coming = Night.objects.filter(date__gte=club.today()).exclude(status=Night.Status.DONE)
    nights = coming.order_by("date", "pk").with_hosts()[:MOST_NIGHTS]
    return [(night, *_said_of(night, club)) for night in nights]


def _said_of(night: Night, club: Club) -> tuple[str, str]:
    if night.status == Night.Status.CANCELED:
        return "No Bunco", words.day(night.date)
    said = f"{night.name} {words.whose(night)}".strip() or "Bunco"
    large = said[0].upper() + said[1:]
    return large, f"{words.day(night.date)} · doors {words.clock(night.times(club).doors)}"


def of_the_schedule(club: Club) -> bytes:
    rows = lines(club)
    height = HEAD + MARGIN // 2 + ROW * len(rows) + FOOT
    image = Image.new("RGB", (WIDTH, height), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, WIDTH, HEAD), PLUM)
    die(image, (MARGIN + 60, 110), 120, 5)
    write(pen, (200, 112), club.name, 64, CARD)
    asks = "When do we play?" if club.venue or not club.hostesses else "Whose house is it at?"
    write(pen, (200, 168), asks if rows else "No night is planned", 40, BRASS)
    for n, (night, large, small) in enumerate(rows):
        top = HEAD + MARGIN // 2 + ROW * n
        color = MUTED if night.status == Night.Status.CANCELED else PINK
        pen.rounded_rectangle((MARGIN, top + 14, MARGIN + 120, top + ROW - 14), 18, color)
        write(pen, (MARGIN + 60, top + 50), f"{night.date:%b}".upper(), 28, CARD, anchor="ms")
        write(pen, (MARGIN + 60, top + 102), str(night.date.day), 54, CARD, anchor="ms")
        write(pen, (200, top + 62), large, 50, PLUM)
        write(pen, (200, top + 106), small, 34, MUTED, weight=600)
        pen.line((MARGIN, top + ROW, WIDTH - MARGIN, top + ROW), LINE, 2)
    as_of = f"As of {words.month_day(club.today())}, {club.today().year}"
    write(pen, (WIDTH // 2, height - 44), as_of, 32, MUTED, weight=600, anchor="ms")
    return png(image)
