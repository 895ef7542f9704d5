import threading
from dataclasses import replace

import pytest
from django.db import connection

from games.models import Seating
from games.play.action import HEARD_IN_ROOM, Unsure
from games.rules.house import SHADY_CREEK, SIXES
from games.tests.any_rolls import WIPEOUT
from games.tests.playing import with_rolls
from members.access import Refused

from .playing import game_of, play_rounds, ring, score, screen, send, start, tables, tap, use_rules


def test_only_the_head_table_rings_the_bell(playing):
    middle = tables(playing)[1]
    tap(playing, middle, "bunco", seat=0)
    with pytest.raises(Refused, match="Only the head table"):
        send(playing, middle, "bell")
    assert not tap(playing, middle, "one").held
    assert game_of(playing).this_round().bell is None


def test_the_head_table_rings_at_21_and_scores_no_more(playing):
    head = tables(playing)[0]
    for _ in range(4):
        tap(playing, head, "baby")
    with pytest.raises(Refused, match="gets to 21"):
        send(playing, head, "bell")
    tap(playing, head, "one")
    assert tap(playing, head, "one", 1).held == "The head table had already won"
    send(playing, head, "bell")
    assert game_of(playing).this_round().bell


def test_the_hostess_rings_for_a_head_table_without_a_pad(playing):
    send(playing, tables(playing)[0], "bell", room=True)
    assert game_of(playing).this_round().bell


def test_the_hostess_is_asked_before_overruling_a_pad(playing):
    head = tables(playing)[0]
    tap(playing, head, "baby", 1)
    with pytest.raises(Unsure, match="pad shows 0–5"):
        send(playing, head, "bell", room=True)
    with pytest.raises(Unsure, match="behind, 0–5"):
        send(playing, head, "result", room=True, team=0, score=(0, 5))
    send(playing, head, "result", room=True, team=0, score=(0, 5), sure=True)
    assert tables(playing)[0].winner == 0


def test_dice_in_the_air_count_once_and_only_at_lower_tables(playing):
    head, middle, _ = tables(playing)
    bell = ring(playing)
    assert not tap(playing, middle, "two", heard=bell).held
    assert tap(playing, middle, "two", heard=bell).held == "The bell had rung"
    assert tap(playing, head, "two", 1, heard=bell).held == "The bell had rung"
    assert (score(playing, head), score(playing, middle)) == ((21, 0), (2, 0))


def test_taps_made_before_the_device_heard_the_bell_all_count(playing):
    middle = tables(playing)[1]
    ring(playing)
    for _ in range(3):
        tap(playing, middle, "two")
    assert score(playing, middle) == (6, 0)


def test_finishing_the_turn_lets_one_team_go_on_scoring(night, regulars, gina):
    use_rules(replace(SHADY_CREEK, at_bell="finish_turn"))
    start(night, regulars, gina)
    middle, bell = tables(night)[1], ring(night)
    for team in (1, 1, 0):
        tap(night, middle, "two", team, heard=bell)
    assert score(night, middle) == (0, 4)


def test_a_confirmation_must_match_the_score_and_its_winner(playing):
    middle = tables(playing)[1]
    tap(playing, middle, "two")
    with pytest.raises(Refused, match="bell hasn’t rung"):
        send(playing, middle, "result", team=0, score=(2, 0))
    bell = ring(playing)
    with pytest.raises(Refused, match="score is now 2–0"):
        send(playing, middle, "result", team=0, score=(1, 0), heard=bell)
    with pytest.raises(Refused, match="have the higher score"):
        send(playing, middle, "result", team=1, score=(2, 0), heard=bell)
    assert tables(playing)[1].winner is None


def test_a_tied_table_names_the_winner_of_its_roll_off(playing):
    middle = tables(playing)[1]
    send(playing, middle, "result", team=1, score=(0, 0), heard=ring(playing))
    assert tables(playing)[1].winner == 1


