"""A round from start to finish: partners, the bell, each table's result, and taking those back."""

import datetime as dt
from collections.abc import Callable

from games.models import Round, Seating
from games.record.change import Stage
from games.rules import bell, moving, scoring
from games.rules.house import HouseRules
from games.seats.tables import has_scores, replace_seating, seat_next_round
from members.access import Refused
from members.names import and_list

from .action import HEARD_IN_ROOM, Action, Play, Unsure
from .taps import start_if_scoring

RungFor = Round.RungFor


def switch_partners(play: Play) -> None:
    play.require_current()
    if play.table.winner is not None:
        raise Refused("This table’s result is already in. Undo it first.")
    replace_seating(play.change, play.table, list(moving.switched(play.table.seats)))
    play.change.log(f"Switched partners at table {play.table.number}.")


def start(play: Play) -> None:
    # A table may have switched partners meanwhile, and the round is still the one she meant.
    if play.game.stage == Stage.PLAYING and play.table.round == play.game.round:
        if play.rules.ends_round == "clock" and not play.is_head:
            return  # A pad with no signal was starting its own clock.
        _require_head(play, "starts the round")
        play.round.start(when_started(play.rules, play.action))
        play.change.log("Started the round.")


def when_started(rules: HouseRules, action: Action) -> dt.datetime | None:
    """A clock runs from her tap, however long that took to get here."""
    return action.made_within(rules.round_seconds) if rules.ends_round == "clock" else None


def ring(play: Play) -> None:
    _require_ringer(play, "rings the bell")
    if play.table.round < play.game.round:
        return  # The room didn't wait for this pad.
    play.require_current()
    _ring(play, RungFor.WORD)
    play.change.log("Rang the bell.")


def _ring(play: Play, by_her_word: RungFor) -> None:
    rules, round_ = play.rules, play.round
    if round_.is_rung(rules):
        return
    tables = list(Seating.of(play.game)) if play.from_room else [play.table]
    ringers = [table for table in tables if bell.may_ring(rules, table.number)]
    ended = next((table for table in ringers if table.ends_round(rules)), None)
    if not ended and not play.from_room:
        if not bell.rings_at_mark(rules, play.table.number):
            raise Refused("This table hasn’t rolled what rings the bell.")
        raise Refused(f"The bell rings when a team gets to {rules.bell_at}, and leads.")
    if not ended and not play.action.sure and (doubt := _why_not_yet(play, ringers)):
        raise Unsure(f"{doubt} End the round anyway?")
    round_.bell, round_.rung_at = play.game.version, ended.number if ended else 1
    round_.rung_for = RungFor.SCORE if ended else by_her_word
    round_.start()


def _why_not_yet(play: Play, ringers: list[Seating]) -> str:
    if play.rules.ends_round == "clock":
        return "There is still time on the clock." if play.round.started_at else ""
    if not all(table.pencil for table in ringers):
        return ""  # A table with no pad may well have rung.
    if len(ringers) == 1:
        return "The head table’s pad shows {}–{}.".format(*ringers[0].score())
    return "No table’s pad has what rings the bell."


def take_back_bell(play: Play) -> None:
    """Under a clock that has run out, or with no bell to take back, the clock starts over."""
    _require_ringer(play, "takes back the bell")
    _reopen_for_second_thoughts(play)
    play.require_current()
    if play.round.bell and not play.after_bell:
        raise Refused("The bell has rung again since then.")
    round_ = play.round
    by_clock = play.rules.ends_round == "clock" and not round_.bell
    its_score = round_.rung_for == RungFor.SCORE and round_.rung_at == play.table.number
    own_bell = its_score or play.from_room or (by_clock and play.is_head)
    if not own_bell and (play.action.heard == HEARD_IN_ROOM or not play.is_head):
        # A pad that was out of touch is taking back its own bell, and this one is someone else's.
        play.change.log("Took back a bell that only its own pad had rung.")
        return
    tables = list(Seating.of(play.game))
    others = [table for table in tables if play.from_room or table != play.table]
    if (done := [t.number for t in others if t.winner is not None]) and not play.action.sure:
        names = [moving.table_name(number, len(tables)) for number in done]
        where = and_list(names) if len(done) <= 3 else f"{len(done)} tables"
        raise Unsure(f"Everyone plays on, so that clears who won ({where}). Take back the bell?")
    play.change.take_back_bell()
    if by_clock or round_.time_is_up(play.rules):
        play.game.rounds.filter(pk=round_.pk).update(started_at=None)
    play.change.log("Stopped the clock, to start it over." if by_clock else "Took back the bell.")


def not_over(play: Play) -> None:
    """A pad with no signal had ended its own round too soon, so its rolls since were ordinary."""
    play.table.taps.filter(device=play.action.device).update(after_bell=False)


def confirm(play: Play) -> None:
    _enter_result(play, _check_rooms_word if play.from_room else _check_pads_word)


def report(play: Play) -> None:
    """From a table that keeps no score in the app, and says only who won."""
    _enter_result(play, _check_tables_word)


