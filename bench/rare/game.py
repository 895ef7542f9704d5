"""A night on which everything happens, from a false start to a prize paid to the wrong winner."""

import re
from typing import Any

from bench.screens import Screens

from . import money
from .visit import Visit

WATCHING = 15


def a_night_of_mishaps(vonda: Visit, n: int) -> None:
    night = vonda.nights()[0]
    _on_paper(vonda, night)
    vonda.press("", f"{night}door/", "then=draw")
    vonda.press("Throw away a draw", f"{night}seats/", "/discard/")
    _start(vonda, night)
    vonda.press("Take a no-show off the list", _leaving(vonda, night), "round=0")
    vonda.press("Abandon a night", f"{night}abandon/")
    _start(vonda, night)
    room = _by_code(vonda, night)
    _first_round(vonda.by(room.person), room)
    _the_emcee(vonda, night, room)
    _held_taps(vonda, night, room)
    _comings_and_goings(vonda, night)
    _corrections(vonda, night)
    money.at_the_door(vonda, night)
    _paper_totals(vonda, night)
    _close(vonda, night, winner=0)
    vonda.open(f"{night}picture.png")
    vonda.press("Skip the reveal", f"{night}winners/")
    vonda.by(room.person).fetch("Skip the reveal, by QR code", f"{room.base}winners/", {}, "")
    money.prizes(vonda, night)
    vonda.press("", f"{night}winners/", "/reopen/")
    vonda.press("Take back a roll-off", f"{night}prizes/", "undo")
    _close(vonda, night, winner=-1)
    vonda.press("Pay a prize on to the right winner", f"{night}basket/", "/give-back/")


def _on_paper(vonda: Visit, night: str) -> None:
    vonda.press("Start a night on paper", f"{night}door/", "then=play_on_paper")
    vonda.open(f"{night}host/", "/nights/N/host/, on paper")
    room, no_table = Screens(vonda.person, night), {"seating": ""}
    room.open(WATCHING)
    hers = room.state["paper"]["players"][0]["sheet"]
    seen = f"on paper, until {WATCHING} screens have it"
    vonda.watch.act(f"A Bunco {seen}", room, no_table, "mark", round=1, sheet=hers)
    vonda.watch.act(f"The bell {seen}", room, no_table, "bell", round=1)
    room.open(0)
    vonda.press("", f"{night}end/")
    phone, key = vonda.by(), vonda.person.read(f"{night}scanned/sheets/").html
    vonda.press("Hand in a sheet", f"{night}totals/{hers}/", wins=1, losses=0)
    for sheet in phone.open(f"{key}totals/").find(r"/key/[\w-]+/totals/\d+/"):
        phone.press("Hand in a sheet, by QR code", sheet, wins=1, losses=0)
    phone.fetch("Accept the totals, which a QR code may not", f"{key}totals/", {}, "tap your name")
    vonda.press("Accept the totals", f"{night}totals/")
    vonda.press("", f"{night}abandon/")


def _start(vonda: Visit, night: str) -> None:
    door = vonda.open(f"{night}door/")
    on_time = door.button("then=draw").fields["here"][:-1]  # One is late.
    vonda.press("Save the door list", door, "then=add", here=on_time)
    vonda.press("", f"{night}door/", "then=draw")
    seats = vonda.open(f"{night}seats/")
    first, *_, last = seats.find(r'name="swap"\s+value="(\d+)"')
    vonda.press("Trade two seats", seats, swap=[first, last])
    vonda.press("", seats, "/start/")
    for path in ("/tonight/", f"{night}play/"):
        vonda.open(path, status=302)


def _by_code(vonda: Visit, night: str) -> Screens:
    """Opens the screen behind each kind of QR code, and returns the room's."""
    for route in ("print/", "print/cards/"):
        vonda.open(night + route, f"/nights/N/{route}, with QR codes")
    for route in ("print/sheets/", "print/pads/", "tv/", "leaders/", "pad/1/"):
        vonda.open(night + route)
    vonda.watch.connect("Connect a screen", Screens(vonda.person, night))
    tablet = vonda.by()
    tablet.press("Get a code on a TV", "/tv/")
    [code] = re.findall(r'tv-code">(\d+)', tablet.open("/tv/", "/tv/, with its code").html)
    vonda.press("Let a TV in", f"{night}tv/add/", code=code)
    for role in ("tv", "table", "room"):
        key = vonda.person.read(f"{night}scanned/{role}/").html
        tablet.open(key, f"/key/TOKEN/, the {role} screen")
    for route in ("tally/", "leaders/", "winners/"):
        tablet.open(key + route)
    room = Screens(tablet.person, key)
    vonda.watch.connect("Connect a screen, by QR code", room)
    return room


