"""What iPads, old browsers, Android phones and TVs need, in Chromium made to act as they do."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client
from playwright.sync_api import expect

from games import tv_codes
from games.keys import key_path
from games.tests.playing import ring, send, start, tables

from .screens import TABLET, button, menu

LIKE_SAFARI = """
window.seen = { tones: 0, locks: 0 };
navigator.audioSession = { type: "auto" };
let tapping = false;
addEventListener("click", () => { tapping = true; setTimeout(() => (tapping = false)); }, true);
WakeLock.prototype.request = async () => {
    if (!tapping) throw new DOMException("Only during a tap", "NotAllowedError");
    seen.locks++;
    return (window.lock = { released: false });
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { seen.tones++; start.call(this, at); };
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = async function () {
    window.audio = this;
    await window.locked;
    return resume.call(this);
};
"""
LOCK = "async () => { await audio.suspend(); locked = new Promise((r) => (window.unlock = r)); }"


@pytest.fixture
def ipad(open_page, night, regulars, gina):
    start(night, regulars, gina)
    page = open_page(size=TABLET)
    page.add_init_script(LIKE_SAFARI)
    page.goto(key_path(night, "table", 2))
    page.get_by_role("heading", level=1).click()
    return page


def test_a_tap_keeps_an_ipad_awake_and_lets_it_ring_in_silent_mode(ipad):
    ipad.get_by_role("heading", level=1).click()
    assert ipad.evaluate("[seen.locks, navigator.audioSession.type]") == [1, "playback"]
    ipad.evaluate("lock.released = true")
    ipad.get_by_role("heading", level=1).click()
    assert ipad.evaluate("seen.locks") == 2


def test_the_bell_sounds_after_a_lock_but_never_late(ipad, night):
    ipad.evaluate(LOCK)
    heard = ring(night)
    expect(ipad.locator("#alert")).to_have_text("Bell!")
    expect(ipad.locator("#ring")).to_be_hidden()
    ipad.evaluate("async () => { unlock(); await audio.resume(); }")
    assert ipad.evaluate("seen.tones") == 0

    head = tables(night)[0]
    send(night, head, "unring", heard=heard)
    send(night, head, "bell")
    expect(ipad.locator("#ring")).to_be_visible()
    assert ipad.evaluate("seen.tones") == 9


def without(page, pattern):
    """As a browser that can't read some of the stylesheet."""

    def older(route):
        styles = re.compile(r"<style.*?</style>", re.DOTALL)
        html = styles.sub(lambda style: re.sub(pattern, "?", style[0]), route.fetch().text())
        route.fulfill(content_type="text/html", body=html)

    page.route("**/host/", older)


def test_an_older_safari_shows_who_won_and_a_much_older_one_is_told(
    open_page, night, regulars, gina
):
    start(night, regulars, gina)
    send(night, tables(night)[0], "result", room=True, team=0)
    older, oldest = open_page(gina, TABLET), open_page(gina, TABLET)
    without(older, r'/ ""')
    without(oldest, r":has")
    for page in (older, oldest):
        page.goto(f"/nights/{night.pk}/host/")
    won = older.locator(".side[aria-pressed=true]")
    assert won.evaluate("side => getComputedStyle(side, '::before').content") == '"✓ Won"'
    expect(older.get_by_text("too old")).to_be_hidden()
    expect(oldest.get_by_text("too old")).to_be_visible()


def test_android_subscribes_to_her_calendar_through_google(client, night, gina, settings):
    settings.SITE_URL = "http://testserver"
    client.force_login(gina)
    page = client.post("/schedule/share/", {"make": "calendar_feed"}, follow=True).text
    google = urlsplit(re.search(r'href="([^"]+)"[^>]*>Android', page)[1])
    [feed] = parse_qs(google.query)["cid"]
    assert (google.netloc, urlsplit(feed).scheme) == ("calendar.google.com", "webcal")
    assert Client().get(urlsplit(feed).path).text.startswith("BEGIN:VCALENDAR")


def test_a_tv_joins_by_four_digits_that_the_hostess_types(open_page, night, regulars, gina):
    start(night, regulars, gina)
    tv, host = open_page(size=(1920, 1080)), open_page(gina, TABLET)
    tv.goto("/tv/")
    button(tv, "Get a code").click()
    code = tv.locator(".tv-code").inner_text()
    host.goto(f"/nights/{night.pk}/host/")
    menu(host, "Fixes, dues and more")
    host.get_by_role("link", name="Put the board on a TV").click()
    host.get_by_label("The code on the TV").fill(code)
    button(host, "Show the board there").click()
    expect(tv.locator(".table")).to_have_count(3, timeout=15_000)


def ask_for_a_code(tv, source="127.0.0.1"):
    return tv.post("/tv/", REMOTE_ADDR=source, follow=True).context["code"]


def test_only_the_tv_whose_code_was_typed_gets_in(client, night, gina):
    hers, another = Client(), Client()
    code = ask_for_a_code(hers)
    assert ask_for_a_code(another) != code == ask_for_a_code(hers)
    client.force_login(gina)
    assert "No TV is showing" in client.post(f"/nights/{night.pk}/tv/add/", {"code": "0000"}).text
    assert hers.get("/tv/").status_code == 200
    client.post(f"/nights/{night.pk}/tv/add/", {"code": code})
    assert (hers.get("/tv/").url, another.get("/tv/").status_code) == (key_path(night, "tv"), 200)


def test_codes_are_limited_and_run_out(club, time_machine):
    time_machine.move_to("2027-01-05")
    from_one_house = [ask_for_a_code(Client()) for _ in range(tv_codes.PER_SOURCE + 1)]
    assert [bool(code) for code in from_one_house] == [True] * tv_codes.PER_SOURCE + [False]
    from_many = [ask_for_a_code(Client(), f"127.0.1.{n}") for n in range(tv_codes.AT_ONCE)]
    assert len(set(from_many) - {""}) == tv_codes.AT_ONCE - tv_codes.PER_SOURCE
    time_machine.shift(tv_codes.LASTS)
    assert ask_for_a_code(Client())
