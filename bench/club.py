"""A sample club with a server and a Postgres of its own, and people who use it over HTTP."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from html.parser import HTMLParser
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode

import psutil

ROOT = Path(__file__).resolve().parent.parent
NOT_PASSED_ON = ("DATABASE_URL", "EMAIL_URL", "BUNCO_SITE_URL", "PORT")


class Reply(NamedTuple):
    status: int
    text: str
    location: str
    seconds: float


class Person:
    """One browser: a kept-alive connection and its cookies."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection("127.0.0.1", port)
        self.cookies = SimpleCookie()

    @property
    def cookie(self) -> str:
        return "; ".join(f"{name}={c.value}" for name, c in self.cookies.items() if c.value)

    def ask(self, path: str, data: Mapping[str, Any] | None = None, **headers: str) -> Reply:
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Cookie"] = self.cookie
        body = None
        if data is not None:
            body = urlencode(data, doseq=True).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        began = time.perf_counter()
        try:
            self.connection.request("GET" if body is None else "POST", path, body, headers)
            response = self.connection.getresponse()
        except ConnectionError:  # It sat idle for longer than the server waits.
            self.connection.close()
            return self.ask(path, data, **headers)
        text = response.read()
        seconds = time.perf_counter() - began
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if response.status >= 500:
            raise SystemExit(f"{path} answered {response.status}.")
        location = response.headers.get("Location", "")
        return Reply(response.status, text.decode(errors="replace"), location, seconds)

    def press(self, page: str, name: str, value: str = "", **more: Any) -> Reply:
        """Send the page's first form that has such a button or field, with `more` filled in."""
        forms = (f for f in Page(self.ask(page).text).forms if f.has(name, value))
        form = next(forms, None)
        if form is None:
            raise SystemExit(f"{page} has no form with {name}={value}.")
        pressed = {name: value or form.buttons[name][0]} if name in form.buttons else {}
        reply = self.ask(form.action or page, {**form.fields, **pressed, **more})
        if reply.status != 302:
            raise SystemExit(f"{page} didn't accept {name}={value}.")
        self.ask(reply.location)  # As a browser would, which also clears any message.
        return reply


@dataclass
class Form:
    action: str
    fields: dict[str, list[str]]
    buttons: dict[str, list[str]]

    def has(self, name: str, value: str) -> bool:
        values = self.buttons.get(name, []) + self.fields.get(name, [])
        return value in values if value else bool(values)


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.links: list[str] = []
        self.forms: list[Form] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        if tag == "a" and has.get("href", "").startswith("/"):
            self.links.append(re.split("[?#]", has["href"])[0])
        elif tag == "form":
            self.forms.append(Form(has.get("action", ""), {}, {}))
        elif tag in ("input", "button") and "name" in has and self.forms:
            form = self.forms[-1]
            if has.get("type") not in ("checkbox", "radio") or "checked" in has:
                into = form.buttons if tag == "button" else form.fields
                into.setdefault(has["name"], []).append(has.get("value", ""))


class Club:
    def __init__(self, folder: Path) -> None:
        kept = {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON}
        self.environment = kept | {"BUNCO_DATA_DIR": str(folder)}
        self.port = self.pid = 0

    def command(self, *arguments: str) -> str:
        line = [sys.executable, "manage.py", *arguments]
        return subprocess.check_output(line, cwd=ROOT, env=self.environment, text=True)

    @contextmanager
    def serving(self) -> Iterator["Club"]:
        line = [sys.executable, "-m", "bench.server", "serve", "--port", "0", "--no-jobs"]
        with subprocess.Popen(
            line, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                self.pid = server.pid
                self.port = int(re.findall(r":(\d+)/", next(iter(server.stdout or ())))[0])
                yield self
            finally:
                server.send_signal(signal.SIGINT)

    def sign_in(self, name: str) -> Person:
        person = Person(self.port)
        person.press(
            re.findall(r"/hello/\S+", self.command("signin_link", name))[0], "csrfmiddlewaretoken"
        )
        return person

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6
