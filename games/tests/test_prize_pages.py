"""Prize lists as clubs write them, from the form to the last dollar."""

import datetime as dt
from dataclasses import replace
from functools import partial

import pytest
from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from games.finish import closing, paper
from games.history.prizes import prizes_won
from games.migrations._prizes import write_rows
from games.models import Award, Game, RollOff, rules_for
from games.presets import club_fields
from games.rules.house import SHADY_CREEK, SIXES
from games.rules.measures import Totals
from games.tests import playing
from games.tests.house_rules import change_rules, saved_rules
from games.tests.prize_lists import prize
from games.tests.reading import words
from members.models import Club, Message
from schedule.models import CAUSES, Basket, Night
from schedule.money import ledger
from schedule.money.dues import charge_dues
from schedule.money.export import ledger_rows
from schedule.money.year import year_statement
from tests.forms import Page
from tests.money import books


@pytest.fixture
def send(client, vonda):
    client.force_login(vonda)
    return partial(change_rules, client)


def submit(client, path, **changes):
    """Send the page's own form, the last on it, with some fields changed."""
    forms = Page(path, client.get(path).text, fill_in=False).forms
    shown = [form.values for form in forms if {"as_opened", "key"} & form.values.keys()][-1]
    return client.post(path, shown | changes, follow=True)


def use(*prizes, rules=SHADY_CREEK, **changes):
    playing.use_rules(replace(rules, prizes=prizes, **changes))


def play(night, players, by, wins=(20, 18, 16)):
    """The first few have these wins, and the rest fewer and fewer. Nobody has a Bunco."""
    playing.start(night, players, by)
    wins = [*wins, *range(13, -1, -1)]
    typed = {
        playing.sheet_of(night, her).pk: Totals(won, 24 - won)
        for her, won in zip(players, wins, strict=False)
    }
    paper.type_totals(night=night, totals=typed, by=by)


def roll_off(client, night, **fields):
    key = client.get(reverse("prizes", args=[night.pk])).context["tie"]["key"]
    return client.post(reverse("roll_off", args=[night.pk]), {"key": key, **fields}, follow=True)


def close(client, night):
    return words(client.post(reverse("close_night", args=[night.pk]), follow=True))


@pytest.mark.parametrize("rules", [SHADY_CREEK, SIXES])
def test_saving_any_row_untouched_changes_nothing(send, rules):
    playing.use_rules(rules)
    for row in rules.prizes:
        assert send(f"prizes-{row.key}").url == reverse("house_rule", args=["prizes"])
    assert saved_rules() == rules


def test_a_club_writes_a_row_of_its_own_and_it_goes_above_everyone_else(send, client):
    playing.use_rules(SIXES)
    assert send("prizes", new_prize="prize", add="").url.endswith("/prizes-prize/")
    mine = {"name": "<b>Booby", "takes": "fewest", "count": "bunco", "form": "outside"}
    send("prizes-prize", **mine, item="A hat, from Vonda", cents="not asked")

    row = saved_rules().prizes[-2]
    assert (row.takes, row.measure, row.cents) == ("fewest", "bunco", 0)
    assert "&lt;b&gt;Booby" in (page := client.get("/rules/")).text
    assert "Booby (fewest Buncos · A hat, from Vonda)" in words(page)


def test_moving_a_row_up_saves_the_amounts_too(send):
    send("prizes", up="most_wins", **{"most_losses-cents": "7"})
    assert [row.cents for row in saved_rules().prizes] == [2000, 2500, 700, 500]


def test_the_app_draws_many_door_prizes_in_one_tap(send, client, night, regulars, vonda):
    use(prize("most_wins"))
    send("prizes-door_prize", name="Door prizes", winners=7, consoles="on")
    play(night, regulars, vonda)
    eight = [playing.sheet_of(night, her).pk for her in regulars[1:9]]
    assert "there is room for 7" in words(roll_off(client, night, winner=eight, checked=""))
    roll_off(client, night, winner=eight[:2], checked="")
    assert "Every prize is settled" in words(roll_off(client, night, app=""))
    close(client, night)

    drawn = {award.winner for award in Award.objects.filter(prize="door_prize", cents=0)}
    assert (len(drawn), vonda in drawn, {*regulars[1:3]} <= drawn) == (7, False, True)
    assert (books.balance(vonda), books.kitty()) == (5500, 0)


