"""The end of the night: the fuzzy dice, roll-offs, prizes, and closing or reopening the record."""

import time
from collections import defaultdict
from random import Random

from django.db import transaction
from django.utils import timezone

from members.access import Refused
from members.models import Member
from members.names import and_list
from schedule.dues import charge_dues
from schedule.fuzzy_dice import fuzzy_dice_keeper
from schedule.models import Night

from .changes import Stage, changing, locked
from .history.records import erase_records, write_records
from .live import hub, state
from .models import Award, Game, RollOff
from .money.basket import prize_budgets, settle_basket, unwind_night
from .record import Record
from .rules import prizes
from .rules.house import PRIZE_KINDS
from .seating import set_status
from .tables import tables_of


def end_play(*, night: Night, by: Member) -> None:
    """Stop after the last finished round. Buncos rolled since then still count."""
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        if game.stage == Stage.PRIZES:
            return
        if tables_of(game).exclude(winner=None).exists():
            raise Refused(
                "Only some tables have a result for this round. "
                "Enter the others, or take back the bell, and then end the night."
            )
        game.stage, game.bell = Stage.PRIZES, None
        change.log("Ended play.")


def resume_play(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES) as change:
        game = change.game
        if not can_resume(Record(game)):
            raise Refused("There is no round left to play.")
        back_to_play(game)
        change.log("Went back to playing.")


def can_resume(record: Record) -> bool:
    unplayed = (t for t in record.tables if t.round == record.game.round and t.winner is None)
    return any(unplayed) and not record.typed


def back_to_play(game: Game) -> None:
    """More play makes new ties, which an old throw must not settle, and new Buncos."""
    game.stage, game.fuzzy_confirmed = Stage.PLAYING, False
    game.fuzzy_round = min(game.fuzzy_round, game.round)
    RollOff.objects.filter(game=game).delete()


def hand_fuzzy_dice(*, night: Night, sheet_id: int | None, by: Member) -> None:
    """The room's word on who holds them, which at the end of the night also confirms it."""
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        record = Record(game)
        sheet = record.sheets.get(sheet_id or 0)
        if sheet_id and not sheet:
            raise Refused("She has no tally sheet tonight.")
        if sheet != record.fuzzy_sheet:
            game.fuzzy_sheet, game.fuzzy_version = sheet, game.version
            # Between rounds, a Bunco that is remembered from the last one is still in the past.
            game.fuzzy_round = game.round + (game.stage == Stage.PRIZES)
        game.fuzzy_confirmed = game.stage == Stage.PRIZES
        change.log(f"Said that {sheet.member if sheet else 'nobody'} holds the fuzzy dice.")


def outcome(record: Record) -> prizes.Outcome:
    game = record.game
    roll_offs = defaultdict(list)
    for roll_off in RollOff.objects.filter(game=game).order_by("pk"):
        roll_offs[roll_off.ranking].append({int(k): sum(v) for k, v in roll_off.throws.items()})
    holder = record.fuzzy_sheet.pk if record.fuzzy_sheet and any_buncos(record) else None
    budget = prize_budgets(game, list(record.sheets.values()))
    return prizes.settle(game.rules, budget, record.totals, holder, roll_offs)


def any_buncos(record: Record) -> bool:
    return any(totals.buncos for totals in record.totals.values())


def needs_fuzzy_word(record: Record) -> bool:
    return record.game.rules.fuzzy_dice and not record.game.fuzzy_confirmed and any_buncos(record)


def tie_key(record: Record, tie: prizes.Tie) -> str:
    """Names one roll-off, so that a resent form can't settle the next one too."""
    done = RollOff.objects.filter(game=record.game).count()
    return f"{done}-{tie.prize}-{len(tie.players)}-{sum(tie.players)}"


