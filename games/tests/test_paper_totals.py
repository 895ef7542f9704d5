"""Totals from paper: a stand-in's part of them, and changes that come after they are in."""

import datetime as dt
from dataclasses import replace

import pytest
from django.utils import timezone

from games.finish import closing, handing_in, paper
from games.finish.handing_in import Pile
from games.keys import key_path
from games.merging.people import merge_members
from games.models import NightResult
from games.rules.house import SHADY_CREEK
from games.rules.measures import Totals
from games.rules.prize_list import Prize
from games.seats import arrivals
from members.access import Refused
from members.models import Member
from members.people import add_member
from tests.forms import Page

from .playing import (
    balance,
    bunco,
    finish,
    game_of,
    on_paper,
    play_rounds,
    record_of,
    sheet_of,
    start,
    start_on_paper,
    totals,
    use_rules,
    with_rolls,
)
from .test_on_paper import FOUR_ROUNDS, accept, hand_in, result, ring, the_rest_hand_in

HERS = {"wins": 3, "losses": 1, "bunco": 2, "subs-rounds": 2, "subs-wins": 1, "subs-bunco": 1}


def type_all(client, night, member=None, **hers):
    """On the one big form. Whatever it opens with is left alone, but for `member`'s sheet."""
    path = f"/nights/{night.pk}/paper/"
    forms = Page(path, client.get(path).text, fill_in=False).forms
    [shown] = [form.values for form in forms if "as_opened" in form.values]
    for sheet in record_of(night).sheets.values():
        for name, count in (("wins", 2), ("losses", 2)):
            shown[f"{name}{sheet.pk}"] = shown[f"{name}{sheet.pk}"][0] or count
        if member and sheet.member == member.pk:
            shown |= {f"{name}{sheet.pk}": count for name, count in hers.items()}
    return client.post(path, shown | {"sure": "on"})


@pytest.fixture
def hostess(client, gina):
    client.force_login(gina)
    return client


@pytest.fixture
def late(night, regulars, gina, angela):
    """She took over from Angela after two of the four rounds, and they have all been played."""
    use_rules(FOUR_ROUNDS)
    *others, late = regulars
    start_on_paper(night, [*others, angela], gina, held_for={angela: late})
    arrivals.arrive(night=night, member=late, round_=3, by=gina)
    ring(night, 4)
    return late


@pytest.fixture
def accepted(night, regulars, gina):
    use_rules(FOUR_ROUNDS)
    start_on_paper(night, regulars, gina)
    ring(night, 4)
    the_rest_hand_in(night, wins=2, losses=2)
    accept(night, gina)
    return night


def test_typing_every_total_gives_a_stand_in_her_part(hostess, night, late, gina, angela):
    assert "This field is required" in type_all(hostess, night).text
    assert "only 2 Buncos" in type_all(hostess, night, late, **HERS | {"subs-bunco": 3}).text
    type_all(hostess, night, late, **HERS)
    finish(night, gina)
    assert (result(angela), result(late)) == ((1, 1, 1, 0), (2, 0, 1, 0))


def test_a_stand_ins_part_outlasts_the_big_form_and_is_corrected_there(
    hostess, night, late, gina, angela
):
    hand_in(hostess, key_path(night, "sheets"), night, late, **HERS)
    type_all(hostess, night)
    finish(night, gina)
    assert result(angela) == (1, 1, 1, 0)
    closing.reopen_night(night=night, by=gina)
    type_all(hostess, night, late, **{"subs-wins": 2, "subs-bunco": 0})
    finish(night, gina)
    assert (result(angela), result(late)) == ((2, 0, 0, 0), (1, 1, 2, 0))


def test_a_stand_in_cannot_hand_in_more_rounds_than_the_night_has(hostess, night, late):
    closing.end_play(night=night, by=late)
    path = f"/nights/{night.pk}/totals/{sheet_of(night, late).pk}/"
    form = hostess.post(path, HERS | {"subs-rounds": 5}).context["form"]
    assert form.has_error("subs-rounds", "max_value")


def test_a_stand_in_who_played_no_round_has_no_night_in_the_standings(
    hostess, night, late, gina, angela
):
    type_all(hostess, night, late, **{"subs-rounds": 0, "subs-wins": 0})
    finish(night, gina)
    assert (NightResult.objects.filter(member=angela).count(), result(late)) == (0, (2, 2, 0, 0))


def test_a_latecomer_whom_the_app_missed_keeps_her_own_buncos_and_points(
    hostess, night, regulars, gina, angela
):
    use_rules(replace(FOUR_ROUNDS, prizes=(Prize("top", "Top", 100, "most", "points"),)))
    *others, late = regulars
    start_on_paper(night, [*others, angela], gina, held_for={angela: late})
    ring(night, 3)
    on_paper(night, "mark", sheet=sheet_of(night, angela).pk)
    ring(night, 1)
    paper.add_sheet(night=night, member=late, by=gina)
    path = f"/nights/{night.pk}/totals/{sheet_of(night, late).pk}/"
    assert hostess.get(path).context["form"]["subs-rounds"].value() is None
    hostess.post(path, HERS | {"bunco": 1, "subs-bunco": 0, "points": 70, "subs-points": 25})
    the_rest_hand_in(night, wins=2, losses=2, points=50)
    accept(night, gina)
    people = record_of(night).by_person
    assert people[angela.pk] == Totals(1, 1, 0, (("points", 25),))
    assert people[late.pk] == Totals(2, 0, 1, (("points", 45),))


