"""Tallied rolls, several trophies and grabs, through a night and on to the next."""

import datetime as dt
from dataclasses import replace

import pytest

from games.finish import closing, paper
from games.finish.trophies import unconfirmed
from games.play.corrections import correct_round
from games.play.held import decide_held, held_taps
from games.record.night_rules import set_night_rules
from games.rules.house import SHADY_CREEK, SIXES
from games.rules.measures import Totals
from games.rules.rolls import FUZZY_DICE, Grab
from games.seats import arrivals
from members.access import Refused
from members.people import add_member
from schedule.models import Night
from schedule.tests.club_life import with_fuzzy_dice

from .any_rolls import BOA, TWO_TROPHIES
from .playing import (
    finish,
    play_rounds,
    record_of,
    screen,
    seat_of,
    send,
    sheet_of,
    start,
    tables,
    tap,
    took_home,
    totals,
    use_rules,
)
from .reading import words


@pytest.fixture
def playing(night, regulars, gina):
    """In round 2, since there is no wipeout in round 1."""
    use_rules(TWO_TROPHIES)
    start(night, regulars, gina)
    play_rounds(night, 1)
    return night


def rolls(night, member, button, way="score", **fields):
    table, seat = seat_of(night, member)
    return send(night, table, way, button=button, team=seat // 2, seat=seat, **fields)


def who_has(night):
    return [trophy["words"] for trophy in screen(night)["trophies"]]


def test_each_trophy_follows_its_own_rolls(playing, gina, dorothy, vonda):
    assert who_has(playing) == ["Nobody has the fuzzy dice", "Nobody has the feather boa"]
    rolls(playing, gina, "bunco", "mark", room=True)
    rolls(playing, dorothy, "baby")
    assert who_has(playing) == ["Gina has the fuzzy dice", "Dorothy has the feather boa"]

    rolls(playing, vonda, "wipeout", id="three-ones")
    assert who_has(playing)[0] == "Vonda has the fuzzy dice"
    assert totals(playing, vonda).more == (("wipeout", 1),)
    assert totals(playing, dorothy).more == ()
    send(playing, seat_of(playing, vonda)[0], "undo", tap="three-ones")
    assert (who_has(playing)[0], totals(playing, vonda).more) == ("Gina has the fuzzy dice", ())


def test_a_roll_that_the_club_does_not_count_is_not_taken_by_name(playing, gina):
    with pytest.raises(Refused, match="isn’t tallied"):
        rolls(playing, gina, "two", "mark", room=True)


def test_a_wipeout_follows_its_roller_when_partners_are_switched(playing):
    table = tables(playing)[1]
    tap(playing, table, "two", 0)
    tap(playing, table, "one", 1)
    tap(playing, table, "wipeout", 0, seat=1)
    send(playing, table, "switch")
    assert tables(playing)[1].score() == (2, 0)


def test_each_trophy_is_confirmed_wins_its_prize_and_goes_home(client, playing, gina, dorothy):
    following = Night.objects.create(date=playing.date + dt.timedelta(28), hostess=gina)
    rolls(playing, gina, "straight", "mark", room=True)
    rolls(playing, gina, "bunco", "mark", room=True)
    closing.end_play(night=playing, by=gina)
    client.force_login(gina)
    base = f"/nights/{playing.pk}/"

    # No baby Bunco was entered, but no sheet would show one, so the room is asked anyway.
    for trophy, her in (FUZZY_DICE, gina), (BOA, dorothy):
        assert f"Who has the {trophy.name}?" in words(client.get(f"{base}prizes/", follow=True))
        with pytest.raises(Refused, match=f"who holds the {trophy.name}"):
            closing.close_night(night=playing, by=gina)
        client.post(
            f"{base}fuzzy-dice/", {"trophy": trophy.key, "sheet": sheet_of(playing, her).pk}
        )

    assert finish(playing, gina).awards.get(prize="boa").winner == dorothy
    assert "Dorothy takes the feather boa home, and brings it" in words(
        client.get(f"{base}winners/")
    )
    assert "Dorothy must bring the feather boa back" in words(
        client.get(f"/nights/{following.pk}/")
    )
    recap = words(client.get(f"/history/nights/{playing.pk}/"))
    assert "Buncos Wipeouts 1-2-3s" in recap
    assert "Gina took the fuzzy dice home. Dorothy took the feather boa home." in recap
    assert "Dorothy has the feather boa" in words(client.get("/history/fuzzy-dice/"))
    assert "Most 1-2-3s in a night 1 Gina" in words(client.get("/history/all-time/"))
    client.force_login(dorothy)
    assert "You have the feather boa. Bring it back!" in words(client.get("/"))


def test_paper_totals_do_not_deny_a_roll_that_no_sheet_counts(playing, gina, dorothy):
    rolls(playing, dorothy, "baby")
    typed = dict.fromkeys(record_of(playing).sheets, Totals(12, 12))
    paper.type_totals(night=playing, totals=typed, by=gina)
    record = record_of(playing)
    assert (record.holder("boa").member, record.holder("fuzzy_dice")) == (dorothy.pk, None)
    assert unconfirmed(record).trophy == BOA


def test_a_trophy_that_stays_with_the_club_goes_home_with_nobody(night, regulars, gina):
    use_rules(replace(SHADY_CREEK, trophies=(replace(FUZZY_DICE, goes_home=False),)))
    start(night, regulars, gina)
    rolls(night, gina, "bunco", "mark", room=True)
    assert finish(night, gina).awards.get(prize="fuzzy_dice").winner == gina
    assert took_home(night) is None


def test_she_still_has_them_after_a_party_that_played_without(night, regulars, gina, dorothy):
    with_fuzzy_dice(dorothy, date=night.date - dt.timedelta(20), status="done")
    set_night_rules(night=night, rules=replace(SIXES, prizes=()), by=gina)
    start(night, regulars, gina)
    finish(night, gina)
    assert took_home(night) == dorothy


@pytest.fixture
def grabbed(night, regulars, gina):
    """The first seat at table 2 rolled a Bunco, and an opponent grabbed the dice."""
    use_rules(replace(SHADY_CREEK, grab=Grab(0, 0, "both")))
    start(night, regulars, gina)
    table = tables(night)[1]
    tap(night, table, "bunco", seat=0, grabber=2, id="the-bunco")
    return table


def buncos_at(night, table):
    return [record_of(night).totals[sheet].buncos for sheet in table.seats]


@pytest.mark.parametrize("grabbers", [(None, 2), (2, None), (2, 2), (2, 3)])
def test_the_same_bunco_has_the_grabber_that_was_first_named(night, regulars, gina, grabbers):
    use_rules(replace(SHADY_CREEK, grab=Grab(0, 0, "both")))
    start(night, regulars, gina)
    table = tables(night)[1]
    tap(night, table, "bunco", seat=0, grabber=grabbers[0])
    assert send(night, table, "mark", room=True, team=0, seat=0, grabber=grabbers[1]).held
    decide_held(night=night, tap_ids=[held_taps(night).get().pk], count=False, by=gina)
    assert buncos_at(night, table) == [1, 0, 1, 0]


def test_a_bunco_counts_for_roller_and_grabber_and_one_undo_takes_both(night, grabbed):
    assert (grabbed.score(), buncos_at(night, grabbed)) == ((21, 0), [1, 0, 1, 0])
    assert record_of(night).holder("fuzzy_dice").pk == grabbed.seats[2]
    send(night, grabbed, "undo", tap="the-bunco")
    assert (grabbed.score(), buncos_at(night, grabbed)) == ((0, 0), [0, 0, 0, 0])


@pytest.mark.parametrize(
    ("counts", "left"),
    [
        ({0: 0}, [0, 0, 1, 0]),
        ({2: 0}, [1, 0, 0, 0]),
        ({0: 0, 2: 0}, [0] * 4),
        ({2: 2}, [1, 0, 2, 0]),
    ],
)
def test_correcting_one_sheets_buncos_leaves_the_others(night, grabbed, gina, counts, left):
    marks = {(grabbed.seats[seat], "bunco"): count for seat, count in counts.items()}
    correct_round(night=night, round_=1, marks=marks, by=gina)
    assert buncos_at(night, grabbed) == left


def test_correcting_the_rollers_sheet_does_not_pass_the_trophy_back(night, grabbed, gina):
    tap(night, low := tables(night)[2], "bunco", seat=0)
    correct_round(night=night, round_=1, marks={(grabbed.seats[0], "bunco"): 0}, by=gina)
    assert record_of(night).holder("fuzzy_dice").pk == low.seats[0]


def test_a_no_shows_bunco_counts_once_for_the_partner_who_grabbed_it(night, grabbed, gina):
    tap(night, low := tables(night)[2], "bunco", seat=0, grabber=1)
    arrivals.never_came(night=night, sheet_id=low.seats[0], by=gina)
    assert record_of(night).totals[low.seats[1]].buncos == 1


@pytest.mark.parametrize("ending", ["play ends", "she leaves"])
def test_a_latecomer_who_won_a_trophy_in_her_only_round_keeps_it(playing, gina, ending):
    guest = add_member(name="Zelda", kind="guest")
    arrivals.arrive(night=playing, member=guest, round_=2, by=gina)
    rolls(playing, guest, "baby", "mark", room=True)
    if ending == "play ends":
        closing.end_play(night=playing, by=gina)
    else:
        arrivals.leave(night=playing, sheet_id=sheet_of(playing, guest).pk, round_=2, by=gina)
    assert record_of(playing).holder(BOA.key).member == guest.pk


def test_a_grabber_is_refused_where_the_club_has_none(playing):
    with pytest.raises(Refused, match="Grabbing the dice"):
        tap(playing, tables(playing)[1], "bunco", seat=0, grabber=2)
