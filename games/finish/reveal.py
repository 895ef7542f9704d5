"""Showing the prizes one at a time. A night keeps when that ends, so all screens are in step."""

import datetime as dt
from typing import NamedTuple

from django.utils import timezone

from games.history.prizes import PrizeWon, prizes_won
from games.models import Game
from games.record.change import Stage
from games.record.changing import changing
from schedule.models import Night

# In seconds: for the room to look up, then for each prize's name, and then for its winner's.
HUSH, DRUMROLL, APPLAUSE = 2, 3, 4


class Turn(NamedTuple):
    prize: PrizeWon
    # By the server's clock, in seconds. Both are 0 once the reveal is over.
    starts: float = 0
    named: float = 0
    opening: str = ""


def ends_at(prizes: int) -> dt.datetime:
    """For a reveal that begins now."""
    seconds = HUSH + prizes * (DRUMROLL + APPLAUSE) if prizes else 0
    return timezone.now() + dt.timedelta(seconds=seconds)


def running_until(game: Game) -> float:
    """0 unless it is under way."""
    ends = game.reveal_ends_at
    return ends.timestamp() if ends and ends > timezone.now() else 0


def turns(game: Game, ends: float) -> list[Turn]:
    """In the club's own order. The smallest goes first and, of equals, the last listed."""
    won = prizes_won(game.pk)
    if not ends:
        return [Turn(prize) for prize in won]
    # The order in which everyone picks a gift would give the other prizes away, so it goes last.
    orders = {prize.key for prize in game.rules.prizes if prize.takes == "order"}
    largest_first = sorted(won, key=lambda prize: (prize.key not in orders, -prize.cents))

    def turn(prize: PrizeWon) -> Turn:
        to_go = largest_first.index(prize) + 1
        starts = ends - to_go * (DRUMROLL + APPLAUSE)
        opening = "First" if to_go == len(won) else "And finally" if to_go == 1 else "Next"
        return Turn(prize, starts, starts + DRUMROLL, opening)

    return [turn(prize) for prize in won]


def skip(*, night: Night, by: object) -> None:
    with changing(night.pk, by, Stage.CLOSED) as change:
        change.game.reveal_ends_at = timezone.now()
