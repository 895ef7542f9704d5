from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Tap
from games.play.held import decide_held, held_taps
from games.rules.house import SHADY_CREEK, SIXES
from games.tests.any_rolls import WIPEOUT
from games.tests.playing import with_rolls
from games.tests.prize_lists import prize
from members.access import Refused
from members.people import add_member

from .playing import (
    play_rounds,
    record_of,
    ring,
    score,
    screen,
    send,
    start,
    tables,
    tap,
    use_rules,
)


def held(night):
    return list(held_taps(night))


def decide(night, *, count):
    ids = [tap.pk for tap in held(night)]
    return decide_held(night=night, tap_ids=ids, count=count, by="Gina")


def buncos(night):
    return sum(t.buncos for t in record_of(night).totals.values())


def test_each_button_adds_its_points_to_its_team(playing):
    table = tables(playing)[1]
    for button, team in [("one", 0), ("two", 1), ("baby", 1)]:
        tap(playing, table, button, team)
    tap(playing, table, "bunco", 0, seat=1)
    assert score(playing, table) == (22, 7)
    assert record_of(playing).totals[table.seats[1]].buncos == 1


def test_a_resent_tap_counts_once(playing):
    table = tables(playing)[1]
    for _ in range(3):
        tap(playing, table, "two", id="the-same-id")
    assert score(playing, table) == (2, 0)


def test_a_resent_tap_stays_undone(playing):
    table = tables(playing)[1]
    tap(playing, table, "two", id="first-tap")
    tap(playing, table, "one")
    send(playing, table, "undo", tap="first-tap")
    tap(playing, table, "two", id="first-tap")
    assert score(playing, table) == (1, 0)
    assert Tap.objects.get(action_id="first-tap").voided_by == "Table 2’s pad"


def test_a_pad_cannot_undo_another_tables_tap(playing):
    _, middle, low = tables(playing)
    tap(playing, middle, "two", id="middle-tap")
    with pytest.raises(Refused, match="isn’t on this table"):
        send(playing, low, "undo", tap="middle-tap")
    assert score(playing, middle) == (2, 0)


def test_two_helpful_partners_never_count_a_roll_twice(playing):
    table = tables(playing)[1]
    tap(playing, table, "two", device="her-phone")
    assert tap(playing, table, "two", device="my-phone").held == "Another device was keeping score"
    assert score(playing, table) == (2, 0)


def test_another_device_takes_over_with_nothing_lost(playing):
    table = tables(playing)[1]
    tap(playing, table, "two", device="dead-phone")
    send(playing, table, "take", device="live-phone")
    tap(playing, table, "one", device="live-phone")
    assert tap(playing, table, "one", device="dead-phone").held
    assert score(playing, table) == (3, 0)


def test_a_late_tap_is_held_and_then_counts_in_its_own_round(playing):
    table = tables(playing)[1]
    play_rounds(playing, 1)
    assert tap(playing, table, "bunco", seat=0).held == "It came after the table’s result"
    assert (buncos(playing), screen(playing)["held"]) == (0, 1)
    decide(playing, count=True)
    assert [b.round for b in record_of(playing).buncos] == [1]
    assert score(playing, tables(playing)[1]) == (0, 0)


def test_counting_held_taps_points_out_a_result_that_they_contradict(playing):
    table = tables(playing)[1]
    send(playing, table, "result", room=True, team=1)
    tap(playing, table, "two", 0)
    assert decide(playing, count=True) == [table]
    assert tables(playing)[1].winner == 1


def test_a_late_undo_is_held_too(playing):
    table = tables(playing)[1]
    tap(playing, table, "bunco", seat=0, id="a-slip-of-the-finger")
    send(playing, table, "result", room=True, team=0, score=(21, 0))
    for _ in range(2):
        send(playing, table, "undo", tap="a-slip-of-the-finger", id="the-late-undo")
    assert (buncos(playing), len(held(playing))) == (1, 1)
    decide(playing, count=True)
    assert (buncos(playing), held(playing)) == (0, [])


def test_switching_partners_keeps_the_score_and_holds_taps_for_the_old_seats(playing):
    old = tables(playing)[1]
    tap(playing, old, "two", 0)
    tap(playing, old, "bunco", 0, seat=1)
    send(playing, old, "switch")
    new = tables(playing)[1]
    assert new.seats == [old.seats[i] for i in (0, 3, 2, 1)]
    assert score(playing, new) == (2, 21)
    assert tap(playing, old, "one").held == "The seats had changed"


@pytest.mark.parametrize("pad_first", [True, False])
@pytest.mark.parametrize("really_two", [True, False])
def test_a_bunco_entered_by_both_pad_and_hostess_is_held(playing, pad_first, really_two):
    table = tables(playing)[1]
    both = [
        lambda: tap(playing, table, "bunco", seat=0),
        lambda: send(playing, table, "mark", room=True, team=0, seat=0),
    ]
    first, second = both if pad_first else both[::-1]
    assert not first().held
    assert second().held
    assert (score(playing, table), buncos(playing)) == ((21, 0), 1)
    decide(playing, count=really_two)
    assert (score(playing, table), buncos(playing)) == ((21, 0), 1 + really_two)
    # The first side may now be telling of the one that only the second had.
    assert bool(both[0]().held) == really_two


