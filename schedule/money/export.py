"""The ledger as rows for a spreadsheet."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import QuerySet

from members.models import Club, Member
from schedule.models import CAUSES, KITTY, Basket, Entry, Method

from .ledger import member_account

COLUMNS = {
    "date": 12,
    "from_account": 28,
    "to_account": 28,
    "amount": 11,
    "method": 9,
    "what": 32,
    "memo": 32,
    "by": 22,
    "recorded_at": 26,
    "entry": 8,
    "reverses": 9,
    "about": 22,
    "night": 12,
}


def ledger_rows(entries: QuerySet[Entry] | None = None) -> Iterator[list[object]]:
    """The heading, then each entry in the order written. By default, all of them."""
    yield list(COLUMNS)
    club = Club.objects.first()
    # Two people of one name must not share an account.
    people = {her.pk: her.long_label for her in Member.objects.all()}
    accounts = {KITTY: "kitty", CAUSES: "causes"} | dict.fromkeys(Method.values, "outside")
    accounts |= {member_account(pk): f"member {name}" for pk, name in people.items()}
    baskets = Basket.objects.select_related("night")
    accounts |= {basket.account: f"basket {basket.night.date}" for basket in baskets}
    nights = {basket.pk: basket.night.date for basket in baskets}
    wanted = Entry.objects.all() if entries is None else entries
    for entry in wanted.order_by("pk").iterator():
        yield [
            entry.date,
            accounts[entry.source_id],
            accounts[entry.target_id],
            Decimal(entry.cents).scaleb(-2),
            str(entry.method or ""),
            entry.title,
            entry.memo,
            people.get(entry.by_id or 0, ""),
            entry.at.astimezone(club.zone if club else None).isoformat(" ", "seconds"),
            entry.pk,
            entry.reverses_id,
            people.get(entry.member_id or 0, ""),
            nights.get(entry.night_id or 0),
        ]
