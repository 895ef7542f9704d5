"""Whole nights of seeded dice, played through the rules alone."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import mean
from typing import get_args

import pytest

from games.rules import bell, plan
from games.rules.house import SHADY_CREEK, SIXES, HouseRules
from games.rules.moving import count_partners, draw, ghost_team, is_ghost, next_round
from games.rules.scoring import add, buttons, leader, reached_bell
from games.rules.simulate import play_round
from games.tests.any_rolls import any_rolls


def play_night(rules, players, rng):
    """Yield each round's number, seats and play."""
    tables = draw(players, rng)
    partnered = Counter()
    for round_ in range(1, (rules.rounds or 12) + 1):
        played = play_round(rules, round_, len(tables), rng)
        yield round_, tables, played
        partnered.update(count_partners(tables))
        tables = next_round(rules, tables, [table.winner for table in played], partnered, round_)


def any_plan(rng):
    ends_round = rng.choice(get_args(plan.Ending))
    last_rolls = [a for a in get_args(plan.AtBell) if (a, ends_round) != ("play_to_mark", "clock")]
    return {
        "numbers": rng.choice([plan.ONE_TO_SIX, (2, 3, 4, 5, 6), (6,) * 6, (1, 1, 1), (6, 4, 2)]),
        "ends_round": ends_round,
        "round_seconds": rng.choice([45, 180]),
        "bunco_rings": rng.choice(get_args(plan.BuncoRings)),
        "at_bell": rng.choice(last_rolls),
        "ties": rng.choice(get_args(plan.Ties)),
        "moving": rng.choice(list(plan.WAYS)),
        "move_every": rng.choice([1, 1, 2, "set"]),
        "partners_every": rng.choice([1, 1, 3, "set", "never"]),
    }


def any_rules(rng):
    return HouseRules(
        sets=rng.randint(1, 3),
        bell_at=rng.choice([5, 21, 23]),
        **(planned := any_plan(rng)),
        **any_rolls(rng, numbers=planned["numbers"]),
        head_keeps_partners=rng.random() < 0.5,
    )


@pytest.fixture(params=range(60), scope="module")
def evening(request):
    rng = Random(request.param)
    rules = (SHADY_CREEK, SIXES, any_rules(rng), any_rules(rng))[request.param % 4]
    players = list(range(1, 5 + request.param % 23))
    return rules, players, list(play_night(rules, players, rng)), rng


def test_everyone_has_one_seat_a_round_and_no_two_ghosts_are_partners(evening):
    _, players, rounds, _ = evening
    for _, tables, _ in rounds:
        seated = [p for seats in tables for p in seats]
        assert sorted(p for p in seated if not is_ghost(p)) == players
        assert len(set(seated)) == 4 * len(tables) < len(players) + 4
        assert not any(map(ghost_team, tables))


def test_wins_equal_losses(evening):
    _, players, rounds, _ = evening
    wins, losses = Counter(), Counter()
    for _, tables, played in rounds:
        for seats, table in zip(tables, played, strict=True):
            for seat, player in enumerate(seats):
                (wins if seat // 2 == table.winner else losses)[player] += 1
    assert wins.total() == losses.total()
    assert {wins[p] + losses[p] for p in players} == {len(rounds)}


def test_the_head_table_plays_to_the_bell_and_the_higher_score_wins(evening):
    rules, _, rounds, _ = evening
    for round_, _, played in rounds:
        pad = buttons(rules, round_)
        for table in played:
            scores = [(0, 0)]
            for seat, key, *_ in table.rolls:
                button, team = pad[key], seat // 2
                scores.append(add(scores[-1], button.points_for(team), button.reset_for(team)))
            assert scores[-1] == table.score
            assert leader(table.score) in (
                table.winner,
                *[None] * (not bell.plays_on_at_tie(rules)),
            )
            if table is played[0] and bell.only_head_rings(rules) and rules.bunco_rings == "never":
                rung = sum(not roll.after_bell for roll in table.rolls)
                assert [reached_bell(rules, s) for s in scores].index(True) == rung


@pytest.mark.parametrize(
    ("at_bell", "at_head", "lower"), [("stop", 0, 0), ("one_roll", 0, 1), ("finish_turn", 2, 2)]
)
def test_rolls_after_the_bell_follow_the_house_rule(at_bell, at_head, lower):
    rules, rng = replace(SHADY_CREEK, at_bell=at_bell), Random(1)
    rounds = [play_round(rules, 1, 2, rng) for _ in range(60)]

    most = [max(sum(r.after_bell for r in room[t].rolls) for room in rounds) for t in (0, 1)]

    assert [min(n, 2) for n in most] == [at_head, lower]


def test_a_player_partners_nearly_everyone_in_a_night(pytestconfig):
    rng, count = Random(2027), 1000 if pytestconfig.getoption("thorough") else 150
    nights = (play_night(SHADY_CREEK, range(1, 13), rng) for _ in range(count))

    teams = [len(count_partners(s for _, tables, _ in night for s in tables)) for night in nights]

    # Each team is a partner for two of the twelve.
    assert mean(teams) * 2 / 12 >= 10.9
