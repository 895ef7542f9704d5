import datetime as dt
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from games.presets import club_fields
from games.tests import playing
from members.models import Club
from members.signin.links import sign_in_link, sign_in_path
from members.signin.treasurers import make_treasurer
from schedule.models import Entry, Night
from schedule.money.dues import charge_dues
from schedule.money.ledger import Kind
from schedule.nights import cancel_night
from tests.money.books import close_with, pay, record


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_figures(page, *, kitty, cash, app, owes, whose):
    expect(page.locator("#kitty")).to_have_text(kitty)
    expect(page.locator("#cash")).to_have_text(cash)
    expect(page.locator("#app")).to_have_text(app)
    expect(page.locator("#owes h2, #owes li > a")).to_have_text(owes)
    expect(page.locator("#whose tr")).to_have_text(whose)


def test_a_sixty_dollar_night_from_the_door_to_the_payout(
    open_page, night, regulars, vonda, gina, dorothy
):
    hostess = open_page(gina)
    hostess.goto(f"/nights/{night.pk}/dues/")
    summary = hostess.locator("#summary")
    button(hostess, "Bridget paid by app").click()
    expect(summary).to_contain_text("1 of 12 paid")
    # The second tap falls where Undo has just appeared.
    button(hostess, "Carol paid by app").dblclick(delay=80)
    expect(summary).to_contain_text("2 of 12 paid")
    hostess.get_by_role("group", name="Mark everyone here").get_by_text("Cash").click()
    expect(hostess.get_by_text("10 people paid in cash: $50.")).to_be_visible()
    button(hostess, "Undo Lois’s payment").click()
    expect(summary).to_contain_text("11 of 12 paid")
    expect(hostess.locator("#collected")).to_contain_text("$45 in cash and $10 by payment app")

    playing.start(night, regulars, gina)
    close_with(night, gina, buncos=dorothy, wins=gina, losses=vonda)

    hostess.goto(f"/nights/{night.pk}/basket/")
    short = hostess.get_by_role("region", name="Unpaid dues")
    expect(short).to_contain_text("The cash is $5 short")
    expect(short.get_by_role("listitem")).to_contain_text(["Lois $5"])
    button(hostess, "To kitty, from Gina").click()
    button(hostess, "Hand over $30 to Dorothy").click()
    expect(hostess.get_by_role("heading", name="$10 to hand over")).to_be_visible()

    organizer = open_page(vonda, size=(1024, 768), java_script_enabled=False)
    organizer.goto("/money/")
    expect_figures(
        organizer,
        kitty="$20",
        cash="$15",
        app="$10",
        owes=["$5 is owed", "Lois $5"],
        whose=[
            "The kitty$20",
            "Prizes to hand over+$10",
            "Owed, so not here yet−$5",
            "Money on hand$25",
        ],
    )
    expect(organizer.locator("#chores li")).to_have_text([f"Vonda has $10 to collect from {night}"])
    grid = organizer.locator("#dues tbody")
    expect(grid.get_by_role("img", name="Paid")).to_have_count(11)

    button(hostess, "Hand over $10 to Vonda").click()
    expect(hostess.get_by_role("heading", name="Every prize is paid")).to_be_visible()
    grid.get_by_role("button", name="Record $5 from Lois").click()
    expect(organizer.get_by_role("status")).to_contain_text("Lois paid in cash")
    expect_figures(
        organizer,
        kitty="$20",
        cash="$10",
        app="$10",
        owes=["Nobody owes anything"],
        whose=["The kitty$20", "Money on hand$20"],
    )
    expect(grid.get_by_role("img", name="Paid")).to_have_count(12)
    expect(organizer.locator("#chores")).to_have_count(0)
    assert organizer.locator(".chart").get_attribute("aria-label").endswith(" $20")
    assert Entry.objects.exclude(reverses=None).count() == 1


