"""Clubs with their own run of numbers, and their own way of moving."""

from dataclasses import replace

import pytest
from django.urls import reverse

from games.rules.house import SHADY_CREEK, HouseRules
from games.rules.lineup import latecomers_round
from games.rules.moving import next_round, teams
from games.rules.plan import WAYS
from games.rules.sense import problems
from games.seats import arrivals
from members.access import Refused

from .house_rules import change_rules, saved_rules
from .playing import game_of, play_rounds, screen, sheet_of, start, tables, use_rules
from .reading import words

TWO_TO_SIX = replace(SHADY_CREEK, numbers=(2, 3, 4, 5, 6), sets=2, dessert_after_set=1)
ROOM = [(1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12)]


@pytest.fixture
def change(client, vonda):
    client.force_login(vonda)
    return lambda topic, **fields: change_rules(client, topic, **fields)


def test_a_run_is_read_however_she_types_it(change):
    for typed in ("2 to 6", "2-6", "23456", "2s, 3s, 4s, 5s and 6s", "2’s Through 6’s"):
        use_rules(SHADY_CREEK)
        change("rounds", rolling="run", numbers=typed)
        assert saved_rules().numbers == (2, 3, 4, 5, 6), typed
    change("rounds", numbers="1 to 3 then 3 to 1")
    assert saved_rules().numbers == (1, 2, 3, 3, 2, 1)
    change("rounds", rolling="always", always=4, rounds_per_set=5)
    assert saved_rules().numbers == (4,) * 5


def test_a_clock_and_how_often_to_move_are_entered_through_the_forms(change):
    change("bell", ends_round="clock", minutes=2, seconds=30)
    change("moving", moving="losers_up", move_every=3, partners_every="set")
    wanted = {"moving": "losers_up", "move_every": 3, "partners_every": "set"}
    assert saved_rules() == replace(SHADY_CREEK, ends_round="clock", round_seconds=150, **wanted)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"sets": 1, "move_every": "set"}, "before anyone moved"),
        ({"sets": 1, "partners_every": 6}, "before partners changed"),
        ({"ends_round": "clock", "at_bell": "play_to_mark"}, "no score to reach"),
        ({"ends_round": "clock", "round_seconds": 900, "sets": 0, "minutes": 10}, "take longer"),
    ],
)
def test_a_plan_that_cannot_happen_is_refused(changes, reason):
    [problem] = problems(replace(SHADY_CREEK, dessert_after_set=0, **changes))
    assert reason in problem


def test_five_to_a_set_runs_through_the_whole_night(night, regulars, gina, client):
    use_rules(TWO_TO_SIX)
    start(night, regulars[:4], gina)
    seen = []
    for _ in range(10):
        seen.append([screen(night)[key] for key in ("target", "title", "dessert")])
        play_rounds(night, 1)

    assert [target for target, *_ in seen] == [2, 3, 4, 5, 6] * 2
    assert [title for _, title, dessert in seen if dessert] == ["Set 2, round 1"]
    assert game_of(night).stage == "prizes"
    client.force_login(gina)
    sheets = words(client.get(reverse("tally", args=[night.pk])))
    assert sheets.count("1 2 3 4 5 Set 1") == 4


def test_paper_follows_the_plan(night, regulars, gina, client):
    use_rules(replace(TWO_TO_SIX, moving="losers_up", move_every="set", partners_every="never"))
    client.force_login(gina)
    sheets, cards = (
        client.get(reverse(f"print_{p}", args=[night.pk])) for p in ("sheets", "cards")
    )

    assert sheets.text.count("<td></td>") == 12 * 10
    assert "Winners stay. Losers go down to the low table. You move only after each set" in words(
        cards
    )
    assert words(cards).count("Keep your partner") == 3


def test_latecomers_and_no_shows_go_by_the_clubs_own_set(night, regulars, gina, angela):
    assert [latecomers_round(TWO_TO_SIX, soonest) for soonest in (2, 6, 7)] == [6, 6, 7]
    use_rules(replace(SHADY_CREEK, numbers=(1, 2, 3, 4, 5, 6, 5, 4, 3)))
    start(night, regulars[:7], gina)
    arrivals.arrive(night=night, member=angela, round_=10, by=gina)
    play_rounds(night, 8)

    arrivals.never_came(night=night, sheet_id=sheet_of(night, regulars[3]).pk, by=gina)
    play_rounds(night, 1)

    assert any(angela.pk in table.people for table in tables(night))
    with pytest.raises(Refused):
        arrivals.never_came(night=night, sheet_id=sheet_of(night, regulars[4]).pk, by=gina)


@pytest.mark.parametrize(
    ("moving", "head", "middle"),
    [
        ("winners_on", {1, 2, 11, 12}, {3, 4, 7, 8}),
        ("winners_around", {3, 4, 5, 6}, {7, 8, 11, 12}),
        ("winners_down", {3, 4, 11, 12}, {1, 2, 7, 8}),
        ("losers_up", {1, 2, 7, 8}, {5, 6, 9, 10}),
        ("everyone", {5, 6, 11, 12}, {3, 4, 9, 10}),
        ("nobody", {1, 2, 3, 4}, {5, 6, 7, 8}),
    ],
)
def test_who_moves_where(moving, head, middle):
    seated = next_round(HouseRules(moving=moving), ROOM, [0, 0, 1], {})
    assert [set(seats) for seats in seated[:2]] == [head, middle]


@pytest.mark.parametrize("moving", [way for way in WAYS if way != "nobody"])
def test_every_way_of_moving_mixes_a_room_of_any_size(moving):
    for count in range(2, 8):
        room = [tuple(range(4 * n + 1, 4 * n + 5)) for n in range(count)]
        seated = next_round(HouseRules(moving=moving), room, [n % 2 for n in range(count)], {})
        assert sorted(p for seats in seated for p in seats) == list(range(1, 4 * count + 1))
        assert {len(seats) for seats in seated} == {4}
        assert not any(set(now) == set(was) for now in seated for was in room)


def room_after_each_round(night, rounds):
    """Whether anyone changed tables, and whether any team changed."""

    def look():
        now = tables(night)
        return [set(t.seats) for t in now], {frozenset(p) for t in now for p in teams(t.seats)}

    for _ in range(rounds):
        before = look()
        play_rounds(night, 1)
        yield tuple(now != was for now, was in zip(look(), before, strict=True))


@pytest.mark.parametrize(
    ("move_every", "partners_every", "changed"),
    [
        (3, 3, [(False, False), (False, False), (True, True), (False, False)]),
        ("set", 1, [(False, True), (True, True), (False, True), (True, True)]),
        (1, "never", [(True, False)] * 4),
    ],
)
def test_moving_and_changing_partners_each_have_their_own_pace(
    night, regulars, gina, move_every, partners_every, changed
):
    paces = {"move_every": move_every, "partners_every": partners_every}
    use_rules(replace(SHADY_CREEK, numbers=(5, 6), moving="losers_down", **paces))
    start(night, regulars[:8], gina)

    assert list(room_after_each_round(night, 4)) == changed
    state = screen(night)
    assert state["newPartners"] == state["tables"][0]["canSwitch"] == changed[-1][1]
