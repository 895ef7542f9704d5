"""The year-end statement. It goes by the day that each entry's money moved."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Q, QuerySet, Sum
from django.db.models.functions import Coalesce

from members.amounts import dollars, signed
from members.models import Club, Member
from members.names import and_list
from schedule.attendance import by_name
from schedule.models import CAUSES, KITTY, Account, Basket, Entry, Method, Tab

from . import ledger
from .entry_words import HELD_AS, Line, describe, short_date
from .ledger import Kind
from .statement import prizes_before

MAX_ITEMS = 2000
_ITEMS = (Kind.SPENT, Kind.GIFT, Kind.CAUSE, Kind.RAISED, Kind.DONATION, Kind.SENT)
_KITTY_HEADINGS: dict[str, str] = {
    Kind.OPENING: "Opening balance",
    Kind.LEFTOVER: "Left in the baskets",
    Kind.DONATED: "Prizes given to the kitty",
    Kind.GIFT: "Added to it",
    Kind.SPENT: "Spending",
    Kind.SHORTFALL: "Topping up baskets",
    Kind.FORGIVEN: "Covering waived dues",
    Kind.COUNTED: "Differences found by counting",
}
_BASKET_COLUMNS: dict[str, str] = {
    Kind.DUES: "dues",
    Kind.SEAT: "dues",
    Kind.WAIVED: "dues",
    Kind.LEFTOVER: "kitty",
    Kind.SHORTFALL: "kitty",
}

_PRIZES = "in prizes"
_WENT_ON: dict[str, str] = {
    **dict.fromkeys([Kind.HANDED, Kind.GIFT_MONEY, Kind.REPAID, Kind.PAID_OUT], _PRIZES),
    Kind.CAUSE: "to causes",
    Kind.SENT: "to causes",
    Kind.REFUND: "in refunds",
}
_OTHER_THINGS = "on other things"

Table = list[tuple[str, list[str]]]


@dataclass
class YearStatement:
    """Each table's rows are a heading and then amounts, ready to print."""

    # Three sentences that add up, for the group text.
    in_short: list[str]
    kitty: Table
    # All of the money, and then each way that the club has held it.
    held: dict[str, Table]
    nights: Table
    items: list[Line]
    at_the_end: Table


@ledger.locked()  # So that the tables agree though someone is paying.
def year_statement(year: int) -> YearStatement:
    entries = Entry.objects.filter(date__year=year)
    end = Counter(dict(Account.objects.exclude(balance=0).values_list("name", "balance")))
    later = Entry.objects.filter(date__year__gt=year)
    for source, target, cents in later.values_list("source", "target").annotate(Sum("cents")):
        end.update({source: cents, target: -cents})
    # By account, then by kind.
    flows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    totals = entries.values_list("kind", "source", "target").annotate(Sum("cents"))
    for kind, source, target, cents in totals:
        flows[target][kind] += cents
        flows[source][kind] -= cents
    items = entries.filter(kind__in=_ITEMS).exclude(
        Q(reverses__date__year=year) | Q(reversal__date__year=year)
    )
    held, went_on = _in_and_out_by_method(entries)
    if _pays_hostesses(flows):  # Her part is handed over with her prizes, or the gift money.
        went_on["in prizes and to hostesses"] = went_on.pop(_PRIZES, 0)
    return YearStatement(
        in_short=_in_short(year, held["all"], went_on, flows[KITTY][Kind.OPENING], end),
        kitty=_kitty(flows[KITTY], end[KITTY]),
        held=_held(held, end),
        nights=_nights(flows, year),
        items=describe(items.order_by("date", "pk"), MAX_ITEMS),
        at_the_end=_at_the_end(end, prizes_before(later, Tab.objects.all())),
    )


def _pays_hostesses(flows: dict[str, Counter[str]]) -> bool:
    earned = any(flow[Kind.HOSTING] for flow in flows.values())
    return earned or "hostess" in Club.objects.get().prize_forms


def _kitty(flow: Counter[str], end: int) -> Table:
    return [
        ("At the start", [dollars(end - flow.total())]),
        *((title, [signed(flow[kind])]) for kind, title in _KITTY_HEADINGS.items() if flow[kind]),
        ("At the end", [dollars(end)]),
    ]


