"""Ending play, and closing, reopening or abandoning a night."""

from django.db import transaction
from django.utils import timezone

from games.history.records import erase_records, write_records
from games.models import Award, Game, Seating
from games.models.game import fresh_version
from games.record import latest, state
from games.record.change import Change, Stage, require
from games.record.changing import changing, locked
from games.record.people import forget_guests, guests_of
from games.record.reading import Record
from games.rules import prizes
from games.seats.arrivals import without_sheet
from games.seats.seating import set_status
from members.access import Refused
from members.models import Member
from schedule.here import start_over
from schedule.models import Night
from schedule.money.basket import unwind_night
from schedule.money.dues import charge_dues

from .awarding import awards, outcome
from .paper import stop_the_clock
from .reveal import ends_at
from .trophies import send_home, unconfirmed


def end_play(*, night: Night, by: Member, finished: int | None = None) -> None:
    """Stop after the last finished round. Buncos rolled since then still count.

    On paper the hostess says which that is, since it may have `finished` with no bell from the app.
    """
    with changing(night.pk, by, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        if game.stage == Stage.PRIZES:
            return
        require_no_half_round(game)
        record = change.read()
        # On paper the tablet may have missed bells, so only the sheets can say who played.
        if not record.on_paper:
            _drop_those_yet_to_sit(change, record)
        elif finished is not None and finished < record.rounds_rung:
            raise Refused("The bell has rung since you opened that page. Have another look.")
        elif finished == game.round:
            game.rounds.filter(number=finished).update(done=game.version)
        stop_the_clock(change, record)
        change.take_back_bell()
        game.stage = Stage.PRIZES
        change.log("Ended play.")


def require_no_half_round(game: Game) -> None:
    if Seating.of(game).exclude(winner=None).exists():
        raise Refused(
            "Only some tables have a result for this round. "
            "Enter the others, or take back the bell, and then end the night."
        )


def _drop_those_yet_to_sit(change: Change, record: Record) -> None:
    last_begun = max(change.game.round - (record.this_round.started_at is None), 1)
    for pk in record.lineup.sheets:
        if not record.lineup.rounds_on(pk, last_begun) and record.is_blank(pk):
            change.log(f"Took {record.sheets[pk].name} off the list, as she never sat down.")
            change.restate(without_sheet(change, change.read().lineup, pk))


def resume_play(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES) as change:
        game = change.game
        if not can_resume(change.read()):
            raise Refused("There is no round left to play.")
        game.stage, game.reveal_ends_at = Stage.PLAYING, None
        change.open_round(game.round)
        change.log("Went back to playing.")


def can_resume(record: Record) -> bool:
    unplayed = (t for t in record.tables if t.round == record.game.round and t.winner is None)
    return (any(unplayed) or record.on_paper) and not record.typed


def close_night(*, night: Night, by: Member, reveal: bool = False) -> None:
    """With `reveal`, the room is waiting to hear the winners one at a time."""
    with changing(night.pk, by, Stage.PRIZES, Stage.CLOSED) as change:
        game = change.game
        if game.stage == Stage.CLOSED:
            return
        record = change.read()
        result = outcome(record)
        _check_complete(record, result)
        Award.objects.bulk_create(awards(record, result))
        game.stage, game.closed_at = Stage.CLOSED, timezone.now()
        if reveal and not game.reveal_ends_at:
            game.reveal_ends_at = ends_at(len(result.awards))
        send_home(night, record)
        set_status(night, Night.Status.DONE)
        write_records(record)
        change.log("Closed the night.")


def _check_complete(record: Record, result: prizes.Outcome) -> None:
    if record.collecting or record.yet_to_type:
        raise Refused("The totals from the tally sheets aren’t in yet.")
    if missing := record.missing_rounds:
        raise Refused(f"{record.game.rules.round_name(missing[0])} still needs its results.")
    if record.game.holds.exists():
        raise Refused("Some taps are waiting for you to count or discard them.")
    if standing := unconfirmed(record):
        raise Refused(f"First say who holds the {standing.trophy.name}.")
    if result.waiting_for:
        raise Refused(f"“{result.waiting_for.prize.name}” still needs its roll-off.")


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
    unwind_night(night, by)
    version = fresh_version(game.version)
    if game.stage != Stage.SEATING:
        night.keepers.all().delete()
        set_status(night, Night.Status.PLANNED)
    guests = guests_of(game)
    game.delete()
    start_over(night)
    forget_guests(guests)
    charge_dues(by)
    latest.announce(night.pk, state.no_game(version), None)


@transaction.atomic
def discard_draw(*, night: Night, by: Member) -> None:
    """Refused once play has started, so that a page left open can't throw scores away."""
    require(locked(night.pk), Stage.SEATING)
    abandon_night(night=night, by=by)
