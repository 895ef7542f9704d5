"""Tally sheets, drawn like the paper ones.

The grids are joined here, since a party has 2,400 boxes and a template takes too long over each.
"""

from collections import Counter
from typing import NamedTuple

from django.utils.html import escape

from members.names import fold

from .models import Sheet
from .record import Record
from .rules.house import ROUNDS_PER_SET
from .rules.prizes import Totals

_BOXES = {True: '<td class="w">W', False: "<td>L", None: "<td>"}
_STAR = '<i role="img" aria-label="Bunco">★</i>'
_HEAD = "<tr><td>" + "".join(f'<th scope="col">{n}' for n in range(1, ROUNDS_PER_SET + 1))


class Drawn(NamedTuple):
    # Everyone whose sheet this is.
    people: tuple[int | None, ...]
    name: str
    wins: int
    buncos: int
    # HTML, with people's names escaped.
    row: str
    card: str


def draw_sheets(record: Record) -> list[Drawn]:
    """In the order of the standings: most wins, then most Buncos."""
    game = record.game
    won = {(result.sheet_id, result.round): result.won for result in record.results}
    buncos = Counter((b.sheet_id, b.round) for b in record.buncos if b.mark == "bunco")
    sets = range(game.rules.sets or -(-game.round // ROUNDS_PER_SET))
    holder = record.fuzzy_sheet if game.rules.fuzzy_dice else None

    def grid(pk: int) -> str:
        rows = (
            f'<tr><th scope="row">Set {s + 1}'
            + "".join(
                _BOXES[won.get((pk, r))] + _STAR * buncos[pk, r]
                for r in range(s * ROUNDS_PER_SET + 1, (s + 1) * ROUNDS_PER_SET + 1)
            )
            for s in sets
        )
        return f"<table>{_HEAD}{''.join(rows)}</table>"

    def draw(sheet: Sheet) -> Drawn:
        totals = record.totals[sheet.pk]
        name = escape(sheet.member.label) + (
            ' <span class="art fuzzy" role="img" aria-label="has the fuzzy dice"></span>'
            if sheet == holder
            else ""
        )
        if game.rules.tally == "punch_card":
            body = _punches(totals)
        else:
            body = ("" if sheet.typed else grid(sheet.pk)) + _sums(totals)
        row = f'<th scope="row">{name}' + "".join(f'<td class="num">{n}' for n in totals[:3])
        card = f"<h2>{name}</h2>{body}{_note(sheet, totals)}"
        people = (sheet.member_id, sheet.stand_in_id)
        return Drawn(people, sheet.member.label, totals.wins, totals.buncos, row, card)

    def standing(sheet: Sheet) -> tuple[int, int, str]:
        totals = record.totals[sheet.pk]
        return -totals.wins, -totals.buncos, fold(sheet.member.label)

    return [draw(sheet) for sheet in sorted(record.sheets.values(), key=standing)]


def _sums(totals: Totals) -> str:
    wins, losses, buncos, _ = totals
    return (
        f'<p class="row spread"><span>Wins <b>{wins}</b></span> <span>Losses <b>{losses}</b></span>'
        f" <span>Buncos <b>{buncos}</b></span></p>"
    )


def _punches(totals: Totals) -> str:
    sides = (("Buncos", totals.buncos), ("Wins", totals.wins))
    holes = (f'<p>{side} <b>{n}</b><i aria-hidden="true">{"●" * n}</i></p>' for side, n in sides)
    return f'<div class="punches">{"".join(holes)}</div>'


def _note(sheet: Sheet, totals: Totals) -> str:
    notes = [
        totals.babies and f"Baby Buncos: {totals.babies}.",
        sheet.held_for and f"Keeping {sheet.held_for}’s seat.",
        sheet.stand_in and f"{sheet.stand_in} started for her.",
        sheet.typed and "Typed in from paper.",
    ]
    said = " ".join(str(note) for note in notes if note)
    return f'<p class="muted">{escape(said)}</p>' if said else ""