def _enter_result(play: Play, check: Callable[[Play, int], None]) -> None:
    table, game, team = play.table, play.game, play.team()
    if table.winner == team and not table.replaced:
        play.change.log(f"Agreed with table {table.number}’s result.")
        return
    _reopen_for_second_thoughts(play)
    if table.winner is not None and not (play.from_room and play.is_current):
        raise Refused(
            f"{play.team_name(table.winner)} are already down as the winners of "
            f"{play.change.round_name(table.round)}. Whoever runs the night can correct that."
        )
    play.require_current()
    if (play.action.score or (0, 0)) != play.score:
        raise Refused("The score is now {}–{}. Have another look.".format(*play.score))
    check(play, team)
    _set_winner(table, team)
    score = f", {play.score[team]}–{play.score[1 - team]}" if table.pencil else ""
    play.change.log(f"{play.team_name(team)} won at table {table.number}{score}.")
    tables = list(Seating.of(game))
    if all(t.winner is not None for t in tables):
        game.rounds.filter(number=game.round).update(done=game.version)
        if game.round == game.rules.rounds:
            game.stage = Stage.PRIZES
        else:
            seat_next_round(play.change, tables)


def _check_rooms_word(play: Play, team: int) -> None:
    """The hostess names winners once the real bell has rung, so her first tap rings ours."""
    if scoring.leader(play.score) == 1 - team and not play.action.sure:
        raise Unsure(
            f"The pad has {play.team_name(team)} behind, "
            f"{play.score[team]}–{play.score[1 - team]}. Did they really win?"
        )
    _ring(play, RungFor.WINNER)


def _check_tables_word(play: Play, team: int) -> None:
    """It heard the real bell. Only the head table's word rings ours: a slip would stop the pads."""
    if play.table.pencil:
        raise Refused("A pad is keeping score at this table, so confirm the result there.")
    round_ = play.round
    if play.is_head and not round_.is_rung(play.rules):
        round_.bell, round_.rung_at, round_.rung_for = play.game.version, 1, RungFor.WINNER
        round_.start()
    start_if_scoring(play.change, play.table)


def _check_pads_word(play: Play, team: int) -> None:
    if not play.has_pencil:
        raise Refused("Another device is keeping score at this table.")
    its_to_ring = play.is_head and bell.only_head_rings(play.rules)
    if not play.after_bell or (its_to_ring and not play.round.bell):
        raise Refused("The bell hasn’t rung, or was taken back. Play on!")
    leader = scoring.leader(play.score)
    if leader == 1 - team:
        raise Refused(f"{play.team_name(1 - team)} have the higher score.")
    if leader is None and bell.plays_on_at_tie(play.rules):
        raise Refused("It’s a tie, so play on until someone scores.")
    if play.table.pencil and bell.plays_on(play.rules, play.score, ended=play.ended):
        raise Refused(f"This table plays on until a team has {play.rules.bell_at}.")


def clear_result(play: Play) -> None:
    _reopen_for_second_thoughts(play)
    play.require_current()
    _set_winner(play.table, None)
    play.change.log(f"Took back table {play.table.number}’s result.")
    others = Seating.of(play.game).exclude(winner=None)
    its_word = play.from_room or (play.is_head and not play.table.pencil)
    if play.round.rung_for == RungFor.WINNER and its_word and not others.exists():
        play.change.take_back_bell()
        play.change.log("Took back the bell that naming them had rung.")


def reopen(play: Play) -> None:
    # The round now stands on the hostess's word, so no fix on the head pad takes back its bell.
    _reopen_round(play, RungFor.WORD)


def _reopen_for_second_thoughts(play: Play) -> None:
    """A device's last result seats the next round, before it can hear of her change of mind."""
    if not play.is_current and play.change.read().last_word == play.action.device:
        _reopen_round(play, play.round.rung_for)


def _reopen_round(play: Play, rung_for: str) -> None:
    """Go back to the round just finished, with this table's result to be entered again."""
    game, table, record = play.game, play.table, play.change.read()
    play.change.require(Stage.PLAYING, Stage.PRIZES)
    # After the night's last round no next one is seated.
    following = Seating.of(game) if table.round != game.round else Seating.objects.none()
    finished = not Seating.of(game, table.round).filter(winner=None).exists()
    if table.replaced or table.round < game.round - 1 or not finished:
        raise Refused("Only the round just finished can be reopened. See the hostess’s “Fixes”.")
    if has_scores(list(following)):
        raise Refused("The next round already has scores. See the hostess’s “Fixes”.")
    if record.typed:
        raise Refused("Totals were typed in from paper, so change those instead.")
    if record.copied & {table.round, game.round}:
        raise Refused("That round was copied from the tally sheets. See the hostess’s “Fixes”.")
    following.update(replaced=True)
    game.stage = Stage.PLAYING
    play.change.open_round(table.round, bell=play.round.bell or game.version, rung_for=rung_for)
    play.round.refresh_from_db()
    play.round.start()
    _set_winner(table, None)
    play.change.log(f"Reopened the round, to change table {table.number}’s result.")


def _set_winner(table: Seating, team: int | None) -> None:
    table.winner = team
    table.save(update_fields=["winner"])


def _require_ringer(play: Play, what: str) -> None:
    if not bell.may_ring(play.rules, play.table.number):
        _require_head(play, what)


def _require_head(play: Play, what: str) -> None:
    if not play.is_head:
        raise Refused(f"Only the head table {what}.")
