"""Points and Buncos: counting them, holding the doubtful ones for the hostess, and undoing them."""

from games.models import Hold, Seating, Tally, Tap
from games.record import state
from games.record.change import Change, Plain, Stage
from games.record.reading import Record
from games.rules import bell, scoring
from games.rules.house import HouseRules
from games.rules.moving import roller
from games.rules.rolls import BUNCO
from members.access import Refused

from .action import Play

Why = Hold.Why


def score(play: Play) -> None:
    button = scoring.buttons(play.rules, play.table.round).get(play.action.button)
    if button is None:
        raise Refused("That isn’t a way to score under this night’s rules.")
    team = play.team()
    tap = Tap(kind=button.key, team=team, points=button.points_for(team))
    tap.reset, tap.after_bell = button.reset_for(team), play.after_bell
    tally = _tally(play, button.mark) if button.mark else None
    why = _why_late(play) or _why_stopped(play, team)
    may_undo_bell = play.round.bell and play.table.number == play.round.rung_at
    plain = play.round.started_at and not (why or may_undo_bell)
    taps = play.taps
    _enter(play, why, tap, tally)
    if plain:
        taps.append(scoring.Entry._make(getattr(tap, name) for name in scoring.Entry._fields))
        play.change.plain = Plain({play.table.pk: state.play_of(play.table, taps)}, bool(tally))


def fix(play: Play) -> None:
    if not play.action.score:
        raise Refused("Give both teams’ scores.")
    if not (why := _why_late(play)):
        words = "Changed table {}’s score from {}–{} to {}–{}."
        play.change.log(words.format(play.table.number, *play.score, *play.action.score))
    _enter(play, why, Tap(kind="fix", points=[0, 0], reset=list(play.action.score)), None)


def name_bunco(play: Play) -> None:
    """A Bunco or another roll, entered by name. It goes on a sheet and adds no points."""
    kind = play.action.button or BUNCO.key
    check_tallied(play.rules, kind)
    tally = _tally(play, kind)
    over = play.game.stage not in (Stage.PLAYING, Stage.PRIZES)
    why = Why.CLOSED if over else Why.RESEATED if play.table.replaced else None
    if not (why or play.is_current or play.visitor.keeps_room):
        why = Why.LATE
    _enter(play, why, None, tally)
    if not play.rules.starts_by_bell and not play.round.started_at:
        start_if_scoring(play.change, play.table)
    elif not why:
        play.change.plain = Plain({}, tallied=True)


def check_tallied(rules: HouseRules, kind: str) -> None:
    if kind not in rules.by_name:
        raise Refused("That roll isn’t tallied under this night’s rules.")


def undo(play: Play) -> None:
    tallies = play.game.tallies.filter(round=play.table.round, action_id=play.action.tap)
    by_name_here = tallies.filter(tap=None, sheet__in=play.table.seats)
    if not play.is_current:
        by_name_here = by_name_here.filter(status=Tally.Status.HELD)
    if play.from_room or by_name_here.exists():
        # Her correction is to the sheet, wherever the roller now sits. A pad's points stay.
        if not (tally := tallies.first()):
            raise Refused("That Bunco isn’t on anyone’s sheet for this round.")
        if tally.status == Tally.Status.COUNTED:
            play.change.require(Stage.PLAYING, Stage.PRIZES)
        if tally.status != Tally.Status.VOID:
            take_off_sheet(play.change, tally)
        return
    here = play.game.seatings.filter(round=play.table.round, number=play.table.number)
    tap = Tap.objects.filter(seating__in=here, action_id=play.action.tap).first()
    if not tap:
        raise Refused("That tap isn’t on this table’s pad.")
    if tap.status == Tap.Status.COUNTED and (why := _why_late(play)):
        asked = {"action_id": play.action.id, "why": why}
        play.game.holds.update_or_create(tap=tap, undo=True, defaults=asked)
    elif tap.status != Tap.Status.VOID:
        take_back(play.change, tap)


def take_pencil(play: Play) -> None:
    play.require_current()
    play.table.pencil = play.action.device
    play.table.save(update_fields=["pencil"])
    play.change.log(f"Took over the pad at table {play.table.number}.")


