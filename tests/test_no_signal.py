"""Pads that lose the Wi-Fi, or the server."""

import datetime as dt
from functools import partial

import pytest
from playwright.sync_api import expect

from games.keys import key_path
from games.models import Tap
from games.tests.playing import play_rounds, record_of, ring, score, send, start, tables, tap

from .processes import Server, database_url, wait_for
from .screens import TABLET, button, expect_score, name_winners, pad_teams, players, press


@pytest.fixture
def open_page(open_page):
    return partial(open_page, service_workers="allow")


@pytest.fixture
def playing(server, night, regulars, gina):
    start(night, regulars, gina)
    return night


def kept_for_offline(page):
    script = """async () => navigator.serviceWorker.controller
        && (await (await caches.open("bunco")).keys()).some(({ url }) => url.includes("pad."))"""
    return wait_for(lambda: page.evaluate(script))


def test_twenty_offline_taps_survive_a_reload_and_count_once(playing, open_page):
    pad = open_page()
    pad.goto(key_path(playing, "table", 2))
    kept_for_offline(pad)
    play_rounds(playing, 1)
    expect(pad.locator(".livebar")).to_contain_text("round 2")
    press(pad, 1, "baby")
    wait_for(Tap.objects.exists)
    pad.context.set_offline(True)
    press(pad, 0, *["one"] * 12)
    press(pad, 1, *["two"] * 8)
    pad.reload()
    expect_score(pad, 12, 21)
    expect(pad.get_by_text("No signal. 20 taps waiting.")).to_be_visible()
    # Chromium's offline mode can let one request out as the page unloads, and never its answer.
    assert Tap.objects.count() <= 2
    pad.context.set_offline(False)
    expect(pad.get_by_text("No signal")).to_be_hidden(timeout=15_000)
    wait_for(lambda: Tap.objects.count() >= 21)
    expect_score(pad, 12, 21)
    assert score(playing, tables(playing)[1]) == (12, 21)
    assert list(Tap.objects.values_list("seating__round", "status")) == [(2, "counted")] * 21


def test_a_tap_whose_answer_is_lost_shows_and_counts_once(playing, open_page, server):
    pad = open_page(url=server.wifi_url)
    pad.goto(key_path(playing, "table", 2))

    def lose_the_answer(route):
        route.fetch(
            url=route.request.url.replace(server.wifi_url, server.url),
            headers={**route.request.all_headers(), "origin": server.url},
        )
        route.abort()

    pad.route("**/act/", lose_the_answer, times=1)
    press(pad, 0, "two")
    expect(pad.get_by_text("1 tap waiting")).to_be_visible()
    assert Tap.objects.count() == 1
    expect_score(pad, 2, 0)
    expect(pad.get_by_text("waiting")).to_be_hidden()
    expect_score(pad, 2, 0)
    assert Tap.objects.count() == 1


def test_taps_that_come_after_the_result_wait_for_the_hostess(playing, open_page, server, gina):
    pad, host = open_page(url=server.wifi_url), open_page(gina, TABLET)
    pad.goto(key_path(playing, "table", 3))
    host.goto("/tonight/")
    pad.context.set_offline(True)
    roller = players(pad_teams(pad)[0])[0]
    press(pad, 0, "two", "bunco")
    button(pad.locator("dialog#question"), roller).click()
    button(pad, "Round over").click()
    button(pad, "Confirm").click()
    expect(pad.locator("[data-kind=one]").first).to_be_disabled()
    for table in range(3):
        name_winners(host, table, 0)
    expect(host.locator("h1")).to_have_text("Set 1, round 2")
    pad.context.set_offline(False)
    expect(pad.locator(".livebar")).to_contain_text("round 2")
    expect_score(pad, 0, 0)
    host.get_by_role("link", name="2 taps to check").click()
    assert not record_of(playing).buncos
    button(host, "Count these").click()
    expect(host.locator(".livebar")).to_contain_text(f"{roller} has the fuzzy dice")
    assert list(Tap.objects.values_list("seating__round", "status")) == [(1, "counted")] * 2


def test_a_screen_catches_up_after_the_server_restarts(
    playing, open_page, tmp_path, shared_secret_key
):
    with Server(tmp_path, DATABASE_URL=database_url(), program="tests.quick_passwords") as other:
        pad = open_page(url=other.url)
        pad.goto(key_path(playing, "table", 2))
        press(pad, 0, "two")
        wait_for(Tap.objects.exists)
        other.stop()
        expect(pad.get_by_text("No signal")).to_be_visible()
        press(pad, 0, "one")
        ring(playing)
        other.start()
        expect(button(pad, "Confirm")).to_contain_text("3–0", timeout=15_000)
        expect(pad.get_by_text("No signal")).to_be_hidden()