@pytest.mark.parametrize(("recorded", "offered"), [(1, None), (2, 2)])
def test_a_stand_ins_wins_are_asked_for_if_the_tablet_missed_some_of_her_rounds(
    hostess, night, regulars, gina, angela, recorded, offered
):
    use_rules(FOUR_ROUNDS)
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    bunco(night, angela)
    arrivals.arrive(night=night, member=late, round_=3, by=gina)
    play_rounds(night, recorded, winner=angela)
    form, pk = hostess.get(f"/nights/{night.pk}/paper/").context["form"], sheet_of(night, late).pk
    assert (form[f"subs-wins{pk}"].value(), form[f"subs-bunco{pk}"].value()) == (offered, 1)
    type_all(hostess, night, late, **HERS)
    assert record_of(night).by_person[angela.pk] == Totals(1, 1, 1)
    paper.forget_totals(night=night, by=gina)
    assert record_of(night).by_person[angela.pk] == Totals(recorded, 0, 1)


def test_merging_her_loses_nothing_that_she_handed_in(hostess, night, regulars, gina, angela):
    use_rules(FOUR_ROUNDS)
    dot, kept = add_member(name="Dot", kind=Member.Kind.GUEST), regulars[-1]
    start_on_paper(night, [*regulars[:-1], angela], gina, held_for={angela: dot})
    arrivals.arrive(night=night, member=dot, round_=3, by=gina)
    ring(night, 4)
    hand_in(hostess, key_path(night, "sheets"), night, dot, **HERS)
    merge_members(dot, kept, by=gina)
    the_rest_hand_in(night, wins=2, losses=2)
    accept(night, gina)
    finish(night, gina)
    assert (result(angela), result(kept)) == ((1, 1, 1, 0), (2, 0, 1, 0))


def test_totals_can_be_taken_back_after_an_absent_double_is_merged(
    hostess, accepted, gina, dorothy
):
    paper.add_sheet(night=accepted, member=(dot := add_member(name="Dot", kind="guest")), by=gina)
    type_all(hostess, accepted, dot, wins=0, losses=0)
    merge_members(dot, dorothy, by=gina)
    paper.forget_totals(night=accepted, by=gina)
    assert (len(record_of(accepted).sheets), balance(dorothy)) == (12, -500)


def test_the_prizes_wait_for_a_sheet_that_is_added_after_the_rest(accepted, gina, angela):
    paper.add_sheet(night=accepted, member=angela, by=gina)
    with pytest.raises(Refused, match="aren’t in yet"):
        finish(accepted, gina)
    assert [sheet.name for sheet in Pile(record_of(accepted)).missing] == ["Angela"]
    the_rest_hand_in(accepted, wins=4, losses=0)
    accept(accepted, gina)
    assert finish(accepted, gina).awards.get(prize="most_wins").winner == angela


def test_they_wait_on_a_night_with_seats_too(hostess, night, regulars, gina, angela):
    use_rules(FOUR_ROUNDS)
    start(night, regulars, gina)
    type_all(hostess, night)
    paper.add_sheet(night=night, member=angela, by=gina)
    with pytest.raises(Refused, match="aren’t in yet"):
        finish(night, gina)
    assert "need totals for Angela" in hostess.get(f"/nights/{night.pk}/prizes/", follow=True).text
    type_all(hostess, night, angela, wins=4, losses=0)
    assert finish(night, gina).awards.get(prize="most_wins").winner == angela


def test_a_night_whose_bell_was_never_tapped_cannot_close_with_no_totals(night, regulars, gina):
    start_on_paper(night, regulars, gina)
    with pytest.raises(Refused, match="aren’t in yet"):
        finish(night, gina)


def test_accepted_totals_can_be_taken_back_to_say_that_a_latecomer_never_came(
    hostess, night, late, gina, angela
):
    type_all(hostess, night, late, **HERS)
    assert 'name="forget"' in hostess.get(f"/nights/{night.pk}/paper/").text
    hostess.post(f"/nights/{night.pk}/paper/", {"forget": ""})
    hand_in(hostess, f"/nights/{night.pk}/", night, late, absent=late.pk)
    assert [sheet.name for sheet in Pile(record_of(night)).missing] == ["Angela"]
    assert (balance(angela), balance(late)) == (-500, 0)


def test_a_second_tap_on_to_the_prizes_changes_nothing(accepted, gina):
    version = game_of(accepted).version
    handing_in.accept(night=accepted, version=version - 1, by=gina)
    assert game_of(accepted).version == version


def test_one_table_with_a_no_show_can_still_finish(night, regulars, gina, vonda):
    use_rules(FOUR_ROUNDS)
    start_on_paper(night, regulars[:4], gina)
    arrivals.never_came(night=night, sheet_id=sheet_of(night, vonda).pk, by=gina)
    ring(night, 4)
    the_rest_hand_in(night, wins=2, losses=2)
    accept(night, gina)
    finish(night, gina)
    assert (result(gina), balance(vonda)) == ((2, 2, 0, 0), 0)


def test_the_big_form_opens_with_every_kind_of_roll_on_the_board(hostess, night, regulars, gina):
    use_rules(with_rolls(SHADY_CREEK, baby={"tallied": True}))
    start_on_paper(night, regulars, gina)
    on_paper(night, "mark", sheet=sheet_of(night, gina).pk, button="baby")
    type_all(hostess, night)
    assert totals(night, gina).value("baby") == 1


def test_a_clock_left_running_takes_no_typed_totals_away(
    hostess, night, regulars, gina, angela, time_machine
):
    use_rules(replace(FOUR_ROUNDS, ends_round="clock"))
    start_on_paper(night, regulars, gina)
    on_paper(night, "start")
    type_all(hostess, night)
    time_machine.move_to(timezone.now() + dt.timedelta(hours=1))
    paper.add_sheet(night=night, member=angela, by=gina)
    assert [sheet.name for sheet in Pile(record_of(night)).missing] == ["Angela"]
