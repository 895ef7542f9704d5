from .basket import Basket
from .errand import Errand
from .night import Night, Turn
from .seat import Decline, Seat

__all__ = ["Basket", "Decline", "Errand", "Night", "Seat", "Turn"]
