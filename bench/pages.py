"""Reads a page's links, and what each of its buttons would send."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

Fields = dict[str, list[str]]


def shape(path: str) -> str:
    """The same for every page of one kind."""
    return re.sub(r"\d+", "N", re.sub(r"/[\w-]{22,}/", "/TOKEN/", re.split("[?#]", path)[0]))


class Button(NamedTuple):
    action: str
    name: str
    value: str
    fields: Fields


class Page(HTMLParser):
    def __init__(self, path: str, html: str) -> None:
        super().__init__()
        self.path, self.html = path, html
        self.links: list[str] = []
        self.buttons: list[Button] = []
        self._action = self._select = self._textarea = ""
        self._fields: Fields = {}
        self.feed(html)

    def matching(self, wanted: str) -> list[Button]:
        """`wanted` is "name", "name=value" or the end of an address. "" is the page's own form."""
        name, _, value = wanted.partition("=")
        if not wanted or "/" in wanted:
            return [b for b in self.buttons if b.action.endswith(wanted or self.path)]
        return [b for b in self.buttons if b.name == name and value in ("", b.value)]

    def button(self, wanted: str = "") -> Button:
        if not (found := self.matching(wanted)):
            raise SystemExit(f"{self.path} has no button for “{wanted}”.")
        return found[0]

    def find(self, pattern: str) -> list[str]:
        if not (found := re.findall(pattern, self.html)):
            raise SystemExit(f"{self.path} has nothing like {pattern}")
        return list(dict.fromkeys(found))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        has = {name: value or "" for name, value in attrs}
        name, value, kind = has.get("name", ""), has.get("value", ""), has.get("type")
        if tag == "a" and has.get("href", "").startswith("/"):
            self.links.append(re.split("[?#]", has["href"])[0])
        elif tag == "form":
            self._action, self._fields = has.get("action") or self.path, {}
        elif tag == "button" and kind != "button" and "disabled" not in has:
            action = has.get("formaction", self._action).partition("#")[0]
            self.buttons.append(Button(action, name, value, self._fields))
        elif tag == "input" and name and kind not in ("checkbox", "radio"):
            self._fields.setdefault(name, []).append(value)
        elif tag == "input" and name and "checked" in has:
            self._fields.setdefault(name, []).append(has.get("value", "on"))
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in has or self._select not in self._fields):
            self._fields[self._select] = [value]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self._fields[self._textarea] = [data.strip()]

    def handle_endtag(self, tag: str) -> None:
        self._textarea = ""
