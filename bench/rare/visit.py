"""Opens pages and presses their buttons, timing both."""

from typing import Any

from bench.pages import Page, shape
from bench.person import Person, Reply
from bench.stopwatch import Stopwatch

PASSWORD = "three sixes at once"


class Visit:
    def __init__(self, watch: Stopwatch, person: Person, gina: Person | None = None) -> None:
        self.watch, self.person, self.gina = watch, person, gina or person
        # These rows were measured on the club as it was, and get no more samples.
        self.finished = set(watch.samples)

    def by(self, person: Person | None = None) -> "Visit":
        """The same visit by someone else: a stranger, unless she is named."""
        other = Visit(self.watch, person or Person(self.person.port))
        other.finished = self.finished
        return other

    def nights(self) -> list[str]:
        """Those still to come, in order."""
        links = self.person.read("/schedule/").links
        return list(dict.fromkeys(link for link in links if shape(link) == "/nights/N/"))

    def open(self, path: str, name: str = "", status: int = 200, **headers: str) -> Page:
        name = name or shape(path) + ", a redirect" * (status == 302)
        if name in self.finished:
            return self.person.read(path)
        return self.watch.get(name, path, self.person, status, **headers).page

    def press(self, what: str, page: str | Page, button: str = "", /, **typed: Any) -> Reply:
        """With no `what`, it only prepares for something else, and is not timed."""
        page = self.open(page) if isinstance(page, str) else page
        if not what:
            return self.person.press(page, button, **typed)
        baseline, reply = self.watch.baseline(), self.person.press(page, button, **typed)
        return _saved(what, self.watch.keep(what, baseline, reply))

    def post(self, what: str, path: str, data: Any, shows: str = "", **headers: str) -> Reply:
        return _saved(what, self.fetch(what, path, data, shows, **headers))

    def fetch(self, what: str, path: str, data: Any, shows: str, **headers: str) -> Reply:
        """A preview or a download, which is posted for but need save nothing."""
        baseline = self.watch.baseline()
        return self.watch.keep(what, baseline, self.person.post(path, data, shows, **headers))


def _saved(what: str, reply: Reply) -> Reply:
    if not int(reply.headers["Rows-Written"]):
        raise SystemExit(f"“{what}” changed nothing.")
    return reply
