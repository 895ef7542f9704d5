"""An answer or a payment shows at once, and says so if it then fails."""

import datetime as dt

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.tests import playing
from schedule.models import Entry, Night, Seat
from schedule.money.ledger import Kind
from tests.money.books import close_with
from tests.screens import button

TAP = """(button) => new Promise((resolve) => {
    button.click();
    const note = () => getComputedStyle(button, "::after").content;
    requestAnimationFrame(() => resolve([button.ariaPressed, note()]));
})"""
SHOWN = ["true", '"Saving…"']
DOUBT = "may not have gone through"


def payments():
    return Entry.objects.filter(kind=Kind.PAYMENT).count()


def test_an_answer_shows_on_the_next_frame_and_goes_back_if_it_fails(
    open_page, web_host, night, dorothy
):
    page = open_page(dorothy, url=web_host.url)
    page.goto("/")
    button(page, "I’ll be late").click()
    expect(page.get_by_text("You’re down as coming late")).to_be_visible()
    page.wait_for_load_state()
    pressed, cant = page.locator("[aria-pressed=true]"), button(page, "I can’t come")
    for trouble in ("no signal", "waking", "broken"):
        web_host.become("hanging")
        assert cant.evaluate(TAP) == SHOWN
        expect(pressed).to_have_text(["I can’t come"])
        web_host.become(trouble)
        expect(page.get_by_role("alert")).to_contain_text(f"“I can’t come” {DOUBT}")
        expect(pressed).to_have_text(["I’ll be late"])
    assert Seat.objects.get().answer == "late"

    web_host.become("up")
    page.context.clear_cookies(name="csrftoken")
    cant.click()
    page.get_by_role("link", name="Open the page again").click()
    cant.click()
    expect(page.get_by_text("You’re down as not coming")).to_be_visible()
    assert Seat.objects.get().answer == "out"

    page.goto("/")
    Session.objects.all().delete()
    button(page, "I’m coming").click()
    page.wait_for_url("**/sign-in/**")
    expect(page.get_by_role("alert")).to_contain_text("“I’m coming” wasn’t saved")


