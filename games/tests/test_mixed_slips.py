"""Slips that meet other slips: latecomers, doubles and corrections, mixed as a real room does."""

import pytest

from games.finish import awarding, closing
from games.models import NightResult
from games.play.corrections import correct_round
from games.play.held import decide_held, held_taps
from games.rules.house import SIXES
from games.seats import arrivals, catching_up
from members.models import Member

from .playing import (
    balance,
    bunco,
    finish,
    play_rounds,
    record_of,
    ring,
    seat_of,
    send,
    sheet_of,
    start,
    tables,
    tap,
    use_rules,
)


def holds(night, **kw):
    return [h.pk for h in held_taps(night).filter(**kw)]


def layout(night):
    return [t.seats for t in tables(night)]


def test_same_bunco_that_flips_the_pad_is_pointed_out(playing, gina):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0)
    send(playing, low, "take", device="second-phone")
    tap(playing, low, "bunco", seat=0, device="second-phone")
    tap(playing, low, "bunco", team=1, seat=2, device="second-phone")
    tap(playing, low, "one", team=1, device="second-phone")
    heard = ring(playing)
    send(playing, low, "result", team=0, score=(42, 22), heard=heard, device="second-phone")
    warned = decide_held(night=playing, tap_ids=holds(playing), count=False, by=gina)
    assert low.score() == (21, 22)
    assert warned == [low]


@pytest.mark.parametrize("same_first", [True, False])
def test_same_bunco_and_a_held_undo_in_either_order(playing, gina, same_first):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0, id="first-bunco")
    send(playing, low, "take", device="second-phone")
    tap(playing, low, "bunco", seat=0, device="second-phone")
    send(playing, low, "undo", tap="first-bunco")
    steps = [(holds(playing, why="double"), False), (holds(playing, undo=True), True)]
    for ids, count in steps if same_first else steps[::-1]:
        decide_held(night=playing, tap_ids=ids, count=count, by=gina)
    assert (low.score(), len(record_of(playing).buncos)) == ((21, 0), 1)


def test_a_no_shows_bunco_is_not_counted_twice(playing, gina):
    low = tables(playing)[2]
    tap(playing, low, "bunco", seat=0)  # The pad names the empty chair.
    send(playing, low, "mark", room=True, team=0, seat=1, device="the-tablet")  # Who rolled it.
    arrivals.never_came(night=playing, sheet_id=low.seats[0], by=gina)
    assert (record_of(playing).totals[low.seats[1]].buncos, len(holds(playing))) == (1, 1)


def test_naming_the_right_sub_after_the_wrong_one(client, night, regulars, gina, angela, claudia):
    helen = regulars[-1]
    start(night, [*regulars[:10], angela, claudia], gina)
    play_rounds(night, 2)
    wrong, right = sheet_of(night, angela).pk, sheet_of(night, claudia).pk
    client.force_login(gina)
    for sub in wrong, right:
        data = {"who": helen.pk, "round": 7, "sub": sub}
        assert client.post(f"/nights/{night.pk}/players/arrive/", data).status_code == 302
    play_rounds(night, 4)
    lineup = record_of(night).lineup
    got = (
        lineup.sheet_of(helen.pk) == right,
        len(lineup.playing(7)),
        balance(angela),
        balance(claudia),
    )
    assert got == (True, 12, -500, 0)


def test_undoing_a_leaver_gives_her_her_own_chair(night, regulars, gina):
    start(night, regulars[:11], gina)
    head = tables(night)[0]
    sheet = next(p for p in head.seats[:2] if p > 0)
    her = Member.objects.get(pk=record_of(night).sheets[sheet].member)
    play_rounds(night, 1, winner=her)
    arrivals.leave(night=night, sheet_id=sheet, round_=3, by=gina)
    for t in tables(night):
        send(
            night, t, "result", room=True, team=t.seats.index(sheet) // 2 if sheet in t.seats else 0
        )
    arrivals.arrive(night=night, member=her, round_=3, sub_sheet=0, by=gina)
    assert seat_of(night, her)[0].number == 1


