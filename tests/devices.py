"""A phone or tablet without the browser: it signs in, sends, and listens over real HTTP."""

import json
import secrets
import time
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.processes import fetch

PATIENCE_SECONDS = 60


class Device:
    def __init__(self, server, session=""):
        self.server, self.session = server, session
        self.name = secrets.token_hex(16)

    @property
    def cookies(self):
        return f"csrftoken={self.name}; sessionid={self.session}"

    def sign_in(self, path):
        response = self.send(path, {})
        cookies = SimpleCookie("; ".join(response.headers.get_all("Set-Cookie")))
        self.session = cookies["sessionid"].value
        return self

    def send(self, path, fields=None):
        """Like a pad, it sends the very same thing again until the server has answered."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            try:
                response = fetch(
                    self.server.url + path,
                    None if fields is None else urlencode(fields, doseq=True),
                    Cookie=self.cookies,
                    X_CSRFToken=self.name,
                    Content_Type="application/x-www-form-urlencoded",
                )
            except (OSError, HTTPException):
                pass
            else:
                if response.status != 503:
                    assert response.status < 400, (path, fields, response.status, response.text)
                    return response
            time.sleep(0.1)
        raise TimeoutError(path)

    def act(self, base, table, kind, **fields):
        """Returns the action's id once the server has said that it counts."""
        action = {"id": secrets.token_hex(8), "device": self.name, "seating": table["seating"]}
        answer = self.send(f"{base}act/", {**action, "type": kind, **fields})
        assert json.loads(answer.text)["status"] == "ok", answer.text
        return action["id"]

    def updates(self, base):
        """What one stream says, until it ends."""
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=30)) as connection:
            connection.request("GET", f"{base}stream/", headers={"Cookie": self.cookies})
            for line in connection.getresponse():
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    yield json.loads(line.removeprefix(b"data: "))

    def watch_until(self, base, condition):
        """The night's state once it meets `condition`, reconnecting as a live screen does."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            state = {}
            try:
                for update in self.updates(base):
                    if update.get("version", -1) >= state.get("version", 0):
                        state |= update.get("patch", update) | {"version": update["version"]}
                    if "stage" in state and condition(state):
                        return state
                    assert time.monotonic() < deadline, state
            except (OSError, HTTPException):
                pass
            time.sleep(0.1)
        raise TimeoutError(base)