def test_the_same_answer_for_two_people_is_not_a_double_tap(
    open_page, web_host, night, regulars, gina
):
    page = open_page(gina, url=web_host.url)
    page.goto(night.get_absolute_url())
    page.get_by_text("Answer for someone").click()
    web_host.become("hanging")
    for name in ("Carol", "Faye"):
        page.get_by_label("Who has told you?").select_option(label=name)
        button(page, "She can’t come").dblclick()
    web_host.become("up")
    expect(page.get_by_text("is down as not coming")).to_contain_text(["Carol", "Faye"])
    assert Seat.objects.filter(answer="out").count() == 2

    page.goto(night.get_absolute_url())
    page.get_by_text("Answer for someone").click()
    page.get_by_label("Who has told you?").select_option(label="Helen")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")  # No answer ever comes.
    button(page, "She’s coming").click()
    button(page, "She’ll be late").click()
    page.get_by_role("link", name="Schedule", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text(f"Helen: “She’ll be late” {DOUBT}")
    expect(page.get_by_role("alert")).not_to_contain_text("She’s coming")


def test_dues_show_at_once_but_only_the_books_change_a_figure(
    open_page, web_host, night, regulars, vonda, gina
):
    page = open_page(vonda, url=web_host.url)
    page.goto(f"/nights/{night.pk}/dues/")
    carol = button(page, "Carol paid cash")
    for trouble in ("waking", "losing answers"):
        web_host.become("hanging")
        assert carol.evaluate(TAP) == SHOWN
        web_host.become(trouble)
        expect(page.get_by_role("alert")).to_contain_text(DOUBT)
        expect(page.locator("[aria-pressed=true]")).to_have_count(0)
        expect(page.locator("#count")).to_contain_text("0 of 12 paid")
    web_host.become("up")
    carol.click()
    expect(page.locator("#count")).to_contain_text("1 of 12 paid")
    assert payments() == 1

    playing.start(night, regulars, gina)
    close_with(night, gina, buncos=gina, wins=gina, losses=gina)
    page.goto("/money/")
    web_host.become("hanging")
    for name in ("Faye", "Helen"):
        assert button(page, f"{name} paid cash").evaluate(TAP) == SHOWN
    expect(page.locator("#cash")).to_have_text("$5")
    web_host.become("up")
    expect(page.locator("#cash")).to_have_text("$15")
    page.wait_for_load_state()

    web_host.become("losing answers")
    button(page, "Irene paid cash").click()
    expect(page.get_by_role("alert")).to_contain_text(DOUBT)
    web_host.become("up")
    button(page, "Joyce paid cash").click()
    expect(page.locator("#cash")).to_have_text("$25")
    expect(page.get_by_role("alert")).to_contain_text(f"“Irene paid cash” {DOUBT}")
    assert payments() == 5

    # A line at next month's door, on a signal that is slower than the hostess.
    later = Night.objects.create(date=night.date + dt.timedelta(days=28), hostess=vonda)
    page.goto(f"/nights/{later.pk}/dues/")
    web_host.become("hanging")
    for words in ("Kay paid cash", "Kay’s earlier dues, by app", "Faye paid by check"):
        button(page, words).click()
    button(page, "Helen paid by app").click()
    page.get_by_role("group", name="Mark everyone here").get_by_text("Cash").click()
    web_host.become("up")
    expect(page.get_by_text("9 people paid in cash: $45.")).to_be_visible()
    taken = Entry.objects.filter(kind=Kind.PAYMENT).order_by("pk")[5:9]
    assert [*taken.values_list("member__label", "night", "source", "cents")] == [
        ("Kay", later.pk, "cash", 500),
        ("Kay", night.pk, "app", 500),
        ("Faye", later.pk, "check", 500),
        ("Helen", later.pk, "app", 500),
    ]


def test_a_second_way_of_paying_that_came_too_late_says_so(open_page, web_host, night, gina, vonda):
    page = open_page(gina, url=web_host.url)
    page.goto(f"/nights/{night.pk}/dues/")
    web_host.become("hanging")
    button(page, "Gina paid cash").click()
    button(page, "Gina paid by check").click()
    web_host.become("up")
    expect(page.get_by_role("alert")).to_contain_text("Gina was already down as paid in cash")
    button(page, "Undo Gina’s payment").click()
    button(page, "Gina paid by check").click()
    expect(page.locator("#collected")).to_have_text("Collected at this door: $5 by check.")
    expect(page.get_by_role("alert")).to_have_count(0)

    web_host.become("hanging")
    page.get_by_role("group", name="Mark everyone here").get_by_text("Cash").click()
    button(page, "Vonda paid by check").click()
    web_host.become("up")
    page.wait_for_url("**/dues/?done=*")
    expect(page.get_by_role("alert")).to_contain_text("Vonda was already down as paid in cash")


def test_a_live_screen_tells_of_a_payment_that_had_no_answer(open_page, night, regulars, gina):
    playing.start(night, regulars, gina)
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/dues/")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    button(page, "Carol paid cash").click()
    page.get_by_role("link", name="Back to the game").click()
    expect(page.locator("#toast")).to_contain_text(f"“Carol paid cash” {DOUBT}")
    page.goto(f"/nights/{night.pk}/dues/")
    expect(page.get_by_role("alert")).to_contain_text(f"“Carol paid cash” {DOUBT}")


def test_a_tap_that_recorded_nothing_leaves_the_receipt_before_it(
    open_page, web_host, night, regulars, gina
):
    playing.start(night, regulars, gina)
    close_with(night, gina, buncos=gina, wins=gina, losses=gina)
    page = open_page(gina, url=web_host.url)
    page.goto(f"/nights/{night.pk}/basket/")
    page.get_by_text("One at a time").click()
    web_host.become("hanging")
    button(page, "Carol paid cash").click()
    button(page, "Carol paid by check").click()
    web_host.become("up")
    expect(page.get_by_text("your last tap did nothing")).to_be_visible()
    expect(page.get_by_text("Carol paid in cash")).to_be_visible()
    expect(button(page, "Undo")).to_be_visible()
