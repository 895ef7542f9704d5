from .club import Club
from .device import Device
from .knock import Knock
from .link import Link, LinkRequest
from .mail_account import MailAccount
from .member import Member
from .message import Message
from .picture import Picture, RemovedPicture
from .story import Story

__all__ = [
    "Club",
    "Device",
    "Knock",
    "Link",
    "LinkRequest",
    "MailAccount",
    "Member",
    "Message",
    "Picture",
    "RemovedPicture",
    "Story",
]
