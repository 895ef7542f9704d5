"""The draw, halftime, the last round and the reveal, on the tablet and the TV."""

import datetime as dt
from dataclasses import replace

from playwright.sync_api import expect

from games.finish import closing
from games.record.changing import changing
from games.rules.house import SHADY_CREEK
from games.tests import playing
from members.names import fold
from tests.cast import person
from tests.screens import TABLET, TOO_LONG, TV, button

LISTEN = """
Object.assign(window, { said: [], moved: [] });
addEventListener("say", ({ detail }) => said.push(detail));
addEventListener("animationstart", ({ animationName }) => moved.push(animationName));
"""


def expect_on_tv(tv, words):
    """With no link, and nothing off the screen."""
    expect(tv.get_by_text(words).locator("visible=true").first).to_be_visible()
    assert (tv.locator("a:visible, .menu a").count(), tv.evaluate(TOO_LONG)) == (0, [])


def expect_animation(name, *pages):
    for page in pages:
        page.wait_for_function("name => moved.includes(name)", arg=name)


def wind_on(night, seconds):
    with changing(night.pk, "A test") as change:
        change.game.reveal_ends_at -= dt.timedelta(seconds=seconds)


def test_a_night_on_the_tablet_and_the_tv(open_page, night, regulars, gina):
    playing.use_rules(replace(SHADY_CREEK, sets=2, dessert_after_set=1, numbers=(1, 2)))
    base, host, tv = f"/nights/{night.pk}/", open_page(gina, TABLET), open_page(gina, TV)
    for page in (host, tv):
        page.add_init_script(LISTEN)
    tv.goto(f"{base}tv/")
    expect_on_tv(tv, "Welcome to Bunco at Gina’s!")

    host.goto(f"{base}door/")
    button(host, "Draw seats").click()
    expect_animation("deal", host, tv)
    host.wait_for_load_state()
    host.locator(".seating label").first.click()
    expect(host.locator(".seating input").first).to_be_checked()
    assert host.locator(".moment").count() == 0
    host.reload()
    assert host.locator(".moment").count() == 0
    expect_on_tv(tv, "Take your seats")

    button(host, "Start playing").click()
    expect_on_tv(tv, "Who’ll be first?")
    for her in (gina, regulars[4], gina, regulars[5]):
        playing.bunco(night, her)
    playing.play_rounds(night, 1, winner=gina)
    expect_on_tv(tv, "Gina 2")
    expect(host.locator("#halftime")).to_be_hidden()
    playing.play_rounds(night, 1, winner=gina)
    expect_on_tv(tv, "Halftime!")
    expect(host.locator("#halftime")).to_contain_text("Most wins")
    # The tables move up under her finger.
    leave = "back => (back.click(), getComputedStyle(document.body).pointerEvents)"
    assert button(host, "Back to the dice").evaluate(leave) == "none"
    for page in (host, tv):
        expect(page.get_by_text("Halftime!")).to_be_hidden()

    expect(host.locator("[data-finale]")).to_have_count(0)
    playing.play_rounds(night, 1, winner=gina)
    expect(host.locator("[data-finale]")).to_contain_text("Last round!")
    expect_on_tv(tv, "Last round!")
    playing.bunco(night, regulars[4])
    playing.play_rounds(night, 1, winner=gina)
    expect_on_tv(tv, "No peeking")
    button(host, f"{regulars[4]} has them").click()
    expect_on_tv(tv, "Roll-off: Most Buncos")
    button(host, "Let the app roll").click()
    expect_animation("tumble", host, tv)
    expect_on_tv(tv, "The dice say")

    playing.settle(night, gina)
    host.reload()
    expect(host.get_by_text("$25")).to_be_hidden()
    button(host, "Show the winners").click()
    expect_animation("confetti", host, tv)
    assert tv.evaluate("said")[:2] == ["First: Holding the fuzzy dice.", "It goes to Carol!"]
    for page in (tv, host):
        expect(page.get_by_text("$25")).to_be_hidden()
        expect(page.get_by_text("takes the fuzzy dice home")).to_be_hidden()
    host.reload()
    expect(host.locator(".winners").get_by_text("$5")).to_be_visible()
    button(host, "Skip for everyone").click()
    expect_on_tv(tv, "takes the fuzzy dice home")
    for page in (tv, host):
        expect(page.get_by_text("$25")).to_be_visible()
        expect(page.locator(".spotlight")).to_have_count(0)


def test_the_reveal_ends_by_itself_and_is_still_for_reduced_motion(
    open_page, night, regulars, gina
):
    playing.start(night, regulars, gina)
    playing.play_rounds(night, 1)
    playing.settle(night, gina)
    phone = open_page(regulars[4], reduced_motion="reduce")
    phone.add_init_script(LISTEN)
    closing.close_night(night=night, by=gina, reveal=True)
    wind_on(night, -60)
    phone.goto(f"/nights/{night.pk}/winners/")
    expect(phone.get_by_text("And the winners are")).to_be_visible()
    wind_on(night, 60 + 12)
    expect(button(phone, "Skip")).to_be_hidden(timeout=15_000)
    expect(phone.locator(".winners .figure:visible")).to_have_count(2)
    assert phone.evaluate("moved") == []


def test_a_party_finds_its_names_at_the_door_and_its_seats_on_the_tv(
    open_page, night, regulars, gina
):
    names = ["Zoë", "Søren", "Émilie", "Bartholomewina", *(f"Guest{n:02}" for n in range(84))]
    party = [*regulars, *map(person, names)]
    base, host, tv = f"/nights/{night.pk}/", open_page(gina), open_page(gina, TV)
    tv.clock.install()
    tv.goto(f"{base}tv/")
    for route in ("dues/", "door/"):
        host.goto(base + route)
        for typed, found in {
            "ZOE": ["Zoë"],
            "soren ": ["Søren"],
            "gína": ["Gina"],
            "q": [],
        }.items():
            host.get_by_label("Find a name").fill(typed)
            expect(host.locator("[data-name]:visible")).to_contain_text(found)
            assert host.locator("[data-name]:visible").count() == len(found)
        expect(host.get_by_text("Nobody on this list")).to_be_visible()

    button(host, "Draw seats").click()
    places = tv.locator(".finder p")
    expect(places).to_have_count(len(party))
    expect_on_tv(tv, "Find your name")
    at = {pk: table.number for table in playing.tables(night) for pk in table.people}
    a_to_z = sorted(party, key=lambda her: fold(her.label))
    assert places.all_text_contents() == [f"{her} {at[her.pk]}" for her in a_to_z]

    tv.set_viewport_size({"width": 1024, "height": 420})
    tv.clock.fast_forward(8000)
    tv.wait_for_function("() => document.querySelector('.finder').scrollTop > 0")
    button(host, "Start playing").click()
    expect(tv.locator("h1")).to_have_text("Set 1, round 1")
    expect(places.first).to_be_visible()
    tv.reload()  # As when the TV is set up only once play has started.
    expect(places.first).to_be_visible()
    tv.clock.fast_forward(80_000)
    expect(tv.get_by_text("Who’ll be first?")).to_be_visible()
