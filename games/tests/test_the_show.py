"""The races, the roll-offs and the reveal, as the server draws them."""

import re
from dataclasses import replace

import pytest
from django.test import Client

from games.finish import closing, reveal
from games.finish.races import races
from games.keys import key_path
from games.models import RollOff
from games.rules.house import SHADY_CREEK, SIXES
from games.tests.playing import (
    bunco,
    game_of,
    on_paper,
    play_rounds,
    record_of,
    send,
    settle,
    sheet_of,
    start,
    start_on_paper,
    tables,
    tap,
    use_rules,
)
from games.tests.prize_lists import prize
from games.tests.reading import words
from members.names import and_list
from tests.cast import person
from tests.money import books


def use(*prizes):
    use_rules(replace(SHADY_CREEK, prizes=prizes))


def on_tv(night):
    return Client().get(key_path(night, "tv") + "leaders/")


def with_count(record, measure, count):
    counts = record.values(measure)
    return [sheet.name for sheet in record.sheets_by_name if counts[sheet.pk] == count]


def test_each_lane_names_everyone_with_that_count_and_losses_are_not_counted_out(playing, gina):
    bunco(playing, gina)
    play_rounds(playing, 9, winner=gina)
    record = record_of(playing)
    lanes, lines = races(record)

    assert list(lanes) == ["Most Buncos", "Most wins"]
    assert lanes["Most Buncos"] == [("Gina", 1, 100)]
    best = sorted(set(record.values("wins").values()), reverse=True)[:4]
    assert lanes["Most wins"] == [
        (and_list(with_count(record, "wins", n)), n, 100 * n // 9) for n in best
    ]
    unlucky = and_list(with_count(record, "losses", max(record.values("losses").values())))
    assert lines == {
        "Most losses": f"The dice owe {unlucky} a favor",
        "Holding the fuzzy dice": "Gina",
    }


@pytest.mark.parametrize(
    ("rules", "lanes", "lines"),
    [
        (SIXES, ["Most wins", "Most Buncos"], []),
        ([prize("most_wins"), prize("kitty", 100)], ["Most wins"], []),
        ([prize("door_prize")], ["Most Buncos"], []),
        ([prize("picking", 0), prize("first_bunco")], ["Most wins"], ["First Bunco"]),
        ([prize("fewest_wins")], ["Most Buncos"], ["Fewest wins"]),
        ([prize("most_wins"), prize("second_most_buncos")], ["Most wins"], []),
    ],
)
def test_the_races_are_the_clubs_own_prizes(night, regulars, gina, rules, lanes, lines):
    use_rules(rules) if rules == SIXES else use(*rules)
    start(night, regulars, gina)
    bunco(night, gina)
    play_rounds(night, 2)
    assert [list(found) for found in races(record_of(night))] == [lanes, lines]


def test_on_paper_only_buncos_race_and_then_the_tv_asks_for_totals(night, regulars, gina):
    start_on_paper(night, regulars, gina)
    assert words(on_tv(night)) == "Most Buncos None yet. Who’ll be first?"
    on_paper(night, "mark", sheet=sheet_of(night, gina).pk)
    for _ in range(3):
        on_paper(night, "bell")
    assert words(on_tv(night)) == "Most Buncos Gina 1 Holding the fuzzy dice: Gina"
    closing.end_play(night=night, by=gina)
    assert words(on_tv(night)).startswith("Totals, please! 0 of 12 are in")


def test_points_that_only_one_table_kept_are_no_race(night, regulars, gina):
    use(prize("most_points"), prize("most_wins"))
    start(night, regulars, gina)
    tap(night, low := tables(night)[-1], "two")
    for table in tables(night):
        send(night, table, "result", room=True, team=0, score=(2, 0) if table == low else ())
    said = words(on_tv(night))
    assert ("Most points" in said, "Most wins" in said) == (False, True)
    assert "Not counting 1 round still to be filled in" in said


def test_from_the_last_bell_the_tv_keeps_the_winners_secret(night, regulars, gina):
    use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0, prizes=(prize("most_wins"),)))
    start(night, regulars, gina)
    play_rounds(night, 5, winner=gina)
    assert "Gina 5" in words(on_tv(night))
    for table in tables(night):
        team = table.people.index(gina.pk) // 2 if gina.pk in table.people else 0
        send(night, table, "result", room=True, team=team)
        assert words(on_tv(night)) == "That’s the last bell! No peeking. The prizes are next."


