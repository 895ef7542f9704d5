import re

import pytest

from games.rules.house import SIXES
from games.rules.lineup import latecomers_round
from games.rules.measures import Totals
from games.seats import arrivals
from members.access import Refused
from tests.cast import person

from .playing import (
    balance,
    bunco,
    finish,
    game_of,
    play_rounds,
    record_of,
    screen,
    seat_of,
    send,
    sheet_of,
    start,
    tables,
    tap,
    totals,
    use_rules,
)


def ghosts(night):
    return [table.people.count(0) for table in tables(night)]


def usual_round(night):
    record = record_of(night)
    return latecomers_round(record.game.rules, record.soonest_round)


def rounds_of(night, member, last):
    lineup = record_of(night).lineup
    return [n for n in range(1, last + 1) if member.pk in lineup.playing(n).values()]


def pot(night):
    return sum(award.cents for award in game_of(night).awards.all())


def test_a_sub_starts_for_a_latecomer_on_one_sheet(night, regulars, gina, dorothy, angela):
    start(night, [m for m in regulars if m != dorothy] + [angela], gina, held_for={angela: dorothy})
    play_rounds(night, 2, winner=angela)
    bunco(night, angela)
    round_ = usual_round(night)
    arrivals.arrive(night=night, member=dorothy, round_=round_, by=gina)
    play_rounds(night, 4, winner=angela)
    assert "Dorothy, take a seat at the head table" in screen(night)["moves"]
    assert not seat_of(night, angela)
    play_rounds(night, 3, winner=dorothy)
    record = record_of(night)
    assert (len(record.sheets), totals(night, dorothy)) == (12, Totals(9, 0, 1))
    assert (record.by_person[angela.pk], record.by_person[dorothy.pk]) == (
        Totals(6, 0, 1),
        Totals(3, 0, 0),
    )


def test_if_the_latecomer_never_comes_the_sheet_is_the_subs(night, regulars, gina, dorothy, angela):
    start(night, [m for m in regulars if m != dorothy] + [angela], gina, held_for={angela: dorothy})
    play_rounds(night, 8, winner=angela)
    assert finish(night, gina).awards.get(prize="most_wins").winner == angela


def test_in_sixes_a_latecomer_takes_the_ghosts_seat_next_round(night, regulars, gina):
    use_rules(SIXES)
    start(night, regulars[:11], gina)
    send(night, tables(night)[0], "start")
    round_ = usual_round(night)
    arrivals.arrive(night=night, member=regulars[11], round_=round_, by=gina)
    assert (round_, sum(ghosts(night))) == (2, 1)
    play_rounds(night, 1)
    assert ghosts(night) == [0, 0, 0]


def test_a_surprise_guest_with_no_ghost_to_replace_gets_a_new_table(playing, gina):
    play_rounds(playing, 1)
    arrivals.arrive(night=playing, member=person("Zelda", kind="guest"), round_=2, by=gina)
    assert (len(tables(playing)), sum(ghosts(playing))) == (4, 3)
    assert all(any(t.people[:2]) and any(t.people[2:]) for t in tables(playing))


def test_an_early_leaver_keeps_her_sheet_and_her_sub_plays_free(playing, gina, dorothy, angela):
    bunco(playing, dorothy)
    play_rounds(playing, 3, winner=dorothy)
    table, seat = seat_of(playing, dorothy)
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=4, sub=angela, by=gina
    )
    assert tables(playing)[table.number - 1].people[seat] == angela.pk
    play_rounds(playing, 2, winner=angela)
    assert (totals(playing, dorothy), totals(playing, angela)) == (Totals(3, 0, 1), Totals(2, 0, 0))
    assert finish(playing, gina).awards.get(prize="most_buncos").winner == dorothy
    assert pot(playing) == 6000


def test_a_fourth_ghost_removes_a_table(night, regulars, gina):
    start(night, regulars[:9], gina)
    play_rounds(night, 1)
    arrivals.leave(night=night, sheet_id=sheet_of(night, gina).pk, round_=3, by=gina)
    play_rounds(night, 1)
    assert ghosts(night) == [0, 0]


def test_someone_checked_in_by_mistake_has_no_sheet_and_no_dues(playing, gina, dorothy):
    arrivals.leave(night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=1, by=gina)
    assert (len(record_of(playing).sheets), sum(ghosts(playing))) == (11, 1)
    bunco(playing, gina)
    play_rounds(playing, 1)
    finish(playing, gina)
    assert pot(playing) == 5400  # $55, with the shares rounded down.


def test_someone_who_left_comes_back_to_her_own_sheet(playing, gina, dorothy):
    play_rounds(playing, 1, winner=dorothy)
    arrivals.leave(night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=2, by=gina)
    play_rounds(playing, 2)
    arrivals.arrive(night=playing, member=dorothy, round_=4, by=gina)
    play_rounds(playing, 1, winner=dorothy)
    assert totals(playing, dorothy) == Totals(2, 0, 0)
    assert rounds_of(playing, dorothy, 5) == [1, 4, 5]


