import datetime as dt

import pytest

from games.finish import awarding, closing, paper
from games.finish.trophies import hand_trophy, unconfirmed
from games.models import Game
from games.play import corrections
from games.rules.house import SHADY_CREEK, SIXES
from games.rules.measures import Totals
from games.rules.prize_list import CASH_PRIZES
from games.seats import arrivals, seating
from games.tests.playing import fuzzy_sheet, took_home
from members.access import Refused
from members.tests.answering import answer
from schedule.models import Night
from schedule.tests.club_life import with_fuzzy_dice

from .playing import (
    balance,
    bunco,
    finish,
    game_of,
    play_rounds,
    record_of,
    screen,
    send,
    sheet_of,
    start,
    tables,
    totals,
    use_rules,
)


def prizes(night):
    return {a.prize: (a.winner.label, a.cents) for a in game_of(night).awards.all()}


def type_in(night, regulars, gina, rows):
    rows = [*rows, *[(12, 12, 0)] * 12]
    typed = {sheet_of(night, m).pk: Totals(*row) for m, row in zip(regulars, rows, strict=False)}
    paper.type_totals(night=night, totals=typed, by=gina)


def all_level(night):
    boxes = (f"{column}{pk}" for pk in record_of(night).sheets for column in ("wins", "losses"))
    return {"rounds": 24} | dict.fromkeys(boxes, 12)


def name_winner(night, member, by):
    record = record_of(night)
    key = awarding.tie_key(record, awarding.outcome(record).waiting_for)
    awarding.roll_off(night=night, key=key, winners=[sheet_of(night, member).pk], by=by)
    return key


def test_a_paper_night_gives_the_prizes(night, regulars, vonda, gina, dorothy):
    seating.draw_seats(night=night, players=regulars, by=gina)
    type_in(night, regulars, gina, [(17, 7, 1), (12, 12, 4), (7, 17, 1)])
    with pytest.raises(Refused, match="who holds the fuzzy dice"):
        closing.close_night(night=night, by=gina)
    hand_trophy(trophy="fuzzy_dice", night=night, sheet_id=sheet_of(night, dorothy).pk, by=gina)
    for _ in range(2):
        closing.close_night(night=night, by=gina)
    assert prizes(night) == {
        "most_buncos": ("Gina", 2500),
        "most_wins": ("Vonda", 2000),
        "most_losses": ("Dorothy", 1000),
        "fuzzy_dice": ("Dorothy", 500),
    }
    night.refresh_from_db()
    assert (night.status, took_home(night)) == ("done", dorothy)


def test_typed_totals_replace_the_rounds_and_are_never_added(playing, regulars, gina):
    play_rounds(playing, 5)
    type_in(playing, regulars, gina, [])
    assert set(record_of(playing).totals.values()) == {Totals(12, 12, 0)}
    paper.forget_totals(night=playing, by=gina)
    assert record_of(playing).rounds_played == 5


def test_typed_totals_are_checked_for_sense(client, playing, regulars, gina):
    client.force_login(gina)
    data = all_level(playing)
    hers = sheet_of(playing, gina).pk
    thirteen = {f"wins{hers}": 13, f"losses{hers}": 11}

    def send_form(**changes):
        return client.post(f"/nights/{playing.pk}/paper/", data | changes)

    assert "Gina has 25 results, in only 24 rounds" in send_form(**{f"losses{hers}": 13}).text
    assert "145 wins and 143 losses" in send_form(**thirteen).text
    assert "come to 22, not 24" in send_form(**{f"losses{hers}": 10}).text
    assert not record_of(playing).typed
    send_form(sure="on", **thirteen)
    assert totals(playing, gina) == Totals(13, 11, 0)


def test_a_resent_roll_off_does_not_settle_the_next_one(playing, regulars, gina, vonda):
    type_in(playing, regulars, gina, [(15, 9, 2), (15, 9, 2), (6, 18, 0)])
    key = name_winner(playing, gina, gina)
    with pytest.raises(Refused, match="already been settled"):
        awarding.roll_off(night=playing, key=key, winners=[sheet_of(playing, gina).pk], by=gina)
    name_winner(playing, vonda, gina)
    finish(playing, gina)
    assert (prizes(playing)["most_buncos"][0], prizes(playing)["most_wins"][0]) == ("Gina", "Vonda")


def test_with_no_bunco_the_fuzzy_dice_stay_put_and_win_nothing(playing, gina, dorothy, club):
    with_fuzzy_dice(dorothy, date=club.today() - dt.timedelta(20), status="done")
    assert screen(playing)["trophies"][0]["words"] == "Dorothy brought the fuzzy dice"
    play_rounds(playing, 2)
    finish(playing, gina)
    assert set(prizes(playing)) == {"most_wins", "most_losses"}
    assert took_home(playing) == dorothy


def test_the_night_ends_only_between_rounds(playing, gina, client):
    send(playing, tables(playing)[0], "result", room=True, team=0)
    with pytest.raises(Refused, match="Only some tables"):
        closing.end_play(night=playing, by=gina)
    client.force_login(gina)
    assert "Only some tables" in client.get(f"/nights/{playing.pk}/end/", follow=True).text


