"""Narrowing the ledger down."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from members.models import Member
from members.names import fold
from schedule.models import KITTY, Account, Entry, Method

from .forms import DateBox
from .gifts import GIFT_KINDS
from .ledger import Kind, member_account
from .statement import PRIZE_KINDS, entries_of

_GROUPS: dict[str, tuple[str, list[str]]] = {
    "dues": ("Dues charged", [Kind.DUES, Kind.SEAT]),
    "payments": ("Payments and refunds", [Kind.PAYMENT, Kind.FOR_FRIEND, Kind.REFUND]),
    "waivers": ("Waivers", [Kind.WAIVED, Kind.FORGIVEN]),
    "prizes": ("Prizes", [*PRIZE_KINDS, *GIFT_KINDS, Kind.PAID_OUT]),
    "spending": (
        "Spending and causes",
        [Kind.SPENT, Kind.CAUSE, Kind.RAISED, Kind.DONATION, Kind.SENT],
    ),
    "gifts": ("Additions and leftovers", [Kind.GIFT, Kind.OPENING, Kind.LEFTOVER, Kind.SHORTFALL]),
    "counts": ("Counts and moves", [Kind.COUNTED, Kind.MOVED]),
}


class LedgerFilter(forms.Form):
    account = forms.ChoiceField(label="Whose money", required=False)
    what = forms.ChoiceField(
        choices=[("", "Everything"), *((key, title) for key, (title, _) in _GROUPS.items())],
        required=False,
    )
    since = forms.DateField(label="From", widget=DateBox, required=False)
    until = forms.DateField(label="To", widget=DateBox, required=False)
    note = forms.CharField(label="Note contains", max_length=200, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        people = sorted(Member.objects.values_list("pk", "label"), key=lambda row: fold(row[1]))
        ever = Account.objects.filter(pk__in=Method.values).values_list("pk", flat=True)
        used = {Method.CASH, Method.CHECK, *ever, self.data.get("account")}
        self.fields["account"].choices = [  # type: ignore[attr-defined]
            ("", "Everyone’s"),
            (KITTY, "The kitty"),
            *(way for way in Method.choices if way[0] in used),
            *((member_account(pk), label) for pk, label in people),
        ]

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and until < since:
            self.add_error("until", "The last day comes before the first.")

    def entries(self) -> QuerySet[Entry]:
        if not self.is_valid():
            return Entry.objects.none()
        data = self.cleaned_data
        entries = entries_of(data["account"]) if data["account"] else Entry.objects.all()
        wanted = {
            "kind__in": data["what"] and _GROUPS[data["what"]][1],
            "date__gte": data["since"],
            "date__lte": data["until"],
            "memo__icontains": data["note"],
        }
        return entries.filter(**{lookup: value for lookup, value in wanted.items() if value})
