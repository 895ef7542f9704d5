"""What either form for paper totals asks about a sub who started for a latecomer."""

from collections.abc import Mapping

from django import forms

from games.record.reading import Record, TallySheet
from games.rules.house import MAX_ROUNDS
from games.rules.measures import LOSSES, POINTS, WINS, Totals, columns

from .forms import count_field, total_field

ROUNDS = "rounds"


class StandInsPart:
    """A form's questions about what a sub did on a latecomer's sheet. Often there are none."""

    def __init__(
        self,
        form: forms.Form,
        record: Record,
        sheet: TallySheet,
        rounds: int,
        suffix: str = "",
        *,
        most: int = MAX_ROUNDS,
    ) -> None:
        rules, lineup = record.game.rules, record.lineup
        self.form, self.sheet = form, sheet
        self.measures = [measure for measure in columns(rules) if measure != LOSSES]
        self.names: dict[str, str] = {}
        sub = lineup.stand_in(sheet.pk)
        if not sub or not lineup.rounds_on(sheet.pk, MAX_ROUNDS, sub.member):
            return
        known = _known_part(record, sheet, sub.member, rounds)
        her = f"{sheet.stand_in}’s"
        fields: dict[str, forms.Field] = {}
        fields[ROUNDS] = count_field(f"{her} rounds", most, initial=known.get(ROUNDS))
        for m in self.measures:
            fields[m.key] = total_field(f"{her} {m.many}", m.key, rules, known.get(m.key))
        self.names = {key: f"subs-{key}{suffix}" for key in fields}
        form.fields |= {self.names[key]: field for key, field in fields.items()}

    @property
    def fields(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.names.values()]

    def clean(self, whole: Mapping[str, int]) -> Totals | None:
        """`whole` is the sheet's counts, and may lack losses."""
        if not self.names:
            return None
        hers = {key: self.form.cleaned_data[name] or 0 for key, name in self.names.items()}
        lost = hers.pop(ROUNDS) - hers[WINS.key]
        wrong = {
            m.key: f"The whole sheet has only {m.words(whole[m.key])}."
            for m in self.measures
            if hers[m.key] > whole[m.key]
        }
        if lost < 0:
            wrong.setdefault(WINS.key, "That is more wins than she played rounds.")
        elif lost > (losses := whole.get(LOSSES.key, lost)):
            has = LOSSES.words(losses)
            wrong.setdefault(WINS.key, f"She lost {lost} then, and the sheet has {has}.")
        for key, why in wrong.items():
            self.form.add_error(self.names[key], why)
        return Totals.of(hers | {LOSSES.key: lost})


def _known_part(record: Record, sheet: TallySheet, sub: int, rounds: int) -> dict[str, int]:
    """It is only offered, since the app may have heard late that the latecomer had come."""
    said = record.stand_ins_said(sheet.pk)
    hers = said or record.recorded(sheet.pk, sub)
    known = hers.counts | {ROUNDS: hers.wins + hers.losses}
    if said:
        return {POINTS.key: 0} | known
    if record.rounds_without_points:
        known.pop(POINTS.key, None)
    if known[ROUNDS] < (played := record.lineup.rounds_on(sheet.pk, rounds, sub)) or not played:
        known = {key: n for key, n in known.items() if key not in (ROUNDS, WINS.key, POINTS.key)}
        # Someone who is added with the totals came at a round that the app was never told.
        if not record.lineup.yet_to_sit(sheet.pk, record.game.round):
            known[ROUNDS] = played
    return known
