"""Putting the record right: an earlier round's winners and Buncos."""

import secrets
from collections.abc import Collection, Mapping

from games.models import CopiedResult, Seating, Tally, Tap
from games.models.sheets import STANDS
from games.record.change import Change, Stage
from games.record.changing import changing
from games.record.reading import Record
from games.rules import moving
from games.seats.tables import replace_seating
from members.access import Refused
from members.models import Member
from schedule.models import Night

from .taps import check_tallied, describe, take_off_sheet

TYPED = "Totals were typed in from paper, and they decide the prizes. Change those instead."


def correct_round(
    *,
    night: Night,
    round_: int,
    by: Member,
    winners: Mapping[int, Collection[int]] | None = None,
    won: Collection[int] | None = None,
    lost: Collection[int] = (),
    marks: Mapping[tuple[int, str], int] | None = None,
    scores: Mapping[int, tuple[int, int]] | None = None,
    points: Mapping[int, int | None] | None = None,
) -> None:
    """Seats already played stay as they are.

    `winners` is the two who won, as in `Seating.seats`, by table number. Or, to copy the round from
    the paper sheets, `won` is those with a win and `lost` those with a loss.
    `marks` is the right count by sheet and kind of roll. Where points count, `scores` is the
    winners' and the losers' by table number, or for a copied round `points` is each sheet's.
    """
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        record = change.read()
        if not 1 <= round_ <= change.game.round:
            raise Refused("That round hasn’t been played.")
        if record.typed:
            raise Refused(TYPED)
        if (winners or scores or won is not None) and not record.is_over(round_):
            raise Refused("That round isn’t over. Enter its winners on the main game screen.")
        if (winners or scores) and round_ in record.copied:
            raise Refused("That round has since been copied from the tally sheets.")
        for table in Seating.of(change.game, round_).filter(number__in=winners or ()):
            _set_winners(change, record, table, (winners or {})[table.number])
        for table in Seating.of(change.game, round_).filter(number__in=scores or ()):
            _set_score(change, table, *(scores or {})[table.number])
        if won is not None:
            played = {*won, *lost} & set(record.sheets)
            _copy(change, record, round_, played, set(won), points or {})
        for (sheet, kind), count in (marks or {}).items():
            if sheet not in record.sheets:
                raise Refused("The players have changed since this page was opened.")
            _set_count(change, round_, sheet, kind, count)


def _set_winners(change: Change, record: Record, table: Seating, winners: Collection[int]) -> None:
    """If the two weren't down as partners, the four sat the other way."""
    won = [seat for seat, player in enumerate(table.seats) if player in winners]
    seats = sorted(table.seats, key=lambda player: player not in winners)
    as_seated = won in ([0, 1], [2, 3])
    ghosts = moving.ghost_team(record.lineup.people(seats, table.round))
    if len(won) != 2 or (ghosts and not as_seated):
        raise Refused(
            f"Check the two partners who won at table {table.number}. "
            "If people sat somewhere else, copy the round from the tally sheets."
        )
    if as_seated and table.winner == won[0] // 2:
        return
    table = table if as_seated else replace_seating(change, table, seats)
    table.winner = won[0] // 2 if as_seated else 0
    table.save(update_fields=["winner"])
    names = record.team_name(seats[:2], table.round)
    change.log(f"Gave table {table.number} to {names} in {change.round_name(table.round)}.")


def _set_score(change: Change, table: Seating, winners: int, losers: int) -> None:
    if table.winner is None or winners < losers:
        raise Refused(
            f"The winners at table {table.number} can’t have fewer points than the losers."
        )
    score = [losers, winners] if table.winner else [winners, losers]
    if not Tap.counted(table).exists() or list(table.score()) != score:
        entered = {"action_id": secrets.token_hex(16), "by": change.by}
        table.taps.create(kind="fix", points=[0, 0], reset=score, **entered)
        when = change.round_name(table.round)
        change.log(f"Gave table {table.number}’s score as {winners}–{losers} in {when}.")


def _copy(
    change: Change,
    record: Record,
    round_: int,
    played: set[int],
    won: set[int],
    points: Mapping[int, int | None],
) -> None:
    ghosts = -len(played) % 4
    most = (len(played) + ghosts) // 2
    if len(played) < 2:
        raise Refused("At least two must have played this round.")
    if not won <= played or not most - ghosts <= len(won) <= most:
        expected = f"{most - ghosts} to {most}" if ghosts else most
        raise Refused(f"With {len(played)} playing, {expected} won. You checked {len(won)}.")
    change.game.copied.filter(STANDS, round=round_).update(voided_by=change.by)
    CopiedResult.objects.bulk_create(
        CopiedResult(
            game=change.game,
            round=round_,
            sheet_id=sheet,
            won=sheet in won,
            points=points.get(sheet),
        )
        for sheet in played
    )
    change.restate(record.lineup.as_copied(round_, played))
    names = sorted(record.name(sheet, round_) or "" for sheet in won)
    change.log(f"Filled in {change.round_name(round_)}. Wins: {', '.join(names)}.")


def _set_count(change: Change, round_: int, sheet: int, kind: str, count: int) -> None:
    check_tallied(change.game.rules, kind)
    same = {"game": change.game, "round": round_, "sheet_id": sheet, "kind": kind}
    hers = Tally.objects.filter(**same)
    # The hostess's own entries go first, since a pad's was made at the time.
    counted = sorted(hers.filter(status=Tally.Status.COUNTED), key=lambda t: (not t.tap_id, t.pk))
    grabbed = list(
        change.game.tallies.filter(
            round=round_, grabber=sheet, kind=kind, status=Tally.Status.COUNTED
        )
    )
    extra = len(counted) + len(grabbed) - count
    if extra > 0:
        for tally in grabbed[:extra]:
            change.log(f"Took the grab off {describe(change.read(), None, tally)}.")
            Tally.objects.filter(pk=tally.pk).update(grabber=None)
        # Her count is the last word, so no waiting double takes their place.
        for tally in [*counted[count:], *hers.filter(status=Tally.Status.DOUBTED)]:
            if tally.grabber_id and tally.status == Tally.Status.COUNTED:
                # The grabber's sheet has a count of its own, which stays as it is. It is
                # no newer than it was, or it would take a trophy back from a later roll.
                _enter(change, **same | {"sheet_id": tally.grabber_id, "version": tally.version})
            take_off_sheet(change, tally)
    for _ in range(-extra):
        _enter(change, **same)


def _enter(change: Change, **where: object) -> None:
    entered = {"status": Tally.Status.COUNTED, "version": change.game.version, "by": change.by}
    Tally.objects.create(action_id=secrets.token_hex(16), **entered | where)
