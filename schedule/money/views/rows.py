"""The parts of /money/ that repeat for every member, or that rarely change."""

import datetime as dt
from collections.abc import Mapping
from functools import cache, partial

from members.drawn import drawn
from members.models import Club, Member
from schedule.money.chart import kitty_chart
from schedule.money.dues.grid import Grid
from schedule.money.reminder import draft_url, out_of_reach, reminder_words


def chart(kitty: int, today: dt.date) -> str:
    figures = kitty_chart(kitty, today)
    return drawn("money/chart.html", **figures) if figures else ""


def grid_headings(grid: Grid) -> str:
    return drawn("money/rows.html#nights", nights=tuple((n.pk, n.date) for n in grid.columns))


def grid_rows(grid: Grid) -> list[str]:
    nights = [(night.pk, str(night)) for night in grid.columns]
    return [
        drawn(
            "money/rows.html#dues",
            pk=person.pk,
            name=person.label,
            cells=tuple(night + cell[1:] for night, cell in zip(nights, cells, strict=True)),
        )
        for person, cells in grid.rows.items()
    ]


def owing_rows(
    club: Club, owes: list[tuple[Member, int]], sent: Mapping[int, int], me: Member
) -> list[str]:
    """`sent` is what each says that she has sent."""
    rows: list[str] = []
    words = cache(partial(reminder_words, club, by=me))
    to_text = out_of_reach(person for person, _ in owes)
    for person, cents in owes:
        unsent = max(0, cents - sent.get(person.pk, 0))
        row = drawn(
            "money/rows.html#owes",
            pk=person.pk,
            name=person.label,
            has_left=not person.is_active,
            cents=cents,
            unsent=unsent,
            draft=draft_url(person, words(unsent)) if person.pk in to_text else "",
        )
        rows.append(row)
    return rows
