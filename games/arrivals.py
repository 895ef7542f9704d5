"""People who come late or leave early, once play has begun.

Each change names the round that it takes effect from. A later round's is applied when that round
is seated.
"""

from members.access import Refused
from members.models import Member
from schedule.models import Night

from .changes import Change, Stage, changing
from .models import Game, Sheet
from .money.basket import charge_seats
from .record import Record
from .rules.house import ROUNDS_PER_SET, place_in_set
from .rules.moving import is_ghost
from .seating import MAX_PLAYERS
from .tables import has_scores, reseat, tables_of, with_comings_and_goings

# Two players and two ghosts still make a table.
FEWEST_LEFT = 2


def soonest_round(game: Game) -> int:
    """The first round that can be joined or left without breaking into play."""
    return game.round + game.round_started


def latecomers_round(game: Game) -> int:
    """When the house rules let a latecomer in."""
    soonest = soonest_round(game)
    if game.rules.latecomer_enters == "next_round" or place_in_set(soonest)[1] == 1:
        return soonest
    next_set = place_in_set(soonest)[0] * ROUNDS_PER_SET + 1
    return next_set if next_set <= (game.rules.rounds or next_set) else soonest


def arrive(
    *, night: Night, member: Member, round_: int, by: Member, sub_sheet: int | None = None
) -> None:
    """She takes back the seat on `sub_sheet` from her sub, or else a ghost's on a new sheet."""
    with changing(night.pk, by, Stage.PLAYING) as change:
        game = change.game
        sheets = Record(game).sheets
        _check_free(game, sheets, member, round_)
        hers = next((s for s in sheets.values() if s.member_id == member.pk), None)
        held = next((s for s in sheets.values() if s.held_for_id == member.pk), None)
        if sub_sheet or held:
            sheet = sheets.get(sub_sheet) if sub_sheet else held
            if hers or not sheet or sheet.stand_in or not sheet.plays(round_):
                raise Refused(f"{member} can't take over that sheet. Give her a seat of her own.")
            Sheet.objects.filter(game=game, held_for=member).update(held_for=None)
            sheet.stand_in, sheet.stand_in_last_round = sheet.member, round_ - 1
            sheet.member, sheet.held_for, sheet.pays = member, None, True
        else:
            sheet = hers or Sheet(game=game, member=member)
            # Someone who was leaving and changed her mind has never been away.
            if not hers or not hers.plays(round_ - 1):
                sheet.first_round = round_
            sheet.last_round = None
        sheet.save()
        _take_effect(change, round_, by)
        change.log(f"{member} came in, from {change.round_name(round_)}.")


def leave(
    *, night: Night, sheet_id: int, round_: int, by: Member, sub: Member | None = None
) -> None:
    """`round_` is the first that she misses. She keeps her sheet, and a sub gets a free one."""
    with changing(night.pk, by, Stage.PLAYING) as change:
        game = change.game
        record = Record(game)
        sheet = record.sheets.get(sheet_id)
        if not sheet or sheet.last_round is not None:
            raise Refused("She has already left.")
        _check_round(game, round_)
        name = sheet.member
        if sub:
            _check_free(game, record.sheets, sub, round_)
            if any(sub.pk in (s.member_id, s.held_for_id) for s in record.sheets.values()):
                raise Refused(f"{sub} has a sheet of her own tonight. Bring her in on that one.")
        # Someone checked in by mistake has no sheet to keep, and owes nothing.
        never_played = round_ <= sheet.first_round and not any(record.totals[sheet_id])
        if sub:
            Sheet.objects.create(
                game=game,
                member=sub,
                first_round=round_,
                takes_over=sheet,
                pays=never_played and sheet.pays,
            )
        sheet.last_round = round_ - 1
        sheet.save()
        if never_played and not record.missing_rounds:
            _reseat_now(game, round_)
            sheet.delete()
        _take_effect(change, round_, by)
        change.log(
            f"{name} left before {change.round_name(round_)}."
            + (f" {sub} took her seat." if sub else "")
        )


def _check_round(game: Game, round_: int) -> None:
    if not game.round <= round_ <= game.round + ROUNDS_PER_SET:
        raise Refused("Play has moved on since this page was opened. Choose the round again.")


def _check_free(game: Game, sheets: dict[int, Sheet], member: Member, round_: int) -> None:
    _check_round(game, round_)
    for sheet in sheets.values():
        if sheet.member_id == member.pk and sheet.last_round is None:
            raise Refused(f"{member} already has a seat.")
        if sheet.stand_in_id == member.pk and round_ <= sheet.stand_in_last_round:
            raise Refused(f"{member} is sitting in for {sheet.member} until then.")


def _take_effect(change: Change, round_: int, by: Member) -> None:
    game = change.game
    sheets = Record(game).sheets.values()
    for ahead in range(game.round, game.round + ROUNDS_PER_SET + 1):
        players = sum(sheet.plays(ahead) for sheet in sheets)
        if players > MAX_PLAYERS:
            raise Refused(f"A night can have at most {MAX_PLAYERS} players.")
        if players < FEWEST_LEFT:
            raise Refused("That would leave nobody to play against. End the night instead.")
    _reseat_now(game, round_)
    charge_seats(game, by)


def _reseat_now(game: Game, round_: int) -> None:
    if round_ != game.round:
        return
    sheets = Record(game).sheets
    if sum(sheet.plays(round_) for sheet in sheets.values()) < FEWEST_LEFT:
        raise Refused("That would leave nobody to play against. End the night instead.")
    tables = list(tables_of(game))
    layout = with_comings_and_goings([table.seats for table in tables], sheets, round_)
    now_at = {
        p: (n, seat // 2) for n, seats in enumerate(layout, 1) for seat, p in enumerate(seats)
    }
    broken_up = [
        table
        for table in tables
        if table.number > len(layout)
        or any(
            not is_ghost(p) and now_at.get(p) not in (None, (table.number, seat // 2))
            for seat, p in enumerate(table.seats)
        )
    ]
    if game.bell or any(table.winner is not None for table in tables):
        raise Refused("This round is all but over. Choose the next one.")
    if has_scores(broken_up):
        raise Refused("That would break up a table that has already scored. Choose the next round.")
    reseat(game, layout)
