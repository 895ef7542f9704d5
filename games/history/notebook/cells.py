"""Who a cell says hosted or won: "at Gina's", "Gina & Beth (tie)", "Most wins: Carol, 18"."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from members.names import fold, split_names

from . import LONGEST_NAME

# The prize of a hostess, and that of a winner of whom no more is said.
HOSTED, WINNER = "", "Winner"
PRIZE_WORDS = re.compile(
    r"\b(most|least|fewest|wins?|winners?|won|loss(es)?|losers?|bun[ck]o(e?s)?|high(est)?|low(est)?"
    r"|booby|door|prizes?|first|second|third|last|1st|2nd|3rd|place|dice|die|travell?(er|ing)"
    r"|champ(ion)?s?|queen|consolation|runners?|even|50 50|raffle|trophy|score|points"
    r"|wipe ?outs?)\b"
)
_NOBODY = re.compile(
    r"n ?a|none|no ?(one|body|winners?|host(ess)?|prizes?|scores?)|unknown|tb[ad]|x+|0|null|blank"
    r"|(don t|can t|do not) (know|remember)|not (sure|known|recorded|played)|forgot(ten)?|"
)
_NO_NIGHT = re.compile(
    r"(no (bun[ck]o|game|meeting|play|club|night)|cancell?ed|skipped|did(n t| not) (meet|play)"
    r"|(snowed|rained|iced) (out|off|in)|snow day|(\w+ )?(off|break|hiatus|vacation)$|covid"
    r"|pandemic|postponed)\b.*"
)
# Taken for one person, she would add up to a season's champion.
_ANYBODY = re.compile(r"(an? |the )?(sub|guest|ghost)s?|all|every(one|body)")
# Where a club met in place of someone's home.
_NOT_A_HOME = re.compile(
    r"((at|on|over|via) )?(the )?"
    r"(zoom|skype|facetime|online|virtual|club ?house|church|library|restaurant)"
)
_DASH = re.compile(r" ?[–—=] ?| - ?|- ")
_PRIZE = rf"{PRIZE_WORDS.pattern}(?: {PRIZE_WORDS.pattern})*+"
_LABEL = re.compile(rf"{_PRIZE}(?=:|{_DASH.pattern})", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"^({_PRIZE})[ -](?=(?-i:[A-Z]))(?!.*[:=–—]|.*- )", re.IGNORECASE)
_TIE = re.compile(r"\b(\d-way )?tied?\b( with| between)?:?", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_COUNT = re.compile(r"(?:^|[ -])([$#x]?\d.*)")
_HOME = re.compile(r"^(at|@|hosted by) |’s?( (house|home|place))?$", re.IGNORECASE)
_PARTICLE = re.compile(r"d[aeiu]l?|der|l[ae]|v[ao]n|.*[A-Z].*")


class Name(NamedTuple):
    prize: str
    name: str
    detail: str = ""


class Prose(Exception):
    """The cell has a sentence in it, and not only names."""


def plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text[:200])))


def says_nothing(cell: str) -> bool:
    return bool(_NOBODY.fullmatch(plain(cell)))


def says_no_night(cell: str) -> bool:
    return bool(_NO_NIGHT.match(plain(cell)))


def as_title(text: str) -> str:
    """The same for "MOST WINS:" as for "Most Wins"."""
    words = " ".join(text.replace(":", " ").split()).capitalize()
    title = re.sub(r"\bbun(?=[ck]o)", "Bun", words)[:LONGEST_NAME]
    return WINNER if plain(title) in {"", "winners", "who won", "prize winners"} else title


def names_in(cell: str, prize: str, known: Collection[str] = ()) -> list[Name]:
    """`known` has the members' first names, and each as "last, first", all folded."""
    if _ANYBODY.fullmatch(plain(cell)) or (prize == HOSTED and _NOT_A_HOME.fullmatch(plain(cell))):
        raise Prose
    if fold(cell) in known and "," in cell:
        cell = " ".join(reversed(cell.split(",")))
    # An aside may have a comma or an "and" of its own, so it is set apart while names are split.
    asides = _ASIDE.findall(cell)
    marks = iter(range(len(asides)))
    cell = _ASIDE.sub(lambda _: f"[{next(marks)}]", cell)
    found: list[Name] = []
    for part in re.split(r"[;|\n]", cell):
        heading, groups = prize, re.split(r",(?! ?[JjSs]r\b)", part)
        for group in chain(*map(_prize_by_prize, groups)) if prize == WINNER else groups:
            title, who, more = _titled(_TIE.sub("&", group), asides, named=prize != WINNER)
            heading = title or heading
            for name, detail in _people(who, asides, more):
                if name:
                    found.append(Name(heading, _as_name(name, prize, known), detail))
                elif _has_a_name(detail, alone=not found):
                    raise Prose
                elif found and detail:
                    found[-1] = found[-1]._replace(detail=detail)
            if title and not plain(group).startswith(plain(title)):
                heading = prize  # It came after her name, so it was hers alone.
    return found


