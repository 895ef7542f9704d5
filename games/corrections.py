"""Putting the record right: held taps, earlier rounds, and catching up with the room."""

import secrets
from collections import Counter
from collections.abc import Collection, Mapping

from django.db.models import QuerySet

from members.access import Refused
from members.models import Member
from schedule.models import Night

from .actions.action import counted, is_current
from .actions.taps import NO_POINTS, describe, minding_the_bell, void
from .changes import Change, Stage, changing
from .models import Game, Mark, Sheet, Table, Tap
from .record import Record
from .rules import scoring
from .rules.house import MAX_ROUNDS
from .seating import start_round
from .tables import Layout, has_scores, move_tap, open_round, reseat, tables_of


def held_taps(night: Night) -> QuerySet[Tap]:
    found = Tap.objects.filter(game_id=night.pk, status=Tap.Status.HELD)
    return found.select_related("table", "roller", "about__roller").order_by("pk")


def decide_held(*, night: Night, tap_ids: Collection[int], count: bool, by: object) -> list[Table]:
    """Count or discard held taps. Returns the tables whose pad now disagrees with their result.

    A result is never changed here: the room named the winners, and they have since moved.
    """
    touched: dict[int, Table] = {}
    with changing(night.pk, by) as change:
        if count:
            change.require(Stage.PLAYING, Stage.PRIZES)
        for tap in held_taps(night).filter(pk__in=tap_ids):
            verb = "Counted" if count else "Discarded"
            change.log(f"{verb} a held tap from {change.round_name(tap.round)}: {describe(tap)}.")
            if not count or tap.kind == "undo":
                Tap.objects.filter(pk=tap.pk).update(status=Tap.Status.VOID, voided_by=change.by)
            if count and (table := _count_held(change, tap)):
                touched[table.pk] = table
    return [
        table
        for table in touched.values()
        if table.winner is not None
        and scoring.leader(scoring.total(counted(table))) == 1 - table.winner
    ]


def _count_held(change: Change, tap: Tap) -> Table | None:
    game = change.game
    if tap.kind == "undo":
        undone = Tap.objects.filter(pk=tap.about_id or 0, status=Tap.Status.COUNTED).first()
        if undone:
            void(change, undone)
        return undone.table if undone else None
    table = tables_of(game, tap.round).filter(number=tap.table.number if tap.table else 0).first()
    if table is None and (tap.round > game.round or not tap.mark):
        raise Refused("That table isn't seated for that round, so its taps can't count.")
    with minding_the_bell(change, table):
        if table:
            move_tap(tap, table)
        tap.status, tap.held_because = Tap.Status.COUNTED, ""
        tap.save()
    if table and tap.kind != "mark" and is_current(game, table):
        start_round(game)
    game.fuzzy_confirmed &= tap.mark != "bunco"
    return table


def is_over(game: Game, round_: int) -> bool:
    if round_ != game.round:
        return 1 <= round_ < game.round
    return game.stage != Stage.PLAYING and not tables_of(game).filter(winner=None).exists()


def players_in(record: Record, round_: int) -> dict[int, int]:
    """Who was in each sheet's seat, as member ids by sheet id."""
    seated = {
        sheet: person
        for table in record.tables
        if table.round == round_
        for sheet, person in zip(table.seats, table.people, strict=True)
        if sheet in record.sheets
    }
    marked = {mark.sheet_id: mark.member_id for mark in record.marks if mark.round == round_}
    due = {pk: s.sitter(round_).pk for pk, s in record.sheets.items() if s.plays(round_)}
    return seated or marked or due


