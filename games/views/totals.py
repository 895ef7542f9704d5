"""Collecting the totals of a night on paper: by one code, or by passing the tablet around."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse

from games.finish import handing_in, paper
from games.finish.handing_in import Pile
from games.keys import Visitor, key_path
from games.models import Game
from games.record.reading import Record, TallySheet
from games.rules.house import MAX_ROUNDS
from games.rules.measures import LOSSES, WINS, Totals, columns
from members.access import Refused, Request, sent
from members.qr import qr_svg
from members.site import absolute_url, links_open_on_phones

from .forms import NumberChoice, total_field
from .guard import game_of, go, page, posted_number
from .stand_ins import StandInsPart

# Where the night has no set length, wins are offered this far past the bells that the app heard.
SPARE_ROUNDS = 12


class SheetForm(forms.Form):
    def __init__(self, data: dict[str, str] | None, pile: Pile, sheet: TallySheet) -> None:
        record, rules = pile.record, pile.record.game.rules
        super().__init__(data, initial=pile.so_far(sheet.pk), auto_id=True)
        self.sheet, self.rounds = sheet, record.lineup.rounds_on(sheet.pk, pile.rounds)
        self.most = rules.rounds or min(pile.rounds + SPARE_ROUNDS, MAX_ROUNDS)
        self.fields[WINS.key] = NumberChoice(
            ((n, n) for n in range(self.most + 1)),
            widget=forms.RadioSelect,
            error_messages={"required": "Tap how many rounds you won."},
        )
        # Losses can't be worked out for a sheet whose rounds the app never heard of.
        asks_losses = paper.needs_losses(rules) or not self.rounds
        self.measures = [m for m in columns(rules) if m != LOSSES or asks_losses]
        for measure in self.measures[1:]:
            field = self.fields[measure.key] = total_field(
                measure.heading, measure.key, rules, None
            )
            field.required |= measure == LOSSES
            field.initial = None if field.required else 0
        self.part = StandInsPart(self, record, sheet, pile.rounds, most=self.most)
        self.stand_ins: Totals | None = None

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        if (results := data[WINS.key] + data.get(LOSSES.key, 0)) > self.most:
            self.add_error(LOSSES.key, f"That makes {results} rounds, and there are {self.most}.")
        else:
            self.stand_ins = self.part.clean(self.counts)

    @property
    def after_wins(self) -> list[forms.BoundField]:
        return [self[measure.key] for measure in self.measures[1:]]

    @property
    def counts(self) -> dict[str, int]:
        return {measure.key: self.cleaned_data[measure.key] or 0 for measure in self.measures}


def totals(request: Request, visitor: Visitor) -> HttpResponse:
    if request.method == "POST" and visitor.member and visitor.is_hostess:
        version = posted_number(request, "version")
        handing_in.accept(night=visitor.night, version=version, by=visitor.member)
        return go(visitor, "prizes/")
    game = Game.of(visitor.night.pk)
    if not game or not (record := Record(game)).collecting:
        return page(request, visitor, "totals", game=game)
    pile, code = Pile(record), None
    hers = next((sheet for sheet in pile.missing if _is_hers(visitor, sheet)), None)
    if hers and not visitor.keeps_room:
        return go(visitor, f"totals/{hers.pk}/")
    if visitor.keeps_room and links_open_on_phones(request):
        code = qr_svg(absolute_url(key_path(visitor.night, "sheets"), request))
    return page(
        request,
        visitor,
        "totals",
        game=game,
        pile=pile,
        rows=[
            (sheet, paper.in_words(record, pile.said[sheet.pk]) if sheet.pk in pile.said else "")
            for sheet in record.sheets_by_name
            if _may_hand_in(visitor, sheet)
        ],
        code=code,
        form=hers and SheetForm(None, pile, hers),
    )


def one_sheet(request: Request, visitor: Visitor, sheet_id: int) -> HttpResponse:
    record = Record(game_of(visitor))
    handing_in.require_collecting(record)
    sheet = record.sheets.get(sheet_id)
    if not sheet or not _may_hand_in(visitor, sheet):
        raise Refused("That isn’t your tally sheet.")
    if "absent" in request.POST and visitor.is_hostess:
        her = posted_number(request, "absent")
        handing_in.never_came(night=visitor.night, sheet_id=sheet_id, member_id=her, by=visitor)
        return go(visitor, "totals/")
    form = SheetForm(sent(request), Pile(record), sheet)
    if not form.is_valid():
        return page(request, visitor, "hand_in", form=form)
    counts, stand_ins = form.counts, form.stand_ins
    handing_in.hand_in(
        night=visitor.night, sheet_id=sheet_id, counts=counts, stand_ins=stand_ins, by=visitor
    )
    if not visitor.keeps_room:
        messages.success(request, f"Thank you, {sheet.name}! {paper.in_words(record, counts)}.")
    return go(visitor, "totals/")


def _is_hers(visitor: Visitor, sheet: TallySheet) -> bool:
    return visitor.member is not None and visitor.member.pk == sheet.member


def _may_hand_in(visitor: Visitor, sheet: TallySheet) -> bool:
    """Whoever scanned a code is in the room. Someone who is signed in may be anywhere."""
    return visitor.keeps_room or not visitor.member or _is_hers(visitor, sheet)