def test_gift_money_from_the_first_dues_to_the_change(open_page, night, regulars, vonda, dorothy):
    Club.objects.update(**club_fields("sixes"))
    later = Night.objects.create(date=night.date + dt.timedelta(days=28), hostess=dorothy)
    charge_dues()
    for regular in regulars[:-1]:
        pay(regular, 1000)
    page = open_page(vonda, java_script_enabled=False)
    page.goto("/money/")
    page.get_by_role("link", name="Give Gina the gift money").click()
    button(page, "Lois paid by check").click()
    button(page, "Give Gina $120").click()

    cancel_night(night, by=vonda)
    page.reload()
    button(page, f"Use it for {later}").click()
    page.goto(f"/nights/{later.pk}/basket/")
    button(page, "Dorothy has it now").click()
    page.get_by_role("link", name="Hand back change").click()
    page.get_by_label("Amount").fill("$7.35")
    button(page, "Record it").click()
    expect(page.get_by_text("Dorothy has had $112.65 for them.")).to_be_visible()

    page.goto("/money/")
    whose = ["The kitty$0", "In baskets not yet closed+$7.35", "Money on hand$7.35"]
    owes = ["Nobody owes anything"]
    expect_figures(page, kitty="$0", cash="−$2.65", app="$0", owes=owes, whose=whose)
    expect(page.locator("#check")).to_have_text("$10")


def test_an_earlier_debt_is_paid_and_undone_at_the_door(open_page, played, dorothy):
    later = Night.objects.create(date=played.date + dt.timedelta(days=28), hostess=dorothy)
    page = open_page(dorothy)
    page.goto(f"/nights/{later.pk}/dues/")
    button(page, "Lois’s earlier dues, by app").click()
    expect(page.locator("#collected")).to_contain_text("$5 by payment app")
    expect(page.locator("#count")).not_to_contain_text("from before")
    button(page, "Undo Lois’s earlier dues").click()
    expect(page.locator("#count")).to_contain_text("$5 is still owed from before")


def test_the_year_statement_fits_a_phone(open_page, club, night, regulars, vonda, gina):
    Club.objects.update(dues_cents=12345)  # One night then comes to as much as a year's dues.
    playing.start(night, regulars, vonda)
    close_with(night, vonda, buncos=gina, wins=gina, losses=vonda)
    for method in ("cash", "check", "app"):
        record(Kind.GIFT, 123456, vonda, method=method)
        record(Kind.SPENT, 23457, vonda, method=method)
    page = open_page(vonda)
    page.goto(f"/money/year/{club.today().year}/")
    expect(page.get_by_role("heading", name="Payment apps")).to_be_visible()
    cut_off = """cells => cells.filter(cell => cell.getBoundingClientRect().right
        > cell.closest(".card").getBoundingClientRect().right).map(cell => cell.textContent)"""
    assert page.locator(".statement .num").evaluate_all(cut_off) == []


def test_dues_are_paid_by_link_and_confirmed(open_page, played, regulars, vonda, dorothy):
    organizer = open_page(vonda)
    organizer.goto("/money/")
    organizer.get_by_role("link", name="Where money goes").click()
    organizer.get_by_label("Venmo", exact=True).check()
    organizer.get_by_label("Whose account").fill("@Vonda-Reed")
    button(organizer, "Save").click()
    expect(organizer.get_by_text("Dues now go to @Vonda-Reed by Venmo.")).to_be_visible()

    lois = open_page(regulars[-1])
    lois.goto("/")
    link = urlsplit(lois.get_by_role("link", name="Pay $5 by Venmo").get_attribute("href"))
    assert link.netloc == "venmo.com"
    assert dict(parse_qsl(link.query)) == {
        "txn": "pay",
        "audience": "private",
        "recipients": "Vonda-Reed",
        "amount": "5.00",
        "note": "Shady Creek Bunco dues",
    }
    button(lois, "I’ve paid").dblclick(delay=80)
    expect(lois.get_by_text("Your $5 goes in the books")).to_be_visible()
    assert not Entry.objects.filter(source="venmo").exists()

    make_treasurer(dorothy)
    treasurer = open_page()
    treasurer.goto(sign_in_path(sign_in_link(dorothy)))
    button(treasurer, "Sign in as Dorothy").click()
    button(treasurer, "It came: $5 from Lois").dblclick(delay=80)
    expect(treasurer.get_by_role("status")).to_contain_text("Lois paid by Venmo")
    expect(treasurer.locator("#venmo")).to_have_text("$5")
    lois.goto("/money/")
    expect(lois.get_by_role("heading", name="You’re all paid up")).to_be_visible()
    assert Entry.objects.get(source="venmo").by == dorothy
