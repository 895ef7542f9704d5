"""Six devices play while the app, or Postgres, is killed. `--thorough` plays all 24 rounds."""

import csv
import dataclasses
import signal
import time
from collections import Counter
from contextlib import suppress
from random import Random
from threading import Thread
from urllib.parse import urlsplit

import psutil
import pytest
from fasteners import InterProcessLock
from playwright.sync_api import expect

from bunco_club.backup import archive
from games.keys import key_path
from games.rules.house import HouseRules
from games.tests.playing import start, use_rules
from tests.databases import copy_migrated
from tests.devices import Device
from tests.forms import Page
from tests.processes import Server, manage, wait_for
from tests.screens import expect_score, press

POINTS = {"one": 1, "two": 2}
# The head table needs at least this many taps for 21, and the others are given as many.
TAPS_A_ROUND = 11


class Room:
    """What the devices did, and so what the club's records must say."""

    def __init__(self, server, rounds):
        self.server, self.rounds = server, range(1, rounds + 1)
        self.taps, self.wins, self.buncos = [], Counter(), Counter()
        self.failures = []

    def join(self, play, *arguments):
        """A thread for one device. The first failure is the cause, and the rest only wait on it."""

        def run():
            try:
                play(*arguments)
            except Exception as failure:
                self.failures.append(failure)

        thread = Thread(target=run, daemon=True)
        thread.start()
        return thread

    def wait_until(self, condition):
        while not (self.failures or condition()):
            time.sleep(0.002)
        if self.failures:
            raise self.failures[0]

    def pad(self, number, base, rng):
        device = Device(self.server)
        for round_ in self.rounds:
            state = device.watch_until(base, lambda state, n=round_: state["round"] == n)
            table, score, taps = state["tables"][number - 1], [0, 0], 0
            while max(score) < 21 if number == 1 else taps < TAPS_A_ROUND or score[0] == score[1]:
                team, button = rng.randrange(2), rng.choice(list(POINTS))
                self.taps.append(device.act(base, table, "score", team=team, button=button))
                score[team] += POINTS[button]
                taps += 1
            if number == 1:
                device.act(base, table, "bell")
            bell = device.watch_until(base, lambda state: state["bell"])["bell"]
            team = score.index(max(score))
            # The server refuses a result unless its score is the same as ours.
            device.act(base, table, "result", team=team, heard=bell, score="{},{}".format(*score))
            self.wins.update(table["people"][team * 2 : team * 2 + 2])

    def hostess(self, base, rng):
        device = Device(self.server)
        for round_ in self.rounds:
            state = device.watch_until(base, lambda state, n=round_: state["round"] >= n)
            table, seat = rng.choice(state["tables"]), rng.randrange(4)
            self.taps.append(device.act(base, table, "mark", room=True, team=seat // 2, seat=seat))
            self.buncos[table["people"][seat]] += 1

    def door(self, path, session, payers):
        device = Device(self.server, session)
        for moment, member in payers:
            self.reach(moment)
            device.send(path, {"key": f"dues-{member}", "who": f"{member}:500", "method": "cash"})

    def tv(self, base):
        device = Device(self.server)
        for round_ in self.rounds:
            device.watch_until(base, lambda state, n=round_: state["round"] >= n)
        device.watch_until(base, lambda state: state["stage"] == "prizes")

    def reach(self, moment):
        self.wait_until(lambda: len(self.taps) >= moment)


def kill_all(*processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_the_app(server, rng):
    server.stop(signal.SIGKILL)
    server.start()


def kill_postgres(server, rng):
    """Its main process alone, as when memory runs out, or all of it, as in a power cut."""
    main = wait_for(lambda: server.postgres)
    kill_all(main, *(main.children() if rng.random() < 0.5 else []))
    wait_for(lambda: server.postgres not in (None, main))


def close_the_night(organizer, base):
    for _ in range(20):
        path = f"{base}prizes/"
        path = organizer.send(path).headers.get("Location", path)
        page = Page(path, organizer.send(path).text)
        # The first form that isn't for taking a throw back is the next step.
        form = next(form for form in page.forms if "undo" not in form.buttons[0][1])
        action, pressed = form.buttons[0]
        organizer.send(action, form.values | pressed)
        if action.endswith("/close/"):
            return


def with_a_database_of_its_own(folder):
    """A server for a copy of the test's club, on a Postgres that may be killed."""
    archive.save(folder / "club.zip")
    server = Server(folder)
    copy_migrated(server.data_dir)
    assert manage(server.data_dir, "restore", folder / "club.zip").returncode == 0
    return server


def exported(folder, name):
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kill", [kill_the_app, kill_postgres])
def test_whatever_was_acknowledged_is_there_exactly_once(
    kill, regulars, vonda, night, tmp_path, pytestconfig
):
    sets, kills = (4, 20) if pytestconfig.getoption("thorough") else (1, 2)
    rng = Random(21)
    use_rules(dataclasses.replace(HouseRules(), sets=sets, dessert_after_set=0))
    start(night, regulars, vonda)
    pads = {number: key_path(night, "table", number) for number in (1, 2, 3)}
    hostess, tv, base = key_path(night, "room"), key_path(night, "tv"), f"/nights/{night.pk}/"
    server = with_a_database_of_its_own(tmp_path)

    room = Room(server, sets * 6)
    moments = sorted(rng.sample(range(1, sets * 6 * 3 * TAPS_A_ROUND), kills))
    # People pay at the very moments of the kills.
    payers = sorted((rng.choice(moments), member.pk) for member in regulars)
    with server:
        link = manage(server.data_dir, "signin_link", "Vonda").stdout.strip()
        organizer = Device(server).sign_in(urlsplit(link).path)
        threads = [
            *(room.join(room.pad, n, key, Random(n)) for n, key in pads.items()),
            room.join(room.hostess, hostess, Random(4)),
            room.join(room.door, f"{base}dues/", organizer.session, payers),
            room.join(room.tv, tv),
        ]
        for moment in moments:
            room.reach(moment)
            time.sleep(rng.uniform(0, 0.02))
            kill(server, rng)
        room.wait_until(lambda: not any(thread.is_alive() for thread in threads))
        close_the_night(organizer, base)
        assert manage(server.data_dir, "export", tmp_path / "csv").returncode == 0

    folder = tmp_path / "csv"
    taps = exported(folder, "taps.csv")
    taps += (row for row in exported(folder, "tallies.csv") if not row["tap_id"])
    assert sorted((tap["action_id"], tap["status"]) for tap in taps) == sorted(
        (tap, "counted") for tap in room.taps
    )
    payments = [row for row in exported(folder, "ledger.csv") if row["from_account"] == "outside"]
    assert sorted((row["to_account"], row["amount"]) for row in payments) == sorted(
        (f"member {member.full_name}", "5.00") for member in regulars
    )
    results = {int(row["member_id"]): row for row in exported(folder, "night-results.csv")}
    assert Counter({pk: int(row["wins"]) for pk, row in results.items()}) == room.wins
    assert Counter({pk: int(row["buncos"]) for pk, row in results.items()}) == room.buncos
    assert [game["stage"] for game in exported(folder, "games.csv")] == ["closed"]


def test_while_postgres_is_down_pages_say_try_again_and_pads_keep_their_taps(
    open_page, regulars, vonda, night, tmp_path
):
    start(night, regulars, vonda)
    key = key_path(night, "table", 2)
    with with_a_database_of_its_own(tmp_path) as server:
        pad, phone = open_page(url=server.url), open_page(url=server.url)
        pad.goto(key)
        # While we hold this lock, the server cannot start Postgres again.
        with InterProcessLock(server.data_dir / "postgres.lock"):
            kill_all(server.postgres, *server.postgres.children())
            press(pad, 0, "one", "two")
            assert phone.goto("/rules/").status == 503
            expect(pad.get_by_text("2 taps waiting")).to_be_visible()
        expect(pad.get_by_text("waiting")).to_be_hidden(timeout=30_000)
        phone.get_by_role("link", name="Try again").click()
        expect(phone.get_by_role("link", name="Sign in").first).to_be_visible()
        phone.goto(key)
        expect_score(phone, 3, 0)