def test_a_closed_night_is_reopened_and_its_prizes_follow_the_correction(playing, gina, dorothy):
    bunco(playing, gina)
    play_rounds(playing, 2)
    finish(playing, gina)
    marks = {(sheet_of(playing, dorothy).pk, "bunco"): 2}
    with pytest.raises(Refused, match="closed"):
        corrections.correct_round(night=playing, round_=2, marks=marks, by=gina)
    closing.reopen_night(night=playing, by=gina)
    corrections.correct_round(night=playing, round_=2, marks=marks, by=gina)
    assert unconfirmed(record_of(playing))
    finish(playing, gina)
    assert (prizes(playing)["most_buncos"], prizes(playing)["fuzzy_dice"]) == (
        ("Dorothy", 2500),
        ("Dorothy", 500),
    )


def test_an_abandoned_night_goes_back_on_the_schedule(playing, regulars, gina):
    bunco(playing, gina)
    play_rounds(playing, 1)
    version = game_of(playing).version
    closing.abandon_night(night=playing, by=gina)
    assert (Game.objects.count(), Night.objects.get(pk=playing.pk).status) == (0, "planned")
    assert start(playing, regulars, gina).version > version


def test_half_a_round_never_decides_the_prizes(playing, regulars, gina):
    send(playing, tables(playing)[0], "result", room=True, team=0)
    type_in(playing, regulars, gina, [])
    paper.forget_totals(night=playing, by=gina)
    with pytest.raises(Refused, match="round 1 still needs its results"):
        finish(playing, gina)


def test_the_paper_page_adds_a_forgotten_player_and_drops_one_who_never_came(
    client, night, regulars, gina, dorothy
):
    seating.draw_seats(night=night, players=regulars[:11], by=gina)
    client.force_login(gina)
    url = f"/nights/{night.pk}/paper/"
    data = all_level(night)
    lois = {"missing": "lois"} | answer(client.post(url, {"missing": "lois"}), "Yes")
    assert 'value="12"' in client.post(url, data | lois).text
    added = sheet_of(night, regulars[11]).pk
    data |= {f"wins{added}": 13, f"losses{added}": 11}
    absent = sheet_of(night, dorothy).pk
    client.post(url, data | {f"wins{absent}": 0, f"losses{absent}": 0, "sure": "on"})
    finish(night, gina)
    assert {sheet.member for sheet in record_of(night).sheets.values()} == {
        her.pk for her in regulars if her != dorothy
    }
    assert prizes(night)["most_wins"] == ("Lois", 1800)


def test_on_paper_a_latecomer_takes_her_subs_sheet(night, regulars, gina, angela):
    *others, late = regulars
    seating.draw_seats(night=night, players=[*others, angela], held_for={angela: late}, by=gina)
    paper.add_sheet(night=night, member=late, by=gina)
    type_in(night, regulars[::-1], gina, [(20, 4, 0), (4, 20, 0)])
    finish(night, gina)
    assert prizes(night)["most_wins"] == ("Lois", 2000)


def test_a_sheet_typed_as_0_and_0_comes_back_whole_with_the_apps_rounds(
    client, playing, regulars, gina, vonda, angela
):
    bunco(playing, vonda)
    play_rounds(playing, 1)
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, vonda).pk, round_=2, sub=angela, by=gina
    )
    play_rounds(playing, 1)
    before, hers = record_of(playing).totals, sheet_of(playing, vonda).pk
    typed = dict.fromkeys(before, Totals(1, 1)) | {hers: Totals()}
    paper.type_totals(night=playing, totals=typed, by=gina)
    assert hers not in record_of(playing).sheets
    assert (balance(vonda), balance(angela)) == (0, -500)
    client.force_login(gina)
    for route in ("rounds/", "tally/", "log/"):
        assert client.get(f"/nights/{playing.pk}/{route}").status_code == 200

    client.post(f"/nights/{playing.pk}/paper/", {"forget": ""})
    assert record_of(playing).totals == before
    assert (balance(vonda), balance(angela)) == (-500, 0)
    assert fuzzy_sheet(record_of(playing)).pk == hers


def test_someone_typed_as_0_and_0_and_added_again_has_her_own_sheet(playing, regulars, gina, vonda):
    play_rounds(playing, 2)
    before = record_of(playing).totals
    type_in(playing, regulars, gina, [(0, 0, 0)])
    paper.add_sheet(night=playing, member=vonda, by=gina)
    assert record_of(playing).sheets.keys() == before.keys()
    paper.forget_totals(night=playing, by=gina)
    assert record_of(playing).totals == before


def test_a_bunco_that_the_paper_sheets_deny_takes_no_fuzzy_dice_home(playing, regulars, gina):
    bunco(playing, gina)
    type_in(playing, regulars, gina, [])
    assert fuzzy_sheet(record_of(playing)) is None


