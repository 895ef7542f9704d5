"""A night on paper: the bell, the Bunco board, and totals that each player hands in."""

import datetime as dt
import re
from dataclasses import replace

import pytest
from django.test import Client
from django.utils import timezone

from games.finish import closing, handing_in, paper
from games.finish.handing_in import Pile
from games.keys import key_path
from games.models import NightResult, Partnership, Seating
from games.rules.house import SHADY_CREEK, SIXES
from games.seats import arrivals
from members.access import Refused
from members.qr import qr_svg

from .playing import (
    balance,
    finish,
    fuzzy_sheet,
    game_of,
    on_paper,
    record_of,
    screen,
    sheet_of,
    start_on_paper,
    totals,
    use_rules,
)
from .reading import words

FOUR_ROUNDS = replace(SHADY_CREEK, sets=2, numbers=(1, 2), dessert_after_set=0)


def ring(night, times):
    for _ in range(times):
        on_paper(night, "bell")


def the_rest_hand_in(night, **counts):
    for sheet in Pile(record_of(night)).missing:
        handing_in.hand_in(night=night, sheet_id=sheet.pk, counts=counts, by=sheet.name)


def accept(night, by):
    handing_in.accept(night=night, version=game_of(night).version, by=by)


def hand_in(client, base, night, member, **fields):
    return client.post(f"{base}totals/{sheet_of(night, member).pk}/", fields, follow=True).text


def result(member):
    return NightResult.objects.values_list("wins", "losses", "buncos", "streak").get(member=member)


@pytest.fixture
def started(night, regulars, gina):
    use_rules(FOUR_ROUNDS)
    start_on_paper(night, regulars, gina)
    return night


@pytest.fixture
def over(started, dorothy):
    on_paper(started, "mark", sheet=sheet_of(started, dorothy).pk)
    ring(started, 4)
    return started


def test_no_seat_partner_or_streak_is_made_up(over, gina, dorothy):
    hers = {"wins": 2, "losses": 2, "bunco": 1}
    handing_in.hand_in(night=over, sheet_id=sheet_of(over, dorothy).pk, counts=hers, by=dorothy)
    the_rest_hand_in(over, wins=2, losses=2)
    assert Pile(record_of(over)).doubts == []
    accept(over, gina)
    finish(over, gina)
    assert (result(dorothy), result(gina)) == ((2, 2, 1, 0), (2, 2, 0, 0))
    assert (Seating.objects.count(), Partnership.objects.count()) == (0, 0)


def test_a_bell_rung_on_two_screens_ends_one_round_and_can_be_taken_back(started):
    on_paper(started, "bell", round=1)
    on_paper(started, "bell", round=1, device="another-tablet")
    assert screen(started)["round"] == 2
    with pytest.raises(Refused, match="round had changed"):
        on_paper(started, "bell", round=3)
    on_paper(started, "unring", round=1)
    assert (screen(started)["round"], record_of(started).rounds_rung) == (1, 0)
    ring(started, 4)
    assert screen(started)["paper"]["collecting"]


def test_a_bunco_comes_off_the_board(started, dorothy):
    on_paper(started, "mark", sheet=sheet_of(started, dorothy).pk)
    ring(started, 2)
    [roll] = screen(started)["paper"]["rolls"]
    on_paper(started, "undo", tap=roll["id"])
    assert totals(started, dorothy).buncos == 0
    with pytest.raises(Refused, match="no tally sheet"):
        on_paper(started, "mark", sheet=0)


def test_a_bunco_that_two_screens_entered_waits_for_the_hostess(client, started, gina, dorothy):
    hers = sheet_of(started, dorothy).pk
    on_paper(started, "mark", sheet=hers)
    assert "Another screen" in on_paper(started, "mark", sheet=hers, device="another-tablet").held
    client.force_login(gina)
    url = f"/nights/{started.pk}/held/"
    assert "Dorothy’s Bunco" in client.get(url).text
    client.post(url, {"count": "", "tap": game_of(started).holds.get().pk})
    assert totals(started, dorothy).buncos == 2


def test_seats_can_be_drawn_after_all_only_in_the_first_round(started):
    ring(started, 1)
    with pytest.raises(Refused, match="finish the night that way"):
        on_paper(started, "draw")
    on_paper(started, "unring", round=1)
    on_paper(started, "draw")
    assert (len(screen(started)["tables"]), screen(started)["paper"]) == (3, None)
    assert not game_of(started).night.on_paper


def test_the_hostesss_other_pages_open_with_no_seats(client, started, gina):
    client.force_login(gina)
    ring(started, 1)
    routes = "news tools seats catch-up players rounds rounds/1 tally leaders log paper end totals"
    for route in routes.split():
        assert client.get(f"/nights/{started.pk}/{route}/", follow=True).status_code == 200, route


