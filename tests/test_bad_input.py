"""No form answers bad values with a 500. `--thorough` tries more values, and a field at a time."""

import io
import re

import pytest
from django.core.management import call_command
from django.db import transaction
from django.urls import get_resolver

from bunco_club.setup.link import setup_path
from games.finish import closing
from games.keys import key_path
from games.play import HANDLERS
from games.tests.playing import tables
from games.views.live import ActionForm
from members.models import Link, Member
from members.signin.links import sign_in_link
from schedule.models import Night
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def visitor(no_template_contexts, pytestconfig):
    return Visitor(thorough=pytestconfig.getoption("thorough"))


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
        elif not pattern.name.endswith("stream"):  # It takes no input, and never ends.
            yield f"{prefix}{pattern.pattern}"


def look_around(visitor, *names):
    for name in names:
        visitor.sign_in(Member.objects.get(label=name))
        visitor.explore("/", "/tonight/")


def keep_score_badly(visitor, night):
    """The live screens have no form. Their scripts send these fields."""
    action = {"id": "an-action", "device": "a-device", "seating": tables(night)[0].pk}
    action |= {"room": "on", "team": 0, "seat": 0, "button": "one"}
    for kind in HANDLERS if visitor.thorough else ["score"]:
        for name in ActionForm.base_fields:
            path = f"{key_path(night, 'room')}act/"
            visitor.try_bad_values("post", path, action | {"type": kind}, [name])


def try_the_other_addresses(visitor, night):
    """Whatever no click led to is opened directly, and sent every field that any form has."""
    dorothy = Member.objects.get(label="Dorothy")
    sign_in_link(dorothy)
    tokens = dict(Link.objects.values_list("purpose", "token")).values()
    for route in sorted(set(routes()) - visitor.routes):
        number = night.pk if route.startswith("nights/") else dorothy.pk
        path = "/" + re.sub(r"<int:\w+>", str(number), route)
        for address in sorted({re.sub(r"<slug:\w+>", token, path) for token in tokens}):
            page = visitor.send("get", address, {}, "opened")
            visitor.try_forms(page)
        if not page.forms:
            visitor.try_bad_values("post", address, {}, sorted(visitor.field_names))


def test_no_form_of_a_running_club_breaks_on_bad_values(visitor):
    for stage, rules in [("before", "sixes"), ("done", "shady_creek"), ("playing", "shady_creek")]:
        with transaction.atomic():
            call_command("load_demo", stage=stage, rules=rules, years=0, stdout=io.StringIO())
            look_around(visitor, "Vonda", *(["Dorothy", "Angela"] if stage == "before" else []))
            if stage == "playing":
                night = Night.objects.get(status=Night.Status.PLAYING)
                keep_score_badly(visitor, night)
                closing.end_play(night=night, by=night.hostess)
                visitor.explore(f"/nights/{night.pk}/prizes/")
                try_the_other_addresses(visitor, night)
                visitor.sign_in(None)
                visitor.explore("/sign-in/")
            transaction.set_rollback(True)
    assert not visitor.faults, visitor.report()
    assert visitor.routes >= set(routes())
    assert visitor.field_names >= {"amount", "email", "password", "date", "rows", "winner"}


def test_no_step_of_set_up_breaks_on_bad_values(visitor):
    visitor.sign_in(None)
    visitor.explore(setup_path())
    assert not visitor.faults, visitor.report()
    assert visitor.field_names >= {"time_zone", "regulars", "password"}


@pytest.mark.parametrize("number", ["0", "9" * 30])
def test_no_address_breaks_on_a_number_that_names_nothing(visitor, vonda, night, number):
    visitor.sign_in(vonda)
    for route in routes():
        if "<" in route:
            # With a real night too, so that a second number in the address is reached.
            for first in {route, re.sub(r"^nights/<int:\w+>", f"nights/{night.pk}", route)}:
                for method in ("get", "post"):
                    visitor.send(method, "/" + re.sub(r"<[\w:]+>", number, first), {}, number)
    assert not visitor.faults, visitor.report()
