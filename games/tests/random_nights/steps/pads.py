"""What the pads and the hostess's tablet send, with and without a signal."""

from functools import partial

from games.play import act
from games.play.held import decide_held
from games.tests.random_nights import adapter
from games.tests.random_nights.model import rounds, taps
from games.tests.random_nights.model.night import has_ghost_team, leader
from games.tests.random_nights.room import TABLET


def some_table(room, round_=None):
    """One that can be tapped for, if there is any."""
    night = room.night
    tables = [t for t in night.tables_in(round_) if t.seating and not has_ghost_team([t.seats])]
    return room.pick(tables) if tables and tables[0].round not in night.copied else None


def _pad(room, table):
    usual, other = f"pad {table.number}", f"phone {table.number}"
    return room.pick([table.pencil or usual] * 4 + [usual, other])


def _heard(room):
    return room.pick([room.night.bell, None, room.night.bell, rounds.HEARD_IN_ROOM, None])


def _send(room, device, deliver, *, offline=False):
    """A device's actions go in order, so nothing overtakes one that is waiting."""
    if offline or room.waiting[device]:
        room.say(f"{device} has no signal")
        room.waiting[device].append(deliver)
    else:
        deliver()


def reconnect(room):
    if devices := [device for device, waiting in room.waiting.items() if waiting]:
        for deliver in room.waiting.pop(room.pick(devices)):
            deliver()
            room.night.reach("a tap arrives late")


def _still_hers(room, view, seat, grabber):
    """Whose Bunco it is, once she turns out never to have come, is open."""
    seats = [seat if view.seats[seat] else seat ^ 1, *[grabber] * (grabber is not None)]
    named = [(view.seats[at], view.people[at]) for at in seats]
    return all(s in room.night.sheets and who in (s.owner, s.stand_in) for s, who in named)


def _grabber(room, view, kind):
    if kind == "bunco" and room.night.house.grab[2] == "both":
        return room.pick([None, *(at for at in range(4) if view.seats[at])])
    return None


