import pytest

from games.finish.trophies import hand_trophy
from games.models import LogEntry
from games.play import corrections
from games.seats import arrivals, seating
from games.seats.catching_up import catch_up
from games.tests.playing import fuzzy_sheet
from members.access import Refused
from members.models import Member
from tests.cast import person
from tests.forms import as_opened

from .playing import (
    bunco,
    finish,
    game_of,
    play_rounds,
    record_of,
    ring,
    score,
    screen,
    seat_of,
    send,
    sheet_of,
    start,
    tables,
    tap,
    totals,
)


def test_the_last_round_reopens_while_the_next_has_no_scores(playing):
    first = tables(playing)
    for table in first:
        send(playing, table, "result", room=True, team=0)
    send(playing, first[1], "reopen", room=True)
    assert [table.winner for table in tables(playing)] == [0, None, 0]
    send(playing, first[1], "result", room=True, team=1)
    assert set(tables(playing)[0].seats) == {*first[0].seats[:2], *first[1].seats[2:]}
    tap(playing, tables(playing)[0], "one")
    with pytest.raises(Refused, match="already has scores"):
        send(playing, first[1], "reopen", room=True)


def test_correcting_a_result_changes_the_sheets_and_not_the_seats(playing, gina, dorothy):
    table, seat = seat_of(playing, dorothy)
    play_rounds(playing, 3, winner=dorothy)
    seats = [t.seats for t in record_of(playing).tables]
    corrections.correct_round(
        night=playing,
        round_=1,
        winners={table.number: table.seats[2:] if seat < 2 else table.seats[:2]},
        by=gina,
    )
    assert totals(playing, dorothy)[:2] == (2, 1)
    assert [t.seats for t in record_of(playing).tables] == seats
    assert LogEntry.objects.last().by == "Gina"


def test_the_fuzzy_dice_follow_the_latest_bunco_by_round(playing, gina, dorothy, vonda):
    play_rounds(playing, 2)
    bunco(playing, dorothy)
    earlier = {(sheet_of(playing, vonda).pk, "bunco"): 1}
    corrections.correct_round(night=playing, round_=1, marks=earlier, by=gina)
    assert screen(playing)["trophies"][0]["words"] == "Dorothy has the fuzzy dice"
    none = {(sheet_of(playing, dorothy).pk, "bunco"): 0}
    corrections.correct_round(night=playing, round_=3, marks=none, by=gina)
    assert screen(playing)["trophies"][0]["words"] == "Vonda has the fuzzy dice"


def test_the_rooms_word_on_the_fuzzy_dice_stands_until_the_next_bunco(
    playing, gina, dorothy, vonda
):
    bunco(playing, dorothy)
    hand_trophy(trophy="fuzzy_dice", night=playing, sheet_id=sheet_of(playing, vonda).pk, by=gina)
    play_rounds(playing, 1)
    assert fuzzy_sheet(record_of(playing)).member == vonda.pk
    bunco(playing, gina)
    assert fuzzy_sheet(record_of(playing)).member == gina.pk


def test_the_hostess_skips_ahead_and_fills_in_the_missed_rounds(playing, gina):
    seats = [p for table in tables(playing) for p in table.seats][::-1]
    layout = [seats[:4], seats[4:8], seats[8:]]
    catch_up(night=playing, round_=3, layout=layout, by=gina)
    assert [table.seats for table in tables(playing)] == layout
    play_rounds(playing, 1)
    with pytest.raises(Refused, match="Set 1, round 1 still needs its results"):
        finish(playing, gina)
    corrections.correct_round(
        night=playing, round_=1, winners={1: seats[8:10], 2: seats[4:6], 3: seats[:2]}, by=gina
    )
    with pytest.raises(Refused, match="You checked 5"):
        corrections.correct_round(night=playing, round_=2, won=seats[:5], lost=seats[5:], by=gina)
    marks = {(seats[0], "bunco"): 2}
    corrections.correct_round(
        night=playing, round_=2, won=seats[:6], lost=seats[6:], marks=marks, by=gina
    )
    record = record_of(playing)
    assert {t.wins + t.losses for t in record.totals.values()} == {3}
    assert (
        finish(playing, gina).awards.get(prize="most_buncos").winner_id
        == record.sheets[seats[0]].member
    )


def test_the_catch_up_page_names_who_is_seated_twice(client, playing, gina, dorothy):
    data = {f"seat{t.number}-{i}": p for t in tables(playing) for i, p in enumerate(t.seats)}
    table, seat = seat_of(playing, dorothy)
    data[f"seat{table.number}-{seat}"] = sheet_of(playing, gina).pk
    client.force_login(gina)
    page = client.post(f"/nights/{playing.pk}/catch-up/", {"round": 4, **data})
    assert "Gina has 2 seats. Dorothy has no seat." in page.text
    assert game_of(playing).round == 1


def test_saving_a_round_keeps_a_bunco_rolled_while_the_page_was_open(
    client, playing, gina, dorothy
):
    client.force_login(gina)
    page = client.get(f"/nights/{playing.pk}/rounds/1/")
    data = dict.fromkeys(page.context["form"].fields, 0) | as_opened(page)
    bunco(playing, dorothy)
    client.post(
        f"/nights/{playing.pk}/rounds/1/", {**data, f"bunco{sheet_of(playing, gina).pk}": 1}
    )
    assert (totals(playing, dorothy).buncos, totals(playing, gina).buncos) == (1, 1)


