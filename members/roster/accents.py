"""Accents that came out wrong, as "JosŽ" does when a Mac's file is taken for a Windows one."""

import re

_SMALL, _CAPITAL = "ß-öø-ÿ", "À-ÖØ-Þ"
_GARBLED = re.compile(
    rf"""
    [^\0-\x7f{_SMALL}{_CAPITAL}’“”–—]                   # JosŽ, Alc‡ntara
    | [a-z{_SMALL}][{_CAPITAL}]                         # JosÈ
    | [A-Z][{_CAPITAL}][A-Z]?[a-z]                      # PÈrez, OÕNeil
    | \b[{_SMALL}] | [{_SMALL}][A-Z]                    # çngel, OíNeil
    | (?<!\b[A-Za-z])’ | ’(?![A-Z])                     # Mar’a, but not O’Neil
    | [^\W\d][–—](?![A-Z]) | \w“ | “\B | \B” | ”\w      # Mu–oz, Borzom“
    """,
    re.VERBOSE,
)
_ENDING = re.compile(r"’[st]\b")


def garbled_word(name: str, *prose: str) -> str | None:
    """What looks like a possessive is one in `prose`. In a name such as Laís it is a misread."""
    words = [*name.split(), *_ENDING.sub("", " ".join(prose)).split()]
    return next((word for word in words if _GARBLED.search(word)), None)