def test_the_tally_sheets_show_no_wins_until_the_totals_are_in(client, over, gina):
    client.force_login(gina)
    said = words(client.get(f"/nights/{over.pk}/tally/"))
    assert "Buncos so far Dorothy 1" in said
    assert "Standings" not in said
    the_rest_hand_in(over, wins=2, losses=2)
    accept(over, gina)
    assert "Standings" in words(client.get(f"/nights/{over.pk}/tally/"))


def test_the_code_is_shown_only_to_the_room_and_only_if_a_phone_could_open_it(
    client, over, gina, settings
):
    code = qr_svg(f"https://bunco.example{key_path(over, 'sheets')}")
    client.force_login(gina)
    settings.SITE_URL = "https://bunco.example"
    assert code in client.get(f"/nights/{over.pk}/totals/").text
    assert code not in Client().get(key_path(over, "table", 1) + "totals/").text
    settings.SITE_URL = "http://localhost:8000"
    assert "Pass this" in client.get(f"/nights/{over.pk}/totals/").text


def test_nothing_counts_until_the_hostess_accepts_all_that_she_saw(over, gina):
    with pytest.raises(Refused, match="another look"):
        accept(over, gina)
    seen = game_of(over).version
    the_rest_hand_in(over, wins=2, losses=2)
    with pytest.raises(Refused, match="another look"):
        handing_in.accept(night=over, version=seen, by=gina)
    with pytest.raises(Refused, match="aren’t in yet"):
        finish(over, gina)
    accept(over, gina)
    with pytest.raises(Refused, match="aren’t being collected"):
        handing_in.hand_in(night=over, sheet_id=sheet_of(over, gina).pk, counts={}, by=gina)


def test_the_hostess_sees_who_is_missing_and_what_does_not_add_up(client, over, gina, dorothy):
    page = hand_in(Client(), key_path(over, "sheets"), over, dorothy, wins=1, losses=2, bunco=2)
    assert "Thank you, Dorothy!" in page
    client.force_login(gina)
    page = client.get(f"/nights/{over.pk}/play/", follow=True).text
    assert page.count("Not in yet") == 11
    assert "Dorothy’s wins and losses come to 3, not 4" in page
    assert "Dorothy has 2 Buncos on her sheet, and 1 on the board" in page
    form = client.get(f"/nights/{over.pk}/paper/").context["form"]
    assert (form["rounds"].value(), form[f"losses{sheet_of(over, dorothy).pk}"].value()) == (4, 2)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"losses": 2}, "Tap how many rounds you won"),
        ({"wins": 3, "losses": 2}, "That makes 5 rounds, and there are 4"),
        ({"wins": 3}, "required"),
        ({"absent": ""}, "Tap how many"),
    ],
)
def test_a_sheet_that_cannot_be_is_sent_back(client, over, dorothy, fields, says):
    assert says in hand_in(client, key_path(over, "sheets"), over, dorothy, **fields)
    assert record_of(over).handed_in == {}


def test_a_member_hands_in_only_her_own_and_only_the_hostess_accepts(client, over, gina, dorothy):
    client.force_login(dorothy)
    base = f"/nights/{over.pk}/"
    assert "isn’t your tally sheet" in hand_in(client, base, over, gina, wins=0, losses=4)
    assert record_of(over).handed_in == {}
    the_rest_hand_in(over, wins=2, losses=2)
    for under in (base, key_path(over, "room")):
        client.post(f"{under}totals/", {"version": game_of(over).version})
    assert not record_of(over).typed


def test_someone_who_never_came_owes_nothing(client, over, gina, vonda):
    client.force_login(gina)
    said = hand_in(client, f"/nights/{over.pk}/", over, vonda, absent=vonda.pk)
    assert "Vonda has no wins" in said
    the_rest_hand_in(over, wins=2, losses=2)
    accept(over, gina)
    assert (len(record_of(over).sheets), balance(vonda)) == (11, 0)


def test_the_sheets_outvote_a_tablet_that_missed_a_bell(started, gina):
    ring(started, 3)
    closing.end_play(night=started, by=gina)
    the_rest_hand_in(started, wins=2, losses=2)
    assert Pile(record_of(started)).doubts == []


def test_totals_are_asked_for_again_only_if_more_rounds_are_played(started, gina):
    ring(started, 2)
    closing.end_play(night=started, by=gina)
    the_rest_hand_in(started, wins=1, losses=1)
    for more, missing in ((0, 0), (1, 12)):
        closing.resume_play(night=started, by=gina)
        ring(started, more)
        closing.end_play(night=started, by=gina)
        assert len(Pile(record_of(started)).missing) == missing


