"""Sixes: each regular pays $10 a month ahead, and the hostess buys gifts with it."""

import codecs
import csv
import datetime as dt
from dataclasses import replace
from importlib import import_module

import pytest
import time_machine
from django.apps import apps

from games.finish import closing, paper
from games.models import Award
from games.presets import club_fields
from games.record.night_rules import night_rules, set_night_rules, use_club_rules
from games.rules.measures import Totals
from games.rules.prize_list import in_cash
from games.tests import playing
from games.tests.reading import words
from members.access import Refused
from members.models import Club
from members.people import add_member
from schedule.joining import change_kind, join, retire
from schedule.models import Entry, Night, Seat
from schedule.money import gifts, no_play
from schedule.money.dues import change_dues, charge_dues, what_to_pay
from schedule.money.dues.charges import basket_of, charged
from schedule.money.dues.payments import waive
from schedule.money.ledger import Kind
from schedule.money.overview import overview
from schedule.money.year import year_statement
from schedule.nights import add_night, cancel_night, restore_night
from schedule.offers import dues_for
from schedule.swaps import accept_swap, offer_swap
from tests.money.books import (
    balance,
    cash,
    close_with,
    everyone_pays,
    give_gift_money,
    in_basket,
    key,
    kitty,
    on_the_day,
    pay,
    play,
    send,
    to_pay,
    undo,
)


@pytest.fixture
def club(db):
    return Club.objects.create(name="Sixes", **club_fields("sixes"))


@pytest.fixture(autouse=True)
def nights(night, regulars):
    """This one at Gina's, then Dorothy's, then Bridget's."""
    later = [
        Night.objects.create(date=night.date + dt.timedelta(days=31 * n), hostess=regulars[n + 1])
        for n in (1, 2)
    ]
    charge_dues()
    return [night, *later]


@pytest.fixture
def gifts_bought(night, regulars, vonda):
    for regular in regulars:
        pay(regular, 1000)
    assert give_gift_money(night, vonda) == 12000


@pytest.fixture
def close(night, vonda, gina, dorothy):
    return lambda: close_with(night, vonda, buncos=gina, wins=vonda, losses=gina)


def settle_up(night, kind, cents, by):
    gifts.settle_up(
        night=night, play=play(night), kind=kind, cents=cents, method="cash", by=by, action=key()
    )


def chores(club):
    return [chore.text for chore in overview(club).chores]


def test_a_new_club_collects_its_first_dues_beforehand(nights, dorothy):
    charge_dues()
    assert [in_basket(night) for night in nights] == [12000, 0, 0]
    assert balance(dorothy) == -1000


def test_a_night_with_only_cash_prizes_needs_no_gift_money(club, night, vonda, gina, visit):
    def asked():
        return bool(chores(club)), "your gift money" in words(visit(gina).get("/"))

    rules = night_rules(club, night)
    set_night_rules(night=night, rules=replace(rules, prizes=in_cash(rules.prizes)), by=vonda)
    assert asked() == (False, False)
    use_club_rules(night=night, by=vonda)
    assert asked() == (True, True)


def test_a_night_of_gifts_in_a_club_of_cash_prizes_needs_gift_money(
    club, night, vonda, gina, visit
):
    rules = night_rules(club, night)
    playing.use_rules(replace(rules, prizes=in_cash(rules.prizes)))
    club.refresh_from_db()
    assert chores(club) == []
    set_night_rules(night=night, rules=rules, by=vonda)
    assert chores(club) == [f"Give Gina the gift money for {night}"]
    assert "your gift money" in words(visit(gina).get("/"))

    give_gift_money(night, vonda)
    with pytest.raises(Refused, match="has had the gift money"):
        use_club_rules(night=night, by=vonda)
    assert night_rules(club, night) == rules