def correct_round(
    *,
    night: Night,
    round_: int,
    by: Member,
    winners: Mapping[int, int] | None = None,
    won: Collection[int] | None = None,
    marks: Mapping[tuple[int, str], int] | None = None,
) -> None:
    """Seats already played stay as they are.

    `winners` is the winning team by table number. For a round with no seats recorded, `won` is the
    sheets with a win. `marks` is the right count by (sheet, "bunco" or "baby").
    """
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        if not 1 <= round_ <= game.round:
            raise Refused("That round hasn't been played.")
        record = Record(game)
        players = players_in(record, round_)
        tables = list(tables_of(game, round_))
        if (winners or won is not None) and not is_over(game, round_):
            raise Refused("That round isn't over. Enter its winners on the hostess's screen.")
        for table in tables:
            team = (winners or {}).get(table.number, table.winner)
            if team != table.winner:
                table.winner = team
                table.save(update_fields=["winner"])
                sheets = [record.sheets.get(p) for p in table.seats[2 * (team or 0) :][:2]]
                names = " and ".join(s.sitter(round_).label for s in sheets if s)
                change.log(f"Gave table {table.number} to {names} in {change.round_name(round_)}.")
        if won is not None and not tables:
            _fill_in(change, round_, players, set(won))
        now = Counter((b.sheet_id, b.mark) for b in record.buncos if b.round == round_)
        for (sheet, mark), count in (marks or {}).items():
            if sheet not in players:
                raise Refused("The players have changed since this page was opened.")
            table_of = next((table for table in tables if sheet in table.seats), None)
            tap = Tap(
                round=round_, table=table_of, sheet_id=sheet, roller_id=players[sheet], mark=mark
            )
            _set_marks(change, tap, count - now[sheet, mark])


def _fill_in(change: Change, round_: int, players: Mapping[int, int], won: set[int]) -> None:
    ghosts = -len(players) % 4
    most = (len(players) + ghosts) // 2
    if not won <= set(players) or not most - ghosts <= len(won) <= most:
        expected = f"{most - ghosts} to {most}" if ghosts else most
        raise Refused(f"With {len(players)} playing, {expected} won. You checked {len(won)}.")
    Mark.objects.filter(game=change.game, round=round_).delete()
    Mark.objects.bulk_create(
        Mark(game=change.game, round=round_, sheet_id=sheet, member_id=person, won=sheet in won)
        for sheet, person in players.items()
    )
    names = Sheet.objects.filter(pk__in=won).values_list("member__label", flat=True)
    change.log(f"Filled in {change.round_name(round_)}. Wins: {', '.join(names)}.")


def _set_marks(change: Change, like: Tap, more: int) -> None:
    game = change.game
    same = {name: getattr(like, name) for name in ("round", "sheet_id", "mark")}
    # The hostess's own entries go first, since a pad's also carry points.
    hers = Tap.objects.filter(game=game, status=Tap.Status.COUNTED, **same)
    for tap in sorted(hers, key=lambda t: (t.kind != "mark", -t.pk))[: max(-more, 0)]:
        void(change, tap)
    for _ in range(more):
        Tap.objects.create(
            action_id=secrets.token_hex(16),
            game=game,
            table=like.table,
            team=like.table.seats.index(like.sheet_id or 0) // 2 if like.table else 0,
            kind="mark",
            points=NO_POINTS,
            roller_id=like.roller_id,
            version=game.version,
            by=change.by,
            **same,
        )
        game.fuzzy_confirmed = False


def catch_up(*, night: Night, round_: int, layout: Layout, by: Member) -> None:
    """Jump to the round that the room is on, with everyone as they now sit."""
    with changing(night.pk, by, Stage.PLAYING) as change:
        game = change.game
        tables = list(tables_of(game))
        if not game.round <= round_ <= (game.rules.rounds or MAX_ROUNDS):
            raise Refused("Play has moved on since this page was opened. Choose the round again.")
        if sorted(p for s in layout for p in s) != sorted(p for t in tables for p in t.seats):
            raise Refused("Everyone needs exactly one seat.")
        if round_ > game.round:
            change.log(f"Skipped ahead to {change.round_name(round_)}.")
            open_round(game, round_, layout, Record(game).sheets)
        elif has_scores([t for t, s in zip(tables, layout, strict=True) if t.seats != list(s)]):
            raise Refused("A table that you changed already has scores in this round.")
        else:
            reseat(game, layout)
            change.log("Re-seated the room.")
        start_round(game)