def test_undoing_a_leaver_at_the_bell_keeps_that_round(client, playing, gina, dorothy):
    play_rounds(playing, 1)
    arrivals.leave(night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=2, by=gina)
    send(playing, tables(playing)[0], "bell", room=True)
    for table in tables(playing)[:2]:
        send(playing, table, "result", room=True, team=0)
    client.force_login(gina)
    [left] = client.get(f"/nights/{playing.pk}/players/").context["left"]
    arrivals.arrive(night=playing, member=dorothy, round_=left["back"], sub_sheet=0, by=gina)
    send(playing, tables(playing)[2], "result", room=True, team=0)
    assert sorted(record_of(playing).won[sheet_of(playing, dorothy).pk]) == [1, 2]


def test_someone_who_never_sat_down_is_not_in_the_prizes(night, regulars, gina, dorothy, angela):
    use_rules(SIXES)
    start(night, regulars, gina)
    play_rounds(night, 3)
    arrivals.leave(night=night, sheet_id=sheet_of(night, dorothy).pk, round_=5, sub=angela, by=gina)
    play_rounds(night, 1)
    closing.end_play(night=night, by=gina)
    while (tie := awarding.outcome(r := record_of(night)).waiting_for).prize.key != "everyone_else":
        awarding.roll_off(
            night=night, key=awarding.tie_key(r, tie), by=gina, winners=tie.players[:1]
        )
    assert r.lineup.sheet_of(angela.pk) not in tie.players


def test_a_guest_who_never_sat_down_owes_nothing(playing, gina, angela):
    play_rounds(playing, 2)
    arrivals.arrive(night=playing, member=angela, round_=7, by=gina)
    play_rounds(playing, 2)
    finish(playing, gina)
    assert (balance(angela), NightResult.objects.filter(member=angela).count()) == (0, 0)


def test_nor_does_one_who_came_and_went_under_a_wrong_round(playing, gina, angela):
    play_rounds(playing, 1)
    arrivals.arrive(night=playing, member=angela, round_=2, by=gina)
    catching_up.catch_up(night=playing, round_=5, layout=layout(playing), by=gina)
    arrivals.leave(night=playing, sheet_id=sheet_of(playing, angela).pk, round_=5, by=gina)
    catching_up.catch_up(night=playing, round_=2, layout=layout(playing), by=gina)
    tap(playing, tables(playing)[0], "one")
    closing.end_play(night=playing, by=gina)
    assert (balance(angela), len(record_of(playing).sheets)) == (0, 12)


def test_going_back_leaves_a_latecomer_at_the_next_set(playing, gina, angela):
    play_rounds(playing, 1)
    arrivals.arrive(night=playing, member=angela, round_=7, by=gina)
    catching_up.catch_up(night=playing, round_=9, layout=layout(playing), by=gina)
    catching_up.catch_up(night=playing, round_=3, layout=layout(playing), by=gina)
    assert (
        len(tables(playing)),
        record_of(playing).lineup.sheets[sheet_of(playing, angela).pk][0].first,
    ) == (3, 7)


@pytest.mark.parametrize("subs", [1, 2])
def test_going_back_puts_a_leaver_in_the_chair_that_her_sub_has(
    night, regulars, gina, dorothy, angela, claudia, subs
):
    start(night, regulars[:11], gina)
    hers, chair = sheet_of(night, dorothy).pk, dorothy
    [table] = [table for table in tables(night) if hers in table.seats]
    send(night, table, "switch", room=True)  # Now round 1 remembers an earlier chair of hers.
    for round_, sub in enumerate([angela, claudia][:subs], start=2):
        arrivals.leave(
            night=night, sheet_id=sheet_of(night, chair).pk, round_=round_, sub=sub, by=gina
        )
        catching_up.catch_up(night=night, round_=round_, layout=layout(night), by=gina)
        chair = sub
    catching_up.catch_up(night=night, round_=5, layout=layout(night), by=gina)
    # The ghost moves to that chair, which makes it free.
    theirs, ghost = sheet_of(night, chair).pk, min(map(min, layout(night)))
    there = layout(night)[table.number - 1][table.seats.index(hers)]
    room = [[{there: ghost, ghost: there}.get(p, p) for p in seats] for seats in layout(night)]
    catching_up.catch_up(night=night, round_=1, layout=room, by=gina)
    assert layout(night) == [[hers if p == theirs else p for p in seats] for seats in room]