@pytest.mark.parametrize(("rules", "typed"), [(SHADY_CREEK, False), (SIXES, True)])
def test_losses_are_worked_out_only_where_no_prize_depends_on_them(
    client, night, regulars, gina, rules, typed
):
    use_rules(rules)
    seating.draw_seats(night=night, players=regulars, by=gina)
    client.force_login(gina)
    only_wins = {name: n for name, n in all_level(night).items() if "losses" not in name}
    client.post(f"/nights/{night.pk}/paper/", only_wins)
    assert totals(night, gina)[:2] == ((12, 12) if typed else (0, 0))


@pytest.mark.parametrize(("free", "left"), [("on", 0), ("", -500)])
def test_on_paper_an_early_leavers_sub_plays_free(client, playing, gina, angela, free, left):
    client.force_login(gina)
    client.post(f"/nights/{playing.pk}/paper/", {"missing": "Angela Brooks", "free": free})
    assert sheet_of(playing, angela)
    assert balance(angela) == left


def test_second_place_goes_to_the_next_best_throw(client, night, regulars, gina):
    use_rules(SIXES)
    start(night, regulars, gina)
    type_in(night, regulars, gina, [(15, 9, 0)] * 3)
    client.force_login(gina)
    assert "Each throws three dice once" in client.get(f"/nights/{night.pk}/prizes/").text
    name_winner(night, gina, gina)
    assert "Tap who had the next best throw" in client.get(f"/nights/{night.pk}/prizes/").text


def test_the_last_rounds_bunco_can_be_added_from_the_prizes(client, playing, gina, dorothy):
    bunco(playing, gina)
    play_rounds(playing, 2)
    closing.end_play(night=playing, by=gina)
    client.force_login(gina)
    under, hers = f"/nights/{playing.pk}/", sheet_of(playing, dorothy).pk
    assert f"{under}rounds/2/" in client.get(f"{under}fuzzy-dice/").text
    page = client.post(f"{under}fuzzy-dice/", {"sheet": hers}, follow=True).text
    assert "Dorothy has the fuzzy dice, but no Bunco on her sheet" in page
    assert f"{under}rounds/2/" in page
    winners = {f.name: f.value() for f in client.get(f"{under}rounds/2/").context["form"].results}
    assert client.post(f"{under}rounds/2/", winners | {f"bunco{hers}": 1}).url == f"{under}prizes/"
    assert (totals(playing, dorothy).buncos, fuzzy_sheet(record_of(playing)).pk) == (1, hers)


def test_a_stand_in_who_is_added_on_paper_gets_no_second_seat(night, regulars, gina, angela):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    arrivals.arrive(night=night, member=late, round_=7, by=gina)
    paper.add_sheet(night=night, member=angela, by=gina)
    play_rounds(night, 1)
    assert sum(table.people.count(angela.pk) for table in tables(night)) == 1


@pytest.fixture
def tied(playing, gina, dorothy):
    """Gina has beaten Dorothy in a roll-off for most Buncos, and holds the fuzzy dice."""
    for her in (dorothy, gina):
        bunco(playing, her)
    play_rounds(playing, 2)
    closing.end_play(night=playing, by=gina)
    hand_trophy(trophy="fuzzy_dice", night=playing, sheet_id=sheet_of(playing, gina).pk, by=gina)
    name_winner(playing, gina, gina)
    return playing


@pytest.mark.parametrize("more_buncos", [False, True])
def test_what_was_confirmed_stands_while_it_is_still_so(tied, gina, dorothy, more_buncos):
    closing.resume_play(night=tied, by=gina)
    for her in (dorothy, gina) * more_buncos:
        bunco(tied, her)
    play_rounds(tied, 1)
    closing.end_play(night=tied, by=gina)
    won = awarding.outcome(record_of(tied)).awards.get(CASH_PRIZES[0])
    assert (won and won[0].player) == (None if more_buncos else sheet_of(tied, gina).pk)
    assert bool(unconfirmed(record_of(tied))) == more_buncos


def test_a_roll_off_that_no_longer_matters_is_not_shown(client, tied, gina, dorothy):
    client.force_login(gina)
    assert "Gina won the roll-off" in client.get(f"/nights/{tied.pk}/prizes/").text
    two = {(sheet_of(tied, dorothy).pk, "bunco"): 2}
    corrections.correct_round(night=tied, round_=1, marks=two, by=gina)
    hand_trophy(trophy="fuzzy_dice", night=tied, sheet_id=sheet_of(tied, gina).pk, by=gina)
    page = client.get(f"/nights/{tied.pk}/prizes/").text
    assert ("won the roll-off" in page, "<b>Dorothy</b> · 2 Buncos" in page) == (False, True)


def test_with_typed_totals_a_round_is_not_said_to_be_saved(client, playing, regulars, gina):
    play_rounds(playing, 2)
    type_in(playing, regulars, gina, [])
    client.force_login(gina)
    one_more = {f"bunco{sheet_of(playing, gina).pk}": 1}
    page = client.post(f"/nights/{playing.pk}/rounds/1/", one_more, follow=True).text
    assert ("is saved" in page, "Change those instead" in page) == (False, True)
    assert "Totals from paper" in page
