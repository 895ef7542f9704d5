"""Coming and going, and who owes dues for it."""

from .night import HORIZON, OPEN, new_sheet


def _replan(night, plans, round_, *, same_seats):
    """Give sheets, old or new, their new plans, if every round can then be seated."""
    now, last = night.round, night.last_round or HORIZON
    on_paper = any(sheet.on_paper for sheet in night.sheets)
    every = {sheet: sheet.plan for sheet in night.sheets} | plans
    for r in range(now, now + night.house.per_set + 1):
        sitters = [plan[r] for plan in every.values() if plan[r]]
        twice, few = len(set(sitters)) < len(sitters), len(sitters) < 2
        night.refuse(twice and r <= last, "two seats")
        night.refuse(few and r <= last and not on_paper, "nobody to play against")
        night.may_refuse(twice or few or on_paper)
    if round_ == now:
        # A table that has scored may have to be broken up.
        disturbs = night.has_scores(night.tables_in()) and not same_seats
        night.may_refuse(night.is_rung or night.results_in() or disturbs or now in night.untidy)
    for sheet, plan in plans.items():
        sheet.plan = plan
        if sheet not in night.sheets:
            night.sheets.append(sheet)


def _check_round(night, round_):
    night.only_in("playing")
    night.refuse(round_ < night.round, "a round gone by")


def _may_be_standing_in(night, person, round_):
    hers = (sheet for sheet in night.sheets if sheet.stand_in == person)
    night.may_refuse(any(sheet.first_round(sheet.owner) > round_ for sheet in hers))


def arrive(night, person, round_, subs):
    """`subs` is the sheet of the sub whose seat she takes, if any."""
    _check_round(night, round_)
    night.refuse(round_ > (night.last_round or round_), "after the last round")
    now, hers = night.round, night.sheet_of(person)
    night.refuse(hers and set(hers.plan[now:]) == {person}, "she has a seat")
    _may_be_standing_in(night, person, round_)
    sheet = hers or subs or new_sheet(person, round_)
    plan = sheet.plan_from(round_, person)
    if hers and hers.plan[now] != person:
        plan[now:round_] = [hers.plan[now]] * (round_ - now)  # She is coming later than was said.
    plans = {sheet: plan}
    if hers and subs:
        plans[subs] = subs.plan_from(round_, None)
    ghosts = any(None in table.seats for table in night.tables_in())
    _replan(night, plans, round_, same_seats=ghosts or ((subs or sheet).plan[now] and subs != hers))
    if hers and subs and subs.took_over is not hers and round_ == now:
        night.expect = OPEN  # She may go back to her own chair, or take that sub's.
    for other in [other for other in night.sheets if other.held_for == person]:
        other.held_for, other.was_held_for = None, person
    if subs and not hers:
        subs.stand_in, subs.owner, subs.held_for, subs.pays = subs.owner, person, None, True
    night.reach("a latecomer takes over from her sub", subs and not hers)
    night.reach("a leaver returns", hers and person in hers.plan[:now])
    night.reach("an arrival gets a new sheet", not hers and not subs)
    night.reach("a stand-in stays on", any(s.stand_in == person for s in night.sheets))


def _expect_again(night, person):
    """She hasn't played after all, so a seat that was kept for her still is."""
    if not any(person in (sheet.owner, sheet.stand_in) for sheet in night.sheets):
        for sheet in night.sheets:
            if sheet.was_held_for == person and not (sheet.stand_in or sheet.held_for):
                sheet.held_for = person


def leave(night, sheet, round_, sub):
    _check_round(night, round_)
    night.may_refuse(not sheet.plan[-1])
    plans = {sheet: sheet.plan_from(round_, None)}
    if sub:
        _may_be_standing_in(night, sub, round_)
        hers = new_sheet(sub, round_, pays=False, took_over=sheet)
        plans[hers] = hers.plan
    _replan(night, plans, round_, same_seats=sub and sheet.plan[night.round])
    night.reach("a sub takes a leaver's seat" if sub else "a ghost takes a leaver's seat")


def never_sits_down(night, sheet, round_):
    """The latecomer leaves before her first round, so the sheet is her sub's again."""
    _check_round(night, round_)
    night.may_refuse(not sheet.plan[-1])
    starts = sheet.first_round(sheet.owner)
    _replan(night, {sheet: sheet.plan_from(starts, sheet.stand_in)}, starts, same_seats=True)
    sheet.owner, sheet.held_for, sheet.stand_in = sheet.stand_in, sheet.owner, None
    _expect_again(night, sheet.held_for)
    night.reach("a latecomer never sits down")


