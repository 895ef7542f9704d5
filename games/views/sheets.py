"""Tally sheets, drawn like the paper ones."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.record.reading import Record, TallySheet
from games.rules.measures import Totals, extra_columns
from games.rules.rolls import Trophy
from members.drawn import drawn


class SetRow(NamedTuple):
    number: int
    # Whether each round was a win, and a count of its Buncos.
    boxes: tuple[tuple[bool | None, range], ...]


class Card(NamedTuple):
    """All that one sheet shows."""

    name: str
    sheet: TallySheet
    latecomer: str
    totals: Totals
    # The heading and the count of whatever else the club keeps.
    extras: tuple[tuple[str, int], ...]
    trophies: tuple[Trophy, ...]
    punched: bool
    # Whether each round was a win, and the round of each Bunco.
    won: tuple[bool | None, ...]
    buncos: tuple[int, ...]
    # The rounds of a set.
    columns: range

    def heading(self) -> SafeString:
        return _draw("heading", columns=self.columns)

    def sets(self) -> list[SafeString]:
        boxes = tuple((won, range(self.buncos.count(n))) for n, won in enumerate(self.won, start=1))
        each = len(self.columns)
        starts = enumerate(range(0, len(boxes), each), start=1)
        return [_draw("set", row=SetRow(number, boxes[at : at + each])) for number, at in starts]

    def drawn(self) -> SafeString:
        return _draw("card", card=self)

    def row(self) -> SafeString:
        return _draw("row", card=self)


def _draw(part: str, **shown: Hashable) -> SafeString:
    """A party has 2,400 boxes, but a result changes only four sheets, and many sets look alike."""
    return drawn(f"games/sheet.html#{part}", **shown)


def cards(record: Record) -> dict[int, Card]:
    """By sheet, in order of name."""
    rules = record.game.rules
    sets = rules.sets or rules.place_in_set(record.game.round)[0]
    extras, buncos = extra_columns(rules), defaultdict(list)
    for bunco in record.buncos:
        buncos[bunco.sheet].append(bunco.round)
    return {
        sheet.pk: Card(
            sheet.name,
            sheet,
            str(record.latecomers.get(sheet.pk, "")),
            record.totals[sheet.pk],
            tuple((m.heading, record.totals[sheet.pk].value(m.key)) for m in extras),
            tuple(s.trophy for s in record.trophies.values() if s.sheet == sheet),
            rules.tally == "punch_card",
            tuple(map(record.won[sheet.pk].get, range(1, sets * rules.rounds_per_set + 1))),
            tuple(buncos[sheet.pk]),
            range(1, rules.rounds_per_set + 1),
        )
        for sheet in record.sheets_by_name
    }
