"""The main jobs by keyboard alone, and what a screen reader is told without asking."""

import pytest
from playwright.sync_api import expect

from games.tests import playing
from members.signin.links import sign_in_link, sign_in_path
from schedule.models import Seat
from tests.processes import wait_for
from tests.screens import TABLET, button, expect_score

# Marked by a ring, in the window, and not behind a bar that sticks to its edge.
FOCUS_SHOWS = """() => {
    const node = document.activeElement;
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
    const onTop = document.elementFromPoint((left + right) / 2, y);
    return getComputedStyle(node).outlineStyle == "solid" && onTop
        && (node.contains(onTop) || node.matches(".settling, .steady *"));
}"""


def expect_focus(page):
    page.wait_for_function(FOCUS_SHOWS, timeout=5000)


def tab_to(target):
    """As far around as it takes. The focus must show at every stop."""
    page = target.page
    expect(target).to_be_visible()
    for _ in range(80):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement != document.body"):
            expect_focus(page)
    pytest.fail(f"The keyboard never reached {target}")


def key_in(target, key="Enter"):
    tab_to(target)
    target.page.keyboard.press(key)


def follow(target):
    tab_to(target)
    with target.page.expect_navigation():
        target.page.keyboard.press("Enter")


def live_regions(page):
    """The words in each live region of Chromium's accessibility tree, by the region's element."""
    browser = page.context.new_cdp_session(page)
    nodes = {node["nodeId"]: node for node in browser.send("Accessibility.getFullAXTree")["nodes"]}
    browser.detach()

    def words(node):
        if node.get("role", {}).get("value") == "StaticText":
            return node["name"]["value"]
        return " ".join(words(nodes[child]) for child in node["childIds"] if child in nodes)

    return {
        node["backendDOMNodeId"]: words(node)
        for node in nodes.values()
        if any(each["name"] == "live" for each in node.get("properties", []))
    }


def listen(page):
    """A live region is read out only if it was there before its words were."""
    regions = live_regions(page)

    def hear(words):
        wait_for(lambda: any(words in live_regions(page).get(each, "") for each in regions), 10)

    return hear


def test_signing_in_answering_and_taking_a_seat(open_page, night, vonda, dorothy, angela):
    vonda.set_password("three sixes at once")
    vonda.save()
    page = open_page()
    page.goto("/")
    key_in(page.get_by_text("I’m an organizer"))
    tab_to(page.get_by_label("Sign-in name"))
    page.keyboard.type("vonda")
    tab_to(page.get_by_label("Password"))
    page.keyboard.type("three sixes at once")
    follow(button(page, "Sign in"))
    key_in(page.get_by_text("More", exact=True))
    follow(page.get_by_role("link", name="Members"))
    expect(page.locator("h1")).to_have_text("Members")

    for member, answer in ((dorothy, "I can’t come"), (angela, "Yes, I’ll play")):
        page = open_page()
        page.goto(sign_in_path(sign_in_link(member)))
        follow(button(page, "Sign in as"))
        follow(button(page, answer))
    assert night.seats.values_list("answer", "sub").get() == (Seat.Answer.OUT, angela.pk)


def test_the_door_dues_and_seats(open_page, night, regulars, gina):
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/door/")
    follow(button(page, "Take dues"))
    hear = listen(page)
    for paid, name in enumerate(["Bridget paid cash", "Carol paid by app"], 1):
        key_in(button(page, name))
        hear(f"{paid} of 12 paid")
        expect_focus(page)
    key_in(button(page, "Undo Carol’s payment"))
    hear("1 of 12 paid")
    expect(button(page, "Carol paid cash")).to_be_focused()

    follow(page.get_by_role("link", name="Back to the door"))
    key_in(page.get_by_label("Lois"), "Space")
    follow(button(page, "Draw seats"))
    for seat in (0, 5):
        key_in(page.get_by_role("checkbox").nth(seat), "Space")
    moved = playing.tables(night)[0].seats[0]
    follow(button(page, "Swap the two checked"))
    follow(button(page, "Start playing"))
    expect(page.get_by_text("the ghost")).to_be_visible()
    assert playing.tables(night)[1].seats[1] == moved