def test_next_months_dues_fall_due_on_the_night(club, nights):
    midnight = dt.datetime.combine(nights[0].date, dt.time(), club.zone)
    for moment, expected in ((midnight - dt.timedelta(minutes=1), 0), (midnight, 12000)):
        with time_machine.travel(moment.astimezone(dt.UTC)):
            charge_dues()
        assert [in_basket(night) for night in nights] == [12000, expected, 0]


def test_what_is_collected_tonight_fills_next_months_basket(nights, regulars, vonda, gifts_bought):
    assert set(to_pay(nights[0]).values()) == {1000}
    everyone_pays(nights[0], vonda)
    playing.start(nights[0], regulars, vonda)
    assert (in_basket(nights[1]), cash(), to_pay(nights[0])) == (12000, 12000, {})
    assert give_gift_money(nights[1], vonda) == 12000
    assert gifts.holders(basket_of(nights[1])) == {nights[1].hostess_id: 12000}
    assert [[row["key"], cents] for row, cents in basket_of(nights[1]).gifts] == [
        ["most_wins", 4500],
        ["most_buncos", 3500],
        ["second_most_wins", 2500],
        ["everyone_else", 1500],
    ]


def test_her_sub_plays_free_and_an_extra_guest_pays_into_the_kitty(
    club, night, regulars, vonda, dorothy, angela, claudia, gifts_bought, close
):
    friend, extra = (add_member(name=name, kind="guest") for name in ("Friend", "Extra"))
    Seat.objects.create(night=night, regular=dorothy, answer="out", sub=friend)
    assert "cover your seat" in what_to_pay(club, night, friend, subs_for=dorothy)
    # Nobody named Angela, but Lois is away too.
    players = [*(r for r in regulars[:-1] if r != dorothy), friend, angela, extra]
    playing.start(night, players, vonda)
    close()
    assert [balance(person) for person in (friend, angela, extra)] == [0, 0, -1000]
    assert (balance(dorothy), kitty(), in_basket(night)) == (-1000, 1000, 0)
    assert sum(Award.objects.values_list("cents", flat=True)) == 12000
    assert not Entry.objects.filter(kind=Kind.PRIZE).exists()


@pytest.mark.parametrize("after_closing", [False, True])
@pytest.mark.parametrize(("kind", "left"), [(Kind.CHANGE, 735), (Kind.REPAID, -735)])
def test_the_hostess_returns_change_or_is_repaid(
    night, regulars, vonda, gina, gifts_bought, close, kind, left, after_closing
):
    playing.start(night, regulars, vonda)
    steps = [lambda: settle_up(night, kind, 735, gina), close]
    for step in steps[::-1] if after_closing else steps:
        step()
    assert (kitty(), cash(), in_basket(night)) == (left, left, 0)


def test_she_cannot_return_more_than_she_was_given(night, gina, gifts_bought):
    with pytest.raises(Refused, match=r"more than the \$120"):
        settle_up(night, Kind.CHANGE, 12001, gina)


def test_the_gift_money_follows_a_swap(club, nights, vonda, gina, dorothy, gifts_bought):
    offer_swap(nights[0], nights[1], to_miss=False, by=gina)
    accept_swap(nights[0], nights[1], by=dorothy)
    assert chores(club) == [f"Dorothy now hosts {nights[0]}, and needs the gift money"]
    gifts.pass_to_hostess(night=nights[0], by=vonda, action=key())
    assert gifts.holders(basket_of(nights[0])) == {dorothy.pk: 12000}
    assert (cash(), chores(club)) == (0, [])
    with pytest.raises(Refused, match="Undo that first"):
        undo(entry=Entry.objects.filter(kind=Kind.GIFT_MONEY).first(), by=vonda)


def test_gift_money_that_nobody_recorded_can_be_recorded_after_the_close(
    night, regulars, vonda, gina, close
):
    playing.start(night, regulars, vonda)
    close()
    assert balance(gina) == -2000 + 3500
    give_gift_money(night, vonda)
    assert (balance(gina), in_basket(night), cash()) == (-2000, 0, -12000)
    undo(entry=Entry.objects.get(kind=Kind.GIFT_MONEY), by=vonda)
    assert (balance(gina), in_basket(night), cash()) == (-2000 + 3500, 0, 0)