def _first_round(tablet: Visit, room: Screens) -> None:
    room.open(WATCHING)
    head, *others = room.state["tables"]

    def act(what: str, kind: str, table: Any = head, **fields: object) -> None:
        name = f"{what}, until {WATCHING} screens have it"
        tablet.watch.act(name, room, table, kind, heard=room.state["bell"] or "", **fields)

    act("Start a round", "start")
    act("Report a table’s winners", "report", others[0], team=0)
    room.act(others[0], "clear")
    act("Take over a pad", "take")
    act("A tap by QR code", "score", button="one", team=0)
    act("Mark a Bunco by name", "mark", team=1, seat=2, room=True)
    act("Fix a score", "fix", score="21,0")
    room.act(head, "bell")
    act("Take back the bell", "unring")
    act("Say “Not over yet”", "not_over")
    won: dict[str, Any] = {"team": 0, "room": True}
    room.act(head, "result", score="21,0", **won)
    act("Take back a result", "clear")
    for table in others:
        room.act(table, "result", score="0,0", **won)
    room.act(head, "result", score="21,0", **won)
    act("Reopen the last round", "reopen", room=True)
    room.act(head, "result", score="21,0", **won)


def _the_emcee(vonda: Visit, night: str, room: Screens) -> None:
    for visit, base in (vonda, night), (vonda.by(room.person), room.base):
        visit.open(f"{base}news/")
        visit.post("Hush the emcee", f"{base}voice/", {"voice": ""}, "ok")


def _held_taps(vonda: Visit, night: str, room: Screens) -> None:
    table, tap = room.state["tables"][0], {"button": "one", "team": 0}
    room.act(table, "take", device="another-pad")
    for what, visit, page, button in (
        ("Count a held tap", vonda, f"{night}held/", "count"),
        ("Discard a held tap, by QR code", vonda.by(room.person), f"{room.base}held/", "discard"),
    ):
        room.open(WATCHING)
        name = f"A tap that is held, until {WATCHING} screens have it"
        vonda.watch.act(name, room, table, "score", status="held", **tap)
        visit.press(what, page, button)
    room.open(0)


def _comings_and_goings(vonda: Visit, night: str) -> None:
    vonda.open(f"{night}players/arrive/")
    vonda.press("Seat a latecomer", f"{night}players/", "who")
    vonda.press("Let someone leave early", _leaving(vonda, night), "round=3")


def _leaving(vonda: Visit, night: str) -> str:
    return vonda.open(f"{night}players/").find(r"/nights/\d+/players/\d+/leave/")[0]


def _corrections(vonda: Visit, night: str) -> None:
    page = vonda.open(f"{night}rounds/1/")
    buncos: dict[str, Any] = {page.find(r'name="(bunco\d+)"')[0]: 2}
    vonda.press("Correct a round", page, **buncos)
    vonda.press("Catch up with the room", f"{night}catch-up/", round=3)
    page = vonda.open(f"{night}rounds/2/")
    boxes = re.findall(r'name="(table\d+)"\s+value="(-?\d+)"', page.html)
    winners: dict[str, Any] = {name: [v for t, v in boxes if t == name][:2] for name, _ in boxes}
    vonda.press("Fill in a missed round", page, **winners)
    page = vonda.open(f"{night}rounds/1/?sheets", "/nights/N/rounds/N/, by tally sheet")
    shown = page.button().fields
    won, lost = (next(box for box in shown if shown[box] == [was]) for was in ("won", "lost"))
    traded: dict[str, Any] = {won: "lost", lost: "won"}
    vonda.press("Copy a round from the tally sheets", page, **traded)
    vonda.press("End play early", f"{night}end/")
    vonda.press("", f"{night}fuzzy-dice/", "sheet")
    vonda.press("Go back to playing", f"{night}prizes/", "/resume/")


def _paper_totals(vonda: Visit, night: str) -> None:
    """Everyone is level, so that the prizes go to roll-offs."""
    page = vonda.open(f"{night}paper/")
    totals: dict[str, Any] = dict.fromkeys(page.find(r'name="((?:wins|losses)\d+)"'), 1)
    vonda.press("Type in totals from paper", page, rounds=2, sure="on", **totals)
    vonda.press("Let the app roll off", f"{night}prizes/", "/roll-off/")
    vonda.press("", f"{night}prizes/", "undo")


def _close(vonda: Visit, night: str, winner: int) -> None:
    while tied := (page := vonda.open(f"{night}prizes/")).matching("winner"):
        vonda.press("Name a roll-off’s winner", page, f"winner={tied[winner].value}")
    vonda.press("", page, "/close/")
