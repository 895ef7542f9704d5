"""People who come late or leave early, once play has begun.

Each change names the round that it takes effect from. A later round's is applied when that round
is seated.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from members.access import Refused
from members.models import Member
from schedule.models import Night

from .changes import Change, Stage, changing
from .models import Game, Sheet
from .money.basket import charge_seats
from .record import Record
from .rules.house import MAX_ROUNDS, ROUNDS_PER_SET, place_in_set
from .rules.moving import is_ghost
from .seating import MAX_PLAYERS
from .tables import has_scores, reseat, tables_of, with_comings_and_goings

# Two players and two ghosts still make a table.
FEWEST_LEFT = 2


def soonest_round(game: Game) -> int:
    """The first round that can be joined or left without breaking into play."""
    return min(game.round + game.round_started, game.rules.rounds or MAX_ROUNDS)


def latecomers_round(game: Game) -> int:
    """When the house rules let a latecomer in."""
    soonest = soonest_round(game)
    if game.rules.latecomer_enters == "next_round" or place_in_set(soonest)[1] == 1:
        return soonest
    next_set = place_in_set(soonest)[0] * ROUNDS_PER_SET + 1
    return next_set if next_set <= (game.rules.rounds or next_set) else soonest


@contextmanager
def _changing_players(night: Night, by: Member) -> Iterator[Change]:
    with changing(night.pk, by, Stage.PLAYING) as change:
        yield change
        charge_seats(change.game, by)


def arrive(
    *, night: Night, member: Member, round_: int, by: Member, sub_sheet: int | None = None
) -> None:
    """She takes back the seat on `sub_sheet` from her sub, or else a ghost's on a new sheet."""
    with _changing_players(night, by) as change:
        game = change.game
        sheets = Record(game).sheets
        _check_free(game, sheets, member, round_)
        hers = next((s for s in sheets.values() if s.member_id == member.pk), None)
        held = next((s for s in sheets.values() if s.held_for_id == member.pk), None)
        if sub_sheet or held:
            sheet = sheets.get(sub_sheet) if sub_sheet else held
            if hers or not sheet or sheet.stand_in or sheet.first_round > round_:
                raise Refused(f"{member} can’t take over that sheet. Give her a seat of her own.")
            Sheet.objects.filter(game=game, held_for=member).update(held_for=None)
            sheet.hand_to(member, after_round=min(round_ - 1, sheet.last_round or round_))
        else:
            sheet = hers or Sheet(game=game, member=member, first_round=round_)
        _enter(sheet, game.round, round_)
        _take_effect(change, round_)
        change.log(f"{member} came in, from {change.round_name(round_)}.")


def _enter(sheet: Sheet, now: int, round_: int) -> None:
    """Have the sheet's owner play from `round_`, whenever she was to before."""
    if sheet.last_round is not None:
        sheet.away.extend(range(sheet.last_round + 1, round_))
    elif now in sheet.away:
        sheet.away.extend(range(max(sheet.away) + 1, round_))
    elif sheet.stand_in and now <= sheet.stand_in_last_round:
        sheet.stand_in_last_round = round_ - 1
    elif now < sheet.first_round:
        sheet.first_round = round_
    sheet.away, sheet.last_round = [r for r in sheet.away if r < round_], None
    sheet.stand_in_last_round = min(sheet.stand_in_last_round, round_ - 1)
    sheet.first_round = min(sheet.first_round, round_)
    sheet.save()


def leave(
    *, night: Night, sheet_id: int, round_: int, by: Member, sub: Member | None = None
) -> Sheet:
    """`round_` is the first that she misses. She keeps her sheet, and a sub gets a free one.

    Returns the sheet, which is her stand-in's again if she never sat down.
    """
    with _changing_players(night, by) as change:
        game = change.game
        record = Record(game)
        sheet = record.sheets.get(sheet_id)
        if not sheet or sheet.last_round is not None:
            raise Refused("She has already left.")
        _check_round(game, round_)
        name = sheet.member
        if sheet.stand_in and not sub and _never_sits_down(record, sheet, round_):
            _give_back(change, sheet, sheet.stand_in)
            return sheet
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
        was_in_missed_round = any(map(sheet.plays, record.missing_rounds))
        sheet.save()
        _take_effect(change, round_)
        if never_played and not was_in_missed_round:
            sheet.delete()
        change.log(
            f"{name} left before {change.round_name(round_)}."
            + (f" {sub} took her seat." if sub else "")
        )
    return sheet


def _never_sits_down(record: Record, sheet: Sheet, leaves: int) -> bool:
    now, starts = record.game.round, sheet.stand_in_last_round + 1
    rolled = any(bunco.roller_id == sheet.member_id for bunco in record.buncos)
    return now < starts or (now == starts == leaves and not rolled)


def _give_back(change: Change, sheet: Sheet, sub: Member) -> None:
    game = change.game
    if game.sheets.filter(member=sub).exists():
        raise Refused(f"{sub} has another seat by then, so choose a sub for this one.")
    seated = game.round > sheet.stand_in_last_round
    sheet.member, sheet.held_for = sub, sheet.member
    sheet.stand_in, sheet.stand_in_last_round = None, 0
    sheet.save()
    _take_effect(change, game.round + (not seated))
    change.log(f"{sheet.held_for} isn’t playing after all, so {sub} keeps the sheet.")


def _check_round(game: Game, round_: int) -> None:
    if not game.round <= round_ <= game.round + ROUNDS_PER_SET:
        raise Refused("Play has moved on since this page was opened. Choose the round again.")


def _check_free(game: Game, sheets: dict[int, Sheet], member: Member, round_: int) -> None:
    _check_round(game, round_)
    if round_ > (game.rules.rounds or round_):
        raise Refused("This is the last round, so she can only come in right now.")
    for sheet in sheets.values():
        if sheet.member_id == member.pk and not (
            sheet.last_round is not None or sheet.is_waiting(game.round)
        ):
            raise Refused(f"{member} already has a seat.")
        if sheet.stand_in_id == member.pk and round_ <= sheet.stand_in_last_round:
            raise Refused(f"{member} is sitting in for {sheet.member} until then.")


def _take_effect(change: Change, round_: int) -> None:
    game = change.game
    sheets = Record(game).sheets
    for ahead in range(game.round, game.round + ROUNDS_PER_SET + 1):
        sitters = [sheet.sitter(ahead) for sheet in sheets.values() if sheet.plays(ahead)]
        players = len(sitters)
        if len(set(sitters)) < players:
            twice = max(sitters, key=sitters.count)
            raise Refused(f"{twice} would have two seats in {change.round_name(ahead)}.")
        if players > MAX_PLAYERS:
            raise Refused(f"A night can have at most {MAX_PLAYERS} players.")
        if players < FEWEST_LEFT:
            raise Refused("That would leave nobody to play against. End the night instead.")
    if round_ == game.round:
        _reseat_now(game, sheets)


def _reseat_now(game: Game, sheets: dict[int, Sheet]) -> None:
    tables = list(tables_of(game))
    layout = with_comings_and_goings([table.seats for table in tables], sheets, game.round)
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