def _prize_by_prize(group: str) -> list[str]:
    """Or the prizes in "High Beth" and "High: Beth / Low: Peg" would become parts of names."""
    group = _BARE_LABEL.sub(r"\1: ", group.strip())
    starts = [label.start() for label in _LABEL.finditer(group)]
    if starts[:1] != [0]:
        return [group]
    return [group[start:end].rstrip(" /") for start, end in pairwise([*starts, len(group)])]


def _has_a_name(detail: str, *, alone: bool) -> bool:
    """What follows a number is usually a count's unit, but not in "1. Beth" or "$10 Peg"."""
    words = [word for word in re.findall(r"\b[^\W\d]{2,}", detail) if not _is_prize(word)]
    return any(alone or word.istitle() for word in words)


def _titled(group: str, asides: list[str], *, named: bool) -> tuple[str, str, str]:
    """The prize if it is said, the names, and what else follows them."""
    group = group.lstrip(" &–—-")  # After a bullet or "Tie -" come names, and not a remark.
    before, *after = (side.strip() for side in re.split(rf":|{_DASH.pattern}", group, maxsplit=1))
    more = "".join(after)
    if named:
        return "", before, more
    if after and (_is_prize(before) or (":" in group and not _is_prize(more))):
        _, who, more = _titled(more, asides, named=True)
        return as_title(_ASIDE.sub("", before)), who, more
    if _is_prize(more):
        return as_title(_ASIDE.sub("", more)), before, ""
    said = [mark for mark in _ASIDE.finditer(before) if _is_prize(_aside(mark[1], asides))]
    if len(said) == 1:
        return as_title(_aside(said[0][1], asides)), before.replace(said[0][0], ""), more
    return "", before, more


def _is_prize(text: str) -> bool:
    """ "Most wins" is one, and "18 wins" is what won it."""
    return bool(PRIZE_WORDS.search(plain(text))) and not re.match(r"\$|\d+( |$)", text)


def _aside(mark: str, asides: list[str]) -> str:
    if not mark.isdecimal() or int(mark) >= len(asides):
        raise Prose  # Brackets within brackets.
    return _TIE.sub("", asides[int(mark)]).strip(" ,")


def _people(text: str, asides: list[str], more: str) -> Iterator[tuple[str, str]]:
    more = _ASIDE.sub(lambda mark: _aside(mark[1], asides), more).strip(" &")
    for piece in split_names(re.sub(r"\bn/a\b|(?<= )w/", "&", text, flags=re.IGNORECASE)):
        beside = [_aside(mark, asides) for mark in _ASIDE.findall(piece)]
        name, *count = _COUNT.split(_ASIDE.sub("", piece).strip(), maxsplit=1)
        detail = ", ".join(filter(None, [*count, *beside, more]))
        if len(detail) > LONGEST_NAME:
            raise Prose
        yield "" if says_nothing(name) else name, detail


def _as_name(text: str, prize: str, known: Collection[str]) -> str:
    text = text.strip(' *"“”!?-').replace("'", "’")
    words = (_HOME.sub("", text) if prize == HOSTED else text).split()
    name = " ".join(words)
    if not words or len(words) > 4 or len(name) > LONGEST_NAME or re.search(r"[()\[\]@:]", name):
        raise Prose
    careless = len(words) == 1 or (len(words) == 2 and fold(words[0]) in known)
    small = any(word.islower() and not _PARTICLE.fullmatch(word) for word in words)
    if small and not (careless or (name.islower() and len(words) == 2)):
        raise Prose
    if len(words[-1]) > 3:
        name = name.removesuffix(".")
    return name.title() if small or (name.isupper() and len(name) > 2) else name
