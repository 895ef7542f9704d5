"""The form for correcting a round, or filling in one that was missed."""

from itertools import product
from typing import Any

from django import forms

from games.record.reading import Record
from games.rules.measures import POINTS, measures
from games.rules.moving import table_name
from games.rules.played import Table
from members.editing import EditForm
from members.names import fold

from .forms import MAX_BUNCOS, MAX_SCORE, count_field

SIDES = {"winners": "Winners", "losers": "Losers"}


class RoundForm(EditForm):
    """A round's Buncos and, once it is over, its winners: by table, or else `by_sheet`."""

    sides = SIDES

    def __init__(self, data: Any, record: Record, round_: int, *, by_sheet: bool) -> None:
        super().__init__(data)
        self.record, self.round = record, round_
        self.players = record.sitters(round_)
        over = record.is_over(round_)
        seated = [table for table in record.tables if table.round == round_]
        self.by_sheet = over and (by_sheet or not seated)
        self.tables = seated if over and not self.by_sheet else []
        rolled = {roll.sheet: roll.roller for roll in record.rolls if roll.round == round_}
        players = (
            record.lineup.could_have_played(round_) if self.by_sheet else rolled | self.players
        )
        names = ((sheet, record.labels[her]) for sheet, her in players.items())
        self.names = dict(sorted(names, key=lambda pair: fold(pair[1])))
        if self.by_sheet:
            self._ask_by_sheet()
        for table in self.tables:
            self._ask_by_table(table)
        self.results = list(self)
        rules = record.game.rules
        self.kinds = {m.key: m.heading for m in measures(rules).values() if m.key in rules.by_name}
        self._ask_for_buncos()
        self.columns = dict(self.kinds)
        self.scored = self.tables if rules.counts_points else []
        for table in self.scored:
            self._ask_for_score(table)
        if rules.counts_points and self.by_sheet:
            self._ask_for_points()

    def _ask_by_sheet(self) -> None:
        for sheet, name in self.names.items():
            won = self.record.won[sheet].get(self.round)
            self.fields[f"result{sheet}"] = forms.ChoiceField(
                label=name,
                choices={"won": "Won", "lost": "Lost", "out": "Out"},
                initial="won" if won else "lost" if sheet in self.players else "out",
                required=False,  # A sheet that was added while the page was open is out.
                widget=forms.RadioSelect,
            )

    def _ask_by_table(self, table: Table) -> None:
        name = table_name(table.number, len(self.tables)).capitalize()
        self.fields[f"table{table.number}"] = forms.TypedMultipleChoiceField(
            label=f"{name}: check the two who won",
            choices=[(player, self.names.get(player, "Ghost")) for player in table.seats],
            initial=[p for seat, p in enumerate(table.seats) if seat // 2 == table.winner],
            coerce=int,
            widget=forms.CheckboxSelectMultiple,
        )

    def _ask_for_buncos(self) -> None:
        now = self.record.rolled_in(self.round)
        for (sheet, name), (mark, title) in product(self.names.items(), self.kinds.items()):
            self.fields[f"{mark}{sheet}"] = count_field(
                f"{title} for {name}",
                MAX_BUNCOS,
                initial=now[sheet, mark],
                required=False,
            )

    def _ask_for_score(self, table: Table) -> None:
        score = self.record.scores.get((self.round, table.number))
        for side, team in zip(SIDES, (table.winner or 0, 1 - (table.winner or 0)), strict=True):
            self.fields[f"{side}{table.number}"] = count_field(
                f"{side.capitalize()}’ points at table {table.number}",
                MAX_SCORE,
                initial=score and score[team],
                required=False,
            )

    def _ask_for_points(self) -> None:
        self.columns[POINTS.key] = POINTS.heading
        for sheet, name in self.names.items():
            self.fields[f"{POINTS.key}{sheet}"] = count_field(
                f"Points for {name}",
                MAX_SCORE,
                initial=self.record.points.get((sheet, self.round)),
                required=False,
            )

    def score_rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (
                table_name(table.number, len(self.tables)).capitalize(),
                [self[f"{side}{table.number}"] for side in SIDES],
            )
            for table in self.scored
        ]

    def clean(self) -> None:
        for _, fields in [] if self.errors else self.score_rows():
            blank = [field.name for field in fields if self.cleaned_data[field.name] is None]
            if len(blank) == 1:
                self.add_error(blank[0], "Give both teams’ points.")

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (name, [self[f"{mark}{sheet}"] for mark in self.columns])
            for sheet, name in self.names.items()
        ]

    def changes(self) -> dict[str, Any]:
        data, changed = self.cleaned_data, set(self.changed_data)
        copied = {
            result: [sheet for sheet in self.names if data[f"result{sheet}"] == result]
            for result in ("won", "lost")
            if self.by_sheet
        }
        scores = {t.number: tuple(data[f"{s}{t.number}"] for s in SIDES) for t in self.scored}
        return copied | {
            "scores": {number: score for number, score in scores.items() if None not in score},
            "points": {sheet: data.get(f"{POINTS.key}{sheet}") for sheet in self.names},
            "winners": {table.number: data[f"table{table.number}"] for table in self.tables},
            "marks": {
                (sheet, mark): data[f"{mark}{sheet}"] or 0
                for sheet, mark in product(self.names, self.kinds)
                if f"{mark}{sheet}" in changed
            },
        }