def test_a_roll_off_shows_the_dice_that_were_thrown_or_none(client, playing, gina):
    def faces(response):
        return [int(face) for face in re.findall(r'<svg[^>]* data-face="(\d)"', response.text)]

    def throw(**how):
        key = client.get(f"{base}prizes/").context["tie"]["key"]
        return client.post(f"{base}prizes/roll-off/", {"key": key, **how}, follow=True)

    base = f"/nights/{playing.pk}/"
    play_rounds(playing, 1)
    closing.end_play(night=playing, by=gina)
    client.force_login(gina)
    assert "Roll-off: Most wins" in words(on_tv(playing))
    tied = client.get(f"{base}prizes/").context["tie"]["sheets"]
    named = throw(winner=tied[0].pk)
    assert f"{tied[0].name} won the roll-off" in words(on_tv(playing))
    assert faces(named) == faces(on_tv(playing)) == []

    rolled, thrown = throw(app=""), RollOff.objects.latest("pk").throws
    by_name = (thrown.get(str(sheet.pk), []) for sheet in record_of(playing).sheets_by_name)
    assert faces(rolled) == faces(on_tv(playing)) == [face for dice in by_name for face in dice]
    assert (rolled.context["moment"], client.get(f"{base}prizes/").context["moment"]) == (1, 0)


@pytest.fixture
def closed(client, playing, gina):
    """Just now, by the hostess's own button."""
    bunco(playing, gina)
    play_rounds(playing, 1)
    settle(playing, gina)
    client.force_login(gina)
    client.post(f"/nights/{playing.pk}/close/")
    return playing


def test_prizes_are_revealed_smallest_first_and_at_the_same_time_everywhere(client, closed):
    turns = client.get(f"/nights/{closed.pk}/winners/").context["turns"]
    assert turns == on_tv(closed).context["turns"]
    in_time = sorted(turns, key=lambda turn: turn.starts)
    assert [(turn.opening, turn.prize.what) for turn in in_time] == [
        ("First", "$5"),
        ("Next", "$10"),
        ("Next", "$20"),
        ("And finally", "$25"),
    ]
    began = game_of(closed).closed_at.timestamp()
    assert in_time[0].starts == pytest.approx(began + reveal.HUSH, abs=0.5)


def test_the_order_for_picking_gifts_does_not_give_the_other_prizes_away(night, regulars, gina):
    use(prize("most_wins"), prize("picking", 0), prize("door_prize", 0))
    start(night, regulars, gina)
    play_rounds(night, 1)
    settle(night, gina)
    closing.close_night(night=night, by=gina, reveal=True)
    in_time = sorted(on_tv(night).context["turns"], key=lambda turn: turn.starts)
    assert [turn.prize.key for turn in in_time] == ["door_prize", "most_wins", "picking"]


def test_a_later_visit_or_a_fix_does_not_replay_it(client, closed, gina, time_machine):
    time_machine.move_to(game_of(closed).reveal_ends_at)
    assert "data-starts=" not in client.get(f"/nights/{closed.pk}/winners/").text
    closing.reopen_night(night=closed, by=gina)
    assert "data-starts=" not in client.post(f"/nights/{closed.pk}/close/", follow=True).text


def test_a_night_closed_too_soon_and_played_on_gets_its_reveal(client, closed, gina, time_machine):
    time_machine.move_to(game_of(closed).reveal_ends_at)
    closing.reopen_night(night=closed, by=gina)
    closing.resume_play(night=closed, by=gina)
    closing.end_play(night=closed, by=gina)
    assert "data-starts=" in client.post(f"/nights/{closed.pk}/close/", follow=True).text


def test_a_player_skips_for_herself_and_the_hostess_for_everyone(client, closed, dorothy):
    winners, hers = f"/nights/{closed.pk}/winners/", Client()
    hers.force_login(dorothy)
    assert "data-starts=" not in hers.post(winners, follow=True).text
    Client().post(key_path(closed, "tv") + "winners/")
    assert "data-starts=" in on_tv(closed).text
    assert "data-starts=" not in client.post(winners, follow=True).text + on_tv(closed).text


def test_only_a_long_list_has_a_search(client, night, regulars, angela, claudia, vonda):
    def searchable():
        paths = f"/nights/{night.pk}/door/", f"/nights/{night.pk}/dues/", "/money/"
        return ["Find a name" in words(client.get(path)) for path in paths]

    client.force_login(vonda)
    assert searchable() == [False] * 3
    for n in range(16):
        person(f"Regular{n}")
    assert searchable() == [True] * 3


def test_throwing_a_night_away_warns_of_prizes_already_handed_over(
    client, playing, vonda, gina, dorothy
):
    abandon = f"/nights/{playing.pk}/abandon/"
    client.force_login(vonda)
    books.everyone_pays(playing, vonda)
    books.close_with(playing, vonda, buncos=gina, wins=dorothy, losses=vonda)
    closing.reopen_night(night=playing, by=vonda)
    assert "already been handed out" not in words(client.get(abandon))

    closing.close_night(night=playing, by=vonda)
    books.hand_over(playing, vonda, only=gina)
    books.hand_over(playing, vonda, only=dorothy)
    books.hand_over(playing, vonda, only=vonda, to="kitty")
    closing.reopen_night(night=playing, by=vonda)
    assert "hers back: Dorothy, $20 Gina, $30 Throw away" in words(client.get(abandon))
    client.post(abandon)
    # Each still has the credit of her $5 of dues.
    assert [books.balance(her) for her in (dorothy, gina)] == [500 - 2000, 500 - 3000]
