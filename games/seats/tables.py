"""Putting people in seats, for a new round or in the middle of one."""

from collections.abc import Sequence

from django.db.models import Q

from games.models import Seating, Tally, Tap
from games.record.change import Change
from games.record.reading import Record
from games.rules import moving
from games.rules.house import MAX_TABLES
from games.rules.moving import Layout, Seats
from members.access import Refused


def has_scores(tables: Sequence[Seating]) -> bool:
    """A Bunco entered by name is no score: it stays on her sheet wherever she sits."""
    return any(table.winner is not None for table in tables) or Tap.counted(*tables).exists()


def with_those_playing(record: Record, layout: Layout, round_: int) -> list[Seats]:
    """Seat those who join by this round, and unseat those who have left."""
    if not layout:
        return []  # On paper the room seats itself.
    chairs = {pk: sheet.takes_over for pk, sheet in record.sheets.items() if sheet.takes_over}
    playing = list(record.lineup.playing(round_))
    chairs |= moving.chairs_given_back(layout, playing, chairs)
    # Someone who comes back has the chair that she last had, or was dealt, in this round.
    earlier = record.game.seatings.filter(round=round_, replaced=True).order_by("-pk")
    dealt = record.rounds[round_].dealt if round_ in record.rounds else []
    for number, seats in [*earlier.values_list("number", "seats"), *enumerate(dealt, start=1)]:
        if number <= len(layout):
            chairs = dict(zip(seats, layout[number - 1], strict=True)) | chairs
    return moving.seating_only(layout, playing, chairs)


def seat_next_round(change: Change, finished: Sequence[Seating]) -> None:
    record, game = change.read(), change.game
    moved = moving.next_round(
        game.rules,
        [table.seats for table in finished],
        [table.winner or 0 for table in finished],
        moving.count_partners(table.seats for table in record.tables),
        game.round,
    )
    layout = with_those_playing(record, moved, game.round + 1)
    if before := record.rounds.get(game.round + 1):
        rows = game.seatings.filter(round=before.number).order_by("number", "pk")
        last_sat = dict(rows.values_list("number", "seats"))
        was = with_those_playing(record, before.dealt, before.number) if before.dealt else []
        layout = moving.with_changes_by_hand(layout, was, list(last_sat.values()))
    change.open_round(game.round + 1, dealt=moved, started_at=None)
    seat(change, layout)


def seat(change: Change, layout: Layout) -> None:
    """Make this round's seatings say this. Each table keeps its score."""
    if len(layout) > MAX_TABLES:
        raise Refused(f"A night can have at most {MAX_TABLES} tables.")
    game = change.game
    old, new = {table.number: table for table in Seating.of(game)}, []
    for number, seats in enumerate(map(list, layout), start=1):
        if not (before := old.pop(number, None)):
            new.append(_seating(change, game.round, number, seats))
        elif before.seats != seats:
            replace_seating(change, before, seats)
    Seating.objects.filter(pk__in=[table.pk for table in old.values()]).update(replaced=True)
    Seating.objects.bulk_create(new)


def seat_those_playing(change: Change) -> None:
    layout = [table.seats for table in Seating.of(change.game)]
    seat(change, with_those_playing(change.read(), layout, change.game.round))


def replace_seating(change: Change, before: Seating, seats: list[int]) -> Seating:
    Seating.objects.filter(pk=before.pk).update(replaced=True)
    new = _seating(change, before.round, before.number, seats)
    new.pencil, new.winner = before.pencil, before.winner
    new.save()
    # A double's points are for these seats too, should it count.
    doubles = Q(tally__status__in=(Tally.Status.DOUBTED, Tally.Status.SAME))
    live = Q(status=Tap.Status.COUNTED) | doubles
    for tap in before.taps.filter(live).select_related("tally"):
        move_tap(tap, new)
    return new


def move_tap(tap: Tap, table: Seating) -> None:
    """A Bunco's points go to the team that its roller is now on."""
    tap.seating = table
    sheet = tap.tally.sheet_id if hasattr(tap, "tally") else None
    if sheet in table.seats and table.seats.index(sheet) // 2 != tap.team:
        tap.team, tap.points = 1 - tap.team, tap.points[::-1]
        tap.reset = tap.reset and tap.reset[::-1]
    tap.save()


def _seating(change: Change, round_: int, number: int, seats: list[int]) -> Seating:
    game = change.game
    return Seating(game=game, round=round_, number=number, seats=seats, version=game.version)
