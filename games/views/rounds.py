"""Correcting an earlier round, or filling in one that was missed."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.http import HttpResponse

from games import corrections
from games.changes import Stage
from games.forms import MAX_BUNCOS, count_field
from games.keys import Visitor
from games.record import Record
from games.rules.moving import table_name
from members.access import Refused, Request, saying_why_not, sent
from members.names import fold

from .guard import game_of, go, page


def rounds(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING, Stage.PRIZES)
    record = Record(game)
    labels, missing = record.labels, record.missing_rounds
    rows = [
        {
            "number": round_,
            "name": game.rules.round_name(round_),
            "missing": round_ in missing,
            "winners": [labels[r.member_id] for r in record.results if r.round == round_ and r.won],
            "buncos": [
                labels[b.roller_id] for b in record.buncos if (b.round, b.mark) == (round_, "bunco")
            ],
        }
        for round_ in range(game.round, 0, -1)
    ]
    return page(request, visitor, "rounds", rows=rows, typed=record.typed)


def one_round(request: Request, visitor: Visitor, round_: int) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING, Stage.PRIZES)
    if not 1 <= round_ <= game.round:
        raise Refused("That round hasn’t been played.")
    record = Record(game)
    labels, players = record.labels, corrections.players_in(record, round_)
    players = dict(sorted(players.items(), key=lambda item: fold(labels[item[1]])))
    over = corrections.is_over(game, round_)
    seated = [table for table in record.tables if table.round == round_]
    form = forms.Form(sent(request))
    for table in seated if over else ():
        form.fields[f"table{table.number}"] = forms.TypedMultipleChoiceField(
            choices=[
                (player, labels.get(person, "Ghost"))
                for player, person in zip(table.seats, table.people, strict=True)
            ],
            coerce=int,
            label=f"{table_name(table.number, len(seated)).capitalize()}: check the two who won",
            initial=[p for seat, p in enumerate(table.seats) if seat // 2 == table.winner],
            widget=forms.CheckboxSelectMultiple,
        )
    if not seated:
        form.fields["won"] = forms.TypedMultipleChoiceField(
            choices=[(sheet, labels[person]) for sheet, person in players.items()],
            coerce=int,
            label="Check everyone who has a win on her sheet",
            initial=[mark.sheet_id for mark in record.marks if mark.round == round_ and mark.won],
            widget=forms.CheckboxSelectMultiple,
        )
    results = list(form)
    kinds = {"bunco": "Buncos"} | ({"baby": "Baby Buncos"} if game.rules.names_babies else {})
    now = Counter((b.sheet_id, b.mark) for b in record.buncos if b.round == round_)
    counts = {(s, mark): f"{mark}{s}" for s in players for mark in kinds}
    for (sheet, mark), name in counts.items():
        form.fields[name] = count_field(
            f"{kinds[mark]} for {labels[players[sheet]]}",
            MAX_BUNCOS,
            initial=now[sheet, mark],
            required=False,
            # Only what she changed is saved, so a Bunco rolled while the page is open stays.
            show_hidden_initial=True,
        )
    if form.is_valid():
        data = form.cleaned_data
        with saying_why_not(request, form):
            corrections.correct_round(
                night=visitor.night,
                round_=round_,
                winners={t.number: data[f"table{t.number}"] for t in seated if over},
                won=data.get("won"),
                marks={
                    k: data[name] or 0 for k, name in counts.items() if name in form.changed_data
                },
                by=request.user,
            )
            messages.success(request, f"{game.rules.round_name(round_)} is saved.")
            return go(visitor, "rounds/")
    rows = [(labels[p], [form[counts[s, mark]] for mark in kinds]) for s, p in players.items()]
    name = game.rules.round_name(round_)
    return page(
        request, visitor, "round", name=name, form=form, results=results, rows=rows, kinds=kinds
    )
