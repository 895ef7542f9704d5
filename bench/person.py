"""Someone who uses a club over HTTP, and stops the run if she is turned down."""

import gzip
import json
import time
import zlib
from collections.abc import Mapping
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib.messages import SUCCESS
from django.core.signing import b64_decode
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from .pages import Page


class Reply(NamedTuple):
    method: str
    path: str
    status: int
    headers: HTTPMessage
    text: str
    seconds: float

    @property
    def location(self) -> str:
        return self.headers.get("Location", "").partition("#")[0]

    @property
    def page(self) -> Page:
        return Page(self.path, self.text if self.headers.get_content_maintype() == "text" else "")

    def expect(self, status: int, shows: str = "") -> "Reply":
        if self.status != status or shows not in self.text:
            raise SystemExit(
                f"{self.method} {self.path} answered {self.status} {self.location}, "
                f"where {status} {shows} was expected."
            )
        return self


def complaints(messages_cookie: str) -> list[str]:
    """A refusal often redirects just as a success does, and only its message differs."""
    packed = messages_cookie.partition(":")[0]
    data = b64_decode(packed.lstrip(".").encode())
    messages = json.loads(zlib.decompress(data) if packed.startswith(".") else data or "[]")
    return [text for _, _, level, text, *_ in messages if level != SUCCESS]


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
        headers |= {"Cookie": self.cookie, "Accept-Encoding": "gzip"}
        body = None
        if data is not None:
            body = urlencode(data, doseq=True).encode()
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            if any(isinstance(value, BytesIO) for value in data.values()):
                body, headers["Content-Type"] = (
                    encode_multipart(BOUNDARY, dict(data)),
                    MULTIPART_CONTENT,
                )
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        try:
            reply = self._send(path, body, headers)
        except ConnectionError:  # It sat idle for too long, or the server has restarted.
            self.connection.close()
            reply = self._send(path, body, headers)
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if reply.status >= 500:
            raise SystemExit(f"{path} answered {reply.status}.")
        return reply

    def _send(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        method = "GET" if body is None else "POST"
        began = time.perf_counter()
        self.connection.request(method, path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        seconds = time.perf_counter() - began
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        if response.headers.get_content_subtype() == "zip":
            content = content[:2]  # Enough to show that it is one. It may be 600 MB.
        text = content.decode(errors="replace")
        return Reply(method, path, response.status, response.headers, text, seconds)

    def read(self, path: str) -> Page:
        return self.ask(path).expect(200).page

    def post(self, path: str, data: Mapping[str, Any], shows: str = "", **headers: str) -> Reply:
        """It must redirect without complaint or, given `shows`, answer with that text."""
        self.cookies.pop("messages", None)
        reply = self.ask(path, data, **headers).expect(200 if shows else 302, shows)
        messages = self.cookies.pop("messages", None)
        if said := complaints(messages.value if messages else ""):
            raise SystemExit(f"{path} was turned down: {' '.join(said)}")
        if "next=" in reply.location:
            raise SystemExit(f"{path} asked her to sign in.")
        return reply

    def press(self, page: Page, wanted: str = "", /, shows: str = "", **typed: Any) -> Reply:
        button = page.button(wanted)
        pressed = {button.name: button.value} if button.name else {}
        return self.post(button.action, {**button.fields, **pressed, **typed}, shows)