def _in_short(
    year: int, flow: Counter[str], went_on: Counter[str], opening: int, end: Counter[str]
) -> list[str]:
    club, on_hand = Club.objects.get(), -sum(end[method] for method in Method.values)
    start, so_far = on_hand - flow.total() + opening, year == club.today().year
    parts = [f"{dollars(cents)} {what}" for what, cents in went_on.most_common() if cents]
    paid = f"We paid out {dollars(-flow['Went out']) if flow['Went out'] else 'nothing'}"
    if len(parts) > 1:
        paid += f": {and_list(parts)}"
    elif parts and not went_on[_OTHER_THINGS]:
        paid = f"We paid out {parts[0]}"
    came_in = dollars(flow["Came in"] - opening)
    taken = f"has taken in {came_in} so far" if so_far else f"took in {came_in}"
    kitty = "all of it" if end[KITTY] == on_hand > 0 else f"with {dollars(end[KITTY])}"
    return [
        f"{club.name} began {year} with {dollars(start)}, and {taken}.",
        f"{paid}.",
        f"That {'leaves' if so_far else 'left'} {dollars(on_hand)} on hand, {kitty} in the kitty.",
    ]


def _in_and_out_by_method(
    entries: QuerySet[Entry],
) -> tuple[defaultdict[str, Counter[str]], Counter[str]]:
    """And for them "all", with what the money that went out went on.

    Each action counts by what it came to, so money passed from hand to hand is not counted.
    """
    purposes: dict[str | int, str] = {}
    net: Counter[tuple[str, str | int, bool, bool]] = Counter()
    outside = entries.filter(Q(source__in=Method.values) | Q(target__in=Method.values))
    rows = outside.values_list(
        "pk",
        Coalesce("reverses__action", "action"),
        "kind",
        "source",
        "target",
        "cents",
        "reverses",
    )
    for pk, action, kind, source, target, cents, reverses in rows:
        method, gained = (source, cents) if source in Method.values else (target, -cents)
        net[method, action or pk, kind == Kind.MOVED, bool(reverses)] += gained
        if kind in _WENT_ON:
            purposes[action or pk] = _WENT_ON[kind]
    went_on: Counter[str] = Counter()
    flows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (method, action, moved, undone), cents in net.items():
        heading = "Moved" if moved else "Came in" if (cents > 0) != undone else "Went out"
        flows[method][heading] += cents
        flows["all"][heading] += cents
        if heading == "Went out":
            went_on[purposes.get(action, _OTHER_THINGS)] -= cents
    return flows, went_on


def _held(flows: defaultdict[str, Counter[str]], end: Counter[str]) -> dict[str, Table]:
    # What the outside world has gained, the club has paid out.
    tables = {"Money in and out": _in_and_out(flows["all"], -sum(end[m] for m in Method.values))}
    used = [method for method in Method if end[method] or any(flows[method].values())]
    if used != [Method.CASH]:
        tables |= {HELD_AS[method]: _in_and_out(flows[method], -end[method]) for method in used}
    return tables


def _in_and_out(flow: Counter[str], end: int) -> Table:
    headings = ["Came in", "Went out", *(["Moved"] if flow["Moved"] else [])]
    return [
        ("At the start", [dollars(end - flow.total())]),
        *((heading, [signed(flow[heading])]) for heading in headings),
        ("At the end", [dollars(end)]),
    ]


def _nights(flows: dict[str, Counter[str]], year: int) -> Table:
    ids = ledger.owners(((name, 0) for name in flows), "basket")
    rows, totals = [], Counter[str]()
    for basket in Basket.objects.filter(pk__in=ids).select_related("night").order_by("night__date"):
        night, date = Counter[str](), basket.night.date
        for kind, cents in flows[basket.account].items():
            night[_BASKET_COLUMNS.get(kind, "prizes")] += cents
        if any(night.values()):
            totals.update(night)
            rows.append(_night_row(short_date(date, beside=dt.date(year, 1, 1)), night))
    return [*rows, _night_row("All", totals)] if rows else []


def _night_row(heading: str, night: Counter[str]) -> tuple[str, list[str]]:
    return heading, [*map(dollars, [night["dues"], -night["prizes"], -night["kitty"]])]


def _at_the_end(end: Counter[str], prizes: Counter[tuple[int, int | None]]) -> Table:
    waiting: Counter[int] = Counter()
    for (pk, _), cents in (+prizes).items():
        waiting[pk] += cents
    members = {pk for pk, cents in ledger.owners(end.items(), "member").items() if cents}
    parts = [("In baskets not yet closed", sum(ledger.owners(end.items(), "basket").values()))]
    parts.append(("Raised for causes, and not yet sent", end[CAUSES]))
    for member in by_name(Member.objects.filter(pk__in={*members, *waiting})):
        credit = end[ledger.member_account(member.pk)] - waiting[member.pk]
        parts.append((f"{'Paid ahead' if credit > 0 else 'Owed'} by {member.label}", credit))
        parts.append((f"Prizes waiting for {member.label}", waiting[member.pk]))
    return [
        ("The kitty", [dollars(end[KITTY])]),
        *((heading, [signed(cents)]) for heading, cents in parts if cents),
        ("Money on hand", [dollars(-sum(end[method] for method in Method.values))]),
    ]
