"""The first part of a night's record: its tally sheets, and who plays on each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from games.models import Game, Sheet, Stint
from games.models.sheets import STANDS
from games.rules import lineup
from games.rules.lineup import Lineup
from games.rules.measures import Totals
from members.models import Member
from members.names import and_list, fold


@dataclass(frozen=True)
class TallySheet:
    pk: int
    # Its owner, who pays for it and wins with it.
    member: int
    name: str
    stand_in: str
    # The latecomer whose seat it keeps, until she comes.
    held_for: int | None
    pays: bool
    takes_over: int | None
    typed: Totals | None


class Sheets:
    """Read it through `Record`, which adds what happened in play."""

    game: Game

    @cached_property
    def _stints(self) -> list[tuple[int, int, int, int | None, str]]:
        found = Stint.objects.filter(STANDS, sheet__game=self.game)
        fields = "sheet", "member", "first_round", "last_round", "member__label"
        return list(found.values_list(*fields))

    @cached_property
    def lineup(self) -> Lineup:
        return Lineup(lineup.Stint(*row[:4]) for row in self._stints)

    @cached_property
    def labels(self) -> dict[int, str]:
        """By member id, for everyone who has had a seat."""
        return {row[1]: row[4] for row in self._stints}

    def name(self, sheet: int, round_: int) -> str | None:
        """Of whoever sits with a sheet in a round. None for a ghost."""
        return self.labels.get(self.lineup.who(sheet, round_))

    def team_name(self, team: Iterable[int], round_: int) -> str:
        names = [self.name(sheet, round_) for sheet in team]
        return and_list([*filter(None, names), *("the ghost" for name in names if not name)])

    @cached_property
    def _rows(self) -> dict[int, Sheet]:
        return Sheet.objects.filter(game=self.game).in_bulk()

    @cached_property
    def sheets(self) -> dict[int, TallySheet]:
        who, rows = self.lineup, self._rows

        def pays(row: Sheet) -> bool:
            """A sub who took over from someone who never came had the seat from the start."""
            before = rows.get(row.takes_over_id or 0)
            return not row.free or bool(before and before.typed_as_absent and pays(before))

        def read(row: Sheet) -> TallySheet:
            owner, stand_in = who.owner(row.pk), who.stand_in(row.pk)
            return TallySheet(
                row.pk,
                owner,
                self.labels[owner],
                self.labels[stand_in.member] if stand_in else "",
                None if stand_in or row.held_for_id in self.labels else row.held_for_id,
                pays(row),
                row.takes_over_id,
                Totals.of(row.typed) if row.typed else None,
            )

        return {pk: read(rows[pk]) for pk in who.sheets}

    @property
    def sheets_by_name(self) -> list[TallySheet]:
        return sorted(self.sheets.values(), key=lambda sheet: fold(sheet.name))

    @cached_property
    def latecomers(self) -> dict[int, Member]:
        """Those whose seats are being kept, by sheet."""
        held = {pk: sheet.held_for for pk, sheet in self.sheets.items() if sheet.held_for}
        members = Member.objects.in_bulk(held.values())
        return {pk: members[member] for pk, member in held.items()}
