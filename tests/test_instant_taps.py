"""An answer or a payment shows at once, and says so if it then fails."""

from playwright.sync_api import expect

from games.tests import playing
from schedule.models import Entry, Seat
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
