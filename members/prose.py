"""Wording that needs no Django, so that the rules of the game can use it too."""

from collections.abc import Sequence


def and_list(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