def test_a_canceled_nights_dues_count_toward_the_next(nights, vonda, gina, dorothy):
    pay(dorothy, 1000, night=nights[0])
    waive(member=gina, cents=1000, by=vonda, action=key())
    cancel_night(nights[0], by=vonda)
    assert [in_basket(night) for night in nights] == [0, 12000, 0]
    assert (balance(dorothy), balance(gina)) == (0, -1000)
    restore_night(nights[0], by=vonda)
    assert ([in_basket(night) for night in nights], balance(dorothy)) == ([12000, 0, 0], 0)


def test_a_canceled_nights_gift_money_serves_for_the_next(club, nights, vonda, gina, gifts_bought):
    cancel_night(nights[0], by=vonda)
    assert f"{nights[0]} was canceled, and $120 of gift money is out" in chores(club)
    gifts.carry_forward(night=nights[0], play=play(nights[0]), by=vonda, action=key())
    assert ([in_basket(night) for night in nights], balance(gina), cash()) == ([0, 0, 0], 0, 0)
    assert gifts.holders(basket_of(nights[1])) == {gina.pk: 12000}


def test_a_canceled_nights_dues_can_go_to_a_cause_instead(nights, vonda, dorothy):
    cancel_night(nights[0], by=vonda)
    no_play.give_basket_away(
        night=nights[0], to="cause", cause="Flood relief", method="check", by=vonda
    )
    charge_dues()
    assert ([in_basket(night) for night in nights], balance(dorothy)) == ([0, 12000, 0], -2000)


def test_someone_who_leaves_has_her_dues_back_unless_they_are_spent(night, vonda, regulars):
    early, late = regulars[-2:]
    pay(early, 1000)
    pay(late, 1000)
    retire(early, by=vonda)
    assert give_gift_money(night, vonda) == 4100 + 3200 + 2200 + 1300
    retire(late, by=vonda)
    assert (balance(early), balance(late)) == (1000, 0)


def test_a_new_regular_owes_for_the_coming_night(night, vonda):
    newcomer = join(name="Nora Ash", kind="regular", by=vonda)
    assert (balance(newcomer), in_basket(night)) == (-1000, 13000)


@pytest.mark.parametrize(("reprice", "owed"), [(False, 1000), (True, 1200)])
def test_dues_already_due_change_only_if_the_organizer_says_so(vonda, dorothy, reprice, owed):
    change_dues(cents=1200, when="ahead", reprice=reprice, by=vonda)
    assert balance(dorothy) == -owed


def test_changing_to_dues_at_the_door_keeps_what_was_paid(night, vonda, dorothy):
    pay(dorothy, 1000, night=night)
    change_dues(cents=500, when="door", by=vonda)
    assert (in_basket(night), balance(dorothy), to_pay(night)["Vonda"]) == (0, 1000, 500)


def test_an_extra_night_is_paid_for_by_whoever_plays(night, regulars, vonda):
    party = add_night(by=vonda, date=night.date - dt.timedelta(days=3))
    assert (in_basket(party), in_basket(night)) == (0, 12000)
    playing.start(party, regulars[:8], vonda)
    assert (in_basket(party), in_basket(night)) == (8000, 12000)


def test_a_correction_does_not_charge_the_friend_of_a_regular_who_has_since_retired(
    night, regulars, vonda, dorothy, gifts_bought, close
):
    friend = add_member(name="Friend", kind="guest")
    Seat.objects.create(night=night, regular=dorothy, answer="out", sub=friend)
    playing.start(night, [*(r for r in regulars if r != dorothy), friend], vonda)
    close()
    retire(dorothy, by=vonda)
    close()
    assert (balance(friend), kitty()) == (0, 0)


