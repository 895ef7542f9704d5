"""The clock, and a bell that any table may ring, on real screens."""

import datetime as dt
from dataclasses import replace

from django.urls import reverse
from playwright.sync_api import expect

from games.keys import key_path
from games.rules.house import SHADY_CREEK
from games.tests.house_rules import saved_rules
from games.tests.playing import bell, game_of, start, start_on_paper, tables, use_rules

from .processes import wait_for
from .screens import TABLET, button, double_tap, press


def test_the_clock_rings_a_pad_that_has_no_signal_and_the_wrong_time(
    open_page, night, regulars, gina
):
    use_rules(replace(SHADY_CREEK, ends_round="clock", round_seconds=600))
    start(night, regulars, gina)
    host, pad = open_page(gina, TABLET), open_page()
    pad.clock.install(time=dt.datetime.now(dt.UTC) + dt.timedelta(hours=1))
    host.goto("/tonight/")
    pad.goto(key_path(night, "table", 2))
    expect(pad.get_by_role("timer")).to_have_text("10:00")

    button(host, "Ring to start").click()
    for screen in (host, pad):
        expect(screen.get_by_role("timer")).to_contain_text("9:")
    pad.context.set_offline(True)
    press(pad, 0, "two")
    pad.clock.fast_forward("10:00")

    expect(pad.get_by_role("timer")).to_have_text("0:00")
    expect(pad.locator(".status")).to_contain_text("Bell!")
    button(pad, "win 2–0").click()
    pad.context.set_offline(False)
    wait_for(lambda: tables(night)[1].winner == 0)


def test_a_pad_that_missed_the_start_times_the_round_itself(open_page, night, regulars, gina):
    use_rules(replace(SHADY_CREEK, ends_round="clock", round_seconds=600))
    start(night, regulars, gina)
    pad = open_page()
    pad.clock.install()
    pad.goto(key_path(night, "table", 3))
    pad.context.set_offline(True)

    button(pad, "Start the clock").click()
    pad.clock.fast_forward("10:01")

    expect(pad.locator(".status")).to_contain_text("Bell!")


def test_a_head_table_that_gives_only_winners_starts_the_clock(open_page, night, regulars, gina):
    use_rules(replace(SHADY_CREEK, ends_round="clock", round_seconds=600))
    start(night, regulars, gina)
    pad, seats = open_page(), tables(night)[0].seats
    pad.goto(key_path(night, "table", 1))
    button(pad, "Just the winners").click()

    double_tap(pad, button(pad, "Ring to start"))

    expect(pad.get_by_role("timer")).to_contain_text("9:")
    wait_for(lambda: game_of(night).this_round().started_at)
    assert tables(night)[0].seats == seats


def test_a_tablet_on_paper_times_each_round_with_no_signal(open_page, night, regulars, gina):
    use_rules(replace(SHADY_CREEK, ends_round="clock", round_seconds=600))
    start_on_paper(night, regulars, gina)
    host = open_page(gina, TABLET)
    host.clock.install()
    host.goto(f"/nights/{night.pk}/host/")
    host.context.set_offline(True)

    button(host, "Ring to start").click()
    expect(host.locator("#ring")).to_have_text("Roll!")
    host.clock.fast_forward("10:01")
    expect(host.locator("#ring")).to_have_text("Bell!")
    button(host, "Next round").click()
    expect(host.get_by_role("timer")).to_have_text("10:00")
    host.clock.fast_forward("00:02")
    button(host, "Ring to start").click()
    host.clock.fast_forward("03:01")

    expect(host.get_by_role("timer")).to_contain_text("6:5")
    host.get_by_text("Menu", exact=True).click()
    button(host, "Start the clock over").click()
    host.clock.fast_forward("00:02")
    button(host, "Ring to start").click()
    host.context.set_offline(False)
    wait_for(lambda: game_of(night).round == 2 and game_of(night).this_round().started_at)


def test_the_low_table_rings_the_room_and_takes_it_back(open_page, night, regulars, gina):
    use_rules(replace(SHADY_CREEK, ends_round="any", bell_at=5))
    start(night, regulars, gina)
    low, head = open_page(), open_page()
    low.goto(key_path(night, "table", 3))
    head.goto(key_path(night, "table", 1))

    press(low, 1, "two", "two", "one")
    button(low, "Ring the bell").click()
    expect(head.locator(".status")).to_contain_text("Bell!")
    button(low, "Take back the bell").click()

    expect(head.locator(".status")).to_have_text("Tap each roll that scores.")
    assert bell(night) is None


def test_a_form_asks_only_what_follows_from_her_choice_with_no_javascript(open_page, vonda):
    page = open_page(vonda, java_script_enabled=False)
    page.goto(reverse("house_rules"))
    page.get_by_role("link", name="Change the bell").click()
    expect(page.get_by_label("And seconds")).to_be_hidden()

    page.get_by_label("A clock").check()
    expect(page.get_by_label("Points that ring")).to_be_hidden()
    page.get_by_label("Minutes in a round").clear()
    page.get_by_label("And seconds").fill("45")
    button(page, "Save").click()

    expect(page.get_by_text("A round lasts 45 seconds")).to_be_visible()
    assert saved_rules().round_seconds == 45