def test_going_from_page_to_page_never_runs_out_of_connections(playing, open_page, gina):
    page = open_page(gina)
    for route in ["host/", "tally/", "pad/1/", "tv/"] * 2 + ["pad/2/"]:
        page.goto(f"/nights/{playing.pk}/{route}", timeout=10_000)
    tap(playing, tables(playing)[1], "baby")
    expect_score(page, 5, 0)
    send(playing, tables(playing)[1], "fix", score=(3, 4))
    expect_score(page, 3, 4)


def test_signing_out_leaves_no_pad_in_a_shared_tablet(playing, open_page, dorothy):
    page = open_page(dorothy)
    page.goto("/tonight/")
    kept_for_offline(page)
    page.goto("/sign-out/")
    button(page, "Sign out").click()
    wait_for(lambda: not page.evaluate("caches.keys()"), 10)


def test_the_app_of_a_tablet_that_has_only_a_code_opens_on_its_pad(playing, open_page):
    pad = open_page()
    pad.goto(key_path(playing, "table", 2))
    kept_for_offline(pad)
    pad.context.set_offline(True)
    pad.goto("/")
    expect_score(pad, 0, 0)


def test_the_app_can_be_installed_to_the_home_screen(playing, open_page, dorothy):
    page = open_page(dorothy)
    page.goto("/")
    answer = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {error["errorId"] for error in answer["installabilityErrors"]} <= {"in-incognito"}


def test_an_offline_hostess_is_asked_once_and_may_change_her_last_tap(playing, open_page, gina):
    tap(playing, tables(playing)[0], "two")  # This pad then went quiet.
    host = open_page(gina, TABLET)
    host.goto("/tonight/")
    host.context.set_offline(True)
    for table, team in [(0, 0), (1, 0), (2, 0), (2, 1)]:
        name_winners(host, table, team)
    host.context.set_offline(False)
    wait_for(lambda: host.evaluate("localStorage['bunco.outbox']") == "[]")
    button(host.locator("dialog"), "Yes").click()
    wait_for(lambda: [t.winner for t in record_of(playing).tables][:3] == [0, 0, 1], 10)
    expect(host.locator("h1")).to_have_text("Set 1, round 2")


def test_a_tap_stuck_behind_a_sign_in_holds_up_no_other_pad(playing, open_page, dorothy):
    pad = open_page(dorothy)
    pad.goto("/tonight/")
    expect_score(pad, 0, 0)
    pad.context.clear_cookies(name="sessionid")
    press(pad, 0, "one")
    expect(pad.get_by_text("1 tap waiting")).to_be_visible()
    pad.goto(key_path(playing, "table", 2))
    press(pad, 1, "baby")
    wait_for(lambda: score(playing, tables(playing)[1]) == (0, 5), 10)


@pytest.mark.parametrize("minutes_old", [0, 5])
def test_a_screen_that_hears_nothing_soon_says_so(playing, open_page, dorothy, minutes_old):
    pad = open_page(dorothy)
    now = dt.datetime.now(dt.UTC) + dt.timedelta(minutes=minutes_old)
    pad.clock.install(time=now)
    pad.clock.pause_at(now + dt.timedelta(seconds=5))
    pad.add_init_script("localStorage['bunco.behind'] ??= 0")
    held = []
    pad.route("**/stream/", lambda route: held.append(route))  # noqa: PLW0108 (must be Python's)
    pad.goto("/tonight/")
    expect(pad.locator(".score").first).to_be_visible()
    expect(pad.get_by_text("No signal")).to_be_visible(visible=bool(minutes_old))
    pad.clock.run_for(3000)
    expect(pad.get_by_text("No signal")).to_be_visible()
    held[0].continue_()
    expect(pad.get_by_text("No signal")).to_be_hidden()


def test_a_kept_screen_gives_way_once_the_server_answers(playing, open_page, dorothy):
    page = open_page(dorothy)
    page.goto("/tonight/")
    kept_for_offline(page)
    page.context.set_offline(True)
    page.goto("/tonight/")
    expect_score(page, 0, 0)
    page.context.set_offline(False)
    page.wait_for_url(f"**/nights/{playing.pk}/pad/")
