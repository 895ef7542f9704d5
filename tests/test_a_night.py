"""Whole nights on real screens, against tally sheets that the test keeps for itself."""

import re
import time
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from games.finish import closing, handing_in
from games.finish.handing_in import Pile
from games.keys import key_path
from games.presets import club_fields
from games.rules.house import SHADY_CREEK
from games.tests.playing import (
    record_of,
    screen,
    send,
    sheet_of,
    start,
    start_on_paper,
    tables,
    use_rules,
)
from members.models import Club

from .cast import person
from .screens import (
    TABLET,
    TOO_LONG,
    best,
    button,
    count_taps,
    double_tap,
    expect_score,
    menu,
    name_bunco,
    name_winners,
    pad_teams,
    players,
    press,
    settle_prizes,
    standings,
    teams_at,
)

WATCH_FIRST_MOMENT = """addEventListener("DOMContentLoaded", () => {
    const name = document.querySelector(".players button");
    window.atFirst = name && getComputedStyle(name).pointerEvents;
})"""


@pytest.fixture
def tonight(server, night, club):
    night.date = club.today()
    night.save()
    return night


class Sheets(defaultdict):
    def __init__(self):
        super().__init__(lambda: [0, 0, 0])

    def result(self, teams, winner):
        for team, names in enumerate(teams):
            for name in players(names):
                self[name][team != winner] += 1

    def as_shown(self):
        return {name: tuple(counts) for name, counts in self.items()}


def play_a_round(host, sheets, rng, tables=3):
    title = host.locator("h1").inner_text()
    for table in range(tables):
        winner = rng.randrange(2)
        sheets.result(teams_at(host, table), winner)
        name_winners(host, table, winner)
    expect(host.locator("h1")).not_to_have_text(title)


def roll_a_bunco(host, sheets, rng, tables=3):
    table = rng.randrange(tables)
    name = rng.choice(players(rng.choice(teams_at(host, table))))
    name_bunco(host, table, name)
    sheets[name][2] += 1
    return name


def open_the_door(host, absent=(), guests=""):
    host.goto("/tonight/")
    for name in absent:
        host.get_by_label(name).uncheck()
    if guests:
        host.get_by_text("Add guests").click()
        host.get_by_label("Guests").fill(guests)
    button(host, "Draw seats").click()
    button(host, "Start playing").click()
    expect(host.locator(".side").first).to_be_visible()


def test_one_tablet_runs_24_rounds_in_115_taps(tonight, open_page, regulars, gina, dorothy):
    host, sheets, rng = open_page(gina, TABLET), Sheets(), Random(2)
    taps = count_taps(host)
    open_the_door(host)
    watcher = open_page(dorothy)
    watcher.goto(f"/nights/{tonight.pk}/tally/")
    for round_ in range(24):
        title = f"Set {round_ // 6 + 1}, round {round_ % 6 + 1}"
        expect(host.locator("h1")).to_have_text(title)
        if round_:
            expect(host.locator(".calls")).to_contain_text(
                re.compile(r"\w+ and \w+, up to the head table")
            )
            expect(host.locator(".calls h2")).to_contain_text(
                "After dessert" if round_ == 12 else "Who moves"
            )
        if round_ % 4:
            fuzzy = roll_a_bunco(host, sheets, rng)
            expect(host.locator(".livebar")).to_contain_text(f"{fuzzy} has the fuzzy dice")
            expect(host.locator(".calls")).to_be_hidden()
        play_a_round(host, sheets, rng)
    button(host, f"{fuzzy} has them").click()
    assert settle_prizes(host) == {
        "Most Buncos": (best(sheets, 2), "$25"),
        "Most wins": (best(sheets, 0), "$20"),
        "Most losses": (best(sheets, 1), "$10"),
        "Holding the fuzzy dice": (fuzzy, "$5"),
    }
    assert sum(buncos for _, _, buncos in sheets.values()) == 18
    assert 24 * 3 < len(taps) <= 115
    expect(watcher.get_by_role("link", name="The winners")).to_be_visible()
    assert standings(watcher) == sheets.as_shown()
    hers = watcher.locator(".sheet").first.locator("td").all_inner_texts()
    assert tuple("".join(hers).count(mark) for mark in "WL★") == tuple(sheets["Dorothy"])


