"""The door and the basket's page agree with the cash, whoever paid and for whichever night."""

import datetime as dt

import pytest

from games.models import Award
from games.seats import arrivals
from games.tests import playing
from games.tests.reading import words
from schedule.models import Entry, Night
from schedule.money import no_play
from schedule.money.dues import charge_dues
from schedule.money.overview import overview
from schedule.nights import cancel_night
from tests.forms import Page

from .books import (
    balance,
    cash,
    close_with,
    everyone_pays,
    in_basket,
    kitty,
    on_the_day,
    pay,
    send,
    to_pay,
)


@pytest.fixture
def next_night(night, dorothy):
    return Night.objects.create(date=night.date + dt.timedelta(days=28), hostess=dorothy)


@pytest.fixture
def lois(regulars):
    return regulars[-1]


@pytest.fixture
def never_scored(night, next_night, vonda, lois, time_machine):
    """All but Lois paid at the door, and now it is the next night."""
    everyone_pays(night, vonda, but=[lois])
    time_machine.move_to(on_the_day(next_night))
    charge_dues()
    return night


def chores(club):
    return [chore.text for chore in overview(club).chores]


def door_of(night):
    return f"/nights/{night.pk}/dues/"


def basket_of(night):
    return f"/nights/{night.pk}/basket/"


def test_dues_for_a_night_never_scored_are_a_to_do_and_do_not_pay_for_the_next(
    club, never_scored, next_night, regulars
):
    assert chores(club) == [f"{never_scored} was never scored, and has $55 in its basket"]
    assert to_pay(next_night) == {regular.label: 500 for regular in regulars}


def test_a_night_never_scored_is_charged_once_when_its_sheets_turn_up(
    club, never_scored, regulars, vonda, gina, lois
):
    playing.start(never_scored, regulars, vonda)
    assert (in_basket(never_scored), balance(gina), balance(lois)) == (6000, 0, -500)


def test_a_night_that_was_called_off_pays_for_the_next(club, never_scored, next_night, vonda):
    cancel_night(never_scored, by=vonda)
    assert (chores(club), to_pay(next_night)) == ([], {"Lois": 500})


def test_a_night_played_without_the_app_can_have_its_basket_go_on_prizes(
    club, never_scored, visit, gina, regulars
):
    hostess, basket = visit(gina), basket_of(never_scored)
    assert "What became of this night?" in words(hostess.get(basket))
    came = hostess.get(f"{basket}no-play/").context["form"].initial["came"]
    page = send(hostess, f"{basket}no-play/", came=came, to="paid_out", cause="")
    assert "$55 was handed out as prizes" in words(page)
    assert (chores(club), cash(), kitty(), balance(gina)) == ([], 0, 0, 0)
    send(hostess, f"{basket}no-play/undo/")
    assert (cash(), in_basket(never_scored)) == (5500, 5500)


def test_a_hostess_cannot_give_away_her_basket_before_the_day(visit, night, regulars, gina):
    hostess, basket = visit(gina), basket_of(night)
    assert "no-play" not in hostess.get(basket).text
    page = send(hostess, f"{basket}no-play/", came=[r.pk for r in regulars], to="kitty")
    assert "too soon" in words(page)
    assert not Entry.objects.exists()


def test_canceling_a_distant_night_does_not_let_its_basket_be_given_away(
    organizer, next_night, vonda
):
    cancel_night(next_night, by=vonda)
    page = send(organizer, f"{basket_of(next_night)}no-play/", came=[vonda.pk], to="kitty")
    assert ("too soon" in words(page), kitty()) == (True, 0)


def test_a_night_that_is_played_after_all_can_have_its_basket_back(
    club, visit, night, regulars, vonda, gina, dorothy
):
    cancel_night(night, by=vonda)
    no_play.give_basket_away(night=night, came=[gina.pk], by=vonda)
    Night.objects.filter(pk=night.pk).update(status="planned")
    assert chores(club) == [f"{night} is still on, but its basket has been given away"]
    playing.start(night, regulars, vonda)
    assert "nothing in it for prizes" in words(visit(gina).get(door_of(night)))
    send(visit(gina), f"{basket_of(night)}no-play/undo/")
    assert (in_basket(night), kitty()) == (6000, 0)
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    assert sum(Award.objects.values_list("cents", flat=True)) == 6000


def test_the_door_shows_an_earlier_debt_and_books_it_to_its_own_night(
    visit, played, next_night, dorothy, lois
):
    hostess, door = visit(dorothy), door_of(next_night)
    page = words(hostess.get(door))
    assert f"Still owes $5 from {played.date:%b} {played.date.day}" in page
    assert "0 of 12 paid $60 to come $5 is still owed from before." in page
    page = words(send(hostess, door, who=f"{lois.pk}:500", earlier="1"))
    assert "Earlier dues ✓ $5 cash" in page
    assert "0 of 12 paid $60 to come Mark" in page
    assert (Entry.objects.last().night, to_pay(played)) == (played, {})
    send(hostess, "/money/undo/", entry=Entry.objects.last().pk)
    assert to_pay(played) == {"Lois": 500}


