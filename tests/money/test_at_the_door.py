"""Shady Creek: whoever plays pays $5 at the door, and the prizes are cash."""

import datetime as dt

import pytest

from games.finish import closing
from games.models import Award
from games.seats import arrivals, seating
from games.tests import playing
from members.access import Refused
from schedule.models import KITTY, Entry, Night, Seat
from schedule.money import no_play, payout
from schedule.money.door import door_sheet
from schedule.money.dues import change_dues, money_line, what_to_pay
from schedule.money.dues.payments import refund, waive
from tests.money.books import (
    balance,
    cash,
    close_with,
    everyone_pays,
    hand_over,
    in_basket,
    key,
    kitty,
    on_the_day,
    pay,
    play,
    to_pay,
    undo,
)


@pytest.fixture
def close(night, vonda, gina, dorothy):
    """Dorothy wins $25 and the $5 for the fuzzy dice, Gina $20 and Vonda $10."""
    usual = {"buncos": dorothy, "wins": gina, "losses": vonda}
    return lambda **winners: close_with(night, vonda, **usual | winners)


@pytest.fixture
def paid_up(night, regulars, vonda):
    playing.start(night, regulars, vonda)
    everyone_pays(night, vonda)


@pytest.fixture
def next_night(night, dorothy):
    return Night.objects.create(date=night.date + dt.timedelta(days=28), hostess=dorothy)


def debts(night):
    found = payout.who_owes_whom(payout.night_tabs(night), payout.unpaid_for(night))
    return [tuple(debt) for debt in found]


def test_people_can_pay_before_seats_are_drawn(night, regulars, vonda, dorothy, angela):
    Seat.objects.create(night=night, regular=dorothy, answer="out", sub=angela)
    players = [angela, *(r for r in regulars if r != dorothy)]
    assert to_pay(night) == {player.label: 500 for player in players}
    everyone_pays(night, vonda)
    playing.start(night, players, vonda)
    assert (to_pay(night), in_basket(night), cash(), balance(dorothy)) == ({}, 6000, 6000, 0)


def test_closing_pays_the_winners_once_and_empties_the_basket(
    night, paid_up, close, vonda, dorothy
):
    close()
    entries = Entry.objects.count()
    closing.close_night(night=night, by=vonda)
    close()
    assert Entry.objects.count() == entries
    assert (balance(dorothy), in_basket(night), kitty()) == (3000, 0, 0)
    hand_over(night, vonda, only=dorothy, to=KITTY)
    hand_over(night, vonda)
    assert (balance(dorothy), kitty(), cash()) == (0, 3000, 3000)


def test_odd_dollars_go_to_the_kitty(night, regulars, vonda, close):
    playing.start(night, regulars[:11], vonda)
    close()
    assert sorted(Award.objects.values_list("cents", flat=True)) == [500, 900, 1800, 2200]
    assert (kitty(), in_basket(night)) == (100, 0)


def test_unpaid_dues_hold_up_nothing_and_shrink_no_prize(night, regulars, vonda, dorothy, close):
    playing.start(night, regulars, vonda)
    everyone_pays(night, vonda, but=[dorothy])
    close()
    assert to_pay(night) == {"Dorothy": 500}
    assert money_line(dorothy) == "You owe the club $5. You have $30 to collect."


def test_a_prize_that_nobody_marked_as_handed_over_does_not_pay_next_months_dues(
    paid_up, close, next_night
):
    close()
    assert to_pay(next_night)["Dorothy"] == 500


@pytest.mark.parametrize("she_comes", [True, False])
def test_a_latecomers_seat_is_one_payment(night, regulars, vonda, angela, close, she_comes):
    late = regulars[-1]
    playing.start(night, [*regulars[:-1], angela], vonda, held_for={angela: late})
    assert to_pay(night).keys() == {regular.label for regular in regulars}
    if she_comes:
        arrivals.arrive(night=night, member=late, round_=2, by=vonda)
    close()
    assert (balance(late), balance(angela)) == ((-500, 0) if she_comes else (0, -500))
    assert sum(Award.objects.values_list("cents", flat=True)) == 6000


def test_a_sub_who_stays_on_is_no_longer_down_for_the_latecomer(club, night, regulars, angela):
    def note():
        return door_sheet(club, night, play(night)).everyone[angela.pk].note

    vonda, *others, _, late = regulars
    Seat.objects.create(night=night, regular=late, answer=Seat.Answer.LATE, sub=angela)
    playing.start(night, [vonda, *others, angela], vonda, held_for={angela: late})
    assert note() == f"for {late.label}"
    playing.play_rounds(night, 1)
    for her in late, angela:
        arrivals.arrive(night=night, member=her, round_=2, by=vonda)
    assert note() == ""


def test_a_sub_for_someone_who_leaves_early_plays_free(night, paid_up, vonda, gina, angela):
    sheet = playing.sheet_of(night, gina)
    arrivals.leave(night=night, sheet_id=sheet.pk, round_=3, sub=angela, by=vonda)
    assert (to_pay(night), in_basket(night)) == ({}, 6000)


def test_paying_ahead_in_part_or_for_a_friend(night, next_night, regulars, vonda, gina, dorothy):
    pay(gina, 1200)
    pay(dorothy, 200)
    pay(vonda, 500, friend=dorothy)
    playing.start(night, regulars, vonda)
    assert [to_pay(night).get(name) for name in ("Gina", "Dorothy", "Vonda")] == [None, 300, None]
    assert "Gina" not in to_pay(next_night)
    assert (balance(gina), balance(dorothy), balance(vonda), cash()) == (700, -300, 0, 1900)


