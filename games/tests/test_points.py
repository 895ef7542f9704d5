"""Points on each sheet, for a club that gives a prize for them."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.finish import closing
from games.finish.races import races
from games.rules.house import SHADY_CREEK
from games.rules.measures import columns
from games.rules.scoring import buttons
from games.rules.simulate import play_round
from members.access import Refused
from tests.forms import Page

from .any_rolls import HIGH_SCORE, any_rolls
from .playing import (
    bell,
    finish,
    play_rounds,
    record_of,
    send,
    sheet_of,
    start,
    tables,
    tap,
    use_rules,
)
from .reading import words

RULES = replace(SHADY_CREEK, at_bell="stop", prizes=(HIGH_SCORE,))


@pytest.fixture
def playing(client, night, regulars, gina):
    use_rules(RULES)
    start(night, regulars, gina)
    client.force_login(gina)
    return night


def submit(client, path, **changes):
    forms = Page(path, client.get(path).text, fill_in=False).forms
    [shown] = [form.values for form in forms if "as_opened" in form.values]
    return client.post(path, shown | changes)


@pytest.mark.parametrize("seed", range(4))
def test_under_any_rolls_each_sheet_adds_up_what_the_pads_were_told(night, regulars, gina, seed):
    rng, expected = Random(seed), Counter()
    use_rules(rules := replace(RULES, **any_rolls(rng)))
    start(night, regulars[:8], gina)
    for round_ in (1, 2):
        seated = list(zip(tables(night), play_round(rules, round_, 2, rng), strict=True))
        for table, played in seated:
            send(night, table, "fix", score=(0, 0))
            for seat, key, _, grabber in played.rolls:
                assert not tap(night, table, key, seat // 2, seat=seat, grabber=grabber).held
                for her in {seat, grabber} - {None}:
                    expected[table.seats[her], buttons(rules, round_)[key].mark] += 1
            for seat, sheet in enumerate(table.seats):
                expected[sheet, "points"] += played.score[seat // 2]
                expected[sheet, "wins" if seat // 2 == played.winner else "losses"] += 1
        send(night, seated[0][0], "bell")
        heard = bell(night)
        for table, played in seated:
            send(night, table, "result", team=played.winner, score=played.score, heard=heard)

    record = record_of(night)
    for key in (measure.key for measure in columns(rules)):
        assert record.values(key) == {sheet: expected[sheet, key] for sheet in record.sheets}
    winner = sheet_of(night, finish(night, gina).awards.get().winner)
    assert expected[winner.pk, "points"] == max(record.values("points").values())


def test_the_club_is_told_that_one_tablet_wont_do(client, night, regulars, vonda):
    client.force_login(vonda)
    client.post(f"/nights/{night.pk}/door/", {"here": [her.pk for her in regulars], "was": ""})
    pages = "/settings/house-rules/", f"/nights/{night.pk}/seats/"
    assert not any("one tablet won’t do" in words(client.get(page)) for page in pages)
    use_rules(RULES)
    assert all("one tablet won’t do" in words(client.get(page)) for page in pages)


def test_a_round_with_no_score_must_be_filled_in_before_the_prizes(client, playing, gina):
    seated, base = tables(playing), f"/nights/{playing.pk}/"
    play_rounds(playing, 1)
    closing.end_play(night=playing, by=gina)
    assert "scores weren’t kept on a pad" in words(client.get(f"{base}prizes/"))
    with pytest.raises(Refused, match="still needs its results"):
        closing.close_night(night=playing, by=gina)

    scores = {"winners1": 21, "losers1": 7, "winners2": 30, "losers2": 0, "winners3": 4}
    assert "Give both teams’ points" in words(submit(client, f"{base}rounds/1/", **scores))
    assert "fewer points" in words(submit(client, f"{base}rounds/1/", **scores, losers3=5))
    submit(client, f"{base}rounds/1/", **scores, losers3=4)

    record = record_of(playing)
    assert record.missing_rounds == []
    middle = {record.won[sheet][1]: record.values("points")[sheet] for sheet in seated[1].seats}
    assert middle == {True: 30, False: 0}
    assert "Most points" in races(record).lanes


def test_a_pad_that_the_hostess_overruled_gives_no_points(playing):
    for table in tables(playing):
        send(playing, table, "fix", score=(21, 3))
    for table in tables(playing):
        send(playing, table, "result", room=True, team=table.number // 3, score=(21, 3), sure=True)
    assert record_of(playing).missing_rounds == [1]


def test_a_round_copied_from_the_sheets_has_their_points(client, playing):
    play_rounds(playing, 1)
    points = {sheet: n for n, sheet in enumerate(record_of(playing).sheets)}
    typed = {f"points{sheet}": n for sheet, n in points.items()}
    submit(client, f"/nights/{playing.pk}/rounds/1/?sheets", **typed)
    assert (record_of(playing).values("points"), record_of(playing).missing_rounds) == (points, [])


def test_after_one_tablet_only_the_points_are_typed_from_paper(client, playing, gina):
    play_rounds(playing, 2, winner=gina)
    closing.end_play(night=playing, by=gina)
    before, hers = record_of(playing), sheet_of(playing, gina).pk
    wins, path = before.values("wins"), f"/nights/{playing.pk}/paper/"
    points = {f"points{sheet}": 20 for sheet in before.sheets}

    assert "required" in words(submit(client, path))
    assert "looks like a slip" in words(submit(client, path, **points | {f"points{hers}": 440}))
    submit(client, path, **points | {f"points{hers}": 44})

    assert record_of(playing).values("wins") == wins
    award = finish(playing, gina).awards.get()
    assert (award.winner, award.detail) == (gina, "44 points")
    assert "Gina 2 0 0 44" in words(client.get(f"/history/nights/{playing.pk}/"))
    assert f"{playing.date.year} 2 0 0 44" in words(client.get(f"/history/players/{gina.pk}/"))
    assert "Points 44" in words(client.get(f"/nights/{playing.pk}/tally/"))
