"""The commonest jobs take one tap or none, and a hostess's taps at the door aren't wasted."""

from playwright.sync_api import expect

from games.tests import playing
from schedule.models import Seat
from tests.screens import button


def test_whose_house_takes_no_taps_and_an_answer_takes_one(open_page, night, dorothy, angela):
    regular, sub = open_page(dorothy), open_page(angela)
    regular.goto("/")
    expect(regular.get_by_role("heading", name="at Gina’s")).to_be_in_viewport(ratio=1)
    expect(button(regular, "I can’t come")).to_be_in_viewport(ratio=1)
    with regular.expect_navigation():
        button(regular, "I can’t come").click()
    assert night.seats.get().answer == Seat.Answer.OUT

    sub.goto("/")
    with sub.expect_navigation():
        button(sub, "Yes, I’ll play").click()
    assert night.seats.get().sub == angela


def test_dues_take_one_tap_and_the_door_list_waits_as_it_was_left(open_page, night, regulars, gina):
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/door/")
    page.get_by_label("Dorothy").uncheck()
    page.get_by_text("Add guests").click()
    page.locator("[name=guests]").fill("Nora")
    button(page, "Take dues").click()
    page.wait_for_url("**/dues/")
    page.wait_for_load_state()

    page.context.set_offline(True)
    button(page, "Carol paid cash").click()
    expect(page.get_by_role("alert")).to_contain_text("may not have gone through")
    page.context.set_offline(False)
    button(page, "Carol paid cash").click()
    expect(page.locator("#summary")).to_contain_text("1 of 12 paid")
    expect(page.get_by_role("alert")).to_have_count(0)

    page.get_by_role("link", name="Back to the door").click()
    expect(page.get_by_label("Dorothy")).not_to_be_checked()
    expect(page.get_by_label("Carol")).to_be_checked()
    expect(page.get_by_label("Nora")).to_be_checked()


def test_dues_forgotten_until_the_prizes_take_two_taps(open_page, night, regulars, gina):
    playing.start(night, regulars, gina)
    playing.play_rounds(night, 1)
    playing.finish(night, gina)
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/basket/")
    page.get_by_role("link", name="Mark them all paid at once").click()
    page.get_by_role("group", name="Mark everyone here").get_by_text("Cash").click()
    expect(page.locator("#summary")).to_contain_text("12 of 12 paid")
