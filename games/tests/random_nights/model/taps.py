"""Points and Buncos: counted, held, doubled and undone."""

from .night import OPEN, Entry, after, leader
from .rounds import check_correction, current, heard_the_bell, is_current


def _enter(night, id_, view, device, seat=None, grabber=None, **more):
    entry = Entry(id_, device, view.round, view.number, view, **more)
    if seat is not None:
        seat = seat if view.seats[seat] else seat ^ 1  # Her partner rolls for a ghost.
        entry.sheet, entry.roller, entry.bunco = view.seats[seat], view.people[seat], "held"
        entry.grabber = None if grabber in (None, seat) else view.seats[grabber]
        night.reach("a Bunco is tallied for two", entry.grabber)
    night.entries.append(entry)
    return entry


def _why_late(night, view, device):
    table = night.table_of(view)
    if not table or table.seating != view.seating:
        return "the seats changed"
    if not is_current(night, view) or table.winner is not None:
        return "after the result"
    return table.pencil not in ("", device) and "another device's pencil"


def _why_stopped(night, table, team, late):
    if not late:
        return night.has_ended(table) and "the table had won"
    return not _may_still_roll(night, table, team) and "after the bell"


def _may_still_roll(night, table, team):
    house, score, since, was_tied = night.house, (0, 0), [], False
    for tap in night.taps_at(table):
        since += [tap.team] * tap.late
        was_tied |= tap.late and leader(score) is None
        score = after(score, tap)
    rang = night.has_ended(table) or (table.number == 1 and house.only_head_rings)
    reasons = {
        "a tie is played off": night.plays_off_a_tie(table),
        "all four take another turn": house.ties == "once_around" and was_tied,
        "dice in the air": house.at_bell == "one_roll" and not (rang or since),
        "she finishes her turn": house.at_bell == "finish_turn" and 1 - team not in since,
        "the table finishes going around": house.at_bell == "even_turns",
        "the table plays on to the mark": night.plays_to_the_mark(table),
    }
    for reason, holds in reasons.items():
        night.reach(reason, holds)
    return any(reasons.values())


def _hold_or_count(night, entry, why):
    if why:
        night.reach(f"held: {why}")
    else:
        table = night.table_of(entry)
        entry.scores, table.pencil = "counted", table.pencil or entry.device
        if entry.number == 1 or not night.house.starts_by_bell:
            night.started = True
        if entry.bunco:
            _count_or_double(night, entry)
    assert night.reply.held == entry.held, f"Held because: {why or entry.bunco}"


def roll(night, id_, view, *, device, button, seat, heard, grabber):
    team, late, table = seat // 2, heard_the_bell(night, heard), night.table_of(view)
    points, kind, wipes = night.house.buttons(view.round)[button]
    why = _why_late(night, view, device) or _why_stopped(night, table, team, late)
    more = {"team": team, "points": points[:: -1 if team else 1], "late": late, "wipes": wipes}
    night.reach("a wipeout", wipes and not why and night.score(table)[team])
    roller = seat if kind else None
    entry = _enter(night, id_, view, device, roller, grabber, scores="held", kind=kind, **more)
    _hold_or_count(night, entry, why)


def fix(night, id_, view, *, device, score):
    why = _why_late(night, view, device)
    _hold_or_count(night, _enter(night, id_, view, device, scores="held", fix=score), why)


def mark(night, id_, view, *, device, seat, button, grabber):
    """The hostess enters a Bunco by name."""
    entry, table = (
        _enter(night, id_, view, device, seat, grabber, kind=button),
        night.table_of(view),
    )
    same_seats = table and table.seating == view.seating
    if table and table.rewritten and not same_seats and night.reply.held:
        entry.may_go = True  # It may be held for its seats, or as a double.
    elif night.stage != "closed" and table and (same_seats or table.rewritten):
        _count_or_double(night, entry)
    assert night.reply.held == entry.held
    if is_current(night, view) and not night.house.starts_by_bell:
        night.started = True
    night.reach("a Bunco from last round", view.round < night.round and not entry.held)


def _hers(night, entry, *states):
    """That round's Buncos of the same kind, on the same sheet."""
    same = (e for e in night.entries if (e.sheet, e.round) == (entry.sheet, entry.round))
    return [other for other in same if other.bunco in states and other.kind == entry.kind]


def _told_of_more(night, entry):
    """Whether its pad, or the tablet, has told of more Buncos than are counted."""
    told = [e.device for e in _hers(night, entry, "counted", "double", "same")]
    return told.count(entry.device) > len(_hers(night, entry, "counted"))


def _scored_by_others(night, entry):
    others = [e for e in _hers(night, entry, "counted", "double", "same", "undone") if e != entry]
    return sum(e.scores == "counted" for e in others) >= len(_hers(night, entry, "counted"))


def _count_or_double(night, entry):
    entry.bunco = "double"
    settle_doubles(night, new=entry)
    night.reach("held: a double", entry.bunco == "double")


