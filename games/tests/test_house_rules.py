"""What other clubs do differently, one rule at a time."""

import json
from dataclasses import replace
from random import Random

import pytest

from games.rules.house import SHADY_CREEK, SIXES, HouseRules
from games.rules.moving import draw, ghost_team, is_ghost, next_round, seat_arrival, unseat
from games.rules.rolls import Grab
from games.rules.scoring import add, buttons, reached_bell, score_roll
from games.tests.any_rolls import WIPEOUT, kind_of
from games.tests.playing import with_rolls
from games.tests.prize_lists import prize

THREE_TABLES = [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)]


@pytest.mark.parametrize("rules", [SHADY_CREEK, SIXES])
def test_house_rules_survive_being_stored(rules):
    assert HouseRules.from_json(json.loads(json.dumps(rules.to_json()))) == rules


def test_grabbing_all_three_dice_can_be_worth_six_to_either_team():
    rules = replace(SIXES, grab=Grab(all_three=6))
    rolls = [score_roll(rules, 1, [6, 6, 6], grabbed) for grabbed in range(4)]
    assert [(r.points, r.opponent_points) for r in rolls] == [(0, 6), (1, 2), (2, 1), (6, 0)]


def test_three_ones_wipe_out_only_the_rollers_team_and_end_her_turn():
    roll = score_roll(with_rolls(HouseRules(), WIPEOUT), 2, [1, 1, 1])
    assert (kind_of(roll), roll.rolls_again) == ("wipeout", False)
    assert add((12, 17), roll.button.points_for(1), roll.button.reset_for(1)) == (12, 0)


@pytest.mark.parametrize("round_", [1, 7])
def test_three_ones_are_a_bunco_when_rolling_for_ones(round_):
    rules = with_rolls(HouseRules(), WIPEOUT)
    assert score_roll(rules, round_, [1, 1, 1]).points == 21
    assert "wipeout" not in buttons(rules, round_)


def test_a_bunco_and_the_bell_can_have_other_values():
    rules = with_rolls(HouseRules(bell_at=23), bunco={"points": 25})
    assert score_roll(rules, 3, [3, 3, 3]).points == 25
    assert not reached_bell(rules, (22, 0))
    assert reached_bell(rules, (4, 23))


def test_when_one_grab_takes_both_teams_to_21_level_scores_play_on():
    assert not reached_bell(SIXES, (21, 21))
    assert reached_bell(SIXES, (21, 22))


def test_any_number_of_sets_can_be_played():
    rules = HouseRules(sets=7, dessert_after_set=3)
    assert (rules.rounds, rules.target(38), rules.round_name(38)) == (42, 2, "Set 7, round 2")
    assert [n for n in range(1, 43) if rules.dessert_before(n)] == [19]


@pytest.mark.parametrize(
    ("moving", "expected"),
    [
        ("winners_up", [{1, 2, 5, 6}, {7, 8, 9, 10}, {3, 4, 11, 12}]),
        ("up_and_down", [{1, 2, 5, 6}, {3, 4, 9, 10}, {7, 8, 11, 12}]),
        ("losers_down", [{1, 2, 11, 12}, {3, 4, 5, 6}, {7, 8, 9, 10}]),
    ],
)
def test_each_way_of_moving(moving, expected):
    seated = next_round(HouseRules(moving=moving), THREE_TABLES, [0, 0, 0], {})
    assert list(map(set, seated)) == expected


def test_an_unexpected_arrival_takes_a_ghosts_seat_and_nobody_moves():
    assert seat_arrival([(1, 2, 3, -1), (4, 5, 6, -2)], 7) == [(1, 2, 3, -1), (4, 5, 6, 7)]


def test_a_thirteenth_player_adds_a_table_and_the_head_table_is_left_alone():
    seated = seat_arrival(THREE_TABLES, 13)
    assert seated[:2] == THREE_TABLES[:2]
    assert sum(is_ghost(p) for seats in seated for p in seats) == 3


def test_a_ghost_takes_an_early_leavers_seat():
    assert unseat(THREE_TABLES, 6) == [(1, 2, 3, 4), (5, -1, 7, 8), (9, 10, 11, 12)]


def test_seats_are_swapped_to_part_two_ghosts():
    assert unseat([(1, 2, 3, 4), (5, -1, 7, 8)], 5) == [(1, 2, 3, 4), (-2, 8, 7, -1)]


def test_four_ghosts_remove_a_table():
    assert list(map(set, unseat([(1, -1, 2, 3), (4, -2, 5, -3)], 1))) == [{2, 3, 4, 5}]


def test_the_last_but_one_can_leave():
    assert unseat([(1, -1, 2, -2)], 2) == [(1, -1, -3, -2)]


@pytest.mark.parametrize("seed", range(10))
def test_however_people_come_and_go_each_has_one_seat_and_ghosts_are_apart(seed):
    rng = Random(seed)
    here = list(range(1, 10))
    tables = draw(here, rng)
    for newcomer in range(100, 200):
        if len(here) > 2 and rng.random() < 0.5:
            tables = unseat(tables, here.pop(rng.randrange(len(here))))
        else:
            tables = seat_arrival(tables, newcomer)
            here.append(newcomer)
        seated = [p for seats in tables for p in seats]
        assert sorted(p for p in seated if not is_ghost(p)) == here
        assert len(set(seated)) == 4 * len(tables) < len(here) + 4
        assert not any(map(ghost_team, tables))


def test_only_a_prize_for_baby_buncos_makes_the_pad_ask_who_rolled():
    with_prize = HouseRules(prizes=(prize("most_baby"),))
    assert buttons(with_prize, 1)["baby"].mark == "baby"
    assert buttons(SHADY_CREEK, 1)["baby"].mark == ""