def test_one_tap_puts_everyone_in_order_to_pick_a_gift(send, client, night, regulars, vonda):
    use()
    send("prizes-picking")
    play(night, regulars, vonda, wins=(20, 15, 15, 15, 14, 14))
    roll_off(client, night, app="")
    close(client, night)

    order = [award.winner for award in Award.objects.order_by("pk")]
    assert (order[0], {*order[1:4]}, order[6:]) == (vonda, {*regulars[1:4]}, regulars[6:])


def test_tied_winners_choose_to_share(send, client, night, regulars, vonda, gina):
    send("prizes-most_wins", tie="choose", cents="25")
    play(night, regulars, vonda, wins=(20, 20))
    roll_off(client, night, share="")

    assert "Vonda and Gina 20 wins, shared · $11 each" in close(client, night)
    assert (books.balance(gina), books.kitty()) == (1100 - 500, 6000 - 2200 - 900)


def test_a_winner_sends_the_pot_to_a_charity(send, client, night, regulars, vonda):
    use(prize("most_wins", form="charity"))
    play(night, regulars, vonda)
    assert "$60 for her cause" in close(client, night)
    assert (books.balance(vonda), ledger.balance(CAUSES)) == (-500, 6000)
    assert "Send the $60 raised on" in words(client.get("/money/"))

    path = reverse("send_to_cause", args=[night.pk])
    assert "more than the $60" in words(submit(client, path, cause="Shelter", amount="61"))
    assert "$60 was sent to Shelter" in words(submit(client, path, cause="Shelter"))
    assert (ledger.balance(CAUSES), books.cash()) == (0, -6000)


def test_dues_that_all_go_to_the_hostess_who_brings_the_gifts(
    send, client, night, regulars, vonda, gina
):
    use(prize("most_wins", 0, form="outside", item="A gift"))
    send("prizes-hostess", basis="rest")
    play(night, regulars, vonda)
    close(client, night)

    assert "Gina $60 For the hostess" in words(client.get(reverse("payout", args=[night.pk])))
    assert (books.balance(gina), books.kitty(), books.in_basket(night)) == (5500, 0, 0)


def test_at_the_door_the_hostess_is_paid_back_for_gifts(send, client, night, regulars, vonda, gina):
    use(prize("most_wins", form="gift"), prize("most_buncos", form="gift"), prize("kitty", 100))
    play(night, regulars, vonda)
    assert "20 wins · A gift" in close(client, night)
    assert [books.balance(vonda), books.balance(gina), books.kitty()] == [-500, 4300, 1200]


def test_gift_money_leaves_the_cash_prizes_in_the_basket_and_fixes_the_list(
    send, client, night, regulars, vonda
):
    Club.objects.update(**club_fields("sixes"))
    rows = prize("most_wins", 2000), prize("second_most_wins", form="gift"), prize("hostess", 400)
    use(*rows, rules=SIXES)
    charge_dues()
    assert books.give_gift_money(night, vonda) == 2400 + 4800
    own = reverse("night_rule", args=[night.pk, "prizes"])
    assert "are fixed" in words(submit(client, own, **{"most_wins-cents": "1"}))
    use(rules=SIXES)
    play(night, regulars, vonda)

    assert "Second most wins Gina 18 wins · A gift" in close(client, night)
    assert (books.balance(vonda), books.kitty()) == (4800 - 1000, 0)


def test_the_year_does_not_call_the_hostesss_part_a_prize(send, client, night, regulars, vonda):
    use(prize("most_wins", 2000), prize("hostess", 400))
    play(night, regulars, vonda)
    close(client, night)
    books.hand_over(night, vonda)
    said = words(client.get(f"/money/year/{timezone.localdate().year}/"))
    assert "We paid out $60 in prizes and to hostesses." in said


def test_the_hostess_divides_the_pot_only_if_the_club_lets_her(
    send, client, night, regulars, vonda, gina
):
    rows = prize("most_wins"), prize("most_losses"), prize("kitty", 100)
    use(*rows)
    play(night, regulars, vonda)
    own = reverse("night_rule", args=[night.pk, "prizes"])
    client.force_login(gina)
    assert client.get(own).status_code == 403

    use(*rows, hostess_sets_prizes=True)
    submit(client, own, **{"most_wins-cents": "30", "kitty-cents": "0.01"})
    assert client.get(f"{own[:-1]}-hostess/").status_code == 404
    assert client.get(reverse("night_rule", args=[night.pk, "bell"])).status_code == 403
    close(client, night)

    assert (books.balance(vonda), books.kitty(), saved_rules().prizes) == (3100, 1200, rows)
    assert "Reopen it first" in words(submit(client, own, **{"most_wins-cents": "5"}))


