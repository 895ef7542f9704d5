"""At the end of a night on paper each player hands in her totals. None counts until all do."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from django.db import transaction

from games.models import Sheet
from games.record.change import Stage
from games.record.changing import changing, locked
from games.record.reading import Record, TallySheet
from games.rules.measures import LOSSES, WINS, Totals
from members.access import Refused
from members.models import Member
from members.prose import and_others, many
from schedule.models import Night

from . import paper


class Pile:
    """The sheets that have been handed in."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.said = {pk: hers["counts"] for pk, hers in record.handed_in.items()}

    @cached_property
    def rounds(self) -> int:
        """The app's count, unless most of the sheets agree that a bell was missed or doubled."""
        sums = Counter(c[WINS.key] + c[LOSSES.key] for c in self.said.values() if LOSSES.key in c)
        agreed = (n for n, sheets in sums.items() if n and sheets > len(self.record.sheets) / 2)
        record = self.record
        return next(agreed, record.game.round if self._won_last else record.rounds_finished)

    @property
    def _won_last(self) -> bool:
        """Whether full tables' wins take in the round that play ended in, rung or not."""
        last, players = self.record.game.round, len(self.record.sheets)
        wins = sum(counts[WINS.key] for counts in self.said.values())
        return len(self.said) == players and players % 4 == 0 and 2 * wins == players * last

    @cached_property
    def totals(self) -> dict[TallySheet, Totals]:
        def read(sheet: int) -> Totals:
            # A punch card shows only wins. She lost her other rounds.
            rest = self.record.lineup.rounds_on(sheet, self.rounds) - self.said[sheet][WINS.key]
            return Totals.of({LOSSES.key: max(rest, 0)} | self.said[sheet])

        return {s: read(s.pk) for s in self.record.sheets_by_name if s.pk in self.said}

    def so_far(self, sheet: int) -> dict[str, int]:
        """What a form opens with: her totals as handed in, or else her rolls on the board."""
        board = self.record.totals[sheet].counts if self.record.on_paper else {}
        return dict(self.said.get(sheet, {key: count for key, count in board.items() if count}))

    @property
    def missing(self) -> list[TallySheet]:
        return [sheet for sheet in self.record.sheets_by_name if sheet.pk not in self.said]

    @cached_property
    def doubts(self) -> list[str]:
        of_any_sheet = paper.doubts(self.record, self.rounds, self.totals)
        return [*of_any_sheet, *self._stand_ins_doubts(), *self._early_doubts()]

    def _early_doubts(self) -> Iterator[str]:
        """The hostess may have put her count right, or the room may have played one more round."""
        said, last = self.record.handed_in, self.record.rounds_finished
        if early := [sheet.name for sheet in self.totals if said[sheet.pk]["finished"] < last]:
            name = self.record.game.rules.round_name(last).lower()
            yield f"{and_others(early)} handed in before {name} was counted, and may lack it."

    def _stand_ins_doubts(self) -> Iterator[str]:
        """Her form can't check this on a punch card, whose losses are known only here."""
        for sheet, totals in self.totals.items():
            if (part := self.record.stand_ins_said(sheet.pk)) and part.losses > totals.losses:
                yield (
                    f"{sheet.stand_in} lost {many(part.losses, 'round')} on {sheet.name}’s sheet, "
                    f"which has {LOSSES.words(totals.losses)}."
                )


def require_collecting(record: Record) -> None:
    if not record.collecting:
        raise Refused("Totals aren’t being collected just now.")


def hand_in(
    *,
    night: Night,
    sheet_id: int,
    counts: Mapping[str, int],
    by: object,
    stand_ins: Totals | None = None,
) -> None:
    """`counts` is by measure, and may lack losses. `stand_ins` is her sub's part of them."""
    with changing(night.pk, by, Stage.PRIZES) as change:
        record = change.read()
        sheet = _wanted(record, sheet_id)
        said = paper.as_handed_in(record, counts, stand_ins)
        Sheet.objects.filter(pk=sheet_id).update(handed_in=said)
        change.log(f"Handed in {sheet.name}’s sheet: {paper.in_words(record, counts)}.")


@transaction.atomic
def never_came(*, night: Night, sheet_id: int, member_id: int | None, by: object) -> None:
    """A sub who started for her keeps the sheet, and its dues."""
    record = Record(locked(night.pk))
    sheet, sub = _wanted(record, sheet_id), record.lineup.stand_in(sheet_id)
    if sheet.member != member_id:
        return  # A second tap, and the sheet is her sub's by now.
    if not sub or record.lineup.sheet_of(sub.member):
        hand_in(night=night, sheet_id=sheet_id, counts=Totals().counts, by=by)
        return
    with changing(night.pk, by) as change:
        change.restate(record.lineup.given_back(sheet_id, sub))
        change.log(f"{sheet.name} never came, so {sheet.stand_in} keeps the sheet.")


def _wanted(record: Record, sheet_id: int) -> TallySheet:
    require_collecting(record)
    if sheet_id not in record.sheets:
        raise Refused("She has no tally sheet tonight.")
    return record.sheets[sheet_id]


@transaction.atomic
def accept(*, night: Night, version: int | None, by: Member) -> None:
    """`version` is the night's when she looked, so that she accepts only what she saw."""
    record = Record(locked(night.pk))
    if record.typed:
        return  # A second tap.
    require_collecting(record)
    pile = Pile(record)
    if version != record.game.version or pile.missing:
        raise Refused("A sheet has just changed. Have another look.")
    totals = {sheet.pk: hers for sheet, hers in pile.totals.items()}
    stand_ins = {pk: record.stand_ins_said(pk) for pk in totals}
    paper.type_totals(night=night, totals=totals, stand_ins=stand_ins, by=by)