def _answer(night, entry, answer):
    """Either way, a Bunco scores once."""
    entry.bunco = answer
    if entry.scores in ("held", "spare") or (entry.scores == "counted" and answer == "same"):
        entry.scores = "spare" if _scored_by_others(night, entry) else "counted"


def settle_doubles(night, new=None):
    """After every step. Of two that could count, the later one does."""
    for state in ("double", "same"):
        for entry in [e for e in reversed(night.entries) if e.bunco == state]:
            if _told_of_more(night, entry):
                _answer(night, entry, "counted")
                night.reach("a double counts by itself", entry is not new)
                night.reach("the same Bunco outlasts the first", state == "same")
            elif state == "double" and entry.scores in ("held", "spare"):
                entry.scores = entry.scores if _scored_by_others(night, entry) else "counted"


def _take_off_sheet(night, entry):
    """Any that she had called the same Bunco go with it."""
    for gone in [entry, *_hers(night, entry, "same")]:
        gone.lose_bunco()


def _void(entry):
    entry.scores, entry.bunco = entry.scores and "undone", entry.bunco and "undone"


def drop_needless_undos(night):
    """After every step."""
    for entry in night.entries:
        if entry.undoes and entry.undoes.scores != "counted":
            entry.scores = "discarded"


def undo(night, id_, view, *, device, entry):
    night.may_refuse(entry.may_go)
    if entry.scores == "counted" and _why_late(night, view, device):
        assert night.reply.held
        for earlier in [other for other in night.entries if other.undoes is entry]:
            earlier.scores = "discarded"  # She is asked once.
        _enter(night, id_, view, device, scores="held", undoes=entry)
        night.reach("held: an undo")
        return
    assert not night.reply.held
    _void(entry)
    night.reach("a tap is undone")


def unmark(night, entry):
    """The hostess takes a Bunco off its sheet. A pad's points stay."""
    night.only_in("playing", "prizes")
    _take_off_sheet(night, entry)
    night.reach("a Bunco is taken off")


def _put_beside(night, entry, new):
    """As if they had been entered together."""
    at = night.entries.index(entry)
    night.entries.insert(at, new)
    for trophy in night.trophies.values():
        trophy.word.entries += trophy.word.entries > at


def correct_buncos(night, round_, sheet, kind, count):
    """To none, or to one more. Nobody else's count changes."""

    def by_hand(sheet):
        hers = {"sheet": sheet, "roller": night.sitters(round_).get(sheet, sheet.owner)}
        return Entry("", "Rounds", round_, bunco="counted", kind=kind, **hers)

    check_correction(night, round_)
    if count:
        night.entries.append(by_hand(sheet))
    elif night.count(sheet, kind, round_):
        for entry in night.buncos(round_=round_):
            entry.grabber = None if (entry.grabber, entry.kind) == (sheet, kind) else entry.grabber
        for entry in _hers(night, by_hand(sheet), "counted", "double"):
            night.reach("a lower count discards a double", entry.bunco == "double")
            if entry.grabber and entry.bunco == "counted":
                _put_beside(night, entry, by_hand(entry.grabber))
            _take_off_sheet(night, entry)
    night.reach("Buncos are corrected")


def take_pencil(night, view, *, device):
    table = current(night, view)
    night.may_refuse(table.winner is not None)
    night.reach("a takeover", table.pencil not in ("", device))
    table.pencil = device


def discard(night, entry):
    if entry.bunco == "double":
        points = entry.scores
        _answer(night, entry, "same")
        counted = _hers(night, entry, "counted")
        ungrabbed = [other for other in counted if not other.grabber]
        if ungrabbed and entry.grabber not in [other.grabber for other in counted]:
            ungrabbed[-1].grabber = entry.grabber
        night.reach("same Bunco")
        night.reach("same Bunco, with held points", points == "held")
        night.reach("same Bunco, with live points", (points, entry.scores) == ("counted", "spare"))
        return
    entry.scores, entry.bunco = entry.scores and "discarded", entry.bunco and "discarded"
    night.reach("a held tap is discarded")


def count(night, entry):
    night.only_in("playing", "prizes")
    if entry.undoes:
        entry.scores = "discarded"
        _void(entry.undoes)
        night.reach("a held undo is counted")
        return
    night.refuse(entry.round > night.round, "a round to come")
    table, seated = night.table_of(entry), night.sitters(entry.round)
    night.may_refuse(not table or entry.round in night.copied)
    night.may_refuse(entry.sheet and seated.get(entry.sheet) != entry.roller)
    if entry.bunco == "double":
        _answer(night, entry, "counted")
        night.reach("another Bunco")
        return
    if entry.bunco:
        _count_or_double(night, entry)
    else:
        entry.scores = "counted"
    night.started = night.started or OPEN
    night.reach("a held tap is counted")
