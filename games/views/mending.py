"""The pages for putting things right."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse

from games import corrections
from games.actions.taps import describe
from games.changes import Stage
from games.forms import MAX_BUNCOS, NumberChoice, count_field
from games.keys import Visitor
from games.live.words import team_name
from games.models import Table, Tap
from games.record import Record
from games.rules.house import MAX_ROUNDS
from games.rules.moving import table_name
from games.tables import tables_of
from members.access import Refused, Request
from members.models import Member

from .guard import game_of, go, page

LOG_LINES = 2000


def tools(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING, Stage.PRIZES)
    record = Record(game)
    tables = [table.number for table in record.tables if table.round == game.round]
    return page(request, visitor, "tools", game=game, missing=record.missing_rounds, tables=tables)


def _labels(record: Record) -> dict[int, str]:
    people = (person for s in record.sheets.values() for person in (s.member, s.stand_in))
    return {person.pk: person.label for person in people if person}


def _teams(people: list[int], labels: dict[int, str]) -> list[str]:
    return [team_name([labels.get(p) for p in pair]) for pair in (people[:2], people[2:])]


def held(request: Request, visitor: Visitor) -> HttpResponse:
    name = game_of(visitor).rules.round_name
    if request.method == "POST":
        ids = [
            int(v)
            for v in request.POST.getlist("tap")
            if v.isascii() and v.isdigit() and len(v) < 18
        ]
        count = "count" in request.POST
        for table in corrections.decide_held(
            night=visitor.night, tap_ids=ids, count=count, by=visitor
        ):
            messages.warning(
                request,
                f"Table {table.number}'s pad now has the other team ahead in "
                f"{name(table.round).lower()}. "
                "Its winners are unchanged. If they are wrong, correct them under “Rounds”.",
            )
        more = corrections.held_taps(visitor.night).exists()
        return go(visitor, "held/" if more else "play/" if visitor.member else "")
    taps = sorted(corrections.held_taps(visitor.night), key=lambda tap: tap.table_id or 0)
    people = {person for tap in taps if tap.table for person in tap.table.people}
    labels = dict(Member.objects.filter(pk__in=people).values_list("pk", "label"))
    groups = [
        (
            name(table.round),
            table,
            why,
            [(tap.pk, _held_words(tap, table, labels)) for tap in group],
        )
        for (table, why), group in groupby(taps, attrgetter("table", "held_because"))
    ]
    return page(request, visitor, "held", groups=groups)


def _held_words(tap: Tap, table: Table, labels: dict[int, str]) -> str:
    words = describe(tap)
    if not tap.mark and tap.kind != "fix":
        words += f" for {_teams(table.people, labels)[tap.team]}"
    return words[0].upper() + words[1:]


def rounds(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING, Stage.PRIZES)
    record = Record(game)
    labels, missing = _labels(record), record.missing_rounds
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
        raise Refused("That round hasn't been played.")
    record = Record(game)
    labels, players = _labels(record), corrections.players_in(record, round_)
    players = dict(sorted(players.items(), key=lambda item: labels[item[1]].casefold()))
    over = corrections.is_over(game, round_)
    seated = [table for table in record.tables if table.round == round_]
    form = forms.Form(request.POST if request.method == "POST" else None)
    for table in seated if over else ():
        form.fields[f"table{table.number}"] = NumberChoice(
            enumerate(_teams(table.people, labels)),
            label=f"{table_name(table.number, len(seated)).capitalize()}: who won?",
            initial=table.winner,
            widget=forms.RadioSelect,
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
        try:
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
        except Refused as refused:
            form.add_error(None, str(refused))
        else:
            messages.success(request, f"{game.rules.round_name(round_)} is saved.")
            return go(visitor, "rounds/")
    rows = [(labels[p], [form[counts[s, mark]] for mark in kinds]) for s, p in players.items()]
    name = game.rules.round_name(round_)
    return page(
        request, visitor, "round", name=name, form=form, results=results, rows=rows, kinds=kinds
    )


def catch_up(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING)
    labels, tables = _labels(Record(game)), list(tables_of(game))
    seats = {
        p: labels.get(who, "Ghost")
        for t in tables
        for p, who in zip(t.seats, t.people, strict=True)
    }
    ghosts = [p for p in seats if p < 0]
    # Ghosts are all alike to the room, so the list has one.
    choices: list[tuple[Any, str]] = sorted(
        ((p, n) for p, n in seats.items() if p > 0), key=lambda c: c[1].casefold()
    )
    choices += [(0, "Ghost")] if ghosts else []
    form = forms.Form(request.POST if request.method == "POST" else None)
    later = range(game.round, (game.rules.rounds or MAX_ROUNDS) + 1)
    form.fields["round"] = NumberChoice(
        [(r, game.rules.round_name(r)) for r in later], label="Which round is the room playing?"
    )
    names = [[f"seat{table.number}-{seat}" for seat in range(4)] for table in tables]
    for table, row in zip(tables, names, strict=True):
        for seat, name in enumerate(row):
            label = {
                "aria-label": f"Table {table.number}, team {seat // 2 + 1}, player {seat % 2 + 1}"
            }
            form.fields[name] = NumberChoice(
                choices, initial=max(table.seats[seat], 0), widget=forms.Select(label)
            )
    if form.is_valid():
        layout = [[form.cleaned_data[name] for name in row] for row in names]
        try:
            _check_seated_once(layout, seats)
            layout = [[p or ghosts.pop() for p in row] for row in layout]
            corrections.catch_up(
                night=visitor.night,
                round_=form.cleaned_data["round"],
                layout=layout,
                by=request.user,
            )
        except Refused as refused:
            form.add_error(None, str(refused))
        else:
            return go(visitor, "host/")
    rows = [
        (table_name(table.number, len(tables)).capitalize(), [form[name] for name in row])
        for table, row in zip(tables, names, strict=True)
    ]
    return page(request, visitor, "catch_up", form=form, rows=rows)


def _check_seated_once(layout: list[list[int]], seats: dict[int, str]) -> None:
    times = Counter(p for row in layout for p in row)
    twice = [f"{name} has {times[p]} seats." for p, name in seats.items() if times[p] > 1]
    nowhere = [f"{name} has no seat." for p, name in seats.items() if p > 0 and not times[p]]
    if twice or nowhere:
        raise Refused(" ".join(twice + nowhere))


def log(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor)
    lines = list(game.log.order_by("-pk").values_list("at", "round", "by", "text")[:LOG_LINES])
    entered = Tap.objects.filter(game=game).exclude(mark="")
    lines += [
        (tap.at, tap.round, tap.by, f"Entered {describe(tap)}.")
        for tap in entered.select_related("roller")
    ]
    name = game.rules.round_name
    named = [(at, name(r).lower(), by, text) for at, r, by, text in sorted(lines, reverse=True)]
    return page(request, visitor, "log", lines=named)