def test_a_correction_does_not_refund_a_guest_who_has_since_joined(
    night, regulars, vonda, gifts_bought, close
):
    guest = add_member(name="Nora", kind="guest")
    playing.start(night, [*regulars[:-1], guest], vonda)
    close()
    change_kind(guest, "sub", by=vonda)
    close()
    assert (balance(guest), kitty()) == (-1000, 1000)


def test_a_sub_plays_free_once_a_correction_finds_an_empty_seat(night, regulars, vonda, angela):
    playing.start(night, [*regulars, angela], vonda)
    playing.finish(night, vonda)
    closing.reopen_night(night=night, by=vonda)
    assert charged(night.pk, Kind.SEAT) == {angela.pk}
    totals = dict.fromkeys(playing.record_of(night).sheets, Totals(3, 3))
    totals[playing.sheet_of(night, regulars[-1]).pk] = Totals()
    paper.type_totals(night=night, totals=totals, by=vonda)
    assert charged(night.pk, Kind.SEAT) == set()


@pytest.mark.parametrize(
    ("spent", "told", "cents"), [(True, "Nothing to pay", 0), (False, "$10 at the door", 1000)]
)
def test_a_sub_in_a_spare_seat_is_told_asked_and_charged_the_same(
    club, night, regulars, vonda, angela, spent, told, cents
):
    """A regular who leaves after the gifts are bought has paid for the seat."""
    if spent:
        give_gift_money(night, vonda)
    retire(regulars[-1], by=vonda)
    Seat.objects.create(night=night, answer="out", wants_sub=True, sub=angela)
    assert told in what_to_pay(club, night, angela)
    assert to_pay(night).get("Angela", 0) == cents
    playing.start(night, [*regulars[:-1], angela], vonda)
    assert balance(angela) == -cents


def test_gifts_bought_for_a_night_never_played_are_not_forgotten(club, night, gifts_bought):
    with time_machine.travel(dt.datetime.combine(night.date, dt.time(), dt.UTC) + dt.timedelta(3)):
        assert chores(club) == [f"{night} was never closed, and $120 of gift money is out"]


def test_giving_away_a_distant_basket_does_not_make_its_dues_fall_due(nights, dorothy):
    with pytest.raises(Refused, match="too soon"):
        no_play.give_basket_away(night=nights[2], by=dorothy)
    assert (balance(dorothy), kitty()) == (-1000, 0)


def test_the_organizer_is_not_asked_to_pay_for_the_gifts_twice(
    club, nights, vonda, gina, gifts_bought
):
    cancel_night(nights[0], by=vonda)
    assert chores(club) == [f"{nights[0]} was canceled, and $120 of gift money is out"]
    settle_up(nights[0], Kind.CHANGE, 12000, gina)
    assert chores(club) == [f"Give Dorothy the gift money for {nights[1]}"]


def test_a_night_typed_in_from_paper_the_next_day_is_charged_once(
    club, nights, regulars, vonda, dorothy, gifts_bought, close
):
    next_day = dt.datetime.combine(nights[0].date + dt.timedelta(1), dt.time(10), club.zone)
    with time_machine.travel(next_day.astimezone(dt.UTC)):
        charge_dues()
        playing.start(nights[0], regulars, vonda)
        close()
    assert [in_basket(night) for night in nights] == [0, 12000, 0]
    assert (balance(dorothy), kitty(), cash()) == (-1000, 0, 0)


def test_gifts_already_bought_are_won_though_the_club_changes_its_ways(
    nights, regulars, vonda, dorothy, gifts_bought, close
):
    Club.objects.update(house_rules=club_fields("shady_creek")["house_rules"])
    change_dues(cents=500, when="door", by=vonda)
    playing.start(nights[0], regulars, vonda)
    close()
    assert list(Award.objects.order_by("pk").values_list("cents", flat=True)) == [
        4500,
        3500,
        2500,
        1500,
    ]
    assert (balance(dorothy), kitty(), to_pay(nights[0])) == (0, 0, {})
    assert set(to_pay(nights[1]).values()) == {500}


