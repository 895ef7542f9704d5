"""A visitor who follows every link, and fills in every form badly."""

import copy
import re
import traceback
from collections import Counter
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client
from django.urls import Resolver404, resolve

from tests.forms import Page

BAD_VALUES = {
    "empty": "",
    "overlong": "x" * 5000,
    "NUL": "a\0b",
    "markup": "<script>x('\"')</script>🎲²",
    "out-of-range": "9" * 30,
}
MORE_BAD_VALUES = {
    "emoji": "🎲²",
    "missing": None,
    "large": "70000",
    "negative": "-1",
    "last": "9999-12-31",
}
PAGES_OF_A_KIND = 2
SMALL_FORM = 6


def route_of(address):
    parts = urlsplit(address)
    try:
        local = parts.netloc in {"", "testserver"} and parts.scheme in {"", "http"}
        return resolve(parts.path).route if local else None
    except Resolver404:
        return None


def shape(text):
    """The same field on another row, or for another person, has the same shape."""
    return re.sub(r"\d+", "N", text)


@contextmanager
def writes_noted():
    """Yields the statements that change anything."""
    writes = []

    def watch(execute, sql, *rest):
        if re.search(r"\b(INSERT|(?<!FOR )(?<!KEY )UPDATE|DELETE)\b", sql):
            writes.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(watch):
        yield writes


class Visitor:
    def __init__(self, *, thorough):
        self.thorough = thorough
        self.bad_values = BAD_VALUES | (MORE_BAD_VALUES if thorough else {})
        self.tried, self.routes, self.field_names, self.faults = set(), set(), set(), {}

    def sign_in(self, member):
        self.client = Client(raise_request_exception=False)
        if member:
            self.client.force_login(member)

    def explore(self, *addresses):
        waiting, seen, kinds = list(addresses), set(), Counter()
        for address in waiting:
            query = dict(parse_qsl(urlsplit(address).query))
            kind = (route_of(address), *query)
            if address in seen or kind[0] is None or kinds[kind] == PAGES_OF_A_KIND:
                continue
            seen.add(address)
            kinds[kind] += 1
            page = self.send("get", address, {}, "as linked")
            waiting += page.links
            self.try_forms(page)
            if query and self.is_new(kind):
                self.try_bad_values("get", urlsplit(address).path, query, list(query))

    def is_new(self, key):
        return key not in self.tried and not self.tried.add(key)

    def try_forms(self, page):
        for form in page.forms:
            new = [name for name in form.names if self.is_new((route_of(form.action), shape(name)))]
            # A button with no name is the main one, and gets the new fields.
            buttons = sorted(form.buttons, key=lambda button: bool(button[1]))
            for action, pressed in buttons or [(form.action, {})]:
                route, names, new = route_of(action), new, []
                # "up most_wins" and "up fuzzy_dice" are the same button.
                button = [(name, shape(text.partition(" ")[0])) for name, [text] in pressed.items()]
                if route is None or not (self.is_new((route, *button)) or names):
                    continue
                if self.thorough and len(form.names) <= SMALL_FORM:
                    names = list(form.names)
                names += [name for name in pressed if self.thorough or self.is_new((route, name))]
                values = form.values | pressed
                self.try_bad_values(form.method, action, values, names, form.files)
                with self.undone():  # Sent properly, it may lead to more forms.
                    self.try_forms(self.send(form.method, action, values, "filled in"))

    def try_bad_values(self, method, action, values, names, files=()):
        def send_bad(group, label, bad):
            data = {name: value for name, value in values.items() if name not in group}
            for name in group if bad is not None else []:
                data[name] = SimpleUploadedFile("a.csv", bad.encode()) if name in files else bad
            with self.undone():
                what = f"{label} {' '.join(group)[:200]}"
                # The next page may quote what was refused.
                follow = self.thorough or label == "markup"
                address, html = self.fetch(method, action, data, what, always_follow=follow)
            return Page(address, html).refused if "aria-invalid" in html else set()

        everything = [*names, *files]
        self.field_names.update(names)
        for label, bad in self.bad_values.items() if everything else []:
            refused = send_bad(everything, label, bad)
            # A field that is refused shields the others, so go again without it.
            rest = [name for name in everything if name not in refused]
            if self.thorough and 1 < len(everything) <= SMALL_FORM:
                for name in rest:
                    send_bad([name], label, bad)
            elif refused and rest:
                send_bad(rest, label, bad)

    def send(self, method, address, data, what):
        return Page(*self.fetch(method, address, data, what))

    def fetch(self, method, address, data, what, *, always_follow=True):
        self.routes.add(route_of(address))
        with writes_noted() as writes:
            response = getattr(self.client, method)(address, data)
        while response.status_code == 302 and route_of(response.url):
            if not (self.is_new(response.url) or writes or always_follow):
                break  # She has seen that page, and nothing has changed.
            address = response.url
            response = self.client.get(address)
        html = response.text if response["Content-Type"].startswith("text/html") else ""
        if response.status_code >= 500:
            error = "".join(traceback.format_exception(response.exc_info[1], limit=-2))
            self.faults.setdefault(f"{route_of(address)} {error}", what)
        elif "<script>x(" in html:
            self.faults[f"{route_of(address)} gave markup back as markup"] = what
        return address, html

    def report(self):
        return "\n".join(f"{what}: {fault}" for fault, what in self.faults.items())

    @contextmanager
    def undone(self):
        cookies = copy.deepcopy(self.client.cookies)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.client.cookies = cookies
