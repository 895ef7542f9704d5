"""The page of one night's basket: its prizes to pay, or its money for gifts."""

from collections import Counter
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from members.access import Request
from members.amounts import dollars
from members.models import Club, Member
from members.names import and_list
from schedule.models import CAUSES, KITTY, Basket, Entry, Method, Night, Tab
from schedule.money import causes, gifts, ledger, no_play, payout
from schedule.money.dues.charges import basket_of, night_after
from schedule.money.dues.payments import payments_among
from schedule.money.dues.shared_seats import covers, spare_dues
from schedule.money.entry_words import HOW
from schedule.money.forms import new_key
from schedule.money.ledger import Kind
from schedule.money.play import Play

from .recording import receipt, way_back

_DUES_KINDS = (Kind.DUES, Kind.SEAT)
_SPENT_ON = {
    "Prizes": (Kind.PRIZE, Kind.PAID_OUT),
    "Gifts": gifts.GIFT_KINDS,
    "To the hostess": (Kind.HOSTING,),
    "To a cause": (Kind.RAISED, Kind.CAUSE),
}
_TAKEN_KINDS = (Kind.HANDED, Kind.DONATED)


def basket_page(request: Request, night: Night, play: Play) -> HttpResponse:
    basket, tabs = basket_of(night), payout.night_tabs(night)
    unpaid = payout.unpaid_for(night)
    entries = list(ledger.standing().filter(night=night).exclude(kind__in=_DUES_KINDS))
    context = {
        "night": night,
        "basket": basket,
        "key": new_key(),
        "receipt": receipt(request),
        "back": way_back(request.user, night, play),
        "closed": play.closed,
        "pot": sum(tab.dues for tab in tabs) - _total(entries, Kind.WAIVED),
        "spent": {
            what: -sum(e.change_to(basket.account) for e in entries if e.kind in kinds)
            for what, kinds in _SPENT_ON.items()
        },
        "leftover": _total(entries, Kind.LEFTOVER),
        "shortfall": sum(e.change_to(basket.account) for e in entries if e.kind == Kind.SHORTFALL),
        "cause": next((entry for entry in entries if entry.kind in no_play.SPENT_ON), None),
        "too_soon": no_play.is_too_soon(night, request.club),
        "unscored": tabs
        and night.status == Night.Status.PLANNED
        and night.date < request.club.today(),
        **_cash(night, play, tabs, {pk: owed.dues for pk, owed in unpaid.items()}),
        "debts": payout.who_owes_whom(tabs, unpaid),
        "winners": [_winner(tab, entries) for tab in tabs if tab.won and play.closed],
        "everyone": [f"{tab.member_id}:{tab.waiting}" for tab in tabs if tab.waiting],
        "waiting": sum(tab.waiting for tab in tabs),
    }
    if basket.gifts or (basket.is_ahead(request.club) and not any(tab.taken for tab in tabs)):
        context["gifts"] = _gifts(basket, request.club, play)
    if night.cause or any(CAUSES in (e.source_id, e.target_id) for e in entries):
        context["raised"] = causes.raised(night.pk)
        context["unsent"] = causes.unsent().get(night.pk, 0)
        context["sent"] = [entry for entry in entries if entry.kind == Kind.SENT]
    return render(request, "money/basket.html", context)


def _cash(night: Night, play: Play, tabs: list[Tab], unpaid: dict[int, int]) -> dict[str, Any]:
    """Why the cash in the basket may be less than the pot."""
    people, covered = {tab.member_id: tab.member for tab in tabs}, covers(play, unpaid, tabs)
    to_come = Counter(unpaid) - Counter({pk: cover.cents for pk, cover in covered.items()})
    # Read first: given a subquery, Postgres goes through the whole ledger.
    actions = set(Entry.objects.filter(night=night).values_list("action", flat=True)) - {""}
    payments = payments_among(ledger.standing().filter(action__in=actions))
    missing = sum(unpaid.values())
    return {
        "short": [(people[pk], unpaid[pk]) for pk in people if to_come[pk]],
        "to_come": to_come.total(),
        "short_by": max(0, missing - sum(spare_dues(tabs).values())) if missing else 0,
        "covered": [(people[pk], people[payer], cents) for pk, (payer, cents) in covered.items()],
        "not_cash": sum(
            p.cents for p in payments if p.night == night.pk and p.method != Method.CASH
        ),
        "paid_ahead": sum(
            max(0, t.dues - t.waived - t.paid - unpaid.get(t.member_id, 0)) for t in tabs
        ),
    }


def _total(entries: list[Entry], kind: str) -> int:
    return sum(entry.cents for entry in entries if entry.kind == kind)


def _winner(tab: Tab, entries: list[Entry]) -> dict[str, Any]:
    hers = [entry for entry in entries if entry.member_id == tab.member_id]
    taken = [entry for entry in hers if entry.kind in _TAKEN_KINDS]
    return {
        "tab": tab,
        "name": tab.member.label,
        "who": f"{tab.member_id}:{tab.waiting}",
        "prizes": and_list([e.memo for e in hers if e.kind in (Kind.PRIZE, Kind.HOSTING)]),
        "taken": [
            f"Gave {dollars(entry.cents)} to the kitty"
            if entry.target_id == KITTY
            else f"Took {dollars(entry.cents)} {HOW[entry.target_id]}"
            for entry in taken
        ],
        "undo": taken[-1].pk if taken else None,
    }


def _gifts(basket: Basket, club: Club, play: Play) -> dict[str, Any]:
    night, held = basket.night, gifts.holders(basket)
    budget = gifts.gift_budgets(basket, club, play)
    if not any(part.is_for_hostess for part in budget):
        return {}
    people = Member.objects.in_bulk([*held, *(win.winner for win in play.wins)])
    canceled = night.status == Night.Status.CANCELED and not basket.is_closed
    strays = held.keys() - set(night.host_ids)
    return {
        "budget": [
            (row, cents, [people[w.winner].label for w in play.wins if w.key == row["key"]])
            for row, cents in (part for part in budget if part.is_for_hostess)
        ],
        "for_others": any(p.cents and not p.is_for_hostess and p.form != "kitty" for p in budget),
        "total": sum(held.values()) or gifts.to_spend(budget),
        "why_not": "" if basket.gifts else gifts.why_not_give(basket),
        "held": [(people[pk].label, cents) for pk, cents in held.items()],
        "pass_from": and_list([people[pk].label for pk in strays])
        if night.hostess_id and not canceled and not basket.is_closed
        else "",
        "canceled": canceled,
        "carry_to": night_after(night) if canceled and held else None,
    }