def test_dues_paid_for_a_night_that_the_app_slept_through_stay_with_that_night(
    nights, vonda, dorothy, time_machine
):
    everyone_pays(nights[0], vonda)
    time_machine.move_to(on_the_day(nights[1], days_later=1))
    charge_dues()
    assert (in_basket(nights[1]), balance(dorothy)) == (12000, -1000)


def test_next_months_basket_cannot_be_given_away_though_its_dues_are_in(night, vonda):
    with pytest.raises(Refused, match="too soon"):
        no_play.give_basket_away(night=night, by=vonda)
    assert in_basket(night) == 12000


def test_gift_money_passed_from_hand_to_hand_is_not_counted_in_and_out_again(
    club, nights, vonda, gifts_bought
):
    cancel_night(nights[0], by=vonda)
    gifts.carry_forward(night=nights[0], play=play(nights[0]), by=vonda, action=key())
    gifts.pass_to_hostess(night=nights[1], by=vonda, action=key())
    for _ in ("passed on", "and that undone"):
        held = dict(year_statement(club.today().year).held["Money in and out"])
        assert (held["Came in"], held["Went out"]) == (["+$120"], ["−$120"])
        undo(entry=Entry.objects.exclude(action="").last(), by=vonda)


def test_carrying_part_of_the_gift_money_makes_that_the_budget(
    organizer, nights, vonda, gina, gifts_bought
):
    cancel_night(nights[0], by=vonda)
    settle_up(nights[0], Kind.CHANGE, 2000, gina)
    gifts.carry_forward(night=nights[0], play=play(nights[0]), by=vonda, action=key())
    assert "$100 to spend on gifts" in words(organizer.get(f"/nights/{nights[1].pk}/basket/"))
    assert [cents for _, cents in basket_of(nights[1]).gifts] == [3900, 2900, 2000, 1200]


def test_repaying_far_more_than_the_budget_is_asked_about_first(visit, night, gina, gifts_bought):
    hostess, change = visit(gina), f"/nights/{night.pk}/basket/gifts/change/"
    page = send(hostess, change, kind="repaid", amount="500")
    assert "The budget was $120, so the kitty would cover $500" in words(page)
    send(hostess, change, kind="repaid", amount="8")
    assert "really cost $136?" in words(send(hostess, change, kind="repaid", amount="8", key="b"))
    assert cash() == -800


def test_the_recap_calls_a_gift_a_gift(organizer, night, regulars, vonda, gifts_bought, close):
    playing.start(night, regulars, vonda)
    close()
    recap = words(organizer.get(f"/history/nights/{night.pk}/"))
    assert (recap.count("A gift"), recap.count(", a gift"), "$" in recap) == (4, 4, False)


def test_the_ledger_download_says_who_had_the_gift_money(organizer, night, gifts_bought):
    file = organizer.get("/money/ledger.csv").content
    *_, last = csv.DictReader(file.decode("utf-8-sig").splitlines())
    assert (last["what"], last["about"]) == ("Money for gifts", "Gina Torres")
    assert last["night"] == str(night.date)
    assert file.startswith(codecs.BOM_UTF8)


def test_a_guest_on_a_night_closed_before_the_upgrade_still_pays_after_joining(
    night, regulars, vonda, gifts_bought, close
):
    guest = add_member(name="Nora", kind="guest")
    playing.start(night, [*regulars[:-1], guest], vonda)
    close()
    change_kind(guest, "sub", by=vonda)
    night.guests.clear()
    import_module("schedule.migrations.0002_carry_1_0_over").note_guests(apps)
    close()
    assert balance(guest) == -1000


def test_the_subs_link_names_the_same_dues_once_she_has_the_seat(club, night, dorothy, angela):
    Seat.objects.create(night=night, regular=dorothy, answer="out", wants_sub=False)
    spare = Seat.objects.create(night=night, answer="out", wants_sub=True)
    offered = dues_for(spare, club)
    assert offered == "Nothing to pay. Your seat is already paid for."
    spare.sub = angela
    spare.save()
    assert dues_for(spare, club) == offered
