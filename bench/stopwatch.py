"""One club's samples. Each is paired with a baseline request just before it, so drift cancels."""

from collections import defaultdict
from statistics import median
from typing import Any

from .person import Person, Reply
from .screens import Screens


class Stopwatch:
    def __init__(self, organizer: Person) -> None:
        self.organizer = organizer
        self.samples: dict[str, list[tuple[float, float]]] = defaultdict(list)
        # Each method and path that was timed, and each kind of action from a live screen.
        self.requests: set[tuple[str, str]] = set()
        self.live_actions: set[str] = set()

    def ratio(self, name: str) -> float:
        seconds, baseline = zip(*self.samples[name], strict=True)
        return float(median(seconds) / median(baseline))

    def baseline(self) -> float:
        self.organizer.ask("/baseline/")  # The first after a pause, or another's turn, is slow.
        return self.organizer.ask("/baseline/").expect(200).seconds

    def keep(self, name: str, baseline: float, reply: Reply) -> Reply:
        self.samples[name].append((reply.seconds, baseline))
        self.requests.add((reply.method, reply.path.partition("?")[0]))
        return reply

    def get(
        self, name: str, path: str, person: Person | None = None, status: int = 200, **headers: str
    ) -> Reply:
        baseline, reply = self.baseline(), (person or self.organizer).ask(path, None, **headers)
        return self.keep(name, baseline, reply.expect(status))

    def act(self, name: str, screens: Screens, table: Any, kind: str, **fields: Any) -> None:
        baseline = self.organizer.ask("/baseline/").seconds
        self.keep(name, baseline, screens.act(table, kind, **fields))
        self.live_actions.add(kind)

    def connect(self, name: str, screens: Screens) -> None:
        screens.open(0)
        baseline = self.baseline()
        self.samples[name].append((screens.open(1), baseline))
        self.requests.add(("GET", f"{screens.base}stream/"))
        screens.open(0)
