"""What the room sees and hears."""

import datetime as dt
import time
from dataclasses import replace

from django.utils import timezone
from playwright.sync_api import expect

from games.finish import closing
from games.keys import key_path
from games.models import Round
from games.rules.house import SHADY_CREEK, SIXES
from games.seats import arrivals
from games.tests.playing import (
    bunco,
    finish,
    on_paper,
    play_rounds,
    ring,
    send,
    start,
    start_on_paper,
    tables,
    use_rules,
)

from .screens import TABLET, button, expect_score

LISTEN = """
window.heard = { tones: 0 };
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { heard.tones++; start.call(this, at); };
"""


def test_the_bell_sounds_on_every_screen_but_a_muted_one(server, open_page, night, regulars, gina):
    start(night, regulars, gina)
    loud, muted = pads = [open_page(), open_page()]
    for number, pad in enumerate(pads, start=2):
        pad.add_init_script(LISTEN)
        pad.goto(key_path(night, "table", number))
        pad.get_by_text("Menu", exact=True).click()
    button(muted, "Turn sound off").click()
    ring(night)
    for pad in pads:
        expect(pad.locator("#alert")).to_have_text("Bell!")
    # Six for the Bunco that rang it.
    assert loud.evaluate("heard.tones") == 6 + 9
    assert muted.evaluate("heard.tones") == 0


def test_on_paper_the_tv_rings_with_the_tablet_but_never_late(open_page, night, regulars, gina):
    use_rules(replace(SHADY_CREEK, sets=1, numbers=(1, 2, 3), dessert_after_set=0))
    start_on_paper(night, regulars, gina)
    host, tv = screens = open_page(gina, TABLET), open_page(size=TABLET)
    for page, path in zip(screens, ("/tonight/", key_path(night, "tv")), strict=True):
        page.add_init_script(LISTEN)
        page.goto(path)
        page.get_by_role("heading", level=1).click()
    button(host, "Ring the bell").click()
    expect(tv.locator("#alert")).to_have_text("Bell!")

    on_paper(night, "bell", at=time.time() - 12)  # From a screen that had no signal.
    for page in screens:
        expect(page.locator("h1")).to_contain_text("ound 3")
    assert [page.evaluate("heard.tones") for page in screens] == [9, 9]
    on_paper(night, "bell")
    tv.wait_for_function("() => heard.tones == 18")


def test_the_clock_suggests_the_last_round_and_never_ends_one(
    server, open_page, night, regulars, gina
):
    use_rules(SIXES)
    start(night, regulars, gina)
    Round.objects.update(started_at=timezone.now() - dt.timedelta(minutes=91))
    send(night, tables(night)[0], "start")
    pad = open_page()
    pad.goto(key_path(night, "table", 2))
    expect(pad.locator(".livebar")).to_contain_text("Time’s up")
    pad.locator("[data-kind=two]").first.click()
    expect_score(pad, 2, 0)


def test_the_tv_follows_the_night_to_the_winners_and_back(server, open_page, night, regulars, gina):
    start(night, regulars, gina)
    tv = open_page(size=(1920, 1080))
    tv.goto(key_path(night, "tv"))
    bunco(night, gina)
    play_rounds(night, 7, winner=gina)
    expect(tv.locator(".race").last).to_contain_text("Gina 7")
    expect(tv.locator(".calls")).to_contain_text("up to the head table")
    finish(night, gina)
    expect(tv.locator(".winner").first).to_contain_text("Gina")
    closing.reopen_night(night=night, by=gina)
    closing.resume_play(night=night, by=gina)
    expect(tv.locator("h1")).to_have_text("Set 2, round 2")


def test_a_latecomers_phone_becomes_her_pad(server, open_page, night, regulars, gina):
    start(night, regulars[:11], gina)
    phone = open_page(regulars[11])
    phone.goto("/tonight/")
    expect(phone.locator(".table")).to_have_count(3)
    arrivals.arrive(night=night, member=regulars[11], round_=1, by=gina)
    expect(phone.locator(".teams")).to_contain_text("Lois")


def test_at_a_party_the_tables_still_playing_come_first(server, open_page, night, regulars, gina):
    host = open_page(gina, TABLET)
    host.goto(f"/nights/{night.pk}/door/")
    host.get_by_text("Add guests").click()
    host.get_by_label("Guests").fill("\n".join(f"Guest{n}" for n in range(88)))
    button(host, "Draw seats").click()
    button(host, "Start playing").click()
    expect(host.locator(".table")).to_have_count(25)
    for table in tables(night):
        if table.number not in (9, 24):
            send(night, table, "result", room=True, team=0)
    expect(host.locator(".table h2").first).to_have_text("Table 9")
    expect(host.locator(".table h2").nth(1)).to_have_text("Table 24")
