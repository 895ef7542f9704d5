from .basket import Basket
from .night import Night, Turn
from .seat import Decline, Seat

__all__ = ["Basket", "Decline", "Night", "Seat", "Turn"]