def test_undoing_a_payment_for_a_friend_leaves_neither_with_the_money(vonda, gina, dorothy):
    pay(gina, 500, friend=dorothy)
    undo(entry=Entry.objects.last(), by=vonda)
    assert (balance(gina), balance(dorothy), cash()) == (0, 0, 0)


def test_tonights_five_dollars_is_for_tonight_even_with_an_older_debt(
    night, next_night, regulars, vonda, dorothy
):
    playing.start(night, regulars, vonda)
    everyone_pays(night, vonda, but=[dorothy])
    assert to_pay(next_night)["Dorothy"] == 500
    everyone_pays(next_night, vonda)
    playing.start(next_night, regulars, vonda)
    assert (to_pay(night), to_pay(next_night)) == ({"Dorothy": 500}, {})


def test_money_that_was_refunded_no_longer_pays_for_the_night(night, regulars, vonda, dorothy):
    everyone_pays(night, vonda)
    with pytest.raises(Refused, match=r"more than the \$5"):
        refund(member=dorothy, cents=501, method="cash", by=vonda, action=key())
    refund(member=dorothy, cents=500, method="cash", by=vonda, action=key())
    assert (to_pay(night), cash()) == ({"Dorothy": 500}, 5500)


def test_a_waiver_before_the_close_comes_off_the_pot(night, regulars, vonda, close):
    playing.start(night, regulars, vonda)
    waive(member=regulars[-1], cents=500, by=vonda, action=key())
    everyone_pays(night, vonda)
    close()
    hand_over(night, vonda)
    assert (balance(regulars[-1]), kitty(), cash()) == (0, 100, 100)


def test_a_waiver_after_the_close_comes_from_the_kitty_and_changes_no_prize(
    night, regulars, vonda, dorothy, close
):
    playing.start(night, regulars, vonda)
    close()
    waive(member=regulars[-1], cents=500, by=vonda, action=key())
    close()
    assert (balance(regulars[-1]), kitty(), in_basket(night)) == (0, -500, 0)
    assert sum(Award.objects.values_list("cents", flat=True)) == 6000


def test_an_abandoned_night_charges_nobody_and_keeps_what_was_paid(night, regulars, vonda, dorothy):
    playing.start(night, regulars, vonda)
    waive(member=dorothy, cents=500, by=vonda, action=key())
    everyone_pays(night, vonda)
    closing.abandon_night(night=night, by=vonda)
    assert (in_basket(night), balance(vonda), balance(dorothy)) == (0, 500, 0)
    seating.draw_seats(night=night, players=regulars, by=vonda)
    assert to_pay(night) == {"Dorothy": 500}


def test_a_change_in_the_dues_never_rewrites_a_night(night, next_night, paid_up, vonda, close):
    change_dues(cents=700, when="door", by=vonda, reprice=True)
    close()
    assert (to_pay(night), set(to_pay(next_night).values())) == ({}, {700})
    assert sum(Award.objects.values_list("cents", flat=True)) == 6000


def test_a_correction_leaves_the_wrong_winner_owing_the_right_one(
    night, regulars, paid_up, close, vonda, gina
):
    bridget = regulars[3]
    close()
    hand_over(night, vonda)
    close(wins=bridget)
    assert (balance(gina), balance(bridget), in_basket(night)) == (-2000, 2000, 0)
    assert debts(night) == [(gina, bridget, 2000)]
    settled = {"debtor": gina.pk, "cents": 2000, "creditor": bridget.pk, "method": "cash"}
    payout.give_back(night=night, **settled, by=vonda, action=key())
    assert (balance(gina), balance(bridget), cash(), debts(night)) == (0, 0, 0, [])
    with pytest.raises(Refused):
        payout.give_back(night=night, **settled, by=vonda, action=key())


def test_someone_who_gave_away_a_prize_that_was_not_hers_owes_nothing(
    night, regulars, paid_up, close, vonda, gina
):
    close()
    hand_over(night, vonda, only=gina, to=KITTY)
    close(wins=regulars[3])
    assert (balance(gina), balance(regulars[3]), kitty()) == (0, 2000, 0)


def test_no_prize_is_paid_while_the_night_is_reopened(night, paid_up, close, vonda):
    close()
    closing.reopen_night(night=night, by=vonda)
    with pytest.raises(Refused, match="once the night is closed"):
        hand_over(night, vonda)


@pytest.mark.parametrize(("cause", "kept"), [("", 6000), ("The food bank", 0)])
def test_a_night_with_no_play_gives_its_basket_away(
    night, regulars, vonda, time_machine, cause, kept
):
    time_machine.move_to(on_the_day(night))
    gift = {"came": [r.pk for r in regulars], "cause": cause, "to": "cause" if cause else KITTY}
    everyone_pays(night, vonda)
    for _ in range(2):
        no_play.give_basket_away(night=night, **gift, by=vonda)
    assert (in_basket(night), balance(vonda), kitty(), cash()) == (0, 0, kept, kept)
    no_play.take_basket_back(night=night, play=play(night), by=vonda)
    assert (in_basket(night), balance(vonda), kitty(), cash()) == (0, 500, 0, 6000)


def test_a_sub_is_told_what_to_pay(club, night, dorothy, angela):
    assert what_to_pay(club, night, angela, subs_for=dorothy) == "$5 at the door."
    starting = what_to_pay(club, night, angela, subs_for=dorothy, first_set_only=True)
    assert starting == "Nothing, unless Dorothy doesn’t make it. Then it is $5."
    pay(angela, 500)
    assert what_to_pay(club, night, angela) == "Nothing to pay. You have paid already."
