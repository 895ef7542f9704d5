from dataclasses import fields, replace

import pytest

from games.presets import club_fields
from games.rules.house import SHADY_CREEK, SIXES, HouseRules
from games.rules.rolls import Grab, Trophy
from games.rules_pages.explain import explain
from games.tests.any_rolls import WIPEOUT
from games.tests.playing import with_rolls
from games.tests.prize_lists import prize
from games.tests.reading import count_queries, words
from members.models import Club
from tests.cast import person


def play_by(rules):
    Club.objects.update(house_rules=rules.to_json())


def test_a_stranger_learns_the_game_and_nothing_private(client, regulars):
    page = words(client.get("/rules/"))

    assert "Baby Bunco: 5 points" in page
    assert "Losers go down to the low table" in page
    assert not any(private in page for private in ("$", "babysitter", "Gina", "Most wins"))


def test_the_rules_can_be_read_before_there_is_a_club(client, db):
    assert "Bunco! 21 points" in words(client.get("/rules/"))


def test_a_member_also_sees_dues_prizes_and_customs(client, regulars, angela):
    Club.objects.update(customs="No <b>children</b>")
    client.force_login(angela)

    response = client.get("/rules/")

    assert "the basket is $60 Most Buncos $25 Most wins $20 Most losses $10" in words(response)
    assert b"No &lt;b&gt;children" in response.content
    assert "Change the house rules" not in words(response)


def test_sixes_is_taught_as_sixes_is_played(client, regulars):
    Club.objects.update(**club_fields("sixes"))
    client.force_login(regulars[2])

    page = words(client.get("/rules/"))

    for line in ("Overs", "grab", "90 minutes", "Punch your card", "$10 a month ahead"):
        assert line in page
    assert "Second most Buncos (a gift · with 16 or more players) Not given" in page
    assert "fuzzy" not in page


CHANGES = {
    "sets": (3, "3 sets of six"),
    "minutes": (75, "fit in 75 minutes"),
    "dessert_after_set": (1, "dessert after set 1"),
    "numbers": ((2, 3, 4, 5, 6), "In round 1 you roll for 2s"),
    "ends_round": ("any", "The first team in the room"),
    "round_seconds": (45, "A round lasts 45 seconds"),
    "bunco_rings": ("any", "A Bunco at any table also ends the round"),
    "move_every": (3, "You move only after every three rounds"),
    "partners_every": ("never", "You keep your partner all night"),
    "rolls": (with_rolls(SHADY_CREEK, baby={"points": 7}).rolls, "Baby Bunco: 7 points"),
    "grab": (Grab(all_three=6), "or 6 for all three"),
    "bell_at": (23, "has 23 points"),
    "starting_bell": (True, "to start each round"),
    "roll_to_start": (True, "higher goes first"),
    "at_bell": ("finish_turn", "finishes her turn"),
    "ties": ("play_on", "next score breaks"),
    "moving": ("losers_down", "Losers go up to the head table"),
    "head_keeps_partners": (True, "stay together"),
    "latecomer_enters": ("next_round", "come in at the next round"),
    "tally": ("punch_card", "Punch your card"),
    "trophies": ((Trophy("fuzzy_dice", "boa"),), "The boa passes with each Bunco"),
    "prizes": ((prize("most_wins"),), "Most wins $60"),
    "hostess_sets_prizes": (True, "The hostess may change the prizes"),
    "one_prize_each": (True, "one prize a person"),
}


@pytest.mark.parametrize("setting", [field.name for field in fields(HouseRules)])
def test_the_page_follows_every_setting(client, dorothy, setting):
    before = SIXES if setting == "minutes" else SHADY_CREEK
    if setting == "round_seconds":
        before = replace(before, ends_round="clock")
    value, line = CHANGES[setting]
    client.force_login(dorothy)

    play_by(before)
    assert line not in words(client.get("/rules/"))
    play_by(replace(before, **{setting: value}))
    assert line in words(client.get("/rules/"))


def roll(client, **query):
    return client.get(
        "/rules/", {"round": 4, "score": 3, "rolls": 0} | query, HTTP_HX_REQUEST="true"
    )


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ("236", "No points No 4s, so you pass the dice to your left. Your team has 3."),
        ("414", "2 points Two 4s. Roll again. Your team has 5."),
        ("666", "Baby Bunco: 5 points Three of another number. Roll again. Your team has 8."),
        ("111", "Your team goes back to 0. Pass the dice. Your team has 0."),
        ("444", "Your team has 24. At the head table, you would ring the bell!"),
    ],
)
def test_the_practice_table_says_what_she_scored_and_why(client, club, dice, told):
    play_by(with_rolls(SHADY_CREEK, WIPEOUT))
    assert told in words(roll(client, dice=dice))


def test_practice_moves_to_the_next_number_after_the_bell(client, club):
    table = roll(client, round=6, dice="666").context["practice"]
    assert (table.next_round, table.next_score) == (1, 0)


def test_practice_dice_are_really_thrown(client, club):
    throws = {str(roll(client).context["practice"].last.dice) for _ in range(12)}
    assert len(throws) > 1


@pytest.mark.parametrize(
    "query", [{"round": 0}, {"score": "x"}, {"dice": "789"}, {"dice": "🎲"}, {"dice": "111\n"}]
)
def test_a_mangled_address_gives_a_fresh_practice_table(client, club, query):
    assert "Roll the dice" in words(roll(client, **query))


def test_the_page_costs_the_same_in_a_big_club(client, dorothy):
    client.force_login(dorothy)
    small = count_queries(client, "/rules/")
    for n in range(15):
        person(f"Player{n}")
    assert count_queries(client, "/rules/") == small <= 4


def test_a_grabbed_bunco_says_what_each_team_scored():
    why = explain(replace(SIXES, grab=Grab(all_three=6)), 1, [6, 6, 6], grabbed=0).why
    assert "your team gets none. That is no points for you and 6 points for them." in why
