"""The door list in a browser: with JavaScript, without it, and without a signal."""

from playwright.sync_api import expect

from games.tests.test_door import here, seated
from tests.processes import wait_for
from tests.screens import button


def test_a_tick_is_saved_as_it_is_made_or_once_the_signal_is_back(
    open_page, web_host, night, regulars, gina
):
    page = open_page(gina, url=web_host.url)
    page.goto(f"/nights/{night.pk}/door/")
    page.get_by_label("Dorothy").uncheck()
    wait_for(lambda: "Dorothy" not in here(night), 10)

    page.context.set_offline(True)
    page.get_by_label("Dorothy").check()
    page.get_by_label("Carol").uncheck()
    expect(page.get_by_role("alert")).to_contain_text("isn’t saved yet")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert here(night) == {person.label for person in regulars} - {"Carol"}

    other = open_page(gina, url=web_host.url)
    other.goto(page.url)
    web_host.become("waking")
    other.get_by_label("Carol").check()
    expect(other.get_by_role("alert")).to_contain_text("isn’t saved yet")
    other.route("**/door/", lambda route: route.abort())
    web_host.become("up")
    other.get_by_role("link", name="Back to the night").click()
    expect(other.get_by_role("alert")).to_contain_text("may not have been saved")
    other.unroute("**/door/")
    other.goto(page.url)
    other.get_by_label("Carol").check()
    wait_for(lambda: "Carol" in here(night), 10)
    button(page, "Draw seats").click()
    page.wait_for_url("**/seats/")
    assert len(seated(night)) == 12


def test_the_door_list_needs_no_javascript(open_page, night, regulars, gina):
    page = open_page(gina, java_script_enabled=False)
    page.goto(f"/nights/{night.pk}/door/")
    page.get_by_label("Dorothy").uncheck()
    page.get_by_text("Add guests").click()
    page.get_by_label("Guests").fill("Nora")
    button(page, "Take dues").click()
    page.get_by_role("group", name="Mark everyone here").get_by_text("Cash").click()
    expect(page.locator("#summary")).to_contain_text("12 of 12 paid")
    expect(button(page, "Undo Nora’s payment")).to_be_visible()
    expect(button(page, "Undo Dorothy’s payment")).to_have_count(0)
