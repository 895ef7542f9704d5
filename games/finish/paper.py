"""Finishing a night from paper tally sheets."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.db import transaction

from games.models import Sheet, Stint
from games.models.sheets import STANDS
from games.record.change import Change, Stage
from games.record.changing import changing
from games.record.reading import Record, TallySheet
from games.rules.house import HouseRules
from games.rules.measures import LOSSES, POINTS, WINS, Totals, columns
from games.rules.rolls import BUNCO
from games.seats.arrivals import FEWEST_LEFT, joined
from games.seats.seating import begin, check_head_count
from games.seats.tables import seat_those_playing
from members.access import Refused
from members.guests import save_guests
from members.models import Member
from members.names import and_list
from members.prose import many
from schedule.models import Night

# Points a round that nobody keeps up all night.
LUCKY_ROUND = 50
# Who took back the stints of a sheet typed as 0 and 0, so that they can be given back.
THE_TOTALS = "The totals from paper"


def needs_losses(rules: HouseRules) -> bool:
    """Working them out would give a latecomer a loss for each round that she missed."""
    return any(prize.needs_losses for prize in rules.prizes)


def in_words(record: Record, counts: Mapping[str, int]) -> str:
    if not any(counts.values()) and LOSSES.key in counts:
        return "never came"
    shown = (m for m in columns(record.game.rules) if m == WINS or counts.get(m.key))
    return ", ".join(m.words(counts[m.key]).replace(" ", "\N{NO-BREAK SPACE}") for m in shown)


def doubts(record: Record, rounds: int, typed: Mapping[TallySheet, Totals]) -> Iterator[str]:
    """What looks like a slip. Real sheets can be like this, so none is final."""
    sheets = {sheet: totals for sheet, totals in typed.items() if any(totals)}
    for sheet in [sheet for sheet in typed if sheet not in sheets]:
        yield f"{sheet.name} has no wins and no losses, so she comes off the list."
    board, played = record.on_the_board, many(rounds, "round")
    for sheet, totals in sheets.items():
        name = sheet.name
        if latecomer := record.latecomers.get(sheet.pk):
            yield (
                f"{name} started for {latecomer}. If {latecomer} came, add her sheet, "
                "and this one becomes hers."
            )
        results, hers = totals.wins + totals.losses, record.lineup.rounds_on(sheet.pk, rounds)
        if results < hers:
            yield (
                f"{name}’s wins and losses come to {results}, not {hers}. "
                "That is right only if she missed some rounds."
            )
        if results > rounds:
            yield f"{name} has {results} results, in only {played}."
        if board and totals.buncos != board[sheet.pk]:
            said = f"{totals.buncos} {BUNCO.name if totals.buncos == 1 else BUNCO.many}"
            yield f"{name} has {said} on her sheet, and {board[sheet.pk]} on the board."
        if totals.buncos > max(rounds // 2, 5):
            yield f"{name} has {totals.buncos} Buncos, which would be remarkable luck."
        points = totals.value(POINTS.key)
        if record.game.rules.counts_points and not totals.wins <= points <= rounds * LUCKY_ROUND:
            yield f"{name} has {points} points from {played}, which looks like a slip."
    wins = sum(totals.wins for totals in sheets.values())
    losses = sum(totals.losses for totals in sheets.values())
    # Ghosts take the wins and losses that no sheet shows.
    each = 2 * -(-len(sheets) // 4) * rounds
    if len(typed) == len(record.sheets) and max(wins, losses) > each:
        yield (
            f"The sheets have {wins} wins and {losses} losses. "
            f"In {played} there can be at most {each} of each."
        )


def as_handed_in(
    record: Record, counts: Mapping[str, int], stand_ins: Totals | None
) -> dict[str, Any]:
    return {
        "after": record.rounds_rung,
        "finished": record.rounds_finished,
        "counts": counts,
        "stand_ins": stand_ins and stand_ins.counts,
    }


def stop_the_clock(change: Change, record: Record) -> None:
    """Or it would ring one more round while the totals are coming in."""
    game = change.game
    if record.on_paper and game.rules.ends_round == "clock" and not record.is_ending:
        game.rounds.filter(number=game.round).update(started_at=None)


def type_totals(
    *,
    night: Night,
    totals: Mapping[int, Totals],
    by: Member,
    stand_ins: Mapping[int, Totals | None] | None = None,
) -> None:
    """These replace whatever rounds were recorded, and end play. `stand_ins` has subs' parts."""
    with changing(night.pk, by, Stage.SEATING, Stage.PLAYING, Stage.PRIZES) as change:
        record, game = change.read(), change.game
        sheets = record.sheets
        if set(totals) != set(sheets):
            raise Refused("The players have changed since this page was opened.")
        played = {pk: hers for pk, hers in totals.items() if any(hers)}
        # Once play has begun, a table that lost someone to a ghost can still finish.
        if game.stage == Stage.SEATING or len(played) < FEWEST_LEFT:
            check_head_count(len(played))
        if game.stage == Stage.SEATING:
            begin(change, night)
        stop_the_clock(change, record)
        for pk in sheets.keys() - played:
            change.log(f"Took {sheets[pk].name} off the list, as she never played.")
        rows = [Sheet(pk, typed=hers.counts) for pk, hers in totals.items()]
        for row in rows:
            # So that nothing has to be typed twice if the sheets are collected again.
            part = (stand_ins or {}).get(row.pk)
            row.handed_in = as_handed_in(record, totals[row.pk].counts, part)
        Sheet.objects.bulk_update(rows, ["typed", "handed_in"])
        _set_aside_the_absent(change)
        game.stage = Stage.PRIZES
        counted = columns(game.rules)
        said = (
            f"{sheets[pk].name} {'/'.join(str(hers.value(c.key)) for c in counted)}"
            for pk, hers in played.items()
        )
        change.log(f"Typed in {and_list([c.many for c in counted])} from paper: {', '.join(said)}.")


