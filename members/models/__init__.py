from .club import Club
from .ledger import KITTY, Account, Entry, Method, Tab
from .link import Link, LinkRequest
from .member import Member
from .message import Message

__all__ = [
    "KITTY",
    "Account",
    "Club",
    "Entry",
    "Link",
    "LinkRequest",
    "Member",
    "Message",
    "Method",
    "Tab",
]
