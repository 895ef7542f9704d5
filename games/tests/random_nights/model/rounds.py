"""Seats, the bell and results, and putting an earlier round right."""

from .night import HORIZON, OPEN, Entry, has_ghost_team, leader, teams

HEARD_IN_ROOM = -1


def is_current(night, view):
    table = night.table_of(view)
    in_play = night.stage == "playing" and view.round == night.round
    return in_play and table is not None and table.seating == view.seating


def current(night, view):
    night.refuse(not is_current(night, view), "not the table in play")
    return night.table_of(view)


def heard_the_bell(night, heard):
    return heard is not None and heard in (night.bell, HEARD_IN_ROOM)


def start_play(night):
    night.may_refuse(night.stage == "playing")
    night.only_in("seating", "playing")
    if night.stage == "seating":
        night.stage, night.started = "playing", False if night.house.starts_by_bell else OPEN


def _seat(night, layout):
    night.may_refuse(night.round in night.untidy)
    night.refuse(has_ghost_team(layout) and night.round not in night.untidy, "two ghosts")
    night.expect, night.layout = "seats", layout


def swap(night, layout, numbers):
    night.only_in("seating", "playing")
    touched = [table for table in night.tables_in() if table.number in numbers]
    night.may_refuse(night.has_scores(touched) and (len(touched) > 1 or night.results_in()))
    _seat(night, layout)
    night.reach("seats are swapped")


def switch(night, view):
    table = current(night, view)
    night.may_refuse(table.winner is not None)
    a, b, c, d = table.seats
    _seat(night, [[a, d, c, b] if t is table else t.seats for t in night.tables_in()])
    table.switched = OPEN
    night.reach("partners are switched")


def start(night, view):
    night.may_refuse(not is_current(night, view))
    # A lower table's pad times the round for itself alone.
    if night.stage == "playing" and (view.number == 1 or not night.house.by_clock):
        night.refuse(view.number != 1, "only the head table")
        night.started = True


def run_out_the_clock(night):
    night.time_is_up = True
    night.reach("the clock runs out")


def ring(night, view, *, room, sure):
    night.refuse(view.number != 1 and not night.house.may_ring(view.number), "only the head table")
    table = current(night, view)
    if not night.is_rung:
        _ring(night, "word", night.tables_in() if room else [table], room=room, sure=sure)


def _ring(night, otherwise, tables, *, room, sure):
    won = next((table for table in tables if night.has_ended(table)), None)
    night.refuse(not won and not room, "the table hasn't won")
    if night.house.by_clock:
        night.ask(not won and night.started and not sure, "there is time left")
    else:
        pads = all(table.pencil for table in tables if night.house.may_ring(table.number))
        night.ask(not won and pads and not sure, "the pads are short")
    night.bell, night.started = OPEN, True
    night.rung_for[night.round] = "score" if won else otherwise
    night.rung_at[night.round] = won and won.number
    night.reach("the bell rings for the score", won)
    night.reach("a lower table rings", won and won.number > 1)
    night.reach("a Bunco rings short of the mark", won and not night.at_the_mark(won))


def ringer(night):
    """The table whose score the bell rang for."""
    by_score = night.stage == "playing" and night.rung_for.get(night.round) == "score"
    return night.tables[night.round, night.rung_at[night.round]] if by_score else None


def unring(night, view, *, room, sure):
    table = current(night, view)
    if table.number > 1 and not room and table is not ringer(night):
        night.reach("the bell is another table's")
        return
    others = [other for other in night.results_in() if room or other is not table]
    night.ask(others and not sure, "results would go")
    if night.house.by_clock and (night.time_is_up or not night.bell):
        night.started = night.time_is_up = False
        night.reach("the clock starts over")
    take_back_bell(night)
    night.reach("the bell is taken back")


def take_back_bell(night):
    night.bell = None
    night.rung_for.pop(night.round, None)
    for table in night.tables_in():
        table.winner = None
    for entry in night.entries:
        entry.late &= entry.round != night.round


def mind_the_bell(night):
    """After every step."""
    table = ringer(night)
    if not table or night.has_ended(table):
        return
    if table.winner is None:
        take_back_bell(night)
        night.reach("the score falls back")
    else:
        night.rung_for[night.round] = "word"  # Its result stands, and so does its bell.