def add_sheet(*, night: Night, member: Member, by: Member, pays: bool = True) -> None:
    """For someone who has a paper sheet and was never checked in, or whose sub started for her."""
    with changing(night.pk, by, Stage.SEATING, Stage.PLAYING, Stage.PRIZES) as change:
        [member] = save_guests([member])
        if change.read().lineup.sheet_of(member.pk):
            raise Refused(f"{member} is on the list already.")
        _bring_back_the_absent(change)
        sheet = change.read().lineup.sheet_of(member.pk) or _give_sheet(change, member, pays=pays)
        if change.game.sheets.get(pk=sheet).typed_as_absent:
            change.game.sheets.filter(pk=sheet).update(typed=None, handed_in=None)
        _set_aside_the_absent(change)
        if change.read().on_paper:
            # No rounds can speak for her, so the prizes wait for her totals.
            _untype(change)
        if change.game.stage == Stage.SEATING:
            seat_those_playing(change)
        change.log(f"Added {member} to the paper sheets.")


def _give_sheet(change: Change, member: Member, *, pays: bool) -> int:
    record, game = change.read(), change.game
    lineup = record.lineup
    if kept := [pk for pk, sheet in record.sheets.items() if sheet.held_for == member.pk]:
        sheet, first = kept[0], game.round + 1
    else:
        check_head_count(len(record.sheets) + 1)
        sheet = game.sheets.create(free=not pays).pk
        # A sub who started for someone has a seat of her own only after that.
        first = max((stint.stop for stint in lineup if stint.member == member.pk), default=1)
    change.restate(joined(change, lineup, sheet, member, first))
    return sheet


def forget_totals(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES) as change:
        _bring_back_the_absent(change)
        _untype(change)
        to = "collecting totals" if change.read().on_paper else "the rounds that the app recorded"
        change.log(f"Went back to {to}.")


def _untype(change: Change) -> None:
    change.game.sheets.filter(pk__in=change.read().sheets).update(typed=None)


def _set_aside_the_absent(change: Change) -> None:
    """Their seats, results and Buncos stay as they were, in case the totals are taken back."""
    absent = [sheet for sheet in change.game.sheets.all() if sheet.typed_as_absent]
    Stint.objects.filter(STANDS, sheet__in=absent).update(voided_by=THE_TOTALS)
    change.players_changed = True


def _bring_back_the_absent(change: Change) -> None:
    """But not one who has another sheet by now, as when she turned out to be listed twice."""
    aside = Stint.objects.filter(sheet__game=change.game, voided_by=THE_TOTALS)
    for sheet in sorted(set(aside.values_list("sheet", flat=True))):
        with transaction.atomic():
            aside.filter(sheet=sheet).update(voided_by="")
            transaction.set_rollback(any(change.read().lineup.clashes()))
    change.players_changed = True