def never_came(night, sheet, sub):
    night.only_in("playing")
    now, played = night.round, night.played()
    night.refuse(len(played[sheet]) > night.house.per_set, "too late for a no-show")
    night.may_refuse(
        not now - night.house.per_set < min([sheet.first_round(), *played[sheet]]) <= now
    )
    night.may_refuse(sheet.first_round() > now)
    if not sub:
        partners = [_partner(night, sheet, r) for r in played[sheet]]
        night.may_refuse(None in partners)  # A ghost can't have rolled for her chair.
        _replan(night, {sheet: [None] * HORIZON}, None, same_seats=True)
        drop(night, sheet)
        night.reach("a no-show's sheet is dropped")
        return
    for r in range(1, now + 1):
        sitters = night.sitters(r)
        night.refuse(sheet in sitters and sub in sitters.values(), "two seats")
    _may_be_standing_in(night, sub, sheet.first_round())
    _replan(night, {sheet: [person and sub for person in sheet.plan]}, None, same_seats=True)
    absent, sheet.owner = sheet.owner, sub
    if sheet.held_for == sub:
        sheet.held_for, sheet.was_held_for = None, sub
    _expect_again(night, absent)
    for marks in night.copied.values():
        if sheet in marks:
            marks[sheet] = sub, marks[sheet][1]
    for table in night.tables.values():
        table.rewritten |= sheet in table.seats
    for entry in night.entries:
        entry.roller = sub if entry.sheet is sheet else entry.roller
    night.reach("a no-show's sheet goes to her sub")


def _partner(night, sheet, round_):
    table = next((table for table in night.tables_in(round_) if sheet in table.seats), None)
    return table and table.seats[table.seats.index(sheet) ^ 1]


def drop(night, sheet):
    """Her chair was a ghost's, so its Buncos are its partners'."""
    for entry in [entry for entry in night.entries if entry.sheet is sheet]:
        entry.sheet = _partner(night, sheet, entry.round)
        entry.roller = entry.sheet and entry.sheet.plan[entry.round]
        if not entry.sheet:
            entry.lose_bunco()
        elif entry.bunco == "counted":
            entry.bunco = "double"  # Another screen may have entered it as the partner's.
            night.reach("a no-show's Bunco goes to her partner")
    for entry in night.entries:
        entry.grabber = None if entry.grabber in (sheet, entry.sheet) else entry.grabber
    _unlist(night, sheet)


def _unlist(night, sheet):
    for table in night.tables.values():
        if sheet in table.seats:
            table.seats[table.seats.index(sheet)], table.rewritten = None, True
            night.untidy.add(table.round)
    if night.stage == "playing" and not (night.is_rung or night.has_scores(night.tables_in())):
        night.untidy.discard(night.round)
    for marks in night.copied.values():
        marks.pop(sheet, None)
    for other in [other for other in night.sheets if other.took_over is sheet]:
        other.pays, other.took_over = sheet.pays, sheet.took_over
    night.sheets.remove(sheet)
    _expect_again(night, sheet.owner)
    night.expect = OPEN


def set_aside(night):
    """Sheets typed as 0 and 0 come off the list, but nothing on them is lost."""
    for sheet in [sheet for sheet in night.sheets if sheet.typed and not any(sheet.typed)]:
        night.aside[sheet] = (
            [(t, t.seats.index(sheet)) for t in night.tables.values() if sheet in t.seats],
            [(marks, marks[sheet]) for marks in night.copied.values() if sheet in marks],
            [(other, other.pays) for other in night.sheets if other.took_over is sheet],
        )
        _unlist(night, sheet)


def bring_back(night):
    while night.aside:
        sheet, (chairs, copies, subs) = night.aside.popitem()
        for table, seat in chairs:
            table.seats[seat] = sheet
        for marks, hers in copies:
            marks[sheet] = hers
        for sub, pays in subs:
            sub.pays, sub.took_over = pays, sheet
        night.sheets.append(sheet)
        for other in [other for other in night.sheets if other.held_for == sheet.owner]:
            other.held_for, other.was_held_for = None, sheet.owner
        night.expect = OPEN


def add_sheet(night, person, pays):
    night.only_in("seating", "playing", "prizes")
    night.refuse(night.sheet_of(person), "she has a sheet")
    bring_back(night)
    sheet = night.sheet_of(person) or _give_sheet(night, person, pays)
    sheet.typed = sheet.typed if any(sheet.typed or ()) else None
    set_aside(night)


def _give_sheet(night, person, pays):
    sheet = next((sheet for sheet in night.sheets if sheet.held_for == person), None)
    night.reach("a latecomer is added on paper" if sheet else "a sheet is added on paper")
    if sheet:
        sheet.stand_in, sheet.owner, sheet.held_for, sheet.pays = sheet.owner, person, None, True
        sheet.plan = sheet.plan_from(night.round + 1, None)
    else:
        night.sheets.append(sheet := new_sheet(person, HORIZON, pays=pays))
    sheet.on_paper, night.expect = True, OPEN
    return sheet


def check_dues(night, charged):
    """`charged` is cents by person."""
    holders = set()
    for sheet in [sheet for sheet in night.sheets if sheet.pays]:
        # A kept seat is the sub's to pay for once play ends, unless it was paid for ahead.
        kept = night.stage == "playing" or (
            night.house.dues_ahead and sheet.held_for in night.regulars
        )
        hers = kept and sheet.held_for and sheet.held_for not in holders
        holders.add(sheet.held_for if hers else sheet.owner)
    if not night.house.dues_ahead:
        assert charged == dict.fromkeys(holders, 500), "One payment for each seat."
        return
    assert set(charged.values()) == {1000}
    guests = holders & set(night.guests)
    subs = holders - guests - set(night.regulars)
    assert set(charged) - subs == {*night.regulars, *guests}
    free = len(set(night.regulars) - holders)
    assert len(set(charged) & subs) == max(len(subs) - free, 0), "A sub's seat is already paid."
