"""Fingers that slip, and moments that overlap, on the live screens."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.keys import key_path
from games.models import Tap
from games.rules.house import SHADY_CREEK, SIXES
from games.tests.playing import game_of, play_rounds, record_of, send, start, tables, use_rules
from tests.conftest import PHONE
from tests.processes import wait_for
from tests.screens import TABLET, button, double_tap, expect_score, press


def test_a_double_tap_on_the_rollers_name_names_no_winner(night, regulars, gina, open_page):
    start(night, regulars, gina)
    host = open_page(gina, TABLET)
    host.goto("/tonight/")
    for seat in range(4):
        button(host.locator(".table").nth(1), re.compile(": Bunco$")).click()
        double_tap(host, host.locator("dialog .options button").nth(seat))
    assert (game_of(night).this_round().bell, len(record_of(night).buncos)) == (None, 4)


@pytest.mark.parametrize("size", [TABLET, PHONE], ids=str)
def test_a_double_tap_on_an_answer_scores_nothing_more(night, regulars, gina, open_page, size):
    use_rules(SIXES)
    start(night, regulars, gina)
    pad = open_page(size=size)
    pad.goto(key_path(night, "table", 2))
    for way in range(4):
        press(pad, 0, "bunco")
        pad.locator("dialog .options button").first.click()
        double_tap(pad, pad.locator("dialog .options button").nth(way))
    button(pad, "Fix the score").click()
    double_tap(pad, button(pad, "Save the score"))
    kinds = Tap.objects.order_by("pk").values_list("kind", flat=True)
    assert list(kinds) == ["grab3", "grab2", "grab1", "grab0", "fix"]


def test_a_bunco_being_named_outlasts_the_nights_last_result(night, regulars, gina, open_page):
    use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0))
    start(night, regulars, gina)
    play_rounds(night, 5)
    *others, low = tables(night)
    for table in others:
        send(night, table, "result", room=True, team=0)
    host = open_page(gina, TABLET)
    host.goto("/tonight/")
    button(host.locator(".table").first, re.compile(": Bunco$")).click()
    send(night, low, "result", team=0, heard=game_of(night).this_round().bell, device="the-low-pad")
    expect(host.get_by_text("That was the last round")).to_be_visible()
    host.locator("dialog .options button").first.click()
    host.wait_for_url("**/fuzzy-dice/")
    assert len(record_of(night).buncos) == 1


def test_an_offline_pad_can_undo_the_slip_that_rang_the_bell(night, regulars, gina, open_page):
    start(night, regulars, gina)
    pad = open_page()
    pad.goto(key_path(night, "table", 1))
    pad.context.set_offline(True)
    press(pad, 0, "baby", "baby", "baby", "baby", "two")
    button(pad, "Ring the bell").click()
    button(pad, "Undo").click()
    expect_score(pad, 20, 0)
    press(pad, 1, "baby", "baby", "baby", "baby", "one")
    button(pad, "Ring the bell").click()
    button(pad, re.compile("^Confirm: .* 21–20")).click()
    pad.context.set_offline(False)
    expect(pad.locator(".status")).to_contain_text("Waiting for the other tables")
    wait_for(lambda: tables(night)[0].winner == 1, 15)
