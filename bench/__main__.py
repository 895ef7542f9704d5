"""Prints every page and action as a ratio to the baseline, for four clubs side by side."""

import argparse
import os
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import django

from . import in_browser, phone, rare, report
from .club import Club
from .completeness import untimed
from .evening import Evening
from .pages import shape
from .sizes import SIZES
from .targets import EVERYDAY, HOSTESS_HOME, IN_PLAY, MEMBERS_NIGHT, SUB_HOME, TARGETS

STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
ROUNDS = 24


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("--times", type=int, default=100, help="requests for each everyday page")
    parser.add_argument(
        "--rare",
        type=int,
        default=2,
        choices=range(1, rare.MOST_TIMES + 1),
        help="times through the rare pages and actions",
    )
    parser.add_argument("--clubs", nargs="+", choices=SIZES, default=[*SIZES], help="only these")
    parser.add_argument("--keep", type=Path, help="a folder of loaded clubs, to use again")
    options = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_club.settings"
    django.setup()  # For the URLconf. This process opens no database.
    for each in STOP_SIGNALS:
        signal.signal(each, stop)
    with ExitStack() as stack:
        clubs = {name: stack.enter_context(Club()) for name in options.clubs}
        for name, club in clubs.items():
            print(f"Loading: {name}", flush=True)
            club.load(name, options.keep)
        # Only now does anyone sign in, since some pages need a sign-in from the last few minutes.
        evenings = {}
        for name, club in clubs.items():
            club.serve()
            evenings[name] = Evening(club)
        run(list(evenings.values()), options.times)
        report.show_targets(evenings)
        began = time.monotonic()
        print("\nThe rare pages and actions", end="", flush=True)
        for evening in evenings.values():
            rare.run(evening, options.rare)
        with Club() as empty:
            rare.set_up(empty, evenings[options.clubs[0]].watch, options.rare)
        print(f" took {time.monotonic() - began:.0f} seconds.")
    report.show_the_rest(evenings)
    phone.report()
    if missing := untimed({name: evening.watch for name, evening in evenings.items()}):
        sys.exit("\n  ".join(["\nNot timed:", *missing]))
    print("\nEvery address was timed, by every method that it serves.")


def stop(*_: object) -> None:
    """Leave by way of the `with` blocks, which stop the servers, and let nothing interrupt them."""
    for each in STOP_SIGNALS:
        signal.signal(each, signal.SIG_IGN)
    sys.exit("\nStopped.")


def run(evenings: list[Evening], times: int) -> None:
    print("Between nights", flush=True)
    for _ in range(times):
        for evening in evenings:
            for name, path in EVERYDAY.items():
                evening.watch.get(name, path)
            evening.watch.get(HOSTESS_HOME, "/", evening.gina)
            evening.watch.get(SUB_HOME, "/", evening.angela)
            evening.watch.get(MEMBERS_NIGHT, evening.base, evening.carol)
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
                    evening.watch.get(name, evening.base + route)
            evening.ring_and_confirm()
        if round_ == ROUNDS // 2:
            time_new_pages(evenings, "host/", times)
            first = evenings[0]
            in_browser.report(first.vonda, first.visited.values(), f"{first.base}pad/2/")


def time_new_pages(evenings: list[Evening], route: str, times: int) -> None:
    for evening in evenings:
        for path in evening.new_pages(["/", evening.base + route]):
            for _ in range(times if shape(path) in TARGETS else few(times)):
                evening.watch.get(shape(path), path)


def few(times: int) -> int:
    """For pages and actions that have no target."""
    return max(times // 10, 1)


if __name__ == "__main__":
    main()
