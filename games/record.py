"""A night's record, read whole: the tally sheets and all that follows from them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from .models import Game, Mark, Sheet, Table, Tap
from .rules.moving import is_ghost
from .rules.prizes import Totals


class Seating(NamedTuple):
    """A `Table` row as plain values, since a party has 600 of them."""

    pk: int
    round: int
    number: int
    seats: list[int]
    people: list[int]
    winner: int | None


class Bunco(NamedTuple):
    """A tap that marks a sheet, with a Bunco or a baby Bunco."""

    round: int
    version: int
    mark: str
    sheet_id: int
    roller_id: int


class Result(NamedTuple):
    round: int
    sheet_id: int
    member_id: int
    won: bool


def fuzzy_sheet(game: Game, buncos: Iterable[Bunco]) -> int | None:
    """Whose sheet holds the fuzzy dice: the latest Bunco's, unless the room has said otherwise."""
    later = [
        bunco
        for bunco in buncos
        if bunco.mark == "bunco"
        and bunco.version > game.fuzzy_version
        and bunco.round >= game.fuzzy_round
    ]
    return max(later).sheet_id if later else game.fuzzy_sheet_id


class Record:
    def __init__(self, game: Game) -> None:
        self.game = game

    @cached_property
    def sheets(self) -> dict[int, Sheet]:
        found = Sheet.objects.filter(game=self.game).prefetch_related("stand_in", "held_for")
        return {sheet.pk: sheet for sheet in found.select_related("member").order_by("pk")}

    @cached_property
    def tables(self) -> list[Seating]:
        found = Table.objects.filter(game=self.game, replaced=False).order_by("round", "number")
        return list(map(Seating._make, found.values_list(*Seating._fields)))

    @cached_property
    def marks(self) -> list[Result]:
        found = Mark.objects.filter(game=self.game)
        return list(map(Result._make, found.values_list(*Result._fields)))

    @cached_property
    def buncos(self) -> list[Bunco]:
        found = Tap.objects.filter(game=self.game, status=Tap.Status.COUNTED).exclude(mark="")
        return sorted(map(Bunco._make, found.values_list(*Bunco._fields)))

    @cached_property
    def results(self) -> list[Result]:
        """Every win and loss, one for each player in each round."""
        return [*self._table_results(), *self.marks]

    def _table_results(self) -> Iterator[Result]:
        for table in self.tables:
            if table.winner is not None:
                for seat, sheet in enumerate(table.seats):
                    if not is_ghost(sheet):
                        won = seat // 2 == table.winner
                        yield Result(table.round, sheet, table.people[seat], won)

    @cached_property
    def _counts(self) -> dict[tuple[int, int], list[int]]:
        """Wins, losses, Buncos and babies by (sheet, who played)."""
        counts: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        for _, sheet, member, won in self.results:
            counts[sheet, member][0 if won else 1] += 1
        for bunco in self.buncos:
            counts[bunco.sheet_id, bunco.roller_id][2 if bunco.mark == "bunco" else 3] += 1
        return counts

    @cached_property
    def totals(self) -> dict[int, Totals]:
        """By sheet. These decide the prizes."""
        totals = dict.fromkeys(self.sheets, Totals())
        for (sheet_id, _), counts in self._counts.items():
            totals[sheet_id] = _plus(totals.get(sheet_id, Totals()), counts)
        return {
            pk: Totals(s.wins, s.losses, s.buncos, s.babies) if s.typed else totals[pk]
            for pk, s in self.sheets.items()
        }

    @cached_property
    def by_person(self) -> dict[int, Totals]:
        """By member. A stand-in gets the rounds she played, and the sheet's owner the rest."""
        people: dict[int, Totals] = defaultdict(Totals)
        rest = dict(self.totals)
        for (sheet_id, member_id), counts in self._counts.items():
            if sheet_id in rest and member_id != self.sheets[sheet_id].member_id:
                hers = list(map(min, counts, rest[sheet_id]))
                people[member_id] = _plus(people[member_id], hers)
                rest[sheet_id] = _plus(rest[sheet_id], [-n for n in hers])
        for sheet_id, totals in rest.items():
            owner = self.sheets[sheet_id].member_id
            people[owner] = _plus(people[owner], totals)
        return dict(people)

    @property
    def sheets_by_name(self) -> list[Sheet]:
        return sorted(self.sheets.values(), key=lambda sheet: sheet.member.label.casefold())

    @property
    def labels(self) -> dict[int, str]:
        """By member id, for everyone who has had a seat."""
        people = (person for s in self.sheets.values() for person in (s.member, s.stand_in))
        return {person.pk: person.label for person in people if person}

    @property
    def typed(self) -> bool:
        return any(sheet.typed for sheet in self.sheets.values())

    @property
    def fuzzy_sheet(self) -> Sheet | None:
        # Typed totals may say that a recorded Bunco never happened.
        real = (bunco for bunco in self.buncos if self.totals[bunco.sheet_id].buncos)
        return self.sheets.get(fuzzy_sheet(self.game, real) or 0)

    @property
    def rounds_played(self) -> int:
        return max(
            max((result.round for result in self.results), default=0),
            max((t.wins + t.losses for t in self.totals.values()), default=0),
        )

    @property
    def missing_rounds(self) -> list[int]:
        """Rounds that the room played and the app has no full result for."""
        if self.typed:
            return []
        known = {row.round for row in self.tables} | {mark.round for mark in self.marks}
        open_ = Counter(table.round for table in self.tables if table.winner is None)
        half_in = self.game.stage != Game.Stage.PLAYING and any(
            table.round == self.game.round and table.winner is not None for table in self.tables
        )
        return [r for r in range(1, self.game.round + half_in) if r not in known or open_[r]]


def _plus(totals: Totals, more: Iterable[int]) -> Totals:
    return Totals(*(a + b for a, b in zip(totals, more, strict=True)))