def test_a_ghosts_bunco_goes_on_her_partners_sheet(night, regulars, gina):
    start(night, regulars[:11], gina)
    table = next(t for t in tables(night) if 0 in t.people)
    seat = table.people.index(0)
    tap(night, table, "bunco", seat // 2, seat=seat)
    assert record_of(night).totals[table.seats[seat ^ 1]].buncos == 1


def test_a_grabbed_bunco_scores_for_both_teams_and_marks_the_roller(night, regulars, gina):
    use_rules(SIXES)
    start(night, regulars, gina)
    table = tables(night)[1]
    tap(night, table, "grab1", 1, seat=3)
    assert score(night, table) == (2, 1)
    assert record_of(night).totals[table.seats[3]].buncos == 1
    with pytest.raises(Refused, match="isn’t a way to score"):
        tap(night, table, "baby")


def test_undoing_a_wipeout_brings_the_score_back(night, regulars, gina):
    use_rules(with_rolls(SHADY_CREEK, WIPEOUT))
    start(night, regulars, gina)
    play_rounds(night, 1)
    table = tables(night)[1]
    for button, team in [("baby", 0), ("two", 1)]:
        tap(night, table, button, team)
    tap(night, table, "wipeout", id="three-ones")
    assert score(night, table) == (0, 2)
    send(night, table, "undo", tap="three-ones")
    assert score(night, table) == (5, 2)


def test_baby_buncos_are_named_only_where_they_win_a_prize(night, regulars, gina):
    use_rules(replace(SHADY_CREEK, prizes=(prize("most_baby"),)))
    start(night, regulars, gina)
    table = tables(night)[1]
    with pytest.raises(Refused, match="needs the name"):
        tap(night, table, "baby")
    tap(night, table, "baby", seat=1)
    assert record_of(night).totals[table.seats[1]][2:] == (0, (("baby", 1),))


def test_changing_a_house_rule_never_changes_a_night_in_play(playing):
    use_rules(with_rolls(SHADY_CREEK, baby={"points": 9}))
    tap(playing, tables(playing)[1], "baby")
    assert score(playing, tables(playing)[1]) == (5, 0)


def test_a_late_bunco_that_the_hostess_also_entered_is_asked_about_again(playing):
    low = tables(playing)[2]
    send(playing, low, "mark", room=True, team=0, seat=0)
    play_rounds(playing, 1)
    tap(playing, low, "two")
    tap(playing, low, "bunco", seat=0)
    decide(playing, count=True)
    assert (score(playing, low), buncos(playing)) == ((23, 0), 1)
    assert [tap.get_why_display() for tap in held(playing)] == [
        "Another screen had entered this roll too"
    ]


def test_a_bunco_entered_on_two_room_screens_is_held(playing):
    shouted = {"room": True, "team": 0, "seat": 0}
    table = tables(playing)[0]
    assert not send(playing, table, "mark", device="hostess", **shouted).held
    assert send(playing, table, "mark", device="co-hostess", **shouted).held
    assert not send(playing, table, "mark", device="hostess", **shouted).held
    assert buncos(playing) == 2


def test_two_room_screens_taking_off_one_bunco_leave_its_points(playing):
    table = tables(playing)[1]
    tap(playing, table, "bunco", seat=0, id="the-bunco")
    for device in ("hostess", "co-hostess"):
        send(playing, table, "undo", tap="the-bunco", room=True, device=device)
    assert (score(playing, table), buncos(playing)) == ((21, 0), 0)


def test_counting_a_held_tap_never_takes_back_a_result(playing):
    head = tables(playing)[0]
    send(playing, head, "result", team=0, score=(21, 0), heard=ring(playing))
    assert send(playing, head, "fix", score=(19, 0)).held
    decide(playing, count=True)
    assert (score(playing, head), tables(playing)[0].winner) == ((19, 0), 0)


@pytest.mark.parametrize("answered", [False, True])
def test_a_bunco_that_is_undone_and_tapped_again_counts_once(playing, answered):
    low = tables(playing)[2]
    send(playing, low, "mark", room=True, device="the-tablet", team=0, seat=0)
    tap(playing, low, "bunco", seat=0, id="the-first-try")
    if answered:
        decide(playing, count=False)
    send(playing, low, "undo", tap="the-first-try")
    assert tap(playing, low, "bunco", seat=0).held
    assert (score(playing, low), buncos(playing)) == ((21, 0), 1)


def test_one_bunco_from_two_pads_is_not_marked_twice_unasked(playing):
    low = tables(playing)[2]
    tap(playing, low, "one", device="lost-the-wifi")
    send(playing, low, "take", device="took-over")
    tap(playing, low, "bunco", seat=0, device="took-over")
    tap(playing, low, "bunco", seat=0, device="lost-the-wifi")
    decide(playing, count=True)
    assert (buncos(playing), [tap.why for tap in held(playing)]) == (1, ["double"])


@pytest.mark.parametrize("first", ["the hostess", "the pad"])
def test_when_the_first_of_two_entries_is_undone_the_other_counts(playing, first):
    low, hostess = tables(playing)[2], {"room": True, "device": "the-tablet"}
    entries = {
        "the hostess": lambda: send(
            playing, low, "mark", id="the hostess", team=0, seat=0, **hostess
        ),
        "the pad": lambda: tap(playing, low, "bunco", id="the pad", seat=0),
    }
    for side in sorted(entries, key=lambda side: side != first):
        entries[side]()
    send(playing, low, "undo", tap=first, **(hostess if first == "the hostess" else {}))
    assert (buncos(playing), list(held(playing))) == (1, [])


@pytest.mark.parametrize("really_two", [False, True])
def test_an_offline_pads_bunco_that_another_pad_also_scored_counts_once(playing, really_two):
    low = tables(playing)[2]
    send(playing, low, "take", device="took-over")
    tap(playing, low, "bunco", seat=0, device="took-over")
    send(playing, low, "fix", score=(21, 20), device="took-over")
    tap(playing, low, "two", 1, device="took-over")
    send(playing, low, "result", room=True, team=1, score=(21, 22))
    tap(playing, low, "bunco", seat=0, device="lost-the-wifi")
    assert (decide(playing, count=True), score(playing, low)) == ([], (21, 22))
    assert decide(playing, count=really_two) == [low] * really_two
    assert (score(playing, low), buncos(playing)) == (
        ((42, 22), 2) if really_two else ((21, 22), 1)
    )
    assert not held(playing)


def test_a_doubles_waiting_points_follow_a_switch_of_partners(playing):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=1, device="took-over")
    tap(playing, low, "bunco", seat=1, device="lost-the-wifi")
    decide(playing, count=True)
    send(playing, low, "switch")
    decide(playing, count=True)
    assert (score(playing, tables(playing)[2]), buncos(playing)) == ((0, 42), 2)


