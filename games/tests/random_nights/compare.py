"""Holding what the app shows against the model. Where the docs leave it open, the model follows."""

import time
from collections import Counter

from . import adapter
from .model import finish, people, prize_rows, rounds
from .model.night import OPEN, Table, has_ghost_team, teams


def with_screen(night, screen, facts):
    assert (screen["stage"], screen["round"]) == (night.stage, night.round)
    _owners(night, facts)
    sheets = {facts.sheets[sheet.owner].id: sheet for sheet in night.sheets}
    _earlier_seats(night, screen["before"], sheets)
    if night.round not in night.copied:
        _seats(night, screen["tables"], sheets)
    night.expect, night.layout = "seats", None
    night.seated.add(night.round)
    _held(night, facts.held)
    assert screen["held"] == len(facts.held)
    _points(night, facts.points)
    rounds.mind_the_bell(night)  # New partners may have taken a Bunco's points with them.
    _bell(night, screen)
    _buttons(night, screen["buttons"])
    if night.round not in night.copied:
        _pads(night, screen["play"])
    _sheets(night, facts)
    for key, shown in zip(night.trophies, screen["trophies"], strict=True):
        holder = night.sheet_of(facts.trophies[key])
        finish.check_trophy(night, key, holder)
        nobody = "No" if len(night.trophies) == len(night.house.passing(key)) == 1 else "Nobody"
        assert shown["words"].split()[0] in (
            (holder.owner, holder.stand_in) if holder else [nobody]
        )


def _buttons(night, shown):
    pad = {b["key"]: ((b["points"], b["opponent_points"]), b["mark"], b["wipes"]) for b in shown}
    assert pad == night.house.buttons(night.round)


def _owners(night, facts):
    for sheet in [sheet for sheet in night.sheets if sheet.owner not in facts.sheets]:
        # One that was never played may be thrown away.
        on_paper = sheet.on_paper and night.stage in ("seating", "playing")
        blank = night.is_blank(sheet) and not (any(sheet.plan) or on_paper)
        assert blank, f"{sheet}'s sheet is gone."
        people.drop(night, sheet)
    assert {owner: sheet.held_for for owner, sheet in facts.sheets.items()} == {
        sheet.owner: sheet.held_for for sheet in night.sheets
    }


def _earlier_seats(night, shown, sheets):
    for seen in [] if night.round - 1 in night.copied else shown:
        table = night.tables[night.round - 1, seen["number"]]
        _follow_pairing(table, [sheets.get(pk) for pk in seen["sheets"]])
        assert (table.seats, table.winner) == ([*map(sheets.get, seen["sheets"])], seen["winner"])
        table.seating = seen["seating"]


def _follow_pairing(table, seats):
    """Corrected partners may be shown in any order."""
    if table.paired_again and table.winner is not None and teams(seats) == teams(table.seats):
        winners = set(table.seats[table.winner * 2 :][:2])
        table.seats, table.winner = seats, int(set(seats[2:]) == winners)


def _seats(night, shown, sheets):
    now = night.round
    layout = [[sheets.get(pk) for pk in table["sheets"]] for table in shown]
    sitters = [
        (sheet, person)
        for table, seats in zip(shown, layout, strict=True)
        for sheet, person in zip(seats, table["seats"], strict=True)
        if sheet or person
    ]
    assert len(dict(sitters)) == len({person for _, person in sitters}) == len(sitters), "Two seats"
    for sheet in [sheet for sheet in night.sheets if sheet.on_paper]:
        sheet.plan[now] = dict(sitters).get(sheet)
        assert sheet.plan[now] in (sheet.owner, sheet.stand_in, None)
    assert dict(sitters) == night.sitters(now)
    if now not in night.untidy:
        assert not has_ghost_team(layout)
        assert len(sitters) > 4 * len(layout) - 4, "Four ghosts remove a table."
    for table, seats in zip(night.tables_in(), layout, strict=False):
        _follow_pairing(table, seats)
    _moves(night, layout)
    for table in night.tables_in()[len(layout) :]:
        for tap in night.taps_at(table):
            tap.may_go = True
        del night.tables[now, table.number]
    for seen, seats in zip(shown, layout, strict=True):
        table = night.tables.setdefault((now, seen["number"]), Table(now, seen["number"], seats))
        if table.seats != seats and not table.rewritten:
            assert table.seating != seen["seating"], "A tap for the old seats must be told apart."
        elif None not in seats and not table.rewritten:
            assert table.seating in (None, seen["seating"]), "The same sheets are one seating."
        table.switched = table.switched == OPEN or (table.switched and table.seats == seats)
        table.seats, table.seating = seats, seen["seating"]


def _moves(night, layout):
    """Nobody has moved but those who should, unless the number of players has changed."""
    expected = night.layout or [table.seats for table in night.tables_in()]
    before, after = (
        {sheet for seats in rows for sheet in seats} - {None} for rows in (expected, layout)
    )
    if night.expect == OPEN or len(before) != len(after) or len(before - after) > 1:
        return
    subs = dict(zip(before - after, after - before, strict=True))
    expected = [[subs.get(sheet, sheet) for sheet in seats] for seats in expected]
    if night.expect == "seats":
        assert layout == expected or night.round in night.untidy
        return
    assert list(map(Counter, layout)) == list(map(Counter, expected))
    if night.round not in night.seated:
        _partners(night, layout, expected)
    for seats in layout:
        for round_, switched in night.switched:
            if round_ == night.round and set().union(*switched) == set(seats) - {None}:
                assert teams(seats) == switched, "These four had switched partners."
                night.reach("a switch outlasts a correction")
    night.switched = []


