"""One row of the prize list."""

from dataclasses import asdict, replace
from typing import Any, ClassVar

from django import forms

from games.rules.house import MAX_PLAYERS
from games.rules.measures import measures
from games.rules.prize_list import NIGHTS_CAUSE, Prize
from games.rules.prize_sense import KINDS
from games.rules_pages.owners import Owner
from games.rules_pages.topic import Topic, number, one_of, yes_no
from members.amounts import DollarsField, dollars
from members.forms import LineField

# For each way of winning, the field that asks what it is about.
ASKS = {"most": "count", "fewest": "count", "order": "count", "first": "roll", "last": "roll"}
ASKS |= {"holder": "trophy"}
FROM_THE_POT = ("form", "cash", "gift", "charity")
BASES = {
    "share": "A share: it grows and shrinks with the basket",
    "fixed": "Always exactly this amount",
    "each": "This much from each player’s dues",
}
# Suggestions whose name is only a place to start.
UNNAMED = ("Something else", "For a cause")


def amount_field(label: str) -> DollarsField:
    return DollarsField(label=label, error_messages={"required": "Give an amount, like 10."})


class PrizeRow(Topic):
    page = "rules_pages/topics/prize_row.html"
    only_with: ClassVar[dict[str, tuple[str, ...]]] = {
        **{
            name: ("takes", *(takes for takes in ASKS if ASKS[takes] == name))
            for name in ASKS.values()
        },
        "place": ("takes", "most", "fewest"),
        "winners": ("takes", "most", "fewest", "draw", "roll"),
        "consoles": ("takes", "most", "fewest", "even", "draw", "roll"),
        "tie": ("takes", "most", "fewest", "even"),
        "item": ("form", "outside"),
        "basis": FROM_THE_POT,
        "cents": FROM_THE_POT,
    }

    name = LineField(label="What you call it", max_length=60)
    takes = one_of(
        "Who takes it",
        most="Whoever has the most",
        fewest="Whoever has the fewest",
        first="Whoever rolls the first",
        last="Whoever rolls the last",
        holder="Whoever holds a trophy at the end",
        even="Whoever has equal wins and losses",
        draw="A name drawn from a hat",
        roll="The winner of a roll-off",
        order="Everyone, picking in order from the most",
    )
    count = forms.ChoiceField(label="Of what")
    roll = forms.ChoiceField(label="Which roll")
    trophy = forms.ChoiceField(label="Which trophy")
    place = number("Which place", 1, MAX_PLAYERS, help_text="2 is second place.")
    winners = number("How many win one", 1, MAX_PLAYERS)
    consoles = yes_no("Only for those who have won nothing")
    form = one_of(
        "What it is",
        cash="Cash from the basket",
        gift="A gift, bought from the basket",
        outside="Something brought or donated, or just the glory",
        charity="Money from the basket, for a cause that the winner chooses",
    )
    item = LineField(
        label="What she gets",
        max_length=80,
        required=False,
        help_text="Such as “a candle, from Vonda”. It can be left empty.",
    )
    basis = one_of("How much", **BASES)
    cents = amount_field("Amount")
    tie = one_of(
        "If there’s a tie",
        roll_off="They roll for it",
        share="They share it, unless it’s a gift",
        choose="They choose whether to share or roll",
    )
    min_sheets = number("Only when this many play", 0, MAX_PLAYERS, required=False)
    min_sheets.widget.attrs["placeholder"] = "Any number"

    def __init__(self, owner: Owner, data: Any = None, *, start: Prize) -> None:
        listed = {prize.key: prize for prize in owner.rules.prizes}
        self.prize, self.is_new = listed.get(start.key, start), start.key not in listed
        super().__init__(owner, data)
        self.may_remove = not self.is_new and start.key != NIGHTS_CAUSE
        self.removing = self.may_remove and "remove" in self.data
        if start.is_cut:
            self._ask_about_a_cut()
            return
        for takes, name in ASKS.items():
            about = [m for m in measures(self.rules).values() if m.kind in KINDS[takes]]
            self._offer(name, {m.key: m.heading for m in about})
        if not self.fields["trophy"].choices:  # type: ignore[attr-defined]
            ways = dict(self.fields["takes"].choices)  # type: ignore[attr-defined]
            self._offer("takes", {key: way for key, way in ways.items() if key != "holder"})
        self.fields["cents"].help_text = "For each winner. When everyone picks, it is for them all."

    def _ask_about_a_cut(self) -> None:
        self.fields = {name: self.fields[name] for name in ("name", "basis", "cents", "min_sheets")}
        self._offer("basis", BASES | {"rest": "All that is left after the prizes"})
        self.only_with = {"cents": ("basis", *BASES)}  # type: ignore[misc]
        if self.prize.form == "cause":
            self.fields["name"].label = "Which cause"
        if self.prize.key == NIGHTS_CAUSE:
            del self.fields["name"], self.fields["min_sheets"]

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def stored(self) -> dict[str, Any]:
        row = asdict(self.prize) | dict.fromkeys(ASKS.values(), self.prize.measure)
        if self.is_new and self.prize.name in UNNAMED:
            row["name"] = ""
        return row | {name: row[name] or None for name in ("cents", "min_sheets")}

    def clean(self) -> None:
        if self.removing:
            self.errors.clear()
        super().clean()
        each = [p for p in self.draft.prizes if p.basis == "each"] if self.draft else []
        taken, dues = sum(p.cents * p.winners for p in each), self.owner.dues_cents
        if taken > dues > 0 and not self.removing and self.cleaned_data.get("basis") == "each":
            problem = f"That takes {dollars(taken)} from each player, who pays {dollars(dues)}."
            self.add_error(None, problem)

    def changes(self, data: dict[str, Any]) -> dict[str, Any]:
        prizes = [prize for prize in self.rules.prizes if prize.key != self.prize.key]
        if not self.removing:
            row = self._row(data)
            prizes.insert(self._where(row), row)
        return {"prizes": tuple(prizes)}

    def _row(self, data: dict[str, Any]) -> Prize:
        """What was not asked takes its usual value."""
        unasked = [name for name, (by, *asks) in self.only_with.items() if data[by] not in asks]
        data |= {name: getattr(Prize, name, "") for name in unasked}
        if not self.prize.is_cut:
            data["measure"] = "".join(data.pop(name) for name in dict.fromkeys(ASKS.values()))
        data["min_sheets"] = data.get("min_sheets") or 0
        return replace(self.prize, **data)

    def _where(self, row: Prize) -> int:
        prizes = self.rules.prizes
        if not self.is_new:
            return prizes.index(self.prize)
        last = row.is_cut or row.consoles
        later = (
            at
            for at, p in enumerate(prizes)
            if not last and (p.consoles or (p.ranking == row.ranking and p.place > row.place))
        )
        return next(later, len(prizes))

    def onward(self) -> str:
        return self.owner.url("prizes")
