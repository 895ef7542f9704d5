"""Prints every page and action as a ratio to the baseline, for three clubs side by side."""

import argparse
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from . import in_browser
from .club import Club
from .evening import BELL, BUNCO, FIRST_TALLY, TAP, Evening, shape

EVERYDAY = {
    "Home": "/",
    "Schedule": "/schedule/",
    "Members": "/members/",
    "Rules": "/rules/",
}
IN_PLAY = {"Pad": "pad/", "Hostess's screen": "host/", "Tally sheets": "tally/"}
HOSTESS_HOME = "Home, as the hostess"
SUB_HOME = "Home, as a sub with a seat on offer"
TARGETS = dict.fromkeys([*EVERYDAY, HOSTESS_HOME, SUB_HOME, *IN_PLAY], 2.2) | {
    "/money/": 4,
    "/history/": 4,
    "/history/all-time/": 4,
    "/history/players/N/": 4,
    FIRST_TALLY: 2.2,
    TAP: 4,
    BUNCO: 4,
    BELL: 8,
}
MOST_SLOWDOWN = 1.2
MOST_MEGABYTES = 130
ROUNDS = 24


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--times", type=int, default=200, help="requests for each everyday page")
    parser.add_argument("--years", type=int, default=30, help="the old club's age")
    parser.add_argument("--tables", type=int, default=25, help="the party's size")
    options = parser.parse_args()
    sizes = {
        "New club": ["--years", "0"],
        f"{options.years} years": ["--years", str(options.years)],
        f"{options.tables} tables": ["--years", "0", "--players", str(options.tables * 4)],
    }
    with ExitStack() as stack:
        evenings = {}
        for name, size in sizes.items():
            print(f"Loading: {name}", flush=True)
            club = Club(
                Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="bunco-bench-")))
            )
            club.command("load_demo", *size)
            evenings[name] = Evening(stack.enter_context(club.serving()))
        run(list(evenings.values()), options.times)
        report(evenings)


def run(evenings: list[Evening], times: int) -> None:
    print("Between nights", flush=True)
    for _ in range(times):
        for evening in evenings:
            for name, path in EVERYDAY.items():
                evening.time_page(name, path)
            evening.time_page(HOSTESS_HOME, "/", evening.gina)
            evening.time_page(SUB_HOME, "/", evening.angela)
    time_new_pages(evenings, "door/", times)
    for evening in evenings:
        evening.between_nights(few(times))
        evening.open_the_door(few(times))
    play(evenings, times)
    for evening in evenings:
        evening.give_prizes(few(times))
    time_new_pages(evenings, "prizes/", times)
    for evening in evenings:
        evening.post("Close the night", "close/")
    time_new_pages(evenings, "winners/", times)


def play(evenings: list[Evening], times: int) -> None:
    for round_ in range(1, ROUNDS + 1):
        print(f"\rRound {round_}", end="", flush=True)
        for evening in evenings:
            evening.roll(round_)
            for _ in range(max(times // ROUNDS, 1)):
                for name, route in IN_PLAY.items():
                    evening.time_page(name, evening.base + route)
            evening.ring_and_confirm()
        if round_ == ROUNDS // 2:
            time_new_pages(evenings, "host/", times)
            first = evenings[0]
            in_browser.report(first.vonda, first.visited.values(), f"{first.base}pad/2/")


def time_new_pages(evenings: list[Evening], route: str, times: int) -> None:
    for evening in evenings:
        for path in evening.new_pages(["/", evening.base + route]):
            for _ in range(times if shape(path) in TARGETS else few(times)):
                evening.time_page(shape(path), path)


def few(times: int) -> int:
    """For pages and actions that have no target."""
    return max(times // 10, 1)


def report(evenings: dict[str, Evening]) -> None:
    new, old, _ = all_ = list(evenings.values())
    names = list(dict.fromkeys([*TARGETS, *sorted({n for e in all_ for n in e.samples})]))
    print(f"\n\n{'':58}{''.join(f'{club:>11}' for club in evenings)}   old/new   target")
    baselines = (median(b for pairs in e.samples.values() for _, b in pairs) for e in all_)
    print(f"{'Baseline, ms':58}{''.join(f'{b * 1000:11.2f}' for b in baselines)}")
    for name in names:
        ratios = [e.ratio(name) if name in e.samples else None for e in all_]
        line = f"{name:58}" + "".join(f"{r:11.2f}" if r else f"{'':11}" for r in ratios)
        if target := TARGETS.get(name):
            slowdown = old.ratio(name) / new.ratio(name) if name in new.samples else 1
            missed = max(filter(None, ratios)) > target
            missed |= target == TARGETS["Home"] and slowdown > MOST_SLOWDOWN
            line += f"{slowdown:10.2f}{target:9.1f}{'  MISSED' * missed}"
        print(line)
    print(f"\nServer memory with 100 screens, MB (target {MOST_MEGABYTES}):")
    for club, evening in evenings.items():
        first, *_, last = evening.memory
        most = max(evening.memory)
        print(
            f"  {club}: {first:.0f} after round 2, {last:.0f} at the end, {most:.0f} at most",
            end="",
        )
        print("  MISSED" * (most > MOST_MEGABYTES))


main()
