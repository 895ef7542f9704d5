"""The clubs that are timed."""

from typing import NamedTuple


class Size(NamedTuple):
    players: int = 12
    years: int = 0
    weekly: bool = False
    points: bool = False
    # For each table in each past round, and for each past night.
    taps: int = 0
    photos: int = 0


NEW, OLD, PARTY = "new", "old", "party"
SIZES = {
    NEW: Size(),
    OLD: Size(years=30, taps=22),
    "weekly": Size(players=40, years=10, weekly=True, photos=4),
    PARTY: Size(players=100, points=True),
}
