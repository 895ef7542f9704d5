"""The form for correcting a round, or filling in one that was missed."""

from collections import Counter
from collections.abc import Iterable
from itertools import product
from typing import Any

from django import forms

from members.names import fold

from . import corrections
from .facts import Seating
from .forms import MAX_BUNCOS, count_field
from .record import Record
from .rules.moving import table_name


class RoundForm(forms.Form):
    """A round's Buncos and, once it is over, its winners: by table, or else `by_sheet`."""

    def __init__(self, data: Any, record: Record, round_: int, *, by_sheet: bool) -> None:
        super().__init__(data)
        self.record, self.round = record, round_
        self.players = corrections.players_in(record, round_)
        over = corrections.is_over(record.game, round_)
        seated = [table for table in record.tables if table.round == round_]
        self.by_sheet = over and (by_sheet or not seated)
        self.tables = seated if over and not self.by_sheet else []
        everyone = {pk: s.member_id for pk, s in record.headings.items() if self.by_sheet}
        names = ((pk, record.labels[her]) for pk, her in (everyone | self.players).items())
        self.names = dict(sorted(names, key=lambda pair: fold(pair[1])))
        if self.by_sheet:
            self._ask_by_sheet()
        for table in self.tables:
            self._ask_by_table(table)
        self.results = [field for field in self if field.name != "out"]
        self.kinds = {"bunco": "Buncos"}
        self.kinds |= {"baby": "Baby Buncos"} if record.game.rules.names_babies else {}
        self._ask_for_buncos()

    def _ask_by_sheet(self) -> None:
        won = [pk for pk, rounds in self.record.won.items() if rounds.get(self.round)]
        out = [pk for pk in self.names if pk not in self.players]
        names = self.names.items()
        self.fields["won"] = _checks("Check everyone who has a win on her sheet", names, won)
        self.fields["out"] = _checks(
            "Check anyone who didn’t play this round", names, out, required=False
        )

    def _ask_by_table(self, table: Seating) -> None:
        self.fields[f"table{table.number}"] = _checks(
            f"{table_name(table.number, len(self.tables)).capitalize()}: check the two who won",
            [(player, self.names.get(player, "Ghost")) for player in table.seats],
            [player for seat, player in enumerate(table.seats) if seat // 2 == table.winner],
        )

    def _ask_for_buncos(self) -> None:
        now = Counter((b.sheet_id, b.mark) for b in self.record.buncos if b.round == self.round)
        for (sheet, name), (mark, title) in product(self.names.items(), self.kinds.items()):
            self.fields[f"{mark}{sheet}"] = count_field(
                f"{title} for {name}",
                MAX_BUNCOS,
                initial=now[sheet, mark],
                required=False,
                # Only what she changed is saved, so a Bunco rolled while the page is open stays.
                show_hidden_initial=True,
            )

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (name, [self[f"{mark}{sheet}"] for mark in self.kinds])
            for sheet, name in self.names.items()
        ]

    def changes(self) -> dict[str, Any]:
        data, changed = self.cleaned_data, set(self.changed_data)
        return {
            "winners": {table.number: data[f"table{table.number}"] for table in self.tables},
            "won": data.get("won"),
            "out": data.get("out"),
            "marks": {
                (sheet, mark): data[f"{mark}{sheet}"] or 0
                for sheet, mark in product(self.names, self.kinds)
                if f"{mark}{sheet}" in changed
            },
        }


def _checks(
    label: str, choices: Iterable[tuple[int, str]], checked: list[int], **more: Any
) -> forms.Field:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(choices),
        initial=checked,
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        **more,
    )
