"""What is recorded is what was meant, on the day that it happened, and every page agrees."""

import datetime as dt

import pytest

from games.tests import playing
from games.tests.reading import words
from schedule.models import KITTY, Entry
from schedule.money.ledger import Kind
from schedule.money.year import year_statement

from .books import (
    balance,
    cash,
    close_with,
    everyone_pays,
    hand_over,
    insist,
    kitty,
    pay,
    record,
    send,
)


@pytest.fixture
def new_year(time_machine):
    time_machine.move_to(dt.datetime(2031, 1, 3, 18, tzinfo=dt.UTC))


@pytest.mark.parametrize(
    ("page", "typed", "question", "then"),
    [
        ("opening", {"amount": "80"}, "already an opening balance of $75", 15500),
        ("spending", {"amount": "450", "memo": "Dice"}, "The kitty has only $75", -37500),
        ("count", {"cash": "750", "books": "7500 0 0 0 0 0 0"}, "$675 more than the books", 75000),
    ],
)
def test_an_unlikely_amount_is_asked_about_first(organizer, vonda, page, typed, question, then):
    record(Kind.OPENING, 7500, vonda)
    assert question in words(send(organizer, f"/money/{page}/", **typed))
    assert kitty() == 7500
    for _ in range(2):
        insist(organizer, f"/money/{page}/", **typed)
    assert kitty() == then


def test_everyday_amounts_are_recorded_without_a_question(organizer, dorothy):
    send(organizer, "/money/opening/", amount="75")
    send(organizer, "/money/spending/", amount="75", memo="Dice")
    send(organizer, "/money/payment/", member=dorothy.pk, amount="60")
    assert (Entry.objects.count(), kitty(), balance(dorothy)) == (3, 0, 6000)


def test_a_yes_is_only_for_the_amount_that_was_asked_about(organizer, dorothy):
    asked = send(organizer, "/money/payment/", member=dorothy.pk, amount="500")
    sure = asked.context["action"]
    page = send(organizer, "/money/payment/", member=dorothy.pk, amount="5000", sure=sure)
    assert ("Was it really $5,000?" in words(page), cash()) == (True, 0)


@pytest.mark.parametrize("page_key", ["a-key", "another-device"])
def test_a_prize_given_to_the_kitty_is_not_said_to_have_been_handed_over(
    organizer, played, gina, page_key
):
    prizes, who = f"/nights/{played.pk}/basket/prizes/", f"{gina.pk}:2000"
    send(organizer, f"{prizes}kitty/", who=who)
    page = send(organizer, prizes, who=who, key=page_key)
    assert "so your last tap did nothing" in words(page)
    assert (page.context["receipt"], kitty(), cash()) == (None, 2000, 5500)


def test_a_form_sent_again_after_its_undo_says_that_it_no_longer_stands(organizer):
    send(organizer, "/money/gift/", amount="5", memo="A bake sale")
    send(organizer, "/money/undo/", entry=Entry.objects.get().pk)
    page = send(organizer, "/money/gift/", amount="5", memo="A bake sale")
    assert ("recorded once and then undone" in words(page), kitty()) == (True, 0)


def test_money_is_booked_on_its_real_date(new_year, organizer, dorothy):
    send(organizer, "/money/gift/", amount="20", memo="Today’s")
    for page, typed in {
        "opening": {"amount": "50"},
        "gift": {"amount": "10", "memo": "A bake sale"},
        "spending": {"amount": "7", "memo": "Dice"},
        "payment": {"amount": "9", "member": dorothy.pk},
        f"members/{dorothy.pk}/refund": {"amount": "4"},
        "move": {"amount": "1", "source": "cash", "target": "app"},
    }.items():
        send(organizer, f"/money/{page}/", date="2030-12-30", **typed)
    assert year_statement(2030).at_the_end == [
        ("The kitty", ["$53"]),
        ("Paid ahead by Dorothy", ["+$5"]),
        ("Money on hand", ["$58"]),
    ]
    assert Entry.objects.filter(date__year=2031).count() == 1
    lines = organizer.get("/money/kitty/").context["lines"]
    assert [line.balance for line in lines] == ["$73", "$53", "$60", "$50"]
    assert "Dec 30, 2030 (recorded Jan 3, 2031" in words(organizer.get("/money/ledger/"))


def test_undoing_a_wrong_date_takes_it_out_of_the_wrong_year(new_year, organizer):
    send(organizer, "/money/gift/", amount="10", memo="A bake sale", date="2030-01-03")
    send(organizer, "/money/undo/", entry=Entry.objects.get().pk)
    for year in (2030, 2031):
        assert year_statement(year).kitty == [("At the start", ["$0"]), ("At the end", ["$0"])]


@pytest.mark.parametrize(("date", "said"), [("2031-01-04", "come yet"), ("2013-01-03", "the year")])
def test_a_date_that_cannot_be_right_is_refused(new_year, organizer, date, said):
    page = send(organizer, "/money/gift/", amount="10", memo="A bake sale", date=date)
    assert (said in words(page), kitty()) == (True, 0)


def test_a_debt_and_a_waiting_prize_are_the_same_two_figures_on_every_page(
    club, organizer, visit, night, regulars, vonda, gina, dorothy, time_machine
):
    playing.start(night, regulars, vonda)
    everyone_pays(night, vonda, but=[dorothy])
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    hers, year = f"/money/members/{dorothy.pk}/", club.today().year
    assert "You owe the club $5. You have $30 to collect" in words(visit(dorothy).get("/"))
    for page in (visit(dorothy).get("/money/"), organizer.get(hers)):
        assert page.context["lines"][0].balance == "$5 owed and $30 to collect"
    money = words(organizer.get("/money/"))
    assert ("Dorothy $5" in money, "Dorothy has $30 to collect" in money) == (True, True)

    # Later doings change neither that year's statement nor the older page of hers.
    time_machine.move_to(dt.datetime(year + 1, 6, 1, tzinfo=dt.UTC))
    hand_over(night, vonda, to=KITTY)
    for _ in range(24):
        pay(dorothy, 100)
    end = dict(year_statement(year).at_the_end)
    assert (end["Owed by Dorothy"], end["Prizes waiting for Dorothy"]) == (["−$5"], ["+$30"])
    organizer = visit(vonda)
    older = organizer.get(f"{hers}?before={organizer.get(hers).context['older']}")
    assert older.context["lines"][0].balance == "$5 owed and $30 to collect"