def test_totals_outlast_going_back_to_a_last_round_that_is_not_played_again(over, gina):
    the_rest_hand_in(over, wins=2, losses=2)
    closing.resume_play(night=over, by=gina)
    closing.end_play(night=over, by=gina)
    assert Pile(record_of(over)).missing == []


def test_a_sub_who_started_keeps_her_own_wins(client, night, late, gina, angela):
    on_paper(night, "mark", sheet=sheet_of(night, angela).pk)
    arrivals.arrive(night=night, member=late, round_=3, by=gina)
    ring(night, 4)
    hers = {"wins": 3, "losses": 1, "bunco": 1, "subs-rounds": 2, "subs-wins": 1}
    hand_in(client, key_path(night, "sheets"), night, late, **hers, **{"subs-bunco": 1})
    the_rest_hand_in(night, wins=2, losses=2)
    accept(night, gina)
    finish(night, gina)
    assert (result(angela), result(late)) == ((1, 1, 1, 0), (2, 0, 0, 0))


def test_a_punch_card_gives_a_latecomer_no_loss_for_a_round_that_she_missed(
    client, night, regulars, gina
):
    use_rules(SIXES)
    *others, late = regulars
    start_on_paper(night, others, gina)
    ring(night, 2)
    arrivals.arrive(night=night, member=late, round_=3, by=gina)
    ring(night, 2)
    closing.end_play(night=night, by=gina)
    hand_in(client, key_path(night, "sheets"), night, late, wins=1)
    the_rest_hand_in(night, wins=2)
    assert Pile(record_of(night)).doubts == []
    accept(night, gina)
    assert (totals(night, late)[:2], totals(night, gina)[:2]) == ((1, 1), (2, 2))


def test_after_a_bell_rung_by_mistake_the_latest_bunco_has_the_dice(started, gina, dorothy):
    began = record_of(started).this_round.started_at
    ring(started, 1)
    on_paper(started, "mark", sheet=sheet_of(started, dorothy).pk)
    on_paper(started, "unring", round=1)
    on_paper(started, "mark", sheet=sheet_of(started, gina).pk)
    assert fuzzy_sheet(record_of(started)).name == "Gina"
    assert totals(started, dorothy).buncos == 1
    assert record_of(started).this_round.started_at == began


def test_someone_who_leaves_early_is_not_taken_for_a_no_show(client, started, gina, dorothy):
    ring(started, 1)
    client.force_login(gina)
    page = client.get(f"/nights/{started.pk}/players/{sheet_of(started, dorothy).pk}/leave/")
    assert page.context["rounds"][0] == (2, "right now")


def test_a_latecomer_keeps_her_sheet_though_the_tablet_missed_her_rounds(started, gina, angela):
    ring(started, 1)
    arrivals.arrive(night=started, member=angela, round_=3, by=gina)
    closing.end_play(night=started, by=gina)
    assert "Angela" in [sheet.name for sheet in Pile(record_of(started)).missing]
    assert balance(angela) == -500


def test_a_clock_left_running_takes_no_totals_away(night, regulars, gina, time_machine):
    use_rules(replace(FOUR_ROUNDS, ends_round="clock"))
    start_on_paper(night, regulars, gina)
    ring(night, 2)
    on_paper(night, "start")
    closing.end_play(night=night, by=gina)
    the_rest_hand_in(night, wins=1, losses=1)
    time_machine.move_to(timezone.now() + dt.timedelta(hours=1))
    assert Pile(record_of(night)).missing == []


def test_punch_cards_outvote_a_tablet_that_missed_the_last_bell(night, regulars, gina):
    use_rules(SIXES)
    start_on_paper(night, regulars, gina)
    ring(night, 3)
    closing.end_play(night=night, by=gina)
    the_rest_hand_in(night, wins=2)
    assert Pile(record_of(night)).doubts == []
    accept(night, gina)
    assert totals(night, gina)[:2] == (2, 2)


@pytest.mark.parametrize("rules", [SIXES, replace(FOUR_ROUNDS, prizes=SIXES.prizes)])
def test_the_hostess_says_which_round_was_finished_last(client, night, regulars, gina, rules):
    def end_after(round_):
        path = f"/nights/{night.pk}/end/"
        words = f"End after {rules.round_name(round_).lower()}"
        [tag] = re.findall(f"<button ([^>]*)>{words}", client.get(path).text)
        client.post(path, dict(re.findall(r'name="(\w+)" value="(\d+)"', tag)))

    use_rules(rules)
    start_on_paper(night, regulars[:11], gina)  # With a ghost, the wins can't show it.
    ring(night, 3)
    client.force_login(gina)
    end_after(3)
    the_rest_hand_in(night, wins=2)
    # Changing her answer costs nobody her sheet.
    for last in (4, 3, 4):
        closing.resume_play(night=night, by=gina)
        end_after(last)
        assert [hers.losses for hers in Pile(record_of(night)).totals.values()] == [last - 2] * 11
        early = "handed in before" in " ".join(Pile(record_of(night)).doubts)
        assert early == (last == 4)
    accept(night, gina)
    assert totals(night, gina)[:2] == (2, 2)


