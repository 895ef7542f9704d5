"""Takes one club through a month and a whole night, timing the everyday pages and actions."""

import json
from collections.abc import Iterable
from random import Random
from typing import Any

from games.rules.house import SHADY_CREEK
from games.rules.simulate import ScoringRoll, play_round

from .club import Club
from .pages import shape
from .person import Person
from .screens import Screens
from .stopwatch import Stopwatch

# It takes an old club so long that it is timed with the rare pages.
EXPORT = "/backups/spreadsheets/"
TAP = "A tap, until 15 screens have it"
BUNCO = "A Bunco, until 15 screens have it"
FIRST_TALLY = "Tally sheets, for the first to ask after a result"
BELL = "The bell, until 100 screens have it"
# One round in this many is played with 15 screens watching, and the others with 100.
FEW_SCREENS_EVERY = 4
# The other tables' plain taps are saved in one go, as a party's would take ten minutes to send.
TIMED_TABLES = 3


class Evening:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.vonda, self.gina = club.sign_in("Vonda"), club.sign_in("Gina")
        self.angela, self.carol = club.sign_in("Angela"), club.sign_in("Carol")
        links = self.vonda.read("/schedule/").links
        self.base = next(link for link in links if shape(link) == "/nights/N/")
        self.watch = Stopwatch(self.vonda)
        self.memory: list[float] = []
        self.visited: dict[str, str] = {}
        self.screens = Screens(self.vonda, self.base)
        self.rng = Random(7)

    def new_pages(self, starts: Iterable[str]) -> list[str]:
        """One of each kind of page that links lead to, and that hasn't been met before."""
        found, queue, seen = [], list(starts), set()
        for path in queue:
            if shape(path) not in seen and path != EXPORT:
                seen.add(shape(path))
                reply = self.vonda.ask(path)
                queue += reply.page.links
                if reply.status == 200 and shape(path) not in self.visited:
                    self.visited[shape(path)] = path
                    found.append(path)
        return found

    def press(self, what: str, person: Person, path: str, button: str = "", **typed: Any) -> None:
        baseline, reply = self.watch.baseline(), person.press(person.read(path), button, **typed)
        person.ask(self.watch.keep(what, baseline, reply).location)  # As a browser would.

    def between_nights(self, times: int) -> None:
        carol, angela = self.carol, self.angela
        for n in range(times):
            self.press("Say “I can't come”", carol, "/", "answer=out")
            self.press("Say “I'm coming”", carol, "/", "answer=coming")
            self.press("Accept a seat", angela, "/", "reply=yes")
            self.press("Give a seat back", angela, self.base, "reply=no")
            self.press("Save my details", carol, "/me/", food_notes=str(n))
            self.press("Record spending", self.vonda, "/money/spending/", amount="0.01", memo="Pen")

    def open_the_door(self, times: int) -> None:
        door, dues = f"{self.base}door/", f"{self.base}dues/"
        everyone = self.vonda.read(door).find(r'name="here"\s+value="(\d+)"')[:-2]
        for _ in range(times):
            self.press("Draw seats", self.vonda, door, "then=draw", here=everyone)
        self.new_pages([f"{self.base}seats/"])
        self.post("Start play", "start/")
        for _ in range(times):
            payer = self.vonda.read(dues).matching("method=check")[-1].fields["who"]
            self.press("Mark dues paid", self.vonda, dues, "method=check", who=payer)
            self.press("Undo a payment", self.vonda, dues, "entry")

    def post(self, what: str, route: str) -> None:
        self.watch.keep(what, self.watch.baseline(), self.vonda.post(self.base + route, {}))

    def act(self, what: str, table: int, kind: str, **fields: object) -> None:
        self.watch.act(what, self.screens, self.screens.state["tables"][table], kind, **fields)

    def roll(self, round_: int) -> None:
        """A round on pads, up to the bell."""
        few = round_ % FEW_SCREENS_EVERY == 1
        self.screens.open(15 if few else 100)
        self.watching = f"{len(self.screens.heard)} screens have it"
        tables = range(len(self.screens.state["tables"]))
        self.act(f"Switch partners, until {self.watching}", tables[-1], "switch")
        self.played = play_round(SHADY_CREEK, round_, len(tables), self.rng)
        rolls = [(n, roll) for n, played in enumerate(self.played) for roll in played.rolls]
        timed = [(n, roll) for n, roll in rolls if n < TIMED_TABLES or roll.button == "bunco"]
        self.fill_in([each for each in rolls if each not in timed])
        for table, (seat, button, _, _) in timed:
            what = f"A {'Bunco' if button == 'bunco' else 'tap'}, until {self.watching}"
            self.act(what, table, "score", button=button, team=seat // 2, seat=seat)
        self.act(f"A tap, until {self.watching}", tables[-1], "score", button="one", team=0)
        self.act(f"Undo, until {self.watching}", tables[-1], "undo", tap=self.screens.last_id)

    def fill_in(self, rolls: list[tuple[int, ScoringRoll]]) -> None:
        if rolls:
            tables = self.screens.state["tables"]
            taps = [(tables[n]["seating"], roll.button, roll.seat // 2) for n, roll in rolls]
            self.vonda.ask(f"{self.base}played/", {"taps": json.dumps(taps)}).expect(200)
            self.screens.catch_up()

    def ring_and_confirm(self) -> None:
        self.act(f"The bell, until {self.watching}", 0, "bell")
        bell = self.screens.state["bell"]
        for table, played in enumerate(self.played, start=1):
            what = "The last result, with new seats" if table == len(self.played) else "A result"
            score = "{},{}".format(*played.score)
            self.act(
                f"{what}, until {self.watching}",
                table - 1,
                "result",
                team=played.winner,
                score=score,
                heard=bell,
            )
        if len(self.screens.heard) == 100:
            self.memory.append(self.club.megabytes)
        self.watch.get(FIRST_TALLY, f"{self.base}tally/")
        self.screens.open(0)

    def give_prizes(self, times: int) -> None:
        self.press("Confirm the fuzzy dice", self.vonda, f"{self.base}fuzzy-dice/", "sheet")
        prizes = f"{self.base}prizes/"
        while (page := self.vonda.read(prizes)).matching("winner"):
            self.vonda.press(page, "winner")
        for _ in range(times):
            self.post("Close the night", "close/")
            self.post("Reopen the night", "reopen/")
