"""Ledger entries in plain words."""

import datetime as dt
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from members.amounts import dollars
from members.models import Member
from members.pay_apps import PAY_APPS
from schedule.models import KITTY, Entry, Method
from schedule.words import clock

from . import ledger
from .ledger import Kind

HOW: dict[str, str] = {
    Method.CASH: "in cash",
    Method.CHECK: "by check",
    **{key: f"by {app.name}" for key, app in PAY_APPS.items()},
    Method.APP: "by payment app",
}
PLACES: dict[str, str] = {
    Method.CASH: "the box",
    Method.CHECK: "checks",
    **{key: app.name for key, app in PAY_APPS.items()},
    Method.APP: "payment apps",
}
HELD_AS = PLACES | {Method.CASH: "Cash", Method.CHECK: "Checks", Method.APP: "Payment apps"}
_SENTENCES: dict[str, str] = {
    Kind.DUES: "{who}’s dues{for_night}",
    Kind.SEAT: "{who}’s dues{for_night}",
    Kind.PAYMENT: "{who} paid {how}{for_night}",
    Kind.FOR_FRIEND: "{friend} covered {who}’s dues{for_night}",
    Kind.REFUND: "{who} got a refund {how}",
    Kind.WAIVED: "{who}’s dues{for_night} were waived",
    Kind.FORGIVEN: "The kitty covered what {who} owed{for_night}",
    Kind.PRIZE: "{who} won a prize{for_night}",
    Kind.HANDED: "{who} collected a prize {how}",
    Kind.DONATED: "{who} gave a prize to the kitty",
    Kind.RETURNED: "{who} gave back prize money {how}",
    Kind.HOSTING: "{who} earned the hostess’s part of the basket{for_night}",
    Kind.RAISED: "Raised for a cause{for_night}",
    Kind.DONATION: "A donation {how} to the cause{for_night}",
    Kind.SENT: "Sent to a cause {how}",
    Kind.GIFT_MONEY: "{who} got the gift money{for_night} {how}",
    Kind.CHANGE: "{who} handed back gift money{for_night} {how}",
    Kind.REPAID: "{who} was repaid {how} for gifts",
    Kind.CAUSE: "The basket{for_night} went to a cause {how}",
    Kind.PAID_OUT: "The basket{for_night} was handed out as prizes {how}",
    Kind.LEFTOVER: "Left in the basket{for_night}",
    Kind.SHORTFALL: "The kitty topped up the basket{for_night}",
    Kind.OPENING: "Opening balance, in {place}",
    Kind.SPENT: "Spent {how}",
    Kind.GIFT: "Added to the kitty {how}",
    Kind.COUNTED: "Counting found {more} than expected in {place}",
    Kind.MOVED: "Moved {into} {place}",
}


class Row(NamedTuple):
    pk: int
    kind: str
    source_id: str
    target_id: str
    cents: int
    memo: str
    action: str
    date: dt.date
    at: dt.datetime
    reverses_id: int | None
    member_id: int | None
    night_id: int | None
    member__label: str | None
    by__label: str | None
    night__date: dt.date | None
    reversal: int | None


@dataclass
class Line:
    row: Row
    text: str
    memo: str
    date: str
    amount: str
    # After this line, on a statement.
    balance: str = ""

    @property
    def stamp(self) -> str:
        at = timezone.localtime(self.row.at)
        who = f"by {self.row.by__label}" if self.row.by__label else "automatic"
        later = f" (recorded {short_date(at.date(), beside=self.row.date)}, {clock(at.time())})"
        when = later if at.date() > self.row.date else f", {clock(at.time())}"
        return f"{self.date}{when}, {who}"


def short_date(date: dt.date, *, beside: dt.date | None = None) -> str:
    """The year is left out when it is that of the date it stands `beside`."""
    year = "" if beside and beside.year == date.year else f", {date.year}"
    return f"{date:%b} {date.day}{year}"


def describe(
    entries: QuerySet[Entry], limit: int, *, discreet: bool = False, hers: bool = False
) -> list[Line]:
    """When `discreet`, nobody's debt can be read from it. If all is `hers`, she isn't named."""
    rows = [Row(*row) for row in entries.values_list(*Row._fields)[:limit]]
    friends = {}
    if any(row.kind == Kind.FOR_FRIEND for row in rows):
        names = Member.objects.values_list("pk", "label")
        friends = {ledger.member_account(pk): label for pk, label in names}
    return [
        _line(row, friends, hide=discreet and row.kind == Kind.FORGIVEN, hers=hers) for row in rows
    ]


def _line(row: Row, friends: dict[str, str], *, hide: bool, hers: bool) -> Line:
    source, target = row.source_id, row.target_id
    if row.reverses_id:
        source, target = target, source
    method = source if source in HOW else target
    night, sentence = "", _SENTENCES[row.kind]
    if row.night__date and row.night__date != row.date:
        night = short_date(row.night__date, beside=row.date)
    if hers and sentence.startswith("{who}"):
        sentence = sentence.partition(" ")[2].capitalize()
    text = sentence.format(
        who="a member" if hide else row.member__label,
        friend=friends.get(source),
        how=HOW.get(method),
        place=PLACES.get(method),
        for_night=night and f" for {night}",
        more="more" if target == KITTY else "less",
        into="into" if target == KITTY else "out of",
    )
    text = f"Undone: {text}" if row.reverses_id else text
    return Line(row, text, "" if hide else row.memo, short_date(row.date), dollars(row.cents))