def test_nobody_gets_two_seats(playing, gina, dorothy):
    with pytest.raises(Refused, match="already has a seat"):
        arrivals.arrive(night=playing, member=dorothy, round_=2, by=gina)


def test_a_table_that_has_scored_is_not_broken_up(playing, gina, angela):
    for table in tables(playing):
        tap(playing, table, "one")
    with pytest.raises(Refused, match="already scored"):
        arrivals.arrive(night=playing, member=angela, round_=1, by=gina)
    assert len(record_of(playing).sheets) == 12


def test_a_guest_joins_from_the_page_by_name_alone(client, night, regulars, gina):
    start(night, regulars[:11], gina)
    client.force_login(gina)
    client.post(f"/nights/{night.pk}/players/arrive/", {"guest": "Aunt Bee", "round": 1})
    assert any(s.name.startswith("Aunt") and s.pays for s in record_of(night).sheets.values())
    assert ghosts(night) == [0, 0, 0]


def test_a_latecomer_gets_her_sheet_after_her_sub_has_gone_home(night, regulars, gina, angela):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    play_rounds(night, 2, winner=angela)
    arrivals.leave(night=night, sheet_id=sheet_of(night, angela).pk, round_=3, by=gina)
    play_rounds(night, 1)
    arrivals.arrive(night=night, member=late, round_=4, by=gina)
    play_rounds(night, 1, winner=late)
    assert totals(night, late) == Totals(3, 0, 0)


def test_nobody_comes_in_after_the_last_round(night, regulars, gina):
    start(night, regulars[:4], gina)
    play_rounds(night, 23)
    send(night, tables(night)[0], "start")
    assert usual_round(night) == 24
    with pytest.raises(Refused, match="last round"):
        arrivals.arrive(night=night, member=regulars[4], round_=25, by=gina)


@pytest.mark.parametrize("has_sub", [True, False])
def test_a_waiting_latecomer_can_be_let_in_sooner(night, regulars, gina, angela, has_sub):
    *others, late = regulars
    start(night, others + [angela] * has_sub, gina, held_for={angela: late})
    play_rounds(night, 1)
    for round_ in (7, 2):
        arrivals.arrive(night=night, member=late, round_=round_, by=gina)
    assert seat_of(night, late)
    assert not seat_of(night, angela)


def test_a_latecomer_named_by_mistake_gives_her_sub_the_sheet_back(night, regulars, gina, angela):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    play_rounds(night, 1, winner=angela)
    arrivals.arrive(night=night, member=late, round_=7, by=gina)
    arrivals.leave(night=night, sheet_id=sheet_of(night, late).pk, round_=2, by=gina)
    play_rounds(night, 6, winner=angela)
    assert totals(night, angela) == Totals(7, 0, 0)


def test_the_wrong_latecomer_can_be_sent_away_even_once_she_is_seated(
    night, regulars, gina, angela
):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    play_rounds(night, 6, winner=angela)
    arrivals.arrive(night=night, member=late, round_=7, by=gina)
    arrivals.leave(night=night, sheet_id=sheet_of(night, late).pk, round_=7, by=gina)
    assert (totals(night, angela).wins, seat_of(night, late)) == (6, None)
    assert seat_of(night, angela)


def test_a_stand_in_is_never_booked_into_two_seats(night, regulars, gina, angela):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    for member in (late, angela):
        arrivals.arrive(night=night, member=member, round_=3, by=gina)
    with pytest.raises(Refused, match="Angela would have two seats"):
        arrivals.arrive(night=night, member=late, round_=7, by=gina)


def test_a_return_can_be_put_off(playing, gina, dorothy):
    play_rounds(playing, 1)
    arrivals.leave(night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=2, by=gina)
    for round_ in (4, 7):
        arrivals.arrive(night=playing, member=dorothy, round_=round_, by=gina)
    assert rounds_of(playing, dorothy, 8) == [1, 7, 8]


def test_a_form_sent_twice_brings_in_one_guest_and_makes_one_swap(client, playing, gina):
    head = tables(playing)[0]
    client.force_login(gina)
    for _ in range(2):
        client.post(f"/nights/{playing.pk}/players/arrive/", {"guest": "Zelda", "round": 2})
        client.post(f"/nights/{playing.pk}/seats/", {"swap": head.seats[1:3]})
    assert len(record_of(playing).sheets) == 13
    assert tables(playing)[0].seats == [head.seats[i] for i in (0, 2, 1, 3)]


def test_a_leaver_who_comes_back_takes_her_seat_from_her_sub(playing, gina, dorothy, angela):
    play_rounds(playing, 2)
    hers = sheet_of(playing, dorothy).pk
    arrivals.leave(night=playing, sheet_id=hers, round_=3, sub=angela, by=gina)
    play_rounds(playing, 2)
    subs = sheet_of(playing, angela).pk
    arrivals.arrive(night=playing, member=dorothy, round_=5, sub_sheet=subs, by=gina)
    play_rounds(playing, 1)
    assert (len(tables(playing)), seat_of(playing, angela)) == (3, None)
    assert [sum(totals(playing, her)[:3]) for her in (dorothy, angela)] == [3, 2]