def test_a_nights_own_rules_follow_the_club_in_all_else(send, client, night, regulars, vonda):
    own = reverse("night_rule", args=[night.pk, "bell"])
    submit(client, own, bell_at=30)
    send("prizes", **{"most_wins-cents": "1"})
    rules = playing.start(night, regulars, vonda).rules
    assert (rules.bell_at, rules.prizes[1].cents, saved_rules().bell_at) == (30, 100, 21)
    assert "only the prizes can change" in words(submit(client, own, bell_at=40))

    closing.abandon_night(night=night, by=vonda)
    client.post(reverse("usual_rules", args=[night.pk]))
    assert rules_for(Club.objects.get(), night) == saved_rules()


def test_a_fundraiser_charges_its_own_price_and_says_what_it_raised(
    send, client, club, regulars, vonda, dorothy
):
    date = club.today() + dt.timedelta(days=3)
    party = {"name": "Pink Night", "price_cents": "$30", "cause": "Relay for Life"}
    page = words(submit(client, reverse("add_night"), date=date, hostess=vonda.pk, **party))
    night = Night.objects.get(name="Pink Night")
    said = "It’s $30 to play. We’re raising money for Relay for Life."
    assert f"Pink Night {said}" in words(client.get(night.get_absolute_url())), page
    told = Message.objects.filter(to=dorothy).last()
    assert (told.subject.partition(":")[0], said in told.body) == ("Pink Night", True)
    assert set(books.to_pay(night).values()) == {3000}

    play(night, regulars, vonda)
    books.everyone_pays(night, vonda)
    submit(client, reverse("add_donation", args=[night.pk]), amount="45")
    raised = "We raised $375 for Relay for Life."  # Nobody rolled a Bunco, so it has those too.
    assert raised in close(client, night)
    assert raised in words(client.get(night.get_absolute_url()))
    assert raised in client.get(reverse("recap", args=[night.pk])).context["recap"].text
    assert (books.kitty(), books.in_basket(night), books.cash()) == (0, 0, 40500)
    assert [f"basket {date}", "causes", 330] in [row[1:4] for row in ledger_rows()]
    at_the_end = dict(year_statement(club.today().year).at_the_end)
    assert at_the_end["Raised for causes, and not yet sent"] == ["+$375"]


def test_a_price_changes_dues_that_have_fallen_due_until_they_are_spent(send, client, night, vonda):
    Club.objects.update(**club_fields("sixes"))
    charge_dues()
    edit = reverse("edit_night", args=[night.pk])
    for typed, owes in (("25", -2500), ("0", 0), ("", -1000)):
        submit(client, edit, price_cents=typed)
        assert books.balance(vonda) == owes
    books.give_gift_money(night, vonda)
    assert "its price can’t change" in words(submit(client, edit, price_cents="25"))


def test_a_club_with_no_dues_never_hears_of_money(send, client, night, regulars, vonda):
    Club.objects.update(dues_cents=0)
    pages = [client.get(path) for path in ("/", "/rules/", night.get_absolute_url())]
    pages += [client.get(reverse("door", args=[night.pk]))]
    play(night, regulars, vonda)
    pages += [client.get(reverse(name, args=[night.pk])) for name in ("prizes", "tools")]
    texts = [*map(words, pages), close(client, night)]
    texts += [words(client.get(reverse("recap", args=[night.pk])))]

    assert "Most wins Vonda 20 wins" in texts[-2]
    for word in ("$", "Take dues", "Prize money", "Hand out", "basket", "kitty"):
        assert not [text for text in texts if word in text]


def test_the_gifts_and_roll_offs_of_1_0_become_rows(club, night, regulars, vonda):
    Club.objects.update(**club_fields("sixes"))
    charge_dues()
    books.give_gift_money(night, vonda)
    play(night, regulars, vonda)
    playing.finish(night, vonda)
    won = prizes_won(night.pk)
    closing.reopen_night(night=night, by=vonda)
    old = [{"kind": p.key, "cents": p.cents, "min_sheets": p.min_sheets} for p in SIXES.prizes]
    for model in (Club, Game):
        model.objects.update(house_rules=SIXES.to_json() | {"prizes": old})
    Basket.objects.filter(night=night).update(
        gifts=[[row["key"], cents] for row, cents in Basket.objects.get(night=night).gifts]
    )
    assert RollOff.objects.update(ranking="everyone_else")

    write_rows(apps)

    assert saved_rules() == playing.game_of(night).rules == SIXES
    closing.close_night(night=night, by=vonda)
    assert prizes_won(night.pk) == won