def test_in_sixes_a_tie_plays_on_until_the_next_score(night, regulars, gina):
    use_rules(SIXES)
    start(night, regulars, gina)
    head, middle, _ = tables(night)
    send(night, head, "fix", score=(20, 19))
    tap(night, head, "grab1", seat=0)
    with pytest.raises(Refused, match="and leads"):
        send(night, head, "bell")
    tap(night, head, "one", 1)
    send(night, head, "bell")
    bell = game_of(night).this_round().bell
    with pytest.raises(Refused, match="play on"):
        send(night, middle, "result", team=0, score=(0, 0), heard=bell)
    assert not tap(night, middle, "one", heard=bell).held
    assert tap(night, middle, "two", 1, heard=bell).held
    assert (score(night, head), score(night, middle)) == ((21, 22), (1, 0))


@pytest.mark.parametrize("how", ["undo", "fix", "unring"])
def test_taking_back_the_bell_takes_back_the_confirmations(playing, how):
    head, middle, low = tables(playing)
    bell = ring(playing)
    tap(playing, middle, "one", heard=bell)
    send(playing, middle, "result", team=0, score=(1, 0), heard=bell)
    last = head.taps.get().action_id
    if how == "unring":
        with pytest.raises(Unsure, match=r"clears who won \(middle table\)"):
            send(playing, head, how, heard=bell)
    send(playing, head, how, tap=last, score=(20, 0), heard=bell, sure=True)
    assert game_of(playing).this_round().bell is None
    assert [table.winner for table in tables(playing)] == [None] * 3
    with pytest.raises(Refused, match="taken back"):
        send(playing, low, "result", team=0, heard=bell)
    assert not tap(playing, middle, "one", heard=ring(playing) if how != "unring" else None).held


def test_an_offline_pad_may_end_its_own_round_but_not_the_rooms(playing):
    middle = tables(playing)[1]
    tap(playing, middle, "two")
    send(playing, middle, "result", team=0, score=(2, 0), heard=HEARD_IN_ROOM)
    assert (tables(playing)[1].winner, game_of(playing).this_round().bell) == (0, None)


def test_the_last_result_seats_the_next_round_and_says_who_moves(playing, regulars):
    names = {member.pk: member.label for member in regulars}
    head, middle, low = ([names[p] for p in table.people] for table in tables(playing))
    for table in tables(playing):
        send(playing, table, "result", room=True, team=0)
    assert screen(playing)["moves"] == [
        f"{middle[0]} and {middle[1]}, up to the head table",
        f"{low[0]} and {low[1]}, up to the middle table",
        f"{head[2]} and {head[3]}, down to the low table",
    ]


def test_dessert_comes_after_set_two_and_prizes_after_set_four(playing):
    play_rounds(playing, 12)
    assert (screen(playing)["dessert"], screen(playing)["title"]) == (True, "Set 3, round 1")
    play_rounds(playing, 12)
    assert game_of(playing).stage == "prizes"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("same_table", [True, False])
