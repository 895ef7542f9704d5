"""Takes one club through a month and a whole night, timing each page and action on the way."""

import re
from collections import defaultdict
from collections.abc import Iterable
from random import Random
from statistics import median
from typing import Any

from games.rules.house import SHADY_CREEK
from games.rules.simulate import play_round

from .club import Club, Page, Person
from .screens import Screens

TAP = "A tap, until 15 screens have it"
BUNCO = "A Bunco, until 15 screens have it"
FIRST_TALLY = "Tally sheets, for the first to ask after a result"
BELL = "The bell, until 100 screens have it"
# One round in this many is played with 15 screens watching, and the others with 100.
FEW_SCREENS_EVERY = 4


def shape(path: str) -> str:
    return re.sub(r"\d+", "N", path)


class Evening:
    def __init__(self, club: Club) -> None:
        self.club = club
        self.vonda, self.gina = club.sign_in("Vonda"), club.sign_in("Gina")
        self.angela = club.sign_in("Angela")
        links = Page(self.vonda.ask("/schedule/").text).links
        self.base = next(link for link in links if shape(link) == "/nights/N/")
        # Each is paired with a baseline request made just before it, so drift cancels out.
        self.samples: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self.memory: list[float] = []
        self.visited: dict[str, str] = {}
        self.screens = Screens(self.vonda, self.base)
        self.rng = Random(7)

    def ratio(self, name: str) -> float:
        seconds, baseline = zip(*self.samples[name], strict=True)
        return float(median(seconds) / median(baseline))

    def baseline(self) -> float:
        self.vonda.ask("/baseline/")  # The first after a pause, or another club's turn, is slow.
        return self.vonda.ask("/baseline/").seconds

    def time_page(self, name: str, path: str, person: Person | None = None) -> None:
        baseline, reply = self.baseline(), (person or self.vonda).ask(path)
        if reply.status != 200:
            raise SystemExit(f"{path} answered {reply.status}.")
        self.samples[name].append((reply.seconds, baseline))

    def new_pages(self, starts: Iterable[str]) -> list[str]:
        """One of each kind of page that links lead to, and that hasn't been met before."""
        found, queue, seen = [], list(starts), set()
        for path in queue:
            if shape(path) not in seen:
                seen.add(shape(path))
                reply = self.vonda.ask(path)
                queue += Page(reply.text).links
                if reply.status == 200 and shape(path) not in self.visited:
                    self.visited[shape(path)] = path
                    found.append(path)
        return found

    def press(self, what: str, person: Person, page: str, *button: str, **more: Any) -> None:
        baseline = self.baseline()
        self.samples[what].append((person.press(page, *button, **more).seconds, baseline))

    def between_nights(self, times: int) -> None:
        carol, angela = self.club.sign_in("Carol"), self.angela
        for n in range(times):
            self.press("Say “I can't come”", carol, "/", "answer", "out")
            self.press("Say “I'm coming”", carol, "/", "answer", "coming")
            self.press("Accept a seat", angela, "/", "reply", "yes")
            self.press("Give a seat back", angela, self.base, "reply", "no")
            self.press("Save my details", carol, "/me/", "first_name", food_notes=str(n))
            self.press(
                "Record spending",
                self.vonda,
                "/money/spending/",
                "key",
                amount="0.01",
                memo="Pencil",
                method="cash",
            )

    def open_the_door(self, times: int) -> None:
        door = f"{self.base}door/"
        everyone = re.findall(r'name="here"\s+value="(\d+)"', self.vonda.ask(door).text)[:-2]
        for _ in range(times):
            self.press("Draw seats", self.vonda, door, "here", here=everyone)
        self.new_pages([f"{self.base}seats/"])
        self.post("Start play", "start/")
        for _ in range(times):
            self.press(
                "Mark dues paid",
                self.vonda,
                f"{self.base}dues/",
                "method",
                "check",
                **self._one_payer(),
            )
            self.press("Undo a payment", self.vonda, f"{self.base}dues/", "entry")

    def _one_payer(self) -> dict[str, list[str]]:
        forms = Page(self.vonda.ask(f"{self.base}dues/").text).forms
        return {"who": [form.fields["who"] for form in forms if "who" in form.fields][-1]}

    def post(self, what: str, route: str) -> None:
        baseline = self.baseline()
        self.samples[what].append((self.vonda.ask(self.base + route, {}).seconds, baseline))

    def act(self, what: str, table: int, kind: str, **fields: object) -> None:
        baseline = self.vonda.ask("/baseline/").seconds
        seconds = self.screens.act(self.screens.state["tables"][table], kind, **fields)
        self.samples[what].append((seconds, baseline))

    def roll(self, round_: int) -> None:
        """A round on pads, up to the bell."""
        few = round_ % FEW_SCREENS_EVERY == 1
        self.screens.open(15 if few else 100)
        self.watching = f"{len(self.screens.heard)} screens have it"
        tables = range(len(self.screens.state["tables"]))
        self.act(f"Switch partners, until {self.watching}", tables[-1], "switch")
        self.played = play_round(SHADY_CREEK, round_, len(tables), self.rng)
        for table, played in enumerate(self.played):
            for seat, button, _ in played.rolls:
                what = "A Bunco" if button == "bunco" else "A tap"
                self.act(
                    f"{what}, until {self.watching}",
                    table,
                    "score",
                    button=button,
                    team=seat // 2,
                    seat=seat,
                )
        self.act(f"A tap, until {self.watching}", tables[-1], "score", button="one", team=0)
        self.act(f"Undo, until {self.watching}", tables[-1], "undo", tap=self.screens.last_id)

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
        self.time_page(FIRST_TALLY, f"{self.base}tally/")
        self.screens.open(0)

    def give_prizes(self, times: int) -> None:
        self.press("Confirm the fuzzy dice", self.vonda, f"{self.base}fuzzy-dice/", "sheet")
        prizes = f"{self.base}prizes/"
        while 'name="winner"' in self.vonda.ask(prizes).text:
            self.vonda.press(prizes, "winner")
        for _ in range(times):
            self.post("Close the night", "close/")
            self.post("Reopen the night", "reopen/")