def test_a_night_on_paper_takes_ten_taps_besides_the_bell_and_buncos(
    tonight, open_page, regulars, gina, dorothy
):
    use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0))
    host, hers = open_page(gina, TABLET), open_page(dorothy)
    taps = count_taps(host)
    host.add_init_script(WATCH_FIRST_MOMENT)
    host.goto("/tonight/")
    button(host, "Play on paper").click()
    expect(button(host, "Ring the bell")).to_be_visible()
    # A name is now where her finger was, and the rest of a double tap would give a Bunco.
    assert host.wait_for_function("window.atFirst").json_value() == "none"
    hers.goto("/tonight/")
    expect(hers.get_by_text("Tonight is on paper")).to_be_visible()
    for round_ in range(1, 7):
        expect(host.locator("h1")).to_have_text(f"Set 1, round {round_}")
        if round_ == 2:
            button(host, "Bunco for Dorothy").click()
            expect(hers.locator("#cheer")).to_have_text("Bunco, Dorothy!")
            for width, height in (TABLET[::-1], TABLET):
                host.set_viewport_size({"width": width, "height": height})
                assert host.evaluate(TOO_LONG) == []
        if round_ == 4:
            # The room doesn't wait for a signal.
            host.context.set_offline(True)
        button(host, re.compile("^Ring the (last )?bell")).click()
    host.context.set_offline(False)
    expect(host.get_by_text("0 of 12 are in")).to_be_visible(timeout=15_000)

    def hand_in(page, wins):
        page.get_by_role("radio", name=str(wins), exact=True).check()
        expect(page.get_by_label("Losses")).to_have_value(str(6 - wins))
        with page.expect_navigation():
            button(page, "Hand it in").click()

    expect(hers.get_by_label("Buncos")).to_have_value("1")
    hand_in(hers, 6)
    expect(host.get_by_role("link", name="Dorothy")).to_contain_text("6 wins, 1 Bunco")
    expect(host.get_by_role("heading", name="Gina’s sheet")).to_be_visible()
    hand_in(host, 1)
    phone = open_page()
    phone.goto(key_path(tonight, "sheets"))
    phone.get_by_role("link", name="Kay").click()
    hand_in(phone, 4)
    for sheet in Pile(record_of(tonight)).missing:
        counts = {"wins": 3, "losses": 3}
        handing_in.hand_in(night=tonight, sheet_id=sheet.pk, counts=counts, by=sheet.name)
    expect(host.get_by_role("status")).to_contain_text("38 wins and 34 losses")
    phone.get_by_role("link", name="Kay").click()
    hand_in(phone, 2)

    button(host, "On to the prizes").click()
    button(host, "Dorothy has them").click()
    assert {title: name for title, (name, _) in settle_prizes(host).items()} == {
        "Most Buncos": "Dorothy",
        "Most wins": "Dorothy",
        "Most losses": "Gina",
        "Holding the fuzzy dice": "Dorothy",
    }
    # That leaves room for a roll-off for each of the three rankings, and for choosing a voice.
    assert 0 < len(taps) - 6 - 1 <= 10 - 3 - 1


def test_a_table_reports_its_winners_in_one_tap_a_round(tonight, open_page, regulars, gina):
    start(tonight, regulars, gina)
    host, low, sheets = open_page(gina, TABLET), open_page(), Sheets()
    taps = count_taps(low)
    host.goto("/tonight/")
    low.goto(key_path(tonight, "table", 3))
    seats = tables(tonight)[2].seats
    double_tap(low, button(low, "Just the winners"))
    assert tables(tonight)[2].seats == seats
    del taps[:]
    for round_ in (1, 2):
        expect(low.locator(".livebar")).to_contain_text(f"Set 1, round {round_}")
        expect(host.locator("h1")).to_have_text(f"Set 1, round {round_}")
        for table in range(3):
            sheets.result(teams_at(host, table), 1)
        button(low, teams_at(host, 2)[1]).click()
        expect(host.get_by_text("Waiting for: head table, middle table")).to_be_visible()
        send(tonight, tables(tonight)[1], "report", team=1)
        name_winners(host, 0, 1)
    expect(low.locator(".livebar")).to_contain_text("Set 1, round 3")
    assert len(taps) == 2

    low.reload()
    roller = players(low.locator(".side").first.inner_text())[0]
    button(low, "Bunco!").click()
    button(low.locator("dialog#question"), roller, exact=True).click()
    sheets[roller][2] += 1
    expect(host.locator(".marks")).to_have_text(roller)
    menu(host, "Tally sheets")
    assert standings(host) == sheets.as_shown()