def test_her_word_on_the_last_round_is_refused_if_the_bell_has_rung_since(started, gina):
    ring(started, 3)
    with pytest.raises(Refused, match="bell has rung since"):
        closing.end_play(night=started, by=gina, finished=2)


@pytest.fixture
def late(night, regulars, gina, angela):
    """The regular whose seat Angela is keeping."""
    use_rules(FOUR_ROUNDS)
    *others, late = regulars
    start_on_paper(night, [*others, angela], gina, held_for={angela: late})
    return late


def test_if_the_latecomer_never_came_her_sub_keeps_the_sheet(client, night, late, gina, angela):
    arrivals.arrive(night=night, member=late, round_=3, by=gina)
    ring(night, 4)
    client.force_login(gina)
    path = f"/nights/{night.pk}/totals/{sheet_of(night, late).pk}/"
    for _ in range(2):  # A double tap.
        client.post(path, {"absent": late.pk})
    assert "Angela" in [sheet.name for sheet in Pile(record_of(night)).missing]
    the_rest_hand_in(night, wins=2, losses=2)
    accept(night, gina)
    assert (totals(night, angela).wins, balance(angela), balance(late)) == (2, -500, 0)


def test_a_latecomer_whom_the_app_missed_says_how_long_her_sub_played(
    client, night, late, gina, angela
):
    ring(night, 4)
    the_rest_hand_in(night, wins=2, losses=2)
    paper.add_sheet(night=night, member=late, by=gina)
    assert [sheet.member for sheet in Pile(record_of(night)).missing] == [late.pk]
    base, hers = key_path(night, "sheets"), {"wins": 2, "losses": 2, "subs-wins": 2}
    assert "more wins than" in hand_in(client, base, night, late, **hers, **{"subs-rounds": 1})
    too_many = hers | {"subs-rounds": 4, "subs-wins": 1}
    assert "She lost 3 then" in hand_in(client, base, night, late, **too_many)
    hand_in(client, base, night, late, **hers, **{"subs-rounds": 2})
    accept(night, gina)
    finish(night, gina)
    assert (result(angela), result(late)) == ((2, 0, 0, 0), (0, 2, 0, 0))


@pytest.fixture
def punched(client, night, regulars, gina, angela):
    """The regular whose seat Angela is keeping, in a club whose cards show only wins."""
    use_rules(SIXES)
    *others, _, late = regulars
    start_on_paper(night, [*others, angela], gina, held_for={angela: late})
    client.force_login(gina)
    return late


def subs_part(rounds, wins):
    return {"subs-rounds": rounds, "subs-wins": wins, "subs-bunco": 0}


def test_a_punch_card_whose_rounds_the_app_never_knew_gives_its_losses(
    client, night, punched, gina, angela
):
    ring(night, 6)
    closing.end_play(night=night, by=gina)
    for her in punched, angela:
        paper.add_sheet(night=night, member=her, by=gina)
    base = f"/nights/{night.pk}/"
    hand_in(client, base, night, punched, wins=3, bunco=0, **subs_part(2, 1))
    typed = {"rounds": 6} | {f"wins{pk}": 3 for pk in record_of(night).sheets}
    typed |= {f"{name}{sheet_of(night, punched).pk}": n for name, n in subs_part(2, 1).items()}
    assert "how many rounds Angela played" in words(client.post(f"{base}paper/", typed))
    assert "Losses" in hand_in(client, base, night, angela, wins=1, bunco=0)
    hand_in(client, base, night, angela, wins=1, losses=3, bunco=0)
    the_rest_hand_in(night, wins=3)
    accept(night, gina)
    assert record_of(night).by_person[angela.pk][:2] == (2, 4)


def test_a_stand_in_with_more_losses_than_the_punch_card_is_doubted(client, night, punched, gina):
    arrivals.arrive(night=night, member=punched, round_=3, by=gina)
    ring(night, 4)
    closing.end_play(night=night, by=gina)
    hand_in(client, f"/nights/{night.pk}/", night, punched, wins=4, bunco=0, **subs_part(2, 0))
    assert Pile(record_of(night)).doubts == [
        f"Angela lost 2 rounds on {punched.label}’s sheet, which has 0 losses."
    ]