@pytest.mark.parametrize("kept", [True, False])
def test_a_regular_who_arrives_is_asked_about_a_last_minute_sub(
    client, night, regulars, gina, dorothy, angela, kept
):
    start(night, [her for her in [*regulars, angela] if her != dorothy], gina)
    play_rounds(night, 6)
    client.force_login(gina)
    page, tap_on_her = f"/nights/{night.pk}/players/arrive/", {"who": dorothy.pk, "round": 7}
    asked = client.post(page, tap_on_her).text
    assert "has a sub been keeping Dorothy’s seat?" in asked
    assert ("data-asks" in asked, 'class="notice error' in asked) == (True, False)
    assert seat_of(night, dorothy) is None
    client.post(page, tap_on_her | {"sub": sheet_of(night, angela).pk if kept else 0})
    assert (len(tables(night)), balance(dorothy), balance(angela)) == (
        (3, -500, 0) if kept else (4, -500, -500)
    )


@pytest.fixture
def post(client, night, gina):
    client.force_login(gina)
    return lambda route, **data: client.post(f"/nights/{night.pk}/players/{route}/", data)


def test_the_question_about_her_sub_can_be_answered_again(
    post, night, regulars, gina, dorothy, angela
):
    start(night, [her for her in [*regulars, angela] if her != dorothy], gina)
    play_rounds(night, 6, winner=angela)
    send(night, tables(night)[0], "start", room=True)
    post("arrive", who=dorothy.pk, round=8, sub=0)
    post("arrive", who=dorothy.pk, round=8, sub=sheet_of(night, angela).pk)
    assert (balance(dorothy), balance(angela), totals(night, dorothy).wins) == (-500, 0, 6)


def test_a_latecomer_may_leave_her_sub_in_the_seat(post, night, regulars, gina, dorothy, angela):
    here = [her for her in [*regulars[:11], angela] if her != dorothy]
    start(night, here, gina, held_for={angela: dorothy})
    play_rounds(night, 6)
    post("arrive", who=dorothy.pk, round=7, sub=0)
    assert all(seat_of(night, her) for her in (angela, dorothy))
    assert (balance(dorothy), balance(angela)) == (-500, -500)


def test_a_leaver_who_stays_after_all_needs_no_sub(post, playing, dorothy, angela):
    post(f"{sheet_of(playing, dorothy).pk}/leave", who=angela.pk, round=2)
    assert "has a sub been keeping" in post("arrive", who=dorothy.pk, round=2).text
    post("arrive", who=dorothy.pk, round=2, sub=sheet_of(playing, angela).pk)
    play_rounds(playing, 2)
    assert (len(record_of(playing).sheets), sum(totals(playing, dorothy)[:3])) == (12, 2)
    assert (balance(dorothy), balance(angela)) == (-500, 0)


@pytest.mark.parametrize("from_round", [2, 3])
@pytest.mark.parametrize("has_sub", [False, True])
def test_marking_the_wrong_leaver_is_undone_in_one_tap(
    client, night, regulars, gina, dorothy, angela, has_sub, from_round
):
    start(night, regulars[:10], gina)
    play_rounds(night, 1)
    table, seat = seat_of(night, dorothy)
    if not table.people[seat ^ 1]:
        send(night, table, "switch")  # With a ghost for a partner, her going would move others.
    tap(night, seat_of(night, dorothy)[0], "two")
    seats, hers = [table.seats for table in tables(night)], sheet_of(night, dorothy).pk
    sub = angela if has_sub else None
    arrivals.leave(night=night, sheet_id=hers, round_=from_round, sub=sub, by=gina)
    client.force_login(gina)
    page = client.get(f"/nights/{night.pk}/players/").text
    [undo] = (form for form in page.split("<form") if "Dorothy isn’t leaving" in form)
    sent = dict(re.findall(r'name="(\w+)" value="(\w+)"', undo.partition("</form")[0]))
    client.post(f"/nights/{night.pk}/players/arrive/", sent)
    assert [table.seats for table in tables(night)] == seats
    assert (rounds_of(night, dorothy, 4), balance(angela)) == ([1, 2, 3, 4], 0)
    assert len(record_of(night).sheets) == 10


def test_a_stand_ins_bunco_stays_hers_when_the_sheet_changes_hands_mid_round(
    night, regulars, gina, dorothy, angela
):
    start(night, [m for m in regulars if m != dorothy] + [angela], gina, held_for={angela: dorothy})
    bunco(night, angela)
    arrivals.arrive(night=night, member=dorothy, round_=1, by=gina)
    bunco(night, dorothy)
    play_rounds(night, 1, winner=dorothy)
    people = record_of(night).by_person
    assert (people[angela.pk], people[dorothy.pk]) == (Totals(0, 0, 1), Totals(1, 0, 1))
    assert totals(night, dorothy) == Totals(1, 0, 2)