def send_roll(room, table, device, button, seat, *, heard, offline=False):
    view, id_ = room.view(table), next(room.ids)
    kind = room.night.house.buttons(table.round)[button].named
    fields = {"device": device, "button": button, "seat": seat, "heard": heard}
    fields["grabber"] = _grabber(room, view, kind)

    def deliver():
        if not kind or _still_hers(room, view, seat, fields["grabber"]):
            in_model = partial(taps.roll, id_=id_, view=view, **fields)
            room.send("score", view, in_model, id_=id_, team=seat // 2, **fields)

    _send(room, device, deliver, offline=offline)
    return id_


def _named_button(room, table):
    """Its key, and the kind of roll."""
    pad = room.night.house.buttons(table.round)
    return room.pick([(key, button.named) for key, button in pad.items() if button.named])


def roll(room, *, offline=False):
    if table := some_table(room):
        button = room.pick(list(room.night.house.buttons(table.round)))
        device, seat = _pad(room, table), room.pick(range(4))
        id_ = send_roll(room, table, device, button, seat, heard=_heard(room), offline=offline)
        if room.sometimes(5):
            send_undo(room, id_, device, room.view(table), offline=room.sometimes(2))


def take_a_turn(room):
    """One team scores and rolls again, for a wipeout where the club has one."""
    if table := some_table(room):
        pad, seat = room.night.house.buttons(table.round), room.pick(range(4))
        last = room.pick([key for key, button in pad.items() if button.wipes] or list(pad))
        for button in ("two", last):
            send_roll(room, table, table.pencil or f"pad {table.number}", button, seat, heard=None)


def fix(room):
    if table := some_table(room):
        view, id_, device = room.view(table), next(room.ids), _pad(room, table)
        fields = {"device": device, "score": (room.pick([2, 0, 22]), room.pick([0, 2, 21]))}
        in_model = partial(taps.fix, id_=id_, view=view, **fields)
        _send(room, device, partial(room.send, "fix", view, in_model, id_=id_, **fields))


def _mark(room, table, seat, kind, *, offline=False):
    view, id_ = room.view(table), next(room.ids)
    fields = {"device": TABLET, "seat": seat, "button": kind, "grabber": _grabber(room, view, kind)}

    def deliver():
        if _still_hers(room, view, seat, fields["grabber"]):
            in_model = partial(taps.mark, id_=id_, view=view, **fields)
            room.send("mark", view, in_model, id_=id_, team=seat // 2, **fields)

    # The tablet's other actions don't wait for it here, since their order is of no account.
    _send(room, "the tablet's Buncos", deliver, offline=offline)


def mark(room):
    if table := some_table(room, room.night.round - room.sometimes(4)):
        _, kind = _named_button(room, table)
        _mark(room, table, room.pick(range(4)), kind, offline=room.sometimes(6))


def enter_twice(room):
    """Two screens enter one Bunco, and perhaps a third."""
    if not (table := some_table(room)):
        return
    seat, first = room.pick(range(4)), _pad(room, table)
    button, kind = _named_button(room, table)
    send_roll(room, table, first, button, seat, heard=None, offline=room.sometimes(2))
    for way in room.pick([["mark"], ["phone"], ["phone"], ["mark", "mark"], ["mark", "phone"]]):
        if way == "mark":
            _mark(room, table, seat, kind)
        else:
            take_over(room, table, f"phone {table.number}")
            send_roll(room, table, f"phone {table.number}", button, seat, heard=None)
    for step in room.pick([[], [reconnect, decide], [reconnect, decide], [unmark], [undo]]):
        step(room)


def undo_too_late(room):
    """A pad takes back a Bunco after another has taken over, and perhaps entered it again."""
    if table := some_table(room):
        seat, first = room.pick(range(4)), f"pad {table.number}"
        button, kind = _named_button(room, table)
        id_ = send_roll(room, table, first, button, seat, heard=None)
        take_over(room, table, f"phone {table.number}")
        if room.sometimes(2):
            _mark(room, table, seat, kind)
        send_undo(room, id_, first, room.view(table))
        decide(room, next((e for e in room.night.entries if e.undoes and e.held), None))


def send_undo(room, id_, device, view, *, offline=False):
    def deliver():
        entry = next((entry for entry in room.night.entries if entry.id == id_), None)
        if entry and entry.round not in room.night.copied and room.night.table_of(entry):
            own = next(room.ids)
            in_model = partial(taps.undo, id_=own, view=view, device=device, entry=entry)
            room.send("undo", view, in_model, id_=own, device=device, tap=id_)

    _send(room, device, deliver, offline=offline)


def undo(room):
    night = room.night
    if recent := [e for e in night.entries if e.id and e.scores and not e.undoes][-3:]:
        entry = room.pick(recent)
        table = night.table_of(entry)
        view = room.view(table) if table and table.seating else entry.view
        send_undo(room, entry.id, entry.device, view, offline=room.sometimes(5))


def unmark(room):
    night = room.night
    shown = [e for e in night.buncos() if e.id in [b["id"] for b in room.screen["buncos"]]]
    if shown and night.round not in night.copied:
        entry = room.pick(shown)
        in_model = partial(taps.unmark, entry=entry)
        room.send("undo", room.view(night.tables_in()[0]), in_model, device=TABLET, tap=entry.id)


def take_over(room, table=None, device=None):
    if table := table or some_table(room):
        view, device = room.view(table), device or f"{room.pick(['phone', 'pad'])} {table.number}"
        if not room.waiting[device]:
            room.send(
                "take", view, partial(taps.take_pencil, view=view, device=device), device=device
            )


def resend(room):
    if room.sent:
        visitor, action = room.pick(room.sent[::-1])
        room.do(
            f"{action.id} is sent again",
            partial(act, visitor, action),
            lambda night: night.reach("an action is sent again"),
        )


def decide(room, entry=None, count=None):
    night = room.night
    if not (held := [entry for entry in night.entries if entry.held]):
        return
    entry = entry if entry in held else room.pick(held)
    table = night.table_of(entry)
    since = [e for e in night.entries[night.entries.index(entry) :] if night.table_of(e) is table]
    # Whether a fix outranks a tap that came before it, and is counted after it, is open.
    in_order = not any(e.fix for e in since) or all(e.scores != "counted" for e in since)
    if count is None:
        count = not room.sometimes(2 if entry.bunco == "double" else 4)
    count = count and in_order and not entry.may_go

    def in_app():
        decide_held(tap_ids=[room.facts.held[entry.id]], count=count, **room.by)
        return entry.id in adapter.held(room.real)

    words = f"{entry.id} is {'counted' if count else 'discarded'}"
    accepted = room.do(words, in_app, partial(taps.count if count else taps.discard, entry=entry))
    if accepted and entry.held and not room.sometimes(4):
        if room.sometimes(3):
            room.pick([switch, unmark, undo])(room)
        decide(room, entry)


def switch(room):
    table = some_table(room, None)
    if table and room.screen["tables"][table.number - 1]["canSwitch"]:
        view = room.view(table)
        room.send("switch", view, partial(rounds.switch, view=view), device=TABLET)


def result(room):
    """From a pad, or the tablet's first try."""
    night, table = room.night, some_table(room)
    if not table:
        return
    view, score = room.view(table), night.score(table)
    device = room.pick([_pad(room, table), _pad(room, table), TABLET])
    team = (leader(score) or 0) ^ room.sometimes(5)
    fields = {"device": device, "team": team, "score": (1, 9) if room.sometimes(10) else score}
    fields["heard"] = None if device == TABLET else night.bell or _heard(room)

    def deliver():
        # How long the last device may change its mind is open, but for at once.
        if rounds.is_current(night, view) or device != night.last_word:
            in_model = partial(rounds.result, view=view, room=device == TABLET, **fields)
            room.send("result", view, in_model, **fields)

    before = night.round, night.stage
    _send(room, device, deliver, offline=device != TABLET and room.sometimes(5))
    _maybe_think_again(room, before, view, device)


def report(room):
    """From a table's phone, with no score and no bell."""
    if (table := some_table(room)) and room.night.stage == "playing":
        view, fields = room.view(table), {"device": _pad(room, table), "team": room.pick([0, 1])}
        told = {"view": view, "score": (0, 0), "room": False, "reported": True}
        room.send("report", view, partial(rounds.result, **told, **fields), **fields)


def _maybe_think_again(room, before, view, device):
    if (room.night.round, room.night.stage) != before and room.sometimes(6):
        in_model = partial(rounds.second_thoughts, view=view, room=device == TABLET)
        room.send("clear", view, in_model, device=device)


def clear(room):
    if room.night.stage == "playing" and (tables := room.night.results_in()):
        view = room.view(room.pick(tables))
        room.send("clear", view, partial(rounds.clear, view=view), device=TABLET)


def finish_round(room):
    """The hostess names the winners that are still wanted."""
    night = room.night
    before = night.round, night.stage
    tables = [table for table in night.tables_in() if table.winner is None]
    if night.stage != "playing":
        return
    for table in tables:
        view = room.view(table)
        team = room.pick([0, 1]) if not has_ghost_team([table.seats]) else int(any(table.seats[2:]))
        fields = {"device": TABLET, "team": team, "score": night.score(table), "sure": True}
        in_model = partial(rounds.result, view=view, room=True, **fields)
        room.send("result", view, in_model, look=table is tables[-1], **fields)
    _maybe_think_again(room, before, view, TABLET)


def reopen(room):
    night = room.night
    if night.round == 1:
        finish_round(room)
    over = night.stage != "playing" and night.is_complete(night.round)
    if (night.round > 1 or over) and (table := some_table(room, night.round - (not over))):
        if night.stage == "playing" and room.sometimes(2):
            switch(room)
        view = room.view(table)
        if room.send("reopen", view, partial(rounds.reopen, view=view), device=TABLET):
            room.pick([finish_round, finish_round, roll])(room)
