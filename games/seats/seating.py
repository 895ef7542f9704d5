"""From the door to the first roll: who is here, the draw for seats, and swaps by hand."""

from collections.abc import Mapping, Sequence
from random import Random

from django.db import transaction
from django.utils import timezone

from games.models import Game, Seating, Sheet, rules_for
from games.models.game import fresh_version
from games.record.change import Change, Stage
from games.record.changing import changing
from games.rules import moving
from games.rules.house import MAX_PLAYERS, MIN_PLAYERS
from games.rules.lineup import Lineup, Stint
from members.access import Refused
from members.models import Club, Member
from members.names import and_list
from schedule.here import set_here
from schedule.locking import lock_schedule
from schedule.models import Night

from .tables import has_scores, seat


def check_head_count(players: int) -> None:
    if players < MIN_PLAYERS:
        raise Refused(f"Bunco takes at least {MIN_PLAYERS} players, and this is {players}.")
    if players > MAX_PLAYERS:
        raise Refused(f"A night can have at most {MAX_PLAYERS} players, and this is {players}.")


@transaction.atomic
def draw_seats(
    *,
    night: Night,
    players: Sequence[Member],
    by: Member,
    held_for: Mapping[Member, Member] | None = None,
    rng: Random | None = None,
    on_paper: bool = False,
) -> Game:
    """Give everyone a sheet and, unless `on_paper`, a seat.

    `held_for` maps a sub to her latecomer.
    """
    check_head_count(len(players))
    # Versions start from the clock, so a night that is abandoned and begun again counts upward.
    first = {"house_rules": Club.objects.get().house_rules, "version": fresh_version()}
    Game.objects.get_or_create(night=night, defaults=first)
    with changing(night.pk, by, Stage.SEATING) as change:
        _require_on(night)
        set_here(night, players)
        game = change.game
        game.drawn_at = timezone.now()
        game.seatings.all().delete()
        game.sheets.all().delete()
        sheets = Sheet.objects.bulk_create(
            Sheet(game=game, held_for=(held_for or {}).get(player)) for player in players
        )
        stints = (Stint(sheet.pk, her.pk, 1) for sheet, her in zip(sheets, players, strict=True))
        change.restate(Lineup(stints))
        change.open_round(1)
        if not on_paper:
            seat(change, moving.draw([sheet.pk for sheet in sheets], rng or Random()))
        change.log(f"{'Began sheets' if on_paper else 'Drew seats'} for {len(players)} players.")
    return game


def swap_seats(*, night: Night, first: int, second: int, by: Member) -> None:
    """`first` and `second` are sheets or ghosts, as in `Seating.seats`."""
    with changing(night.pk, by, Stage.SEATING, Stage.PLAYING) as change:
        tables = list(Seating.of(change.game))
        touched = [table for table in tables if {first, second} & set(table.seats)]
        if not {first, second} <= {p for table in touched for p in table.seats}:
            raise Refused("The seats have changed since this page was opened. Have another look.")
        if any(table.winner is not None for table in touched):
            raise Refused("That table’s result is already in. Undo it first, or wait a round.")
        if len(touched) > 1 and has_scores(touched):
            raise Refused("One of those tables has already scored. Swap them before a round.")
        other = {first: second, second: first}
        seat(change, [[other.get(p, p) for p in table.seats] for table in tables])
        record = change.read()
        names = [record.name(sheet, change.game.round) or "a ghost" for sheet in other]
        change.log(f"Swapped {and_list(names)}.")


def start_play(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.SEATING, Stage.PLAYING) as change:
        if change.game.stage == Stage.SEATING:
            begin(change, night)
            Night.objects.filter(pk=night.pk).update(started_at=timezone.now())
            if not change.game.rules.starts_by_bell:
                change.game.this_round().start()
            change.log("Started play.")


def begin(change: Change, night: Night) -> None:
    """Fix the rules that the night is played under."""
    _require_on(night)
    game = change.game
    game.house_rules = rules_for(Club.objects.get(), night).to_json()
    vars(game).pop("rules", None)
    game.stage = Stage.PLAYING
    set_status(night, Night.Status.PLAYING)


def set_status(night: Night, status: Night.Status) -> None:
    night.status = status
    night.save(update_fields=["status"])


def _require_on(night: Night) -> None:
    lock_schedule()
    if Night.objects.filter(pk=night.pk, status=Night.Status.CANCELED).exists():
        raise Refused("This night was canceled. Put it back on the schedule to play it.")
