"""Live screens, as bare sockets that only notice when an update has reached them."""

import json
import re
import secrets
import selectors
import socket
import time
from typing import Any

from .person import Person, Reply

_VERSION = re.compile(rb'data: \{"version": ?(\d+)')
_END_OF_EVENT = b"\n\n\r\n"


class Screens:
    def __init__(self, person: Person, base: str) -> None:
        self.person, self.base = person, base
        self.selector = selectors.DefaultSelector()
        self.heard: dict[socket.socket, bytes] = {}
        self.state: dict[str, Any] = {}

    def open(self, count: int) -> float:
        """Have exactly this many screens watching, freshly connected. Returns the seconds taken."""
        for screen in self.heard:
            self.selector.unregister(screen)
            screen.close()
        self.heard = {}
        self.opened_at = time.perf_counter()
        request = (
            f"GET {self.base}stream/ HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.person.cookie}"
        )
        for _ in range(count):
            screen = socket.create_connection(("127.0.0.1", self.person.port))
            screen.sendall(f"{request}\r\n\r\n".encode())
            self.selector.register(screen, selectors.EVENT_READ)
            self.heard[screen] = b""
        self._wait_for(0)
        seconds = time.perf_counter() - self.opened_at
        if count:
            self.state = json.loads(self.heard[screen].partition(b"data: ")[2].partition(b"\n")[0])
        return seconds

    def act(self, table: dict[str, Any], kind: str, status: str = "ok", **fields: Any) -> Reply:
        """Timed from sending an action until every screen has its update."""
        if time.perf_counter() - self.opened_at > 35:  # Before the server asks them to reconnect.
            self.open(len(self.heard))
        self.heard = dict.fromkeys(self.heard, b"")
        self.last_id = secrets.token_hex(12)
        action = {"id": self.last_id, "device": "bench-pad", "seating": table["seating"], **fields}
        began = time.perf_counter()
        reply = self.person.ask(
            f"{self.base}act/", action | {"type": kind}, Accept="application/json"
        )
        if reply.status != 200:
            raise SystemExit(f"{kind} was not taken: {reply.text}")
        self._wait_for(self.state["version"] + 1)
        seconds = time.perf_counter() - began
        answer = json.loads(reply.text)
        if answer["status"] != status:
            raise SystemExit(f"{kind} was {answer['status']}, and should have been {status}.")
        update = answer["update"]
        patch = update.get("patch")
        self.state = self.state | patch | {"version": update["version"]} if patch else update
        return reply._replace(seconds=seconds)

    def catch_up(self) -> None:
        """After one change that didn't come from `act`."""
        self.state["version"] += 1
        self._wait_for(self.state["version"])

    def _wait_for(self, version: int) -> None:
        waiting = set(self.heard)
        while waiting:
            ready = self.selector.select(timeout=10)
            if not ready:
                raise SystemExit(f"{len(waiting)} screens never heard an update.")
            for key, _ in ready:
                screen = key.fileobj
                assert isinstance(screen, socket.socket)
                heard = self.heard[screen] = self.heard[screen] + screen.recv(1 << 20)
                versions = _VERSION.findall(heard) if heard.endswith(_END_OF_EVENT) else []
                if versions and int(versions[-1]) >= version:
                    waiting.discard(screen)
