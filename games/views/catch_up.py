"""Catching up with a room that played on without the app."""

from collections import Counter

from django import forms
from django.http import HttpResponse

from games.keys import Visitor
from games.models import Seating
from games.record.change import Stage
from games.record.reading import Record
from games.rules.moving import table_name
from games.seats import catching_up
from members.access import Refused, Request, saying_why_not, sent
from members.names import fold

from .forms import NumberChoice
from .guard import game_of, go, page


def catch_up(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING)
    if visitor.night.on_paper:
        raise Refused("On paper there are no seats. Ring the bell to move on a round.")
    record = Record(game)
    tables = list(Seating.of(game))
    seats = {p: record.name(p, game.round) for table in tables for p in table.seats}
    named = {p: name for p, name in seats.items() if name}
    people = sorted(named.items(), key=lambda choice: fold(choice[1]))
    # Ghosts are all alike to the room, so the list has one.
    players = people + [(0, "Ghost")] * (len(people) < len(seats))
    form = forms.Form(sent(request))
    form.fields["round"] = NumberChoice(
        [(r, game.rules.round_name(r)) for r in catching_up.possible_rounds(record)],
        label="Which round is the room playing?",
        initial=game.round,
    )
    names = [[f"seat{table.number}-{seat}" for seat in range(4)] for table in tables]
    for table, row in zip(tables, names, strict=True):
        for seat, name in enumerate(row):
            label = {
                "aria-label": f"Table {table.number}, team {seat // 2 + 1}, player {seat % 2 + 1}"
            }
            form.fields[name] = NumberChoice(
                players,
                widget=forms.Select(label),
                initial=table.seats[seat] if table.seats[seat] in named else 0,
            )
    if form.is_valid():
        layout = [[form.cleaned_data[name] for name in row] for row in names]
        with saying_why_not(request, form):
            _check_seated_once(layout, named)
            layout = _with_ghosts(layout, [table.seats for table in tables], named)
            catching_up.catch_up(
                night=visitor.night,
                round_=form.cleaned_data["round"],
                layout=layout,
                by=request.user,
            )
            return go(visitor, "host/")
    rows = [
        (table_name(table.number, len(tables)).capitalize(), [form[name] for name in row])
        for table, row in zip(tables, names, strict=True)
    ]
    return page(request, visitor, "catch_up", form=form, rows=rows)


def _with_ghosts(
    layout: list[list[int]], before: list[list[int]], named: dict[int, str]
) -> list[list[int]]:
    """A seat that had a ghost and still has one keeps hers, so that its table is unchanged."""
    pairs = [list(zip(*rows, strict=True)) for rows in zip(layout, before, strict=True)]
    moved = [was for row in pairs for now, was in row if was not in named and now]
    return [[now or (moved.pop() if was in named else was) for now, was in row] for row in pairs]


def _check_seated_once(layout: list[list[int]], seats: dict[int, str]) -> None:
    times = Counter(p for row in layout for p in row)
    twice = [f"{name} has {times[p]} seats." for p, name in seats.items() if times[p] > 1]
    nowhere = [f"{name} has no seat." for p, name in seats.items() if not times[p]]
    if twice or nowhere:
        raise Refused(" ".join(twice + nowhere))