def test_the_same_bunco_scores_at_the_new_seats_once_the_first_is_undone(playing):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0, device="the-first", id="first-entry")
    send(playing, low, "take", device="took-over")
    tap(playing, low, "bunco", seat=0, device="took-over")
    decide(playing, count=False)
    send(playing, low, "switch")
    low = tables(playing)[2]
    send(playing, low, "undo", tap="first-entry", device="took-over")
    assert (score(playing, low), buncos(playing)) == ((21, 0), 1)


def test_same_bunco_takes_off_the_points_that_a_second_pad_gave_it_again(playing):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0, device="the-first")
    send(playing, low, "take", device="took-over")
    assert tap(playing, low, "bunco", seat=0, device="took-over").held
    decide(playing, count=False)
    assert (score(playing, low), buncos(playing)) == ((21, 0), 1)


def test_a_double_counts_when_a_held_undo_takes_the_first_away(playing):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0, id="the-pads")
    send(playing, low, "mark", room=True, device="the-tablet", team=0, seat=0)
    send(playing, low, "result", room=True, team=0, score=(21, 0))
    send(playing, low, "undo", tap="the-pads")
    double, undo = held(playing)
    decide_held(night=playing, tap_ids=[undo.pk], count=True, by="Gina")
    decide_held(night=playing, tap_ids=[double.pk], count=False, by="Gina")
    assert (score(playing, low), buncos(playing), held(playing)) == ((0, 0), 1, [])


@pytest.mark.parametrize("players", [12, 40])
def test_a_bunco_reads_no_table_but_its_own(night, gina, players, transactional_db):
    start(night, [add_member(name=f"Player {n}", kind="regular") for n in range(players)], gina)
    play_rounds(night, 1)
    head, *_, low = tables(night)
    tap(night, head, "one")
    with CaptureQueriesContext(connection) as queries:
        update = tap(night, low, "bunco", seat=0).update
    assert len(queries) <= 16
    assert list(update["patch"]["play"]) == [low.pk]
    assert update["patch"]["trophies"] == screen(night)["trophies"]
    assert [bunco["sheet"] for bunco in update["patch"]["buncos"]] == low.seats[:1]


def test_a_party_is_shown_every_tally_sheet_only_on_asking(night, gina, client):
    start(night, [gina, *(add_member(name=f"Player {n}", kind="sub") for n in range(27))], gina)
    client.force_login(gina)
    page = client.get(f"/nights/{night.pk}/tally/").text
    assert page.count("card sheet") == 1
    assert "Show all 28 sheets" in page
    assert client.get(f"/nights/{night.pk}/tally/?all").text.count("card sheet") == 28