def test_three_pads_play_a_set_with_a_tie_and_an_undone_bell(
    tonight, open_page, server, regulars, gina, dorothy
):
    start(tonight, regulars, gina)
    pads = head, middle, low = [open_page(url=server.wifi_url) for _ in range(3)]
    for number, pad in enumerate(pads, start=1):
        pad.goto(key_path(tonight, "table", number))
    hers, sheets = open_page(dorothy), Sheets()
    hers.goto("/tonight/")
    for round_ in range(1, 7):
        for pad in [*pads, hers]:
            expect(pad.locator(".livebar")).to_contain_text(f"Set 1, round {round_}")
        teams = [pad_teams(pad) for pad in pads]
        assert "Dorothy" in players(" and ".join(pad_teams(hers)))
        press(middle, 0, "two")
        press(middle, 1, "one")
        press(low, 1, "baby", "baby", "baby", "baby", "two")
        expect(low.locator(".big-bell")).to_be_hidden()
        if round_ == 1:
            press(head, 0, "baby", "baby", "baby", "baby", "one")
            button(head, "Ring the bell").click()
            button(low, "Confirm").click()
            expect(low.locator(".status")).to_contain_text("won")
            button(head, "Undo").click()
            expect(low.locator(".status")).to_contain_text("taken back, and your result with it")
            expect_score(head, 20, 0)
        fuzzy = players(teams[0][1])[0]
        press(head, 1, "bunco")
        button(head.locator("dialog#question"), fuzzy).click()
        sheets[fuzzy][2] += 1
        expect(hers.locator("#cheer")).to_have_text(f"Bunco, {fuzzy}!")
        button(head, "Ring the bell").click()
        expect(middle.locator("#ring")).to_be_visible()
        middle_winner = 0
        if round_ == 2:
            press(middle, 1, "one")
            expect(middle.locator("[data-kind=one]").first).to_be_disabled()
            button(middle, f"{teams[1][1]} won the roll-off").click()
            middle_winner = 1
        else:
            button(middle, f"Confirm: {teams[1][0]} win 2–1").click()
        button(low, f"Confirm: {teams[2][1]} win 22–0").click()
        button(head, "Confirm").click()
        for table, winner in zip(teams, (1, middle_winner, 1), strict=True):
            sheets.result(table, winner)
    expect(head.locator(".livebar")).to_contain_text("Set 2, round 1")
    menu(head, "Tally sheets")
    assert standings(head) == sheets.as_shown()
    host = open_page(gina, TABLET)
    host.goto("/tonight/")
    menu(host, "End the night")
    button(host, "End play").click()
    button(host, f"{fuzzy} has them").click()
    won = settle_prizes(host)
    assert [name for name, _ in won.values()] == [
        best(sheets, 2),
        best(sheets, 0),
        best(sheets, 1),
        fuzzy,
    ]
    expect(low.locator(".between")).to_contain_text("That’s the night")