def not_over_yet(night, view, *, device):
    """A lower table's pad takes back its own "Round over"."""
    table = current(night, view)
    for entry in night.entries:
        entry.late &= not (entry.device == device and night.table_of(entry) is table)
    night.reach("not over yet")


def result(night, view, *, device, team, score, room, sure=False, heard=None, reported=False):
    """One that is `reported` comes from a table that keeps no score."""
    table = night.table_of(view)
    if table and table.winner == team and (table.seating == view.seating or table.rewritten):
        night.may_refuse(table.rewritten)
        return
    current(night, view)
    night.refuse(table.winner is not None and not room, "the result is in")
    night.refuse(score != night.score(table), "not the score on the screen")
    behind = leader(score) == 1 - team
    if room:
        night.ask(behind and not sure, "the pad has them behind")
        if not night.is_rung:
            _ring(night, "winner", night.tables_in(), room=True, sure=sure)
    elif reported:
        night.refuse(table.pencil, "a pad has the score")
        if table.number == 1 and not night.is_rung:
            night.bell, night.started, night.rung_for[night.round] = OPEN, True, "winner"
        night.started = night.started or not night.house.starts_by_bell
        night.reach("a table reports its winners")
    else:
        night.refuse(table.pencil not in ("", device), "another device has the pencil")
        night.refuse(not heard_the_bell(night, heard), "no bell")
        night.refuse(
            table.number == 1 and night.house.only_head_rings and not night.bell, "no bell"
        )
        night.refuse(behind, "the other team is ahead")
        night.refuse(night.plays_off_a_tie(table), "play on")
        night.refuse(table.pencil and night.plays_to_the_mark(table), "play on to the mark")
        night.reach("a pad gives a result")
        night.reach("a pad with no signal ends its round", heard == HEARD_IN_ROOM)
    table.winner, night.last_word = team, device
    if night.is_complete(night.round):
        _finish_round(night)


def _finish_round(night):
    if night.round == night.last_round:
        night.stage = "prizes"
        night.reach("the last round is played")
        return
    tables = night.tables_in()
    layout = [[] for _ in tables]
    for at, table in enumerate(tables):
        pairs = table.seats[:2], table.seats[2:]
        first = 0 if night.house.moving == "everyone" else table.winner
        ways = night.house.moves(at, len(tables), night.round)
        for to, pair in zip(ways, (pairs[first], pairs[1 - first]), strict=True):
            layout[to] += pair
    night.expect, night.layout = OPEN if night.round in night.untidy else "tables", layout
    _go_to(night, night.round + 1)
    night.time_is_up = False
    night.started = False if night.house.starts_by_bell else OPEN


def _go_to(night, round_):
    night.tables = {place: table for place, table in night.tables.items() if place[0] <= round_}
    night.untidy = {r for r in night.untidy if r <= round_}
    night.rung_for = {r: why for r, why in night.rung_for.items() if r < round_}
    night.round, night.bell, night.started, night.time_is_up = round_, None, OPEN, OPEN
    play_in(night, round_)


def play_in(night, round_):
    """A Bunco rolled from now on takes its trophy, whatever was said in a later round."""
    night.stage = "playing"
    for trophy in night.trophies.values():
        trophy.word.round = min(trophy.word.round, round_)


def clear(night, view):
    current(night, view).winner = None
    _unname(night, room=True)


def _unname(night, *, room):
    if room and night.rung_for.get(night.round) == "winner" and not night.results_in():
        take_back_bell(night)
        night.reach("the only winner is undone")


def reopen(night, view, *, second_thoughts=False):
    night.only_in("playing", "prizes")
    following = night.tables_in() if view.round < night.round else []
    night.refuse(night.has_scores(following), "the next round has scores")
    night.refuse(not night.is_complete(view.round), "the round isn't finished")
    night.refuse(night.typed or view.round in night.copied, "the round is from paper")
    night.may_refuse(following and night.stage == "prizes")
    night.switched = [(table.round, teams(table.seats)) for table in following if table.switched]
    rung_for = night.rung_for.get(view.round, "word") if second_thoughts else "word"
    _go_to(night, view.round)
    night.table_of(view).winner, night.bell, night.rung_for[view.round] = None, OPEN, rung_for
    night.reach("second thoughts" if second_thoughts else "a round is reopened")


