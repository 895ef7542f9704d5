from .club import Club
from .link import Link
from .member import Member

__all__ = ["Club", "Link", "Member"]
