"""Using the night's screens in a browser, by what a person sees on them."""

import re

from playwright.sync_api import expect

TABLET = (1024, 768)
TV = (1920, 1080)
TOO_LONG = """() => [...document.querySelectorAll("html, .pages")]
    .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth)
    .map((box) => box.className)"""


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def double_tap(page, target):
    """The second touch lands on whatever the first has uncovered."""
    target.click(trial=True)
    box = target.bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.dblclick(*middle, delay=40)
    expect(page.locator("dialog[open], .settling")).to_have_count(0)


def count_taps(page):
    """A list that gains an item for each tap or key on this device, from page to page."""
    taps = []
    page.expose_function("tapped", taps.append)
    page.add_init_script(
        """for (const type of ["pointerdown", "keydown"])
            addEventListener(type, ({ target }) => tapped(target.innerText), true)"""
    )
    return taps


def players(team):
    """The people in "Gina and Dorothy"."""
    return [name for name in team.split(" and ") if name != "the ghost"]


def teams_at(host, table):
    return host.locator(".table").nth(table).locator(".side span").all_inner_texts()


def name_winners(host, table, team):
    host.locator(".table").nth(table).locator(".side").nth(team).click()


def name_bunco(host, table, name):
    button(host.locator(".table").nth(table), re.compile(": Bunco$")).click()
    button(host.locator("dialog"), name, exact=True).click()


def menu(page, link):
    page.get_by_text("Menu", exact=True).click()
    page.get_by_role("link", name=link).click()


def press(pad, team, *kinds):
    for kind in kinds:
        pad.locator(".team").nth(team).locator(f"[data-kind={kind}]").click()


def pad_teams(pad):
    return pad.locator(".team h2").all_inner_texts()


def expect_score(pad, *score):
    expect(pad.locator(".score")).to_have_text([str(n) for n in score])


def standings(page):
    """(wins, losses, Buncos) by name, from the tally page."""
    rows = page.get_by_role("region", name="Standings").locator("tbody tr")
    expect(rows.first).to_be_visible()
    cells = (row.split("\t") for row in rows.all_inner_texts())
    return {name.strip(): tuple(map(int, counts)) for name, *counts in cells}


def settle_prizes(host):
    """The first of those tied wins each roll-off. Returns (winner, prize) by title."""
    done = button(host, "Show the winners")
    while True:
        expect(done.or_(button(host, "Let the app roll"))).to_be_visible()
        if done.count():
            break
        with host.expect_navigation():
            host.locator("[name=winner]").first.click()
    done.click()
    # The reveal is left to run, so this reads what it has yet to show.
    cards = host.locator(".winners .winner")
    expect(cards.first).to_be_visible()
    return {
        card.locator("h2").text_content(): (
            card.locator(".figure").text_content(),
            card.locator("b").text_content(),
        )
        for card in cards.all()
    }


def best(sheets, column, besides=()):
    """Who leads a column, with a tie going to the first by name, as `settle_prizes` has it."""
    return min((n for n in sheets if n not in besides), key=lambda n: (-sheets[n][column], n))
