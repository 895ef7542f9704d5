"""The worked cases in rule_cases.json. Players are letters, and a team is two of them."""

import json
from itertools import zip_longest
from pathlib import Path

import pytest

from games.rules.budgets import budgets
from games.rules.house import PRESETS
from games.rules.moving import next_round, teams
from games.rules.prizes import settle
from games.rules.scoring import score_roll
from games.tests.any_rolls import kind_of
from games.tests.prize_lists import results

CASES = json.loads(Path(__file__).with_name("rule_cases.json").read_text(encoding="utf-8"))
RANKINGS = {"buncos": "bunco", "everyone_else": "luck everyone_else"}


def each(kind):
    cases = CASES.get(kind, [])
    return pytest.mark.parametrize(
        "case", cases, ids=[f"{n}-{case['rules']}" for n, case in enumerate(cases, 1)]
    )


@each("rolls")
def test_a_roll_scores_as_the_club_says(case):
    roll = score_roll(PRESETS[case["rules"]], case["round"], case["dice"], case.get("grabbed", 3))

    assert kind_of(roll) == case["kind"]
    assert roll.points == case["points"]
    assert roll.opponent_points == case["opponent_points"]
    assert roll.rolls_again == case["rolls_again"]


@each("moves")
def test_players_move_and_pair_up_as_the_club_says(case):
    def numbers(letters):
        return [-ord(x) if x in case.get("ghosts", ()) else ord(x) for x in letters]

    seated = next_round(
        PRESETS[case["rules"]],
        [numbers(first + second) for first, second in case["tables"]],
        case["winners"],
        {frozenset(numbers(team)): n for team, n in case.get("partnered", {}).items()},
    )

    for seats, allowed in zip(seated, case["next_one_of"], strict=True):
        pairing = sorted("".join(sorted(chr(abs(p)) for p in team)) for team in teams(seats))
        assert pairing in allowed


@each("prizes")
def test_prizes_go_as_the_club_says(case):
    rules = PRESETS[case["rules"]]
    names = list(case["sheets"])
    number = {name: n for n, name in enumerate(names)}
    # A case lists each player's throws. The rules take them one roll-off at a time.
    roll_offs = {
        RANKINGS.get(ranking, ranking): [
            {number[name]: total for name, total in zip(throws, totals, strict=True) if total}
            for totals in zip_longest(*throws.values())
        ]
        for ranking, throws in case.get("roll_offs", {}).items()
    }

    outcome = settle(
        rules,
        budgets(rules.prizes, case["pot"], len(names), case["pot"] // len(names)),
        results(
            {number[name]: totals for name, totals in case["sheets"].items()},
            number.get(case.get("last_bunco")),
        ),
        {ranking: dict(enumerate(throws)) for ranking, throws in roll_offs.items()},
    )

    if waiting := case.get("waiting_for"):
        assert outcome.waiting_for.prize.key == waiting["prize"]
        assert sorted(names[p] for p in outcome.waiting_for.players) == sorted(waiting["players"])
    else:
        assert outcome.waiting_for is None
        awards = {p.key: [names[won.player], won.cents] for p, [won] in outcome.awards.items()}
        assert awards == case["awards"]
        assert case["pot"] - sum(cents for _, cents in awards.values()) == case["kitty"]
