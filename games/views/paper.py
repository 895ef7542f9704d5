"""Typing in the totals of a night that was kept on paper."""

from django import forms
from django.http import HttpResponse

from games.finish import paper
from games.finish.handing_in import Pile
from games.keys import Visitor
from games.record.change import Stage
from games.record.reading import Record
from games.rules.house import MAX_ROUNDS
from games.rules.measures import LOSSES, POINTS, WINS, Totals, columns
from members.access import Request, saying_why_not
from members.asking import NameField
from members.editing import EditForm

from .forms import total_field
from .guard import game_of, go, page
from .stand_ins import StandInsPart


class TotalsForm(EditForm):
    missing = NameField(label="Someone is missing from this list")
    free = forms.BooleanField(
        label="She took over from someone who left, so she plays free", required=False
    )
    sure = forms.BooleanField(label="The sheets really say this", required=False)

    def __init__(self, data: dict[str, str] | None, record: Record) -> None:
        super().__init__(data)
        rules = record.game.rules
        self.record, self.sheets = record, record.sheets_by_name
        self.fields["missing"].playing = {sheet.member for sheet in self.sheets}  # type: ignore[attr-defined]
        self.columns = {measure.key: measure.heading for measure in columns(rules)}
        self.needs_losses = paper.needs_losses(rules)
        self.totals: dict[int, Totals] = {}
        self.stand_ins: dict[int, Totals | None] = {}
        self.doubts: list[str] = []
        played = record.rounds_played if record.typed or record.rounds_without_points else None
        pile = Pile(record)
        played = pile.rounds if record.collecting else played
        self.fields["rounds"] = forms.IntegerField(
            label="Rounds played", min_value=1, max_value=MAX_ROUNDS, initial=played or rules.rounds
        )
        # Where one tablet kept all but the points, only they are left to type.
        lacking = record.rounds_without_points if record.game.stage == Stage.PRIZES else set()
        self.only_points = bool(lacking) and lacking == set(record.missing_rounds)
        for sheet in self.sheets:
            known = (
                {column: sheet.typed.value(column) for column in self.columns}
                if sheet.typed
                else pile.so_far(sheet.pk)
            )
            if self.only_points:
                known = {
                    c: record.totals[sheet.pk].value(c) for c in self.columns if c != POINTS.key
                }
            for column, title in self.columns.items():
                self.fields[f"{column}{sheet.pk}"] = total_field(
                    f"{title} for {sheet.name}", column, rules, known.get(column)
                )
        rounds = played or rules.rounds or MAX_ROUNDS
        self.parts = {s.pk: StandInsPart(self, record, s, rounds, str(s.pk)) for s in self.sheets}

    def rows(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(s.name, [self[f"{column}{s.pk}"] for column in self.columns]) for s in self.sheets]

    def clean(self) -> None:
        if self.errors:
            return
        data, rounds = self.cleaned_data, self.cleaned_data["rounds"]
        for sheet in self.sheets:
            counts = {column: data[f"{column}{sheet.pk}"] or 0 for column in self.columns}
            wins, losses = counts[WINS.key], data[f"{LOSSES.key}{sheet.pk}"]
            if losses is None:
                # A punch card shows only wins. She lost her other rounds.
                hers = self.record.lineup.rounds_on(sheet.pk, rounds)
                losses = max(hers - wins, 0)
                if wins and not hers:
                    why = f"We don’t know how many rounds {sheet.name} played, so give her losses."
                    self.add_error(f"{LOSSES.key}{sheet.pk}", why)
            if wins + losses > rounds:
                self.add_error(
                    f"wins{sheet.pk}",
                    f"{sheet.name} has {wins + losses} results, in only {rounds} rounds.",
                )
            self.totals[sheet.pk] = Totals.of(counts | {LOSSES.key: losses})
            self.stand_ins[sheet.pk] = self.parts[sheet.pk].clean(counts | {LOSSES.key: losses})
        typed = {sheet: self.totals[sheet.pk] for sheet in self.sheets}
        if not self.errors and not data["sure"]:
            self.doubts = list(paper.doubts(self.record, rounds, typed))


def paper_totals(request: Request, visitor: Visitor) -> HttpResponse:
    record = Record(game_of(visitor, Stage.SEATING, Stage.PLAYING, Stage.PRIZES))
    if "forget" in request.POST:
        paper.forget_totals(night=visitor.night, by=request.user)
        return go(visitor, "prizes/")
    form = TotalsForm(request.POST.dict() if request.method == "POST" else None, record)
    complete = form.is_valid()
    with saying_why_not(request, form):
        if form.is_bound and (member := form.cleaned_data.get("missing")):
            pays = not form.cleaned_data["free"]
            paper.add_sheet(night=visitor.night, member=member, pays=pays, by=request.user)
            form = TotalsForm(
                {**request.POST.dict(), "missing": "", "free": ""}, Record(record.game)
            )
            # She is still typing, so it is too soon to point out what is blank.
            form.errors.clear()
            form.doubts = []
        elif "missing" in form.errors:
            # She is still typing, so only the name's question is put to her.
            for name in set(form.errors) - {"missing"}:
                del form.errors[name]
        elif complete and not form.doubts:
            paper.type_totals(
                night=visitor.night, totals=form.totals, stand_ins=form.stand_ins, by=request.user
            )
            return go(visitor, "prizes/")
    return page(request, visitor, "paper", form=form, record=form.record)
