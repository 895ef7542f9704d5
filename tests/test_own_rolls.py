"""A club's own rolls on the pad, with and without a signal, and on the hostess's screen."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.rules.rolls import Grab
from games.tests import playing
from games.tests.any_rolls import SEVEN, SNAKE_EYES, TWO_TROPHIES
from tests.processes import wait_for
from tests.screens import button, expect_score, press

SMALL_PHONE = (360, 640)
FULL = playing.with_rolls(TWO_TROPHIES, SNAKE_EYES, replace(SEVEN, tallied=True))
# How many words on the pad's keys are split over two lines.
BROKEN_WORDS = """keys => keys.flatMap(({ firstChild: text }) =>
    [...text.data.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return range.getClientRects().length > 1;
    })).length"""


@pytest.fixture
def open_at(open_page, night, regulars, gina):
    """Returns a screen in round 2, and the names at the middle table."""

    def open_at(route, rules):
        playing.use_rules(rules)
        playing.start(night, regulars, gina)
        playing.play_rounds(night, 1)
        playing.send(night, playing.tables(night)[0], "start", room=True)
        page = open_page(gina, SMALL_PHONE)
        page.goto(f"/nights/{night.pk}/{route}")
        expect(page.locator(".board, .pad")).to_be_visible()
        return page, playing.screen(night)["tables"][1]["seats"]

    return open_at


def pick(page, *answers):
    for answer in answers:
        button(page.locator("dialog"), answer, exact=True).click()


def counted(night, measure):
    values = playing.record_of(night).values(measure)
    return [values[sheet] for sheet in playing.tables(night)[1].seats]


def test_the_fullest_pad_fits_a_phone_and_scores_with_no_signal(open_at, night):
    pad, names = open_at("pad/2/", replace(FULL, grab=Grab(1, 3, "both")))
    keys = pad.locator(".keys button")
    expect(keys).to_have_count(16)
    assert keys.evaluate_all(BROKEN_WORDS) == 0
    assert pad.evaluate("document.documentElement.scrollHeight") <= SMALL_PHONE[1]

    pad.context.set_offline(True)
    press(pad, 0, "two", "wipeout")
    pick(pad, names[1])
    expect_score(pad, 0, 0)
    button(pad.locator(".team").nth(0), "Seven").click()
    pick(pad, names[0], "+2")
    press(pad, 1, "bunco")
    pick(pad, names[2], names[0], "2 (23–1)")
    expect_score(pad, 3, 23)

    pad.context.set_offline(False)
    wait_for(lambda: playing.tables(night)[1].score() == (3, 23))
    assert [counted(night, key) for key in ("wipeout", "seven", "bunco")] == [
        [0, 1, 0, 0],
        [1, 0, 0, 0],
        [1, 0, 1, 0],
    ]


def test_a_bunco_that_is_grabbed_away_scores_for_the_grabber(open_at, night):
    pad, names = open_at("pad/2/", replace(TWO_TROPHIES, grab=Grab(0, 0, "grabber")))
    press(pad, 0, "bunco")
    pick(pad, names[3])
    expect_score(pad, 0, 21)
    wait_for(lambda: counted(night, "bunco") == [0, 0, 0, 1])


def test_the_hostess_enters_any_roll_by_name(open_at, night):
    host, names = open_at("host/", TWO_TROPHIES)
    middle = host.locator(".table").nth(1)
    button(middle, "Other roll").click()
    pick(host, "Baby Bunco", names[2])
    expect(host.locator(".trophies")).to_contain_text(f"{names[2]} has the feather boa")

    button(host, f"{names[2]} (baby Bunco)").click()
    pick(host, "Take it off")
    expect(host.locator(".trophies")).to_contain_text("Nobody has the feather boa")
