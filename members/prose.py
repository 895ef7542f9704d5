"""Wording that needs no Django, so that the rules of the game can use it too."""

from collections.abc import Sequence

MOST_NAMES = 4


def and_list(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def and_others(names: Sequence[str]) -> str:
    """All of a few, or else the first of them and how many more."""
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} others"]
    return and_list(names)


def many(count: int, thing: str) -> str:
    return f"{count or 'no'} {thing}{'' if count == 1 else 's'}"
