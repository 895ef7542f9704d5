"""What a night's record holds, as plain values."""

from typing import NamedTuple


class Table(NamedTuple):
    """A `Seating`, as plain values: a party has 600."""

    round: int
    number: int
    seats: list[int]
    winner: int | None


class Roll(NamedTuple):
    """A `Tally` that counts, on one sheet."""

    round: int
    version: int
    kind: str
    sheet: int
    action_id: str
    roller: int