def test_a_round_is_played_and_heard(open_page, night, regulars, gina):
    playing.start(night, regulars, gina)
    pad, host = open_page(gina), open_page(gina, TABLET)
    pad.goto(f"/nights/{night.pk}/pad/1/")
    host.goto(f"/nights/{night.pk}/host/")
    pad_says, host_says = listen(pad), listen(host)
    ours, theirs = pad.locator(".team h2").all_inner_texts()
    roller = ours.split(" and ")[0]
    tab_to(button(host, "Switch partners").first)

    key_in(button(pad, f"+2 for {theirs}"))
    pad_says(f"{ours} 0, {theirs} 2")
    expect(button(pad, f"+2 for {theirs}")).to_be_focused()
    expect(host.locator(".side b:visible")).to_have_text(["0", "2"])
    expect_focus(host)

    key_in(button(pad, "Fix the score"))
    pad.keyboard.press("Escape")
    expect(button(pad, "Fix the score")).to_be_focused()
    pad.keyboard.press("Enter")
    for key in ("Tab", "3", "Enter"):
        pad.keyboard.press(key)
    expect_score(pad, 0, 3)

    key_in(button(pad, f"Bunco for {ours}"))
    key_in(button(pad, roller, exact=True))
    host_says(f"Bunco, {roller}!")
    expect_focus(pad)
    key_in(button(pad, "Ring the bell"))
    host_says("Bell!")
    pad_says("Bell!")
    expect_focus(pad)
    key_in(button(pad, "Confirm"))
    pad_says(f"{ours} won")
    expect_focus(pad)

    key_in(host.locator(".side").nth(2))
    host_says("Waiting for: low table")
    key_in(host.locator(".side").nth(4))
    host_says("up to the middle table")
    expect_focus(host)
    expect_focus(pad)
    expect(button(host, "Ring the bell")).to_be_visible()

    key_in(button(host, "Bunco last round"))
    host.keyboard.press("Escape")
    expect(host.locator("dialog")).to_be_hidden()
    expect_focus(host)
    her = next(member for member in regulars if member.label == roller)
    assert playing.totals(night, her)[:3] == (1, 0, 1)


def test_a_page_that_redraws_itself_keeps_the_focus(open_page, night, regulars, gina):
    playing.start(night, regulars, gina)
    playing.bunco(night, gina)
    tally, winners = open_page(gina), open_page(gina)
    tally.goto(f"/nights/{night.pk}/tally/")
    winners.goto(f"/nights/{night.pk}/winners/")
    tab_to(tally.get_by_role("link", name="Back to the game"))
    tab_to(winners.get_by_role("link", name="Tally sheets"))
    playing.play_rounds(night, 1)
    playing.finish(night, gina)
    expect(tally.get_by_role("link", name="Back to the winners")).to_be_focused()
    expect(winners.locator(".winner").first).to_be_visible()
    expect_focus(winners)


def test_the_practice_table_is_heard(open_page, club):
    page = open_page()
    page.goto("/rules/")
    hear = listen(page)
    key_in(button(page, "Show me a Bunco"))
    hear("you would ring the bell")
    expect_focus(page)
    key_in(button(page, "Start the next round"))
    hear("Round 2")
    expect(page.locator("#roll")).to_be_focused()


def test_settling_and_handing_out_the_prizes(open_page, night, regulars, gina):
    playing.start(night, regulars, gina)
    playing.bunco(night, gina)
    playing.play_rounds(night, 1)
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/host/")
    key_in(page.get_by_text("Menu", exact=True))
    follow(page.get_by_role("link", name="End the night"))
    follow(page.locator("main .primary"))
    follow(button(page, "Gina has them"))
    while page.locator("[name=winner]").count():
        follow(page.locator("[name=winner]").first)
    follow(button(page, "Show the winners"))
    follow(page.get_by_role("link", name="Hand out the prizes"))
    follow(button(page, "Hand over all"))
    expect(page.get_by_role("heading", name="Every prize is paid")).to_be_visible()
