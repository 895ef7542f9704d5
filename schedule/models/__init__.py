from .night import Night, Turn
from .seat import Decline, Seat

__all__ = ["Decline", "Night", "Seat", "Turn"]