def test_two_ghosts_cannot_be_swapped_onto_one_team(night, regulars, gina):
    seating.draw_seats(night=night, players=regulars[:6], by=gina)
    head, low = tables(night)
    with pytest.raises(Refused, match="Two ghosts"):
        seating.swap_seats(night=night, first=head.seats[3], second=low.seats[2], by=gina)


def test_giving_a_pads_bunco_to_her_partner_keeps_its_points(playing, gina):
    head, bell = tables(playing)[0], ring(playing)
    marks = {(head.seats[0], "bunco"): 0, (head.seats[1], "bunco"): 1}
    corrections.correct_round(night=playing, round_=1, marks=marks, by=gina)
    assert (score(playing, head), game_of(playing).this_round().bell) == ((21, 0), bell)
    assert [b.sheet for b in record_of(playing).buncos] == [head.seats[1]]


def test_winners_who_sat_the_other_way_can_be_named_afterward(playing, gina):
    head = tables(playing)[0]
    play_rounds(playing, 1)
    for _ in range(2):
        corrections.correct_round(night=playing, round_=1, winners={1: head.seats[1:3]}, by=gina)
    totals = record_of(playing).totals
    assert [totals[sheet][:2] for sheet in head.seats] == [(0, 1), (1, 0), (1, 0), (0, 1)]


def test_skipping_too_far_can_be_put_right(playing, gina):
    play_rounds(playing, 6)
    same = {"night": playing, "layout": [t.seats for t in tables(playing)], "by": gina}
    catch_up(round_=15, **same)
    catch_up(round_=9, **same)
    assert (game_of(playing).round, record_of(playing).missing_rounds) == (9, [7, 8])
    with pytest.raises(Refused):
        catch_up(round_=6, **same)


def test_reseating_one_table_leaves_the_ghosts_tables_alone(client, night, regulars, gina):
    start(night, regulars[:10], gina)
    before = tables(night)
    tap(night, next(table for table in before if 0 in table.people), "one")
    full = next(table for table in before if 0 not in table.people)
    full.seats.reverse()
    data = {f"seat{t.number}-{i}": max(p, 0) for t in before for i, p in enumerate(t.seats)}
    client.force_login(gina)
    client.post(f"/nights/{night.pk}/catch-up/", data | {"round": 1})
    assert [table.seats for table in tables(night)] == [table.seats for table in before]


def test_going_back_keeps_what_happened_under_the_wrong_round_number(
    playing, gina, dorothy, angela
):
    def go_to(round_):
        catch_up(night=playing, round_=round_, layout=[t.seats for t in tables(playing)], by=gina)

    play_rounds(playing, 2)
    bunco(playing, gina)
    go_to(13)
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=13, sub=angela, by=gina
    )
    hand_trophy(trophy="fuzzy_dice", night=playing, sheet_id=sheet_of(playing, gina).pk, by=gina)
    go_to(3)
    bunco(playing, angela)
    assert (seat_of(playing, dorothy), totals(playing, gina).buncos) == (None, 1)
    assert fuzzy_sheet(record_of(playing)).member == angela.pk


@pytest.mark.parametrize("way", ["reopen", "swap", "catch up"])
def test_a_bunco_by_name_follows_her_when_the_room_is_reseated(playing, gina, way):
    first = tables(playing)
    for table in first:
        send(playing, table, "result", room=True, team=0)
    was_up, was_down = first[2].seats[:2], first[2].seats[2:]
    her = Member.objects.get(pk=first[2].people[0])
    bunco(playing, her)
    if way == "reopen":
        send(playing, first[2], "reopen", room=True)
        send(playing, first[2], "result", room=True, team=1)
    elif way == "swap":
        seating.swap_seats(night=playing, first=was_up[0], second=was_down[0], by=gina)
    else:
        trade = {was_up[0]: was_down[0], was_down[0]: was_up[0]}
        layout = [[trade.get(p, p) for p in table.seats] for table in tables(playing)]
        catch_up(night=playing, round_=2, layout=layout, by=gina)
    table, [shown] = seat_of(playing, her)[0], screen(playing)["buncos"]
    assert (table.number, shown["sheet"], totals(playing, her).buncos) == (3, was_up[0], 1)
    send(playing, table, "undo", room=True, tap=shown["id"])
    assert totals(playing, her).buncos == 0


@pytest.mark.parametrize("by_hand", ["switch", "swap"])
def test_correcting_one_table_leaves_what_the_others_did_by_hand(night, regulars, gina, by_hand):
    start(night, [*regulars, *(person(f"Guest{n}", kind="guest") for n in range(4))], gina)
    low = tables(night)[3]
    for table in tables(night):
        send(night, table, "result", room=True, team=0)
    head, second = tables(night)[:2]
    if by_hand == "switch":
        send(night, head, "switch", room=True)
    else:
        seating.swap_seats(night=night, first=head.seats[0], second=second.seats[0], by=gina)
    sat = [table.seats for table in tables(night)[:2]]
    assert sat[0] != head.seats
    send(night, low, "reopen", room=True)
    send(night, low, "result", room=True, team=1)
    assert [table.seats for table in tables(night)[:2]] == sat
    assert set(low.seats[2:]) < set(tables(night)[2].seats)