def test_going_back_leaves_a_stand_in_her_rounds(night, regulars, gina, angela):
    helen = regulars[-1]
    start(night, [*regulars[:11], angela], gina, held_for={angela: helen})
    play_rounds(night, 1)
    arrivals.arrive(night=night, member=helen, round_=7, by=gina)
    catching_up.catch_up(night=night, round_=9, layout=layout(night), by=gina)
    catching_up.catch_up(night=night, round_=3, layout=layout(night), by=gina)
    assert seat_of(night, angela)


def test_copying_a_round_does_not_change_who_pays(
    playing, regulars, gina, dorothy, angela, claudia
):
    play_rounds(playing, 1)
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=2, sub=angela, by=gina
    )
    free = sheet_of(playing, angela).pk
    play_rounds(playing, 1)
    arrivals.arrive(night=playing, member=claudia, round_=3, sub_sheet=free, by=gina)
    before = balance(claudia)
    played = [pk for pk in record_of(playing).sheets if pk != free]  # Dorothy really played it.
    correct_round(night=playing, round_=2, by=gina, won=played[:6], lost=played[6:])
    assert balance(claudia) == before == -500


def test_a_leavers_stray_bunco_can_be_taken_off(client, playing, gina, dorothy):
    play_rounds(playing, 1)
    bunco(playing, dorothy)
    hers = sheet_of(playing, dorothy).pk
    arrivals.leave(night=playing, sheet_id=hers, round_=2, by=gina)
    play_rounds(playing, 1)
    client.force_login(gina)
    assert f"bunco{hers}" in client.get(f"/nights/{playing.pk}/rounds/2/").context["form"].fields


def test_clearing_the_head_winner_keeps_other_results(playing, gina):
    head, middle, _ = tables(playing)
    tap(playing, head, "bunco", seat=0, id="head-bunco")
    send(playing, head, "bell")
    send(playing, head, "result", room=True, team=0, score=(21, 0), device="the-tablet")
    send(playing, middle, "result", room=True, team=0, device="the-tablet")
    send(playing, head, "undo", tap="head-bunco")
    decide_held(night=playing, tap_ids=holds(playing), count=True, by=gina)
    send(playing, head, "clear", room=True, device="the-tablet")
    assert tables(playing)[1].winner == 0


def test_wrong_winner_after_catching_up_keeps_unchanged_tables(playing, gina):
    was = tables(playing)
    a, b, c = (t.seats for t in was)  # Team 0 wins everywhere.
    head = [a[0], b[1], a[1], b[0]]
    seats = [head, [b[2], c[0], b[3], c[1]], [c[2], a[2], c[3], a[3]]]
    catching_up.catch_up(night=playing, round_=2, layout=seats, by=gina)
    correct_round(night=playing, round_=1, by=gina, winners={t.number: t.seats[:2] for t in was})
    send(playing, was[2], "reopen", room=True)
    send(playing, was[2], "result", room=True, team=1)
    assert set(layout(playing)[0]) == set(head)
    assert layout(playing)[0] == head


def test_a_leaver_marked_twice_over_comes_back_without_a_thirteenth(
    client, playing, gina, dorothy, angela, claudia
):
    play_rounds(playing, 1)
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, dorothy).pk, round_=2, sub=angela, by=gina
    )
    arrivals.leave(
        night=playing, sheet_id=sheet_of(playing, angela).pk, round_=2, sub=claudia, by=gina
    )
    client.force_login(gina)
    [left] = client.get(f"/nights/{playing.pk}/players/").context["left"]
    arrivals.arrive(
        night=playing, member=dorothy, round_=left["back"], sub_sheet=left["sub"], by=gina
    )
    assert len(tables(playing)) == 3