def second_thoughts(night, view, *, room):
    """The device that gave a round's last result takes it back."""
    reopen(night, view, second_thoughts=True)
    _unname(night, room=room)


def catch_up(night, round_, layout):
    night.only_in("playing")
    now = night.round
    night.refuse(round_ > (night.last_round or round_), "after the last round")
    if round_ == now:
        changed = [
            t for t, seats in zip(night.tables_in(), layout, strict=True) if t.seats != seats
        ]
        night.may_refuse(night.has_scores(night.tables_in() if changed else []))
        _seat(night, layout)
        night.started = OPEN
        return
    if round_ < now:
        since = range(round_, now + 1)
        night.refuse(any(night.results_in(r) or r in night.copied for r in since), "results since")
        later = [e for e in night.entries if e.round > round_]
        night.refuse(any(night.has_scores(night.tables_in(r)) for r in since[1:]), "taps since")
        night.refuse(any(e.bunco == "counted" and e.round <= now for e in later), "taps since")
        night.may_refuse(any("counted" in (e.scores, e.bunco) for e in later))
        _move_back(night, now - round_)
    night.expect, night.layout = OPEN if now in night.untidy else "seats", layout
    _go_to(night, round_)
    night.untidy.discard(round_)
    night.switched = []
    night.reach("catching up forward" if round_ > now else "catching up backward")


def _move_back(night, by):
    """What was dated by the wrong round moves back with it, and nothing changes its order."""
    plans = [sheet.plan for sheet in night.sheets]
    dated = (r for r in range(night.round, HORIZON) if any(p[r] != p[r - 1] for p in plans))
    if first := next(dated, None):
        for plan in plans:
            plan[first - by :] = plan[first:] + plan[-1:] * by


def check_correction(night, round_):
    night.only_in("playing", "prizes")
    night.refuse(round_ > night.round, "a round to come")
    night.refuse(night.typed, "totals are typed")


def correct_winners(night, round_, number, seats):
    """`seats` are the two who won."""
    check_correction(night, round_)
    night.refuse(not night.is_over(round_), "the round isn't over")
    night.refuse(round_ in night.copied, "the round is from paper")
    table = night.tables[round_, number]
    night.may_refuse(has_ghost_team([table.seats]))
    if seats in ([0, 1], [2, 3]):
        table.winner = seats[0] // 2
        night.reach("a winner is corrected")
        return
    order = [table.seats[seat] for seat in sorted(range(4), key=lambda seat: seat not in seats)]
    night.refuse(has_ghost_team([order]), "two ghosts")
    table.seats, table.winner, table.seating = order, 0, None
    table.rewritten = table.paired_again = True
    night.reach("partners are corrected")


def correct_score(night, round_, number, winners, losers):
    check_correction(night, round_)
    night.refuse(not night.is_over(round_), "the round isn't over")
    table = night.tables[round_, number]
    night.refuse(table.winner is None or winners < losers, "the winners would be behind")
    score = (losers, winners) if table.winner else (winners, losers)
    if not night.taps_at(table) or night.score(table) != score:
        night.entries.append(Entry("", "Rounds", round_, number, scores="counted", fix=score))
    night.reach("a score is filled in")


def copy_round(night, round_, marks, points):
    """`marks` is who sat and whether she won, by sheet."""
    check_correction(night, round_)
    night.refuse(not night.is_over(round_), "the round isn't over")
    people, wins = [person for person, _ in marks.values()], sum(won for _, won in marks.values())
    night.refuse(len(set(people)) < len(people), "two seats")
    ghosts = -len(people) % 4
    tables = (len(people) + ghosts) // 4
    night.refuse(len(people) < 2 or not 2 * tables - ghosts <= wins <= 2 * tables, "too many wins")
    night.may_refuse(not tables <= wins <= len(people) - tables)
    night.copied[round_], night.copied_points[round_] = marks, points
    for table in night.tables_in(round_):
        table.rewritten = True
    night.reach("a round is copied")
    for sheet in night.sheets:
        person = marks[sheet][0] if sheet in marks else None
        night.reach("a copy has other players", sheet.plan[round_] != person)
        sheet.plan[round_] = person