def test_another_amount_meets_the_oldest_night_first(visit, played, next_night, dorothy, lois):
    before = Entry.objects.last().pk
    page = send(visit(dorothy), f"{door_of(next_night)}other/", member=lois.pk, amount="12")
    paid = Entry.objects.filter(pk__gt=before).order_by("pk").values_list("night", "cents")
    assert list(paid) == [(played.pk, 500), (next_night.pk, 500), (None, 200)]
    assert "Collected at this door: $12 in cash" in words(page)


def test_a_hostess_is_not_shown_the_debts_of_those_who_are_not_there(
    visit, played, next_night, regulars, dorothy, lois
):
    playing.start(next_night, regulars[:-1], dorothy)
    hostess, door = visit(dorothy), door_of(next_night)
    assert "Lois" not in words(send(hostess, door, who=f"{lois.pk}:1", earlier="1"))


@pytest.mark.parametrize("settled_at", [door_of, lambda night: f"{basket_of(night)}dues/"])
def test_a_sub_who_paid_for_a_latecomers_seat_is_owed_by_her_and_the_cash_is_all_in(
    visit, night, regulars, vonda, gina, dorothy, angela, lois, settled_at
):
    hostess = visit(gina)
    playing.start(night, [*regulars[:-1], angela], vonda)
    everyone_pays(night, vonda)
    sheet = playing.sheet_of(night, angela).pk
    arrivals.arrive(night=night, member=lois, round_=2, sub_sheet=sheet, by=vonda)
    door = words(hostess.get(door_of(night)))
    assert "12 of 12 paid All in!" in door
    assert "Angela paid for this seat, so Lois owes her $5" in door
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    basket = words(hostess.get(basket_of(night)))
    assert ("Lois owes Angela $5" in basket, "short" in basket) == (True, False)
    assert (balance(lois), balance(angela), cash()) == (-500, 500, 6000)

    for tap in ("one", "two"):
        send(hostess, settled_at(night), who=f"{lois.pk}:500:{angela.pk}", key=tap)
    door = words(hostess.get(door_of(night)))
    assert "12 of 12 paid All in!" in door
    assert ("Collected at this door: $60 in cash" in door, "Angela" in door) == (True, False)
    assert (balance(lois), balance(angela), cash()) == (0, 0, 6000)


def test_a_seat_paid_for_a_latecomer_who_never_comes_leaves_the_cash_all_in(
    organizer, night, regulars, vonda, gina, dorothy, angela, lois
):
    playing.start(night, [*regulars[:-1], angela], vonda, held_for={angela: lois})
    everyone_pays(night, vonda)
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    assert "12 of 12 paid" in words(organizer.get(door_of(night)))
    assert "Angela owes Lois $5" in words(organizer.get(basket_of(night)))


def test_someone_who_paid_and_did_not_play_is_not_counted_as_a_seat(
    organizer, night, regulars, vonda, gina, dorothy, angela
):
    everyone_pays(night, vonda)
    playing.start(night, [*regulars[:-1], angela], vonda)
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    door = words(organizer.get(door_of(night)))
    assert "11 of 12 paid" in door
    assert "Lois had no dues, so it’s her credit" in door
    basket = words(organizer.get(basket_of(night)))
    assert ("Still to pay: Angela $5" in basket, "short" in basket) == (True, False)


def test_the_basket_says_how_much_of_the_pot_never_went_into_it_as_cash(
    organizer, night, regulars, vonda, gina, dorothy, lois
):
    pay(regulars[3], 500)
    playing.start(night, regulars, vonda)
    other = f"{door_of(night)}other/"
    send(organizer, other, member=dorothy.pk, friend=vonda.pk, amount="5", method="app")
    send(organizer, "/money/payment/", member=lois.pk, amount="15", method="check")
    everyone_pays(night, vonda)
    close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
    page = words(organizer.get(basket_of(night)))
    assert "$10 of the dues came by check or app" in page
    assert "$5 of the dues was paid ahead" in page


def test_each_opening_of_the_door_has_its_own_key_in_every_form(client, night, regulars, vonda):
    client.force_login(vonda)
    keys = []
    for _ in range(2):
        html = client.get(door_of(night)).text
        forms = Page(door_of(night), html).forms
        assert html.count("csrfmiddlewaretoken") == len(forms) > len(regulars)
        keys += {str(form.values["key"]) for form in forms}
    assert len(keys) == len(set(keys)) == 2
