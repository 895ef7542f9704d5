"""Putting the record right: earlier rounds, and catching up with the room."""

import secrets
from collections import Counter
from collections.abc import Collection, Mapping

from django.db.models import Max

from members.access import Refused
from members.models import Member
from schedule.models import Night

from .actions.taps import take_off_sheet
from .changes import Change, Stage, changing
from .models import Game, Mark, Sheet, Table, Tap
from .record import Record
from .rules import moving
from .rules.house import MAX_ROUNDS
from .seating import start_round
from .tables import Layout, has_scores, open_round, replace_table, reseat, tables_of


def is_over(game: Game, round_: int) -> bool:
    if round_ != game.round:
        return 1 <= round_ < game.round
    return game.stage != Stage.PLAYING and tables_of(game).exclude(winner=None).exists()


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
    winners: Mapping[int, Collection[int]] | None = None,
    won: Collection[int] | None = None,
    marks: Mapping[tuple[int, str], int] | None = None,
) -> None:
    """Seats already played stay as they are.

    `winners` is the two winning seats (0 to 3) by table number. For a round with no seats
    recorded, `won` is the sheets with a win.
    `marks` is the right count by (sheet, "bunco" or "baby").
    """
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        if not 1 <= round_ <= game.round:
            raise Refused("That round hasn’t been played.")
        record = Record(game)
        players = players_in(record, round_)
        tables = list(tables_of(game, round_))
        if (winners or won is not None) and not is_over(game, round_):
            raise Refused("That round isn’t over. Enter its winners on the hostess’s screen.")
        tables = [
            _set_winners(change, record, table, sorted(set(winners[table.number])))
            if winners and table.number in winners
            else table
            for table in tables
        ]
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


def _set_winners(change: Change, record: Record, table: Table, won: list[int]) -> Table:
    """If the two weren't down as partners, the four sat the other way."""
    order = [*won, *(seat for seat in range(4) if seat not in won)]
    seats = [table.seats[seat] for seat in order]
    if len(won) != 2 or moving.ghost_team(seats):
        raise Refused(f"Check the two partners who won at table {table.number}.")
    if won[0] // 2 != won[1] // 2:
        people = [table.people[seat] for seat in order]
        place = {"game": table.game, "round": table.round, "number": table.number}
        table = replace_table(table, Table(**place, seats=seats, people=people, winner=0))
    elif table.winner != won[0] // 2:
        table.winner = won[0] // 2
        table.save(update_fields=["winner"])
    else:
        return table
    sheets = (record.sheets[p] for p in seats[:2] if p in record.sheets)
    names = " and ".join(sheet.sitter(table.round).label for sheet in sheets)
    change.log(f"Gave table {table.number} to {names} in {change.round_name(table.round)}.")
    return table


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
    # The hostess's own entries go first, since a pad's was made at the time.
    hers = Tap.objects.filter(game=game, status=Tap.Status.COUNTED, **same)
    for tap in sorted(hers, key=lambda t: (t.kind != "mark", -t.pk))[: max(-more, 0)]:
        take_off_sheet(change, tap)
    for _ in range(more):
        Tap.objects.create(
            action_id=secrets.token_hex(16),
            game=game,
            table=like.table,
            team=like.table.seats.index(like.sheet_id or 0) // 2 if like.table else 0,
            kind="mark",
            points=[0, 0],
            roller_id=like.roller_id,
            version=game.version,
            by=change.by,
            **same,
        )
        game.fuzzy_confirmed = False


def rounds_to_catch_up_to(record: Record) -> range:
    """Any after the last one with scores, so that a jump to the wrong round can be put right."""
    game = record.game
    scored = game.taps.filter(status=Tap.Status.COUNTED).aggregate(last=Max("round"))["last"]
    last = max(scored or 0, *(result.round for result in record.results), 0)
    return range(min(last + 1, game.round), (game.rules.rounds or MAX_ROUNDS) + 1)


def catch_up(*, night: Night, round_: int, layout: Layout, by: Member) -> None:
    """Jump to the round that the room is on, with everyone as they now sit."""
    with changing(night.pk, by, Stage.PLAYING) as change:
        game = change.game
        tables = list(tables_of(game))
        if round_ not in rounds_to_catch_up_to(Record(game)):
            raise Refused("Play has moved on since this page was opened. Choose the round again.")
        if sorted(p for s in layout for p in s) != sorted(p for t in tables for p in t.seats):
            raise Refused("Everyone needs exactly one seat.")
        if round_ != game.round:
            Table.objects.filter(game=game, round__gte=round_).update(replaced=True)
            change.log(f"Skipped to {change.round_name(round_)}.")
            open_round(game, round_, layout, Record(game).sheets)
        elif has_scores([t for t, s in zip(tables, layout, strict=True) if t.seats != list(s)]):
            raise Refused("A table that you changed already has scores in this round.")
        else:
            reseat(game, layout)
            change.log("Re-seated the room.")
        start_round(game)