def roll_off(
    *, night: Night, key: str, by: Member, winner: int | None = None, rng: Random | None = None
) -> None:
    """Name the winner of a roll-off with real dice or, with no winner, let the app roll."""
    with changing(night.pk, by, Stage.PRIZES) as change:
        record = Record(change.game)
        tie = outcome(record).waiting_for
        if not tie or key != tie_key(record, tie):
            raise Refused("That roll-off has already been settled.")
        if winner is not None and winner not in tie.players:
            raise Refused("She isn’t in this roll-off.")
        rng = rng or Random()
        kind = PRIZE_KINDS[tie.prize]
        if winner is None:
            throws = {p: [rng.randint(1, 6) for _ in range(3)] for p in tie.players}
            said = [f"{record.sheets[p].member} {sum(dice)}" for p, dice in throws.items()]
            change.log(f"The app rolled for “{kind.title}”: {and_list(said)}.")
        else:
            throws = {p: [int(p == winner)] for p in tie.players}
            change.log(f"{record.sheets[winner].member} won the roll-off for “{kind.title}”.")
        RollOff.objects.create(game=change.game, ranking=kind.ranking, throws=throws)


def undo_roll_off(*, night: Night, roll_off_id: int, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES) as change:
        if RollOff.objects.filter(game=change.game, pk=roll_off_id).delete()[0]:
            change.log("Took back a roll-off.")


def close_night(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES, Stage.CLOSED) as change:
        game = change.game
        if game.stage == Stage.CLOSED:
            return
        record = Record(game)
        result = outcome(record)
        _check_complete(record, result)
        Award.objects.bulk_create(awards(record, result))
        game.stage, game.closed_at = Stage.CLOSED, timezone.now()
        game.save()
        _send_fuzzy_dice_home(night, record)
        set_status(night, Night.Status.DONE)
        settle_basket(game, by)
        write_records(record)
        change.log("Closed the night.")


def _check_complete(record: Record, result: prizes.Outcome) -> None:
    if missing := record.missing_rounds:
        raise Refused(f"{record.game.rules.round_name(missing[0])} still needs its results.")
    if record.game.taps.filter(status="held").exists():
        raise Refused("Some taps are waiting for you to count or discard them.")
    if needs_fuzzy_word(record):
        raise Refused("First say who holds the fuzzy dice.")
    if result.waiting_for:
        raise Refused(f"“{PRIZE_KINDS[result.waiting_for.prize].title}” still needs its roll-off.")


def awards(record: Record, result: prizes.Outcome) -> list[Award]:
    return [
        Award(
            game=record.game,
            prize=kind,
            winner=record.sheets[won.player].member,
            cents=won.cents,
            detail=", ".join(
                filter(
                    None,
                    [
                        what_won(kind, record.totals[won.player]),
                        "by roll-off" if won.by_roll_off else "",
                    ],
                )
            ),
        )
        for kind, won in result.awards.items()
    ]


def what_won(kind: str, totals: prizes.Totals) -> str:
    ranking = PRIZE_KINDS[kind].ranking
    if ranking == "even":
        return f"{totals.wins} of each"
    words = {
        "wins": ("win", "wins"),
        "losses": ("loss", "losses"),
        "buncos": ("Bunco", "Buncos"),
        "babies": ("baby Bunco", "baby Buncos"),
    }
    if ranking not in words:
        return ""
    count = getattr(totals, ranking)
    return f"{count} {words[ranking][count != 1]}"


def _send_fuzzy_dice_home(night: Night, record: Record) -> None:
    holder = record.fuzzy_sheet
    night.fuzzy_dice_holder = None
    if record.game.rules.fuzzy_dice:
        night.fuzzy_dice_holder = holder.member if holder else fuzzy_dice_keeper(night.pk)
    night.save(update_fields=["fuzzy_dice_holder"])


def reopen_night(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES, Stage.CLOSED) as change:
        game = change.game
        if game.stage == Stage.CLOSED:
            game.stage = Stage.PRIZES
            erase_records(game)
            Award.objects.filter(game=game).delete()
            set_status(night, Night.Status.PLAYING)
            change.log("Reopened the night.")


@transaction.atomic
def abandon_night(*, night: Night, by: Member) -> None:
    """Throw away a game that was started by mistake. The night goes back on the schedule."""
    game = locked(night.pk)
    if game.stage == Stage.CLOSED:
        raise Refused("This night is closed. Reopen it first.")
    unwind_night(game, by)
    version = max(game.version + 1, time.time_ns() // 10**6)
    if game.stage != Stage.SEATING:
        night.fuzzy_dice_holder = None
        night.save(update_fields=["fuzzy_dice_holder"])
        set_status(night, Night.Status.PLANNED)
    game.delete()
    charge_dues(by)
    hub.announce(night.pk, state.no_game(version))