def test_two_devices_confirming_at_once_seat_the_next_round_once(playing, same_table):
    head, middle, low = tables(playing)
    for table in [head, middle] if same_table else [head]:
        send(playing, table, "result", room=True, team=0)
    together = threading.Barrier(2)

    def confirm(table):
        together.wait()
        try:
            send(playing, table, "result", room=True, team=0)
        finally:
            connection.close()

    threads = [
        threading.Thread(target=confirm, args=[t]) for t in (low if same_table else middle, low)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert game_of(playing).round == 2
    assert (
        list(Seating.objects.order_by("round").values_list("round", "winner"))
        == [(1, 0)] * 3 + [(2, None)] * 3
    )


def test_an_offline_head_pads_slips_leave_the_hostesss_results_alone(playing):
    head, middle, low = tables(playing)
    for table in (middle, low):
        send(playing, table, "result", room=True, team=0)
    tap(playing, head, "bunco", seat=0, id="a-slip")
    send(playing, head, "bell")
    send(playing, head, "unring", heard=HEARD_IN_ROOM)
    send(playing, head, "undo", tap="a-slip")
    assert [table.winner for table in tables(playing)] == [None, 0, 0]


def test_a_wipeout_while_finishing_the_turn_takes_the_bell_back(night, regulars, gina):
    use_rules(replace(with_rolls(SHADY_CREEK, WIPEOUT), at_bell="finish_turn"))
    start(night, regulars, gina)
    play_rounds(night, 1)
    tap(night, tables(night)[0], "wipeout", heard=ring(night))
    assert (score(night, tables(night)[0]), game_of(night).this_round().bell) == ((0, 0), None)


def test_the_device_that_gave_the_last_result_may_change_its_mind(playing):
    head, middle, low = tables(playing)
    bell = ring(playing)
    send(playing, head, "result", team=0, score=(21, 0), heard=bell)
    for table in (middle, low):
        send(playing, table, "result", team=0, heard=bell)
    with pytest.raises(Refused, match="already down as the winners"):
        send(playing, low, "result", team=1, heard=bell, device="another-pad")
    send(playing, low, "clear")
    tap(playing, low, "two", 1, heard=bell)
    send(playing, low, "result", team=1, score=(0, 2), heard=bell)
    assert set(tables(playing)[1].seats) == {*middle.seats[2:], *low.seats[2:]}


def test_second_thoughts_come_too_late_once_the_room_has_gone_on(playing):
    first = tables(playing)
    bell = ring(playing)
    for table in first:
        send(playing, table, "result", team=0, score=score(playing, table), heard=bell)
    send(playing, tables(playing)[0], "start", room=True, device="the-hostess")
    with pytest.raises(Refused):
        send(playing, first[2], "clear")
    assert game_of(playing).round == 2


def test_a_head_pad_that_gave_the_last_result_can_still_take_back_its_bell(night, regulars, gina):
    start(night, regulars[:4], gina)
    [head] = tables(night)
    ring(night)
    send(night, head, "result", team=0, score=(21, 0), heard=HEARD_IN_ROOM)
    send(night, head, "unring", heard=HEARD_IN_ROOM)
    assert (game_of(night).round, game_of(night).this_round().bell, tables(night)[0].winner) == (
        1,
        None,
        None,
    )


def test_undoing_the_winner_that_rang_the_bell_takes_the_bell_back(playing):
    _, middle, low = tables(playing)
    for table in (middle, low):
        send(playing, table, "result", room=True, team=0)
    send(playing, low, "clear", room=True)
    assert screen(playing)["bell"]
    send(playing, middle, "clear", room=True)
    assert screen(playing)["bell"] is None


def test_undoing_a_winner_leaves_a_bell_that_was_really_rung(playing):
    head, middle, _ = tables(playing)
    send(playing, head, "bell", room=True)
    for action in ("result", "clear"):
        send(playing, middle, action, room=True, team=0)
    assert screen(playing)["bell"]


def test_after_not_over_yet_a_table_still_has_its_roll_after_the_bell(playing):
    middle = tables(playing)[1]
    tap(playing, middle, "one", heard=HEARD_IN_ROOM)
    send(playing, middle, "not_over")
    assert not tap(playing, middle, "two", heard=ring(playing)).held
    assert score(playing, middle) == (3, 0)


@pytest.mark.parametrize(("table", "starts"), [(0, True), (2, False)])
def test_in_sixes_only_the_head_tables_tap_starts_the_round(night, regulars, gina, table, starts):
    use_rules(SIXES)
    start(night, regulars, gina)
    tap(night, tables(night)[table], "one")
    assert screen(night)["started"] == starts


def test_resending_the_last_result_leaves_time_for_second_thoughts(playing):
    first = tables(playing)
    for table in [*first, first[2]]:
        send(playing, table, "result", room=True, team=0, id=f"result-{table.pk}")
    send(playing, first[2], "clear", room=True)
    assert [table.winner for table in tables(playing)] == [0, 0, None]
