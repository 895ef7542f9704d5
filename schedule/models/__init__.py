from .basket import Basket
from .claim import Claim
from .errand import Errand
from .keeper import Keeper
from .ledger import CAUSES, KITTY, Account, Entry, Method, Tab
from .night import Night, Turn
from .photo import Photo
from .seat import Decline, Seat
from .tick import Tick

__all__ = [
    "CAUSES",
    "KITTY",
    "Account",
    "Basket",
    "Claim",
    "Decline",
    "Entry",
    "Errand",
    "Keeper",
    "Method",
    "Night",
    "Photo",
    "Seat",
    "Tab",
    "Tick",
    "Turn",
]