def test_sixteen_play_sixes(tonight, open_page, regulars, gina):
    Club.objects.update(**club_fields("sixes"))
    for name in ("Marge", "Nora", "Opal", "Peggy"):
        person(name)
    host, pad, sheets, rng = open_page(gina, TABLET), open_page(), Sheets(), Random(3)
    open_the_door(host)
    pad.goto(key_path(tonight, "table", 1))
    button(pad, "Ring to start").click()
    expect(host.locator("#ring")).to_have_text("Roll!")
    expect(host.locator(".livebar")).to_contain_text("90 min left")
    button(pad, "Fix the score").click()
    for box, score in zip(pad.get_by_role("spinbutton").all(), ("20", "19"), strict=True):
        box.fill(score)
    button(pad, "Save the score").click()
    teams = pad_teams(pad)
    roller = players(teams[0])[1]
    press(pad, 0, "bunco")
    button(pad.locator("dialog#question"), roller).click()
    button(pad.locator("dialog#question"), "1 (1–2)").click()
    sheets[roller][2] += 1
    expect_score(pad, 21, 21)
    expect(pad.locator(".big-bell")).to_be_hidden()
    press(pad, 1, "one")
    button(pad, "Ring the bell").click()
    button(pad, "Confirm").click()
    sheets.result(teams, 1)
    climbers = teams_at(host, 1)[0]
    for table in (1, 2, 3):
        sheets.result(teams_at(host, table), 0)
        name_winners(host, table, 0)
    expect(pad.locator(".team h2")).to_have_text([teams[1], climbers])
    for _ in range(3):
        button(host, "Ring to start").click()
        roll_a_bunco(host, sheets, rng, 4)
        play_a_round(host, sheets, rng, 4)
    menu(host, "End the night")
    button(host, "End play").click()
    wins, buncos = best(sheets, 0), best(sheets, 2)
    winners = [wins, buncos, best(sheets, 0, [wins]), best(sheets, 2, [buncos])]
    won = settle_prizes(host)
    assert [name for name, _ in won.values()] == [*winners, min(set(sheets) - set(winners))]
    host.get_by_role("link", name="Tally sheets").click()
    assert standings(host) == sheets.as_shown()
    expect(host.locator(".punches")).to_have_count(16)


def test_ten_play_with_a_latecomer_and_an_early_leaver(tonight, open_page, regulars, gina):
    host, sheets, rng = open_page(gina, TABLET), Sheets(), Random(4)
    open_the_door(host, absent=["Kay", "Lois"])
    expect(host.locator(".side", has_text="the ghost")).to_have_count(2)
    for round_ in range(1, 9):
        if round_ == 5:
            menu(host, "Someone came or left")
            button(host, "Kay").click()
        if round_ == 8:
            menu(host, "Someone came or left")
            host.get_by_role("link", name="Carol").click()
            button(host, "Right now").click()
        expect(host.locator(".side", has_text="the ghost")).to_have_count(1 if round_ == 7 else 2)
        play_a_round(host, sheets, rng)
    assert (sum(sheets["Kay"]), sum(sheets["Carol"])) == (2, 7)
    menu(host, "End the night")
    button(host, "End play").click()
    # Eleven paid $55, and with no Bunco two of the prizes go to the kitty.
    assert settle_prizes(host) == {
        "Most wins": (best(sheets, 0), "$18"),
        "Most losses": (best(sheets, 1), "$9"),
    }
    host.get_by_role("link", name="Tally sheets").click()
    assert standings(host) == sheets.as_shown()


def test_a_double_tap_never_lands_in_the_next_round(tonight, open_page, regulars, gina):
    start(tonight, regulars[:4], gina)
    host = open_page(gina, TABLET)
    host.goto("/tonight/")
    wrong, right = teams_at(host, 0)
    box = host.locator(".side").first.bounding_box()
    # The page's timers stand still, so that a slow machine can't make two taps of it.
    host.clock.install()
    host.clock.pause_at(time.time() + 5)
    name_winners(host, 0, 0)
    expect(host.locator("h1")).to_have_text("Set 1, round 2")
    host.clock.run_for(900)
    host.keyboard.press("Enter")
    host.mouse.click(box["x"] + 20, box["y"] + 20)
    host.clock.resume()

    # It would be refused if the second round had a result.
    button(host, "Wrong winner?").click()
    button(host, f"{wrong} won").click()
    expect(host.locator("h1")).to_have_text("Set 1, round 1")
    button(host, right).click()
    expect(host.locator("h1")).to_have_text("Set 1, round 2")
    assert [table["winner"] for table in screen(tonight)["before"]] == [1]
    assert record_of(tonight).last_result == 1


def test_the_hostesss_form_goes_once_her_sheet_is_in(tonight, open_page, regulars, gina):
    start_on_paper(tonight, regulars, gina)
    closing.end_play(night=tonight, by=gina)
    host = open_page(gina, TABLET)
    host.goto(f"/nights/{tonight.pk}/totals/")
    expect(button(host, "Hand it in")).to_be_visible()
    hers, counts = sheet_of(tonight, gina).pk, {"wins": 1, "losses": 0}
    handing_in.hand_in(night=tonight, sheet_id=hers, counts=counts, by=gina)
    expect(button(host, "Hand it in")).to_be_hidden()
