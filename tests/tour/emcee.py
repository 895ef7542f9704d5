"""The emcee's question, button and caption, and the night's picture."""

from playwright.sync_api import expect

from games.tests import playing
from tests.screens import button
from tests.test_the_emcee import SPEECH

from .steps import sample_club, who


def the_emcee(open_page):
    night, vonda = sample_club("before"), who("Vonda")
    players = [vonda, *map(who, ("Mary-Margaret", "Bartholomewina", "Dorothy"))]
    playing.start(night, players, vonda)
    page = open_page(vonda)
    page.add_init_script(SPEECH % 3)
    page.goto(f"/nights/{night.pk}/host/")
    expect(button(page, "Out loud")).to_be_visible()
    yield page
    button(page, "Out loud").click()
    page.locator("#caption").evaluate("p => p.textContent = 'Bartholomewina has the fuzzy dice!'")
    yield page
    page.goto(f"/nights/{night.pk}/winners/")
    playing.play_rounds(night, 1)
    playing.finish(night, vonda)
    expect(button(page, "Share the picture")).to_be_visible()
    yield page
