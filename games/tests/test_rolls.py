"""A club's own table of rolls: what each throw is, and writing the table on its page."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from games.migrations._rules import as_rows
from games.rules.house import SHADY_CREEK, SIXES, HouseRules
from games.rules.roll_sense import problems
from games.rules.rolls import BABY, Grab, RollKind
from games.rules.scoring import buttons, score_roll
from games.rules_pages.explain import example_round, examples, explain

from .any_rolls import LUCKY, RUN, SEVEN, SNAKE_EYES, SPILL, STRAIGHT, WIPEOUT, any_rolls, kind_of
from .house_rules import change_rules, saved_rules
from .playing import use_rules, with_rolls
from .reading import words


@pytest.mark.parametrize(
    ("added", "round_", "dice", "kind", "points", "again"),
    [
        ([SNAKE_EYES], 4, [1, 4, 1], "snake", 0, False),
        ([SNAKE_EYES], 4, [1, 1, 1], "snake", 0, False),
        ([SNAKE_EYES], 1, [1, 4, 1], "match", 2, True),
        ([SNAKE_EYES, WIPEOUT], 4, [1, 1, 1], "wipeout", 0, False),
        ([STRAIGHT], 2, [3, 1, 2], "straight", 1, True),
        ([STRAIGHT], 5, [3, 1, 2], "straight", 0, False),
        ([STRAIGHT, RUN], 5, [3, 4, 2], "run", 3, True),
        ([LUCKY], 6, [3, 3, 3], "lucky", 5, True),
        ([LUCKY], 3, [3, 3, 3], "bunco", 21, True),
        ([SEVEN], 3, [3, 3, 1], "seven", 2, True),
        ([replace(SEVEN, detail="12")], 4, [4, 4, 4], "bunco", 21, True),
        ([replace(SEVEN, ends_turn=True)], 1, [1, 2, 4], "seven", 1, False),
    ],
)
def test_a_throw_is_the_most_particular_kind_that_it_fits(added, round_, dice, kind, points, again):
    roll = score_roll(with_rolls(SHADY_CREEK, *added), round_, dice)
    assert (kind_of(roll), roll.points, roll.rolls_again) == (kind, points, again)


def test_a_baby_bunco_can_end_the_turn_where_a_bunco_does_not():
    rules = with_rolls(SHADY_CREEK, baby={"ends_turn": True})
    assert [score_roll(rules, 4, [n] * 3).rolls_again for n in (2, 4)] == [False, True]


def test_a_pad_has_only_the_buttons_that_make_a_difference_this_round():
    def keys(rules, round_):
        return list(dict.fromkeys(button.words for button in buttons(rules, round_).values()))

    assert keys(SHADY_CREEK, 1) == ["+1", "+2", "Baby +5", "Bunco"]
    assert keys(SIXES, 1) == ["+1", "+2", "Bunco"]
    rules = with_rolls(SHADY_CREEK, WIPEOUT, STRAIGHT, replace(SPILL, tallied=True))
    assert keys(rules, 1) == ["+1", "+2", "Baby +5", "1-2-3 +1", "Spill", "Bunco"]
    assert keys(rules, 5) == ["+1", "+2", "Baby +5", "Wipeout", "Spill", "Bunco"]


@pytest.mark.parametrize("seed", range(25))
def test_under_any_table_each_throw_has_its_button_and_its_words(seed):
    rules = HouseRules(**any_rolls(Random(seed)))
    assert HouseRules.from_json(rules.to_json()) == rules
    for round_ in (1, 4):
        offered = {b for b in buttons(rules, round_).values() if b.key != SPILL.key}
        throws = product(product(range(1, 7), repeat=3), range(4))
        assert {score_roll(rules, round_, *throw).button for throw in throws} - {None} == offered
    shown = {example.roll.row for example in examples(rules, example_round(rules))}
    assert shown == {None, *rules.rolls}


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        (replace(with_rolls(SHADY_CREEK, WIPEOUT), numbers=(1, 1)), "three 1s are always a Bunco"),
        (with_rolls(SHADY_CREEK, WIPEOUT, replace(WIPEOUT, key="x", name="zap")), "the same dice"),
        (with_rolls(SHADY_CREEK, replace(WIPEOUT, name="Baby Bunco")), "its own name"),
        (with_rolls(SHADY_CREEK, WIPEOUT, replace(SEVEN, detail="3")), "ever roll “Seven”"),
        (with_rolls(SHADY_CREEK, replace(WIPEOUT, points=2)), "both score and wipe out"),
        (with_rolls(SHADY_CREEK, one={"points": 3}), "two of it at least as much"),
        (with_rolls(SHADY_CREEK, bunco={"points": 0}), "A Bunco has to score"),
        (with_rolls(SHADY_CREEK, bunco={"trophy": ""}), "No roll would pass the fuzzy dice"),
        (replace(SHADY_CREEK, grab=Grab(0, 0)), "The grab would win nothing"),
        (replace(SHADY_CREEK, grab=Grab(5, 6)), "less than grabbing two"),
    ],
)
def test_a_table_that_makes_no_sense_says_why(rules, reason):
    [problem] = problems(rules)
    assert reason in problem


@pytest.mark.parametrize(
    ("grab", "told"),
    [
        (Grab(0, 0, "grabber"), "Whoever grabs them takes the Bunco"),
        (Grab(0, 0, "both"), "Whoever grabs them counts a Bunco too"),
        (Grab(5, 15), "each team scores 5 for each die it gets."),
    ],
)
def test_a_newcomer_is_told_how_the_grab_goes(grab, told):
    assert told in explain(replace(SHADY_CREEK, grab=grab), 6, [6, 6, 6]).why


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        ({}, SHADY_CREEK),
        ({"baby_points": 0, "bunco_points": 21, "grab": True, "fuzzy_dice": False}, SIXES),
        (
            {"wipeout": True, "baby_points": 7, "bunco_points": 23},
            with_rolls(SHADY_CREEK, WIPEOUT, baby={"points": 7}, bunco={"points": 23}),
        ),
        (
            {"grab": True, "grab_all_points": 6},
            with_rolls(HouseRules(grab=Grab(1, 6)), bunco={"points": 0}),
        ),
    ],
)
def test_stored_settings_become_rows(stored, now):
    rules = HouseRules.from_json(as_rows(stored))
    assert (rules.rolls, rules.trophies, rules.grab) == (now.rolls, now.trophies, now.grab)


@pytest.fixture
def send(client, club, vonda):
    client.force_login(vonda)

    def send(topic, row, **changes):
        return change_rules(client, topic, **{f"{row}-{k}": v for k, v in changes.items()})

    return send


@pytest.mark.parametrize("seed", range(4))
def test_saving_the_page_as_it_is_changes_nothing(send, seed):
    use_rules(rules := HouseRules(**any_rolls(Random(seed))))
    assert [send(topic, "New").status_code for topic in ("rolls", "trophies")] == [302, 302]
    assert saved_rules() == rules


def test_she_adds_a_roll_renames_it_and_takes_it_away(send, client):
    send("rolls", "New", dice="111", name="wipeout", score="wipes", ends_turn="on")
    assert saved_rules() == with_rolls(SHADY_CREEK, WIPEOUT)
    assert "There is no wipeout when you are rolling for 1s" in words(client.get("/rules/"))

    send("rolls", "wipeout", name="<b>Crash", tallied="on")
    assert saved_rules().roll("wipeout") == replace(WIPEOUT, name="<b>Crash", tallied=True)
    assert "Keep count of your <b>Crashes too" in words(client.get("/rules/"))

    send("rolls", "wipeout", remove="on")
    assert saved_rules() == SHADY_CREEK


@pytest.mark.parametrize(
    ("fields", "pattern", "detail"),
    [
        ({"dice": "123"}, "faces", "123"),
        ({"dice": "faces", "faces": "6, 5 - 4"}, "faces", "456"),
        ({"dice": "lucky"}, "lucky", ""),
        ({"dice": "total", "total": 7, "faces": "not asked"}, "total", "7"),
        ({"dice": "other", "other": "a die in the dip"}, "other", "a die in the dip"),
    ],
)
def test_a_roll_can_be_any_dice(send, fields, pattern, detail):
    send("rolls", "New", name="Wins", tallied="on", **fields)
    assert saved_rules().rolls[-1] == RollKind("winsx", "Wins", pattern, None, detail, tallied=True)


def test_a_trophy_has_the_clubs_name_and_passes_with_the_rolls_she_picks(send, client):
    send("trophies", "New", name="The white elephant", rolls=["baby"], goes_home="")
    send("trophies", "fuzzy_dice", name="feather boa")

    assert saved_rules().roll("baby") == replace(BABY, trophy="white_elepha")
    page = words(client.get("/rules/"))
    assert "The feather boa passes with each Bunco, at any table. The last to hold it" in page
    assert "The white elephant passes with each baby Bunco, at any table. The practice" in page


@pytest.mark.parametrize(
    ("topic", "row", "fields", "reason"),
    [
        ("rolls", "New", {"dice": "111"}, "Say what you call it"),
        ("rolls", "New", {"name": "wipeout"}, "Choose which dice"),
        ("rolls", "New", {"dice": "faces", "faces": "789", "name": "x"}, "each from 1 to 6"),
        ("rolls", "New", {"dice": "total", "total": 19, "name": "x"}, "from 3 to 18"),
        ("rolls", "New", {"dice": "faces", "faces": "3" * 5000, "name": "x"}, "at most 12"),
        ("rolls", "bunco", {"grab": "yes", "die": 0}, "The grab would win nothing"),
        ("trophies", "New", {"name": "boa"}, "No roll would pass the boa"),
        ("trophies", "New", {"rolls": ["baby"]}, "Give the trophy a name"),
        ("trophies", "New", {"name": "boa", "rolls": ["bunco"]}, "already passes the fuzzy dice"),
    ],
)
def test_a_row_that_makes_no_sense_is_refused_and_left_open(send, topic, row, fields, reason):
    answer = send(topic, row, **fields)
    assert reason in words(answer)
    assert answer.text.count('class="fold card" open') == 1
    assert saved_rules() == SHADY_CREEK
