"""The live screens under a finger and on a TV."""

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from games.keys import key_path
from games.models import Tap
from games.tests import playing
from tests.conftest import PHONE
from tests.processes import wait_for
from tests.screens import TABLET, TOO_LONG, TV, button, expect_score, press
from tests.tour.steps import sample_club, start_with_long_names_at, who

PLACES = """buttons => buttons.map(button => {
    const { x, y, width, height } = button.getBoundingClientRect();
    return [x + scrollX, y + scrollY, width, height].map(Math.round);
})"""


@pytest.fixture
def start(transactional_db):
    """The two with the longest names are partners at the low table."""

    def start(players=12):
        night = sample_club("before", players=players)
        start_with_long_names_at(night, table=players // 4)
        return night

    return start


def screen(open_page, night, route, size):
    page = open_page(who("Vonda"), size)
    page.goto(f"/nights/{night.pk}/{route}")
    expect(page.locator(".board, .pad")).to_be_visible()
    return page


@pytest.mark.parametrize("size", [(360, 640), PHONE, TABLET, TABLET[::-1]], ids=str)
def test_no_button_moves_during_a_round(open_page, start, size):
    night = start()
    pad, host = screen(open_page, night, "pad/3/", size), screen(open_page, night, "host/", size)

    def places():
        return (
            pad.locator(".keys button, .recent > button").evaluate_all(PLACES),
            host.locator(".side, .table footer > button").evaluate_all(PLACES),
        )

    at_first = places()
    assert min(min(box[2:]) for box in at_first[0]) >= 72
    press(pad, 0, "baby", "baby")
    press(pad, 1, "baby", "baby")
    expect(host.locator(".side b:visible")).to_have_text(["10", "10"])
    assert places() == at_first

    playing.tap(night, playing.tables(night)[2], "one", device="a-second-pad")
    playing.ring(night)
    expect(host.get_by_role("link", name="1 tap to check")).to_be_visible()
    expect(host.locator(".marks button")).to_be_visible()
    expect(button(pad, "won the roll-off")).to_have_count(2)
    assert places() == at_first

    pad.context.set_offline(True)
    button(pad, "Bartholomewina won the roll-off").click()
    expect(pad.locator(".status")).to_contain_text("With no signal")
    assert places() == at_first


@pytest.mark.parametrize("players", [12, 16, 24])
def test_a_tablet_shows_every_table_and_a_bunco_is_as_big_as_a_team(open_page, start, players):
    night = start(players)
    playing.play_rounds(night, 1)
    host = screen(open_page, night, "host/", TABLET)
    # The last is what Safari leaves of a small iPad.
    for width, height in (TABLET[::-1], TABLET, (1024, 700)):
        host.set_viewport_size({"width": width, "height": height})
        expect(host.locator(".calls")).to_be_visible()
        at_first = host.locator(".side, .table footer > .brass").evaluate_all(PLACES)
        playing.bunco(night, who("Bartholomewina"))
        playing.send(night, playing.tables(night)[0], "result", room=True, team=0)
        expect(host.get_by_text("Waiting for")).to_be_visible()
        assert host.locator(".side, .table footer > .brass").evaluate_all(PLACES) == at_first
        assert host.evaluate("document.documentElement.scrollHeight") == height
        (*_, team_width, team_height), _, (*_, bunco_width, bunco_height) = at_first[:3]
        assert min(bunco_width, bunco_height) >= 0.95 * min(team_width, team_height)
        playing.play_rounds(night, 1)


@pytest.mark.parametrize("players", [12, 16, 24, 48, 100])
def test_the_tv_shows_everything_without_scrolling(open_page, start, players):
    night = start(players)
    playing.play_rounds(night, 1)
    playing.bunco(night, who("Bartholomewina"))
    tv = screen(open_page, night, "tv/", TV)
    playing.play_rounds(night, 1)
    seats = tv.locator(".calls" if players <= 24 else ".finder")
    expect(seats).to_be_visible()
    expect(tv.locator(".race").first).to_contain_text("Bartholomewina")
    assert tv.evaluate(TOO_LONG) == []
    for table in playing.tables(night):
        playing.tap(night, table, "baby")
    playing.ring(night)
    expect(seats).to_be_hidden()
    expect(tv.locator(".race:visible")).to_have_count(2)
    expect(tv.locator(".side b:visible")).to_have_count(players // 2 if players <= 24 else 0)
    assert tv.evaluate(TOO_LONG) == []


def test_the_races_at_dessert_leave_room_for_the_tables(open_page, start):
    night = start()
    for name in ("Bartholomewina", "Bartholomewina", "Vonda"):
        playing.bunco(night, who(name))
    playing.play_rounds(night, 12)
    host = screen(open_page, night, "host/", TABLET)
    expect(host.locator("#halftime .race")).to_have_count(2)
    for width, height in (TABLET[::-1], TABLET):
        host.set_viewport_size({"width": width, "height": height})
        assert host.evaluate("document.documentElement.scrollHeight") == height


def test_an_open_pad_shows_the_restored_score_and_plays_on(open_page, start, tmp_path):
    night = start()
    pad = open_page()
    pad.goto(key_path(night, "table", 3))
    watching = screen(open_page, night, "pad/3/", PHONE)
    press(pad, 0, "baby")
    expect_score(watching, 5, 0)
    call_command("backup", tmp_path / "club.zip")
    press(pad, 1, "baby")
    expect_score(watching, 5, 5)
    call_command("restore", tmp_path / "club.zip", noinput=True)
    for page in (pad, watching):
        expect_score(page, 5, 0)
    press(pad, 0, "baby")
    wait_for(lambda: Tap.objects.count() == 2)
    expect_score(pad, 10, 0)