def take_back(change: Change, tap: Tap) -> None:
    table, tally = tap.seating, getattr(tap, "tally", None)
    words = describe(change.read(), tap, tally)
    change.log(f"Took back {words} at table {table.number} in {change.round_name(table.round)}.")
    change.void(tap=tap.pk, tally=tally and tally.pk)


def take_off_sheet(change: Change, tally: Tally) -> None:
    words = describe(change.read(), None, tally)
    change.log(f"Took {words} off her sheet, in {change.round_name(tally.round)}.")
    hers = Tally.objects.filter(sheet=tally.sheet_id, round=tally.round, kind=tally.kind)
    for same in [tally, *hers.filter(status=Tally.Status.SAME)]:
        change.void(tally=same.pk)


def start_if_scoring(change: Change, table: Seating) -> None:
    """A score shows that the round is under way, unless the club waits for a starting bell."""
    game = change.game
    if table.is_in_play(game) and (table.number == 1 or not game.rules.starts_by_bell):
        game.this_round().start()


def describe(record: Record, tap: Tap | None, tally: Tally | None) -> str:
    if tally:
        name = record.labels.get(tally.rolled_by_id or 0) or record.name(
            tally.sheet_id, tally.round
        )
        grabber = tally.grabber_id and record.name(tally.grabber_id, tally.round)
        shared = f" (grabbed by {grabber})" if grabber else ""
        return f"{name or 'a no-show'}’s {record.game.rules.roll(tally.kind).name}{shared}"
    if tap and tap.kind == "fix" and tap.reset:
        return "a change of the score to {}–{}".format(*tap.reset)
    if tap and tap.reset:
        return "a wipeout"
    points = tap.points[tap.team] if tap else 0
    return f"{points} point{'s' * (points != 1)}"


def _tally(play: Play, kind: str) -> Tally:
    table, seat = play.table, play.action.seat
    if seat is None or seat // 2 != play.team():
        raise Refused(f"A {play.rules.roll(kind).name} needs the name of someone on that team.")
    people = Record(play.game, play.change.earlier).lineup.people(table.seats, table.round)
    seat = roller(people, seat)
    if not people[seat]:
        raise Refused("She has no tally sheet tonight.")
    where = {"game": play.game, "round": table.round, "sheet_id": table.seats[seat]}
    tally, grab = Tally(kind=kind, version=play.game.version, **where), play.rules.grab
    if (other := play.action.grabber) is not None:
        if kind != BUNCO.key or not grab or grab.bunco_to != "both":
            raise Refused("Grabbing the dice doesn’t earn that under this night’s rules.")
        if other != seat and people[other]:
            tally.grabber_id = table.seats[other]
    return tally


def _enter(play: Play, why: Why | None, tap: Tap | None, tally: Tally | None) -> None:
    """Save a tap, a tally or both, to count or to wait for the hostess."""
    action, table = play.action, play.table
    if tap:
        tap.seating = table
    if tally:
        tally.tap = tap
    for entry in (tap, tally):
        if entry:
            entry.action_id, entry.device, entry.by = action.id, action.device, play.change.by
            entry.status = Tap.Status.HELD if why else entry.status
            entry.save()
    if why:
        play.game.holds.create(action_id=action.id, why=why, tap=tap, tally=tally)
    elif tap:
        if not table.pencil:
            table.pencil = action.device
            table.save(update_fields=["pencil"])
        if not play.round.started_at:
            start_if_scoring(play.change, table)


def _why_late(play: Play) -> Why | None:
    if play.table.replaced:
        return Why.RESEATED
    if play.game.stage == Stage.SEATING:
        raise Refused("Play hasn’t started yet.")
    if not play.is_current or play.table.winner is not None:
        return Why.LATE
    return None if play.has_pencil else Why.NO_PENCIL


def _why_stopped(play: Play, team: int) -> Why | None:
    if not play.after_bell:
        return (Why.HEAD_WON if play.is_head else Why.ENDED) if play.ended else None
    counts = bell.counts_after_bell(
        play.rules, play.table.number, play.taps, team, ended=play.ended
    )
    return None if counts else Why.RUNG