def _partners(night, layout, arriving):
    for at, (seats, pairs) in enumerate(zip(layout, arriving, strict=True)):
        if night.house.keeps_partners(at, len(layout), night.round - 1):
            assert teams(seats) == teams(pairs), "These keep their partners."
        else:
            assert all(len(team) < 2 for team in teams(seats) & teams(pairs)), "Pairs split."


def _held(night, held):
    for entry in night.entries:
        if entry.held and entry.may_go and entry.id not in held:
            entry.bunco = None
            entry.scores = "discarded" if entry.scores == "held" else entry.scores
    assert set(held) == {entry.id for entry in night.entries if entry.held}


def _points(night, points):
    for entry in [entry for entry in night.entries if entry.scores and entry.id]:
        (team, seen), table = points.get(entry.id, (None, None)), night.table_of(entry)
        if entry.round in night.copied or not table:
            entry.scores = "undone" if entry.scores == "counted" and not table else entry.scores
            continue
        moved = table.paired_again or (entry.roller and table.seating != entry.view.seating)
        if moved and team == 1 - entry.team:
            entry.team, entry.points = team, entry.points[::-1]
        assert seen == (entry.points if entry.scores == "counted" else None), entry.id
        if seen and entry.bunco == "counted" and entry.sheet in table.seats:
            hers = entry.team == table.seats.index(entry.sheet) // 2
            assert hers or table.paired_again, "Whose points"


def _bell(night, screen):
    if night.stage == "playing":
        assert screen["scoreRangAt"] == ((table := rounds.ringer(night)) and table.number)
    if night.stage != "playing" or (night.bell == OPEN and screen["bell"]):
        night.bell = screen["bell"]
    assert screen["bell"] == night.bell
    if night.started == OPEN:
        night.started = screen["started"]
    assert screen["started"] == night.started
    assert bool(screen["ringsAt"]) == (night.house.by_clock and night.started)
    is_up = bool(screen["ringsAt"]) and screen["ringsAt"] < time.time()
    assert night.time_is_up in (OPEN, is_up)
    night.time_is_up = is_up


def score_on(play):
    score = play["base"]
    for tap in play["taps"]:
        reset = tap["reset"] or (None, None)
        sides = zip(score, reset, tap["points"], strict=True)
        score = [(was if new is None else new) + more for was, new, more in sides]
    return tuple(score)


def _pads(night, plays):
    for table in night.tables_in():
        play = plays[table.seating]
        assert (score_on(play), play["winner"]) == (night.score(table), table.winner)
        assert play["pencil"] == table.pencil


def _sheets(night, facts):
    totals = night.totals()
    for sheet, played in night.played().items():
        seen = facts.sheets[sheet.owner]
        counts = {key: n for key, n in zip(night.house.columns, totals[sheet], strict=True) if n}
        assert (seen.rounds, seen.totals) == (played, counts), f"{sheet}'s sheet"
    on_sheets = Counter((entry.round, entry.kind, sheet.owner) for entry, sheet in night.tallies())
    assert Counter(bunco[:3] for bunco in facts.buncos) == on_sheets
    for round_, _, owner, roller in facts.buncos:
        # In a round that changed hands, it may be down to either of them.
        sheet = night.sheet_of(owner)
        rollers = [entry.roller for entry in night.buncos(sheet, round_)]
        if any(entry.grabber is sheet for entry in night.buncos(round_=round_)):
            rollers += [owner, sheet.stand_in]
        assert roller in (night.sitters(round_).get(sheet), *rollers)


def with_money(night, real):
    if night.stage != "seating":
        night.dues = adapter.dues(real)
        people.check_dues(night, night.dues)


def with_prizes(night, real):
    """Returns the key of the roll-off that is next."""
    prizes = adapter.prizes(real)
    awards = {
        prize: [(night.sheet_of(who), cents) for who, cents in winners]
        for prize, winners in prizes.awards.items()
    }
    tie, check = prizes.tie, finish.check_prizes if night.house.preset else prize_rows.check
    check(night, awards, tie and (tie[0], set(map(night.sheet_of, tie[1]))))
    if night.stage != "closed":
        finish.check_unconfirmed(night, prizes.unconfirmed)
        return tie and tie[2]
    if night.house.preset:
        owed = Counter({person: -cents for person, cents in night.dues.items()})
        for [(sheet, cents)] in awards.values():
            owed[sheet.owner] += cents
        owed["kitty"] = -owed.total()
        assert adapter.balances() == {who: cents for who, cents in owed.items() if cents}
    else:
        prize_rows.check_pot(night, awards, adapter.balances(), real.hostess.label)
    holders = {key: night.trophies[key].holder for key, goes in night.house.trophies if goes}
    assert adapter.taken_home(real) == {key: sheet.owner for key, sheet in holders.items() if sheet}
    return None
