"""Prints the targets, then everything else, then the slowest."""

from collections.abc import Iterable
from statistics import median

from .evening import Evening
from .sizes import NEW, OLD, PARTY
from .stopwatch import Stopwatch
from .targets import AT_A_PARTY, EVERYDAY, IN_PLAY, MOST_MEGABYTES, MOST_SLOWDOWN, TARGETS

WIDTH = 60
SLOWEST = 10


def show_targets(evenings: dict[str, Evening]) -> None:
    watches = {name: evening.watch for name, evening in evenings.items()}
    print(f"\n{_heading('With a target', evenings)}   old/new   target")
    baselines = (median(b for p in w.samples.values() for _, b in p) for w in watches.values())
    print(f"{'Baseline, ms':{WIDTH}}{''.join(f'{b * 1000:11.2f}' for b in baselines)}")
    for name, target in TARGETS.items():
        ratios = {club: w.ratio(name) for club, w in watches.items() if name in w.samples}
        slowdown = ratios[OLD] / ratios[NEW] if {OLD, NEW} <= ratios.keys() else 1
        missed = ratios.pop(PARTY, 0) > AT_A_PARTY.get(name, target)
        missed |= any(ratio > target for ratio in ratios.values())
        missed |= name in (*EVERYDAY, *IN_PLAY) and slowdown > MOST_SLOWDOWN
        print(
            f"{_row(name, [*watches.values()])}{slowdown:10.2f}{target:9.1f}{'  MISSED' * missed}"
        )
    _show_memory(evenings)


def show_the_rest(evenings: dict[str, Evening]) -> None:
    watches = [evening.watch for evening in evenings.values()]
    names = {name for watch in watches for name in watch.samples}
    rest = sorted(names - TARGETS.keys())
    slowest = sorted(names, key=lambda name: -_worst(name, watches))[:SLOWEST]
    for title, rows in {
        "Other pages": [name for name in rest if name.startswith("/")],
        "Other actions": [name for name in rest if not name.startswith("/")],
        f"The {SLOWEST} slowest of all {len(names)}": slowest,
    }.items():
        print(f"\n{_heading(title, evenings)}", *(_row(name, watches) for name in rows), sep="\n")


def _heading(title: str, clubs: Iterable[str]) -> str:
    return f"{title:{WIDTH}}" + "".join(f"{column:>11}" for column in (*clubs, "samples"))


def _worst(name: str, watches: list[Stopwatch]) -> float:
    return max((watch.ratio(name) for watch in watches if name in watch.samples), default=0)


def _row(name: str, watches: list[Stopwatch]) -> str:
    ratios = "".join(f"{w.ratio(name):11.2f}" if name in w.samples else " " * 11 for w in watches)
    counts = sorted({len(w.samples[name]) for w in watches if name in w.samples})
    samples = "-".join(map(str, counts[:1] + counts[1:][-1:]))
    return f"{name:{WIDTH}}{ratios}{samples:>11}"


def _show_memory(evenings: dict[str, Evening]) -> None:
    print(f"\nServer memory in each round with 100 screens, MB (target {MOST_MEGABYTES}).")
    print("Every page is opened halfway through.")
    for club, evening in evenings.items():
        figures = " ".join(f"{megabytes:.0f}" for megabytes in evening.memory)
        print(f"  {club}: {figures}{'  MISSED' * (max(evening.memory) > MOST_MEGABYTES)}")
