"""When the app had the wrong people in a round, the paper sheets have the last word."""

import pytest

from games.models import Partnership
from games.play import corrections
from games.rules.measures import Totals
from games.seats import arrivals
from games.seats.catching_up import catch_up
from members.access import Refused

from .playing import finish, play_rounds, record_of, send, sheet_of, start, tables, totals


@pytest.fixture
def copy(client, night, gina):
    """Change what the page shows for a round, and save it."""
    client.force_login(gina)

    def copy(round_, won=(), out=(), **changes):
        page = f"/nights/{night.pk}/rounds/{round_}/?sheets"
        shown = {field.name: field.value() for field in client.get(page).context["form"]}
        shown |= {f"result{pk}": "won" for pk in won} | {f"result{pk}": "out" for pk in out}
        return client.post(page, shown | changes)

    return copy


def skip_to(night, round_, by):
    catch_up(night=night, round_=round_, layout=[table.seats for table in tables(night)], by=by)


def test_a_round_can_be_filled_in_when_the_room_sat_elsewhere(playing, gina, copy):
    head, middle, low = (table.seats for table in tables(playing))
    skip_to(playing, 2, gina)
    won = {*head[:3], *middle[:2], low[0]}
    assert copy(1, won=list(won)).status_code == 302
    record = record_of(playing)
    assert record.missing_rounds == []
    assert record.won == {sheet: {1: sheet in won} for sheet in record.sheets}


def test_a_latecomer_who_was_added_a_round_late_gets_that_round(
    night, regulars, gina, dorothy, copy
):
    start(night, [her for her in regulars if her != dorothy], gina)
    for table in tables(night):
        send(night, table, "result", room=True, team=int(0 in table.people[2:]))  # The ghost wins.
    arrivals.arrive(night=night, member=dorothy, round_=2, by=gina)
    before, hers = record_of(night), sheet_of(night, dorothy).pk
    expected = before.totals | {hers: Totals(1, 0, 1)}
    copy(1, won=[hers], **{f"bunco{hers}": 1})
    assert record_of(night).totals == expected


def test_an_early_leaver_gets_no_loss_in_a_round_that_she_missed(playing, gina, dorothy, copy):
    play_rounds(playing, 1, winner=dorothy)
    skip_to(playing, 4, gina)
    hers = sheet_of(playing, dorothy).pk
    arrivals.leave(night=playing, sheet_id=hers, round_=4, by=gina)
    others = [sheet for sheet in record_of(playing).sheets if sheet != hers]
    for round_ in (2, 3):
        copy(round_, won=others[:6], out=[hers])
    copy(3)  # Opening it again and saving changes nothing.
    assert (totals(playing, dorothy)[:2], record_of(playing).missing_rounds) == ((1, 0), [])


def test_a_copied_round_counts_once_and_names_no_partners(playing, gina, copy):
    first = tables(playing)
    play_rounds(playing, 1)
    copy(1)
    assert {sum(counts[:3]) for counts in record_of(playing).totals.values()} == {1}
    with pytest.raises(Refused, match="copied from the tally sheets"):
        send(playing, first[0], "reopen", room=True)
    with pytest.raises(Refused, match="copied from the tally sheets"):
        corrections.correct_round(night=playing, round_=1, winners={1: first[0].seats[:2]}, by=gina)
    finish(playing, gina)
    assert not Partnership.objects.exists()


def test_a_win_can_be_moved_to_the_sub_who_really_played(playing, gina, dorothy, angela, copy):
    play_rounds(playing, 3, winner=dorothy)
    hers = sheet_of(playing, dorothy).pk
    arrivals.leave(night=playing, sheet_id=hers, round_=4, sub=angela, by=gina)
    copy(3, won=[sheet_of(playing, angela).pk], out=[hers])
    assert [totals(playing, her)[:2] for her in (dorothy, angela)] == [(2, 0), (1, 0)]


def test_a_sheet_added_while_the_page_is_open_gets_no_loss(client, playing, gina, angela):
    play_rounds(playing, 2)
    client.force_login(gina)
    page = f"/nights/{playing.pk}/rounds/2/?sheets"
    shown = {field.name: field.value() for field in client.get(page).context["form"].results}
    arrivals.arrive(night=playing, member=angela, round_=7, by=gina)
    assert client.post(page, shown).status_code == 302
    assert not any(totals(playing, angela))


def test_a_stand_in_who_stayed_on_is_in_an_earlier_round_once(
    client, night, regulars, gina, angela
):
    *others, late = regulars
    start(night, [*others, angela], gina, held_for={angela: late})
    play_rounds(night, 2)
    for her in (late, angela):
        arrivals.arrive(night=night, member=her, round_=3, by=gina)
    client.force_login(gina)
    form = client.get(f"/nights/{night.pk}/rounds/1/?sheets").context["form"]
    assert [field.label for field in form.results].count("Angela") == 1
    both = [sheet_of(night, her).pk for her in (late, angela, *others[:4])]
    with pytest.raises(Refused, match="Angela would have two seats in set 1, round 1"):
        corrections.correct_round(night=night, round_=1, won=both[:3], lost=both[3:], by=gina)
