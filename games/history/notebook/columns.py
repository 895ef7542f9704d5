"""What each of a notebook's columns holds, by its heading or else by what is in it."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from members.names import fold, split_names

from .cells import PRIZE_WORDS, WINNER, as_title, plain, says_nothing
from .dates import read_date, years_named

DATE, YEAR, HOSTESS, PRIZE, TITLE, NOTE, OUT = (
    "date", "year", "hostess", "prize", "title", "note", "out"
)  # fmt: skip
# Those that she can choose between.
ROLES = {HOSTESS: "The hostess", PRIZE: "Winners", NOTE: "Notes", OUT: "Leave it out"}

# The first that fits wins.
_HEADINGS = [
    (DATE, r"((bun[ck]o|game|meeting|party|event) )?(date|night)s?( played)?|when|meeting|day"),
    (DATE, r"(month|mo)s?( (and )?(year|yr|day))?"),
    (YEAR, r"year|yr|season"),
    (PRIZE, r"(pot|kitty|birthday) (winners?|prizes?)"),
    (OUT, r".*\b(amounts?|dues|paid|pot|kitty|cost|total|address|phone|e ?mail|birthday)\b.*"),
    (HOSTESS, r"(co ?|first |second |1st |2nd )?host(ess)?(e?s)?( names?| \d)?"),
    (HOSTESS, r"hosted by|who hosted|whose (house|home)"),
    # These have a prize's words in them, but nobody under them won anything.
    (NOTE, r"last names?|score keepers?|.* (bought|brought|donated|provided) by"),
    ("place", r"house|home|at|where|location|place|venue"),
    (NOTE, r"(notes?|comments?|remarks?|memo(ries)?|theme|occasion)( .*)?"),
    (TITLE, r"(prize|award|category)( (name|type|for))?|won for|for"),
    ("who", r"names?|who|member|player"),
]


class Column(NamedTuple):
    heading: str
    role: str
    # What its winners won.
    prize: str = WINNER

    @property
    def key(self) -> str:
        return plain(self.heading)


def _role(heading: str) -> str:
    words = plain(re.sub(r"\([^()]*\)", "", heading[:200]))
    found = next((role for role, pattern in _HEADINGS if re.fullmatch(pattern, words)), "")
    return found or (PRIZE if PRIZE_WORDS.search(words) and len(words.split()) < 7 else "")


def headings_in(cells: list[str]) -> list[str]:
    """What is known of them. Empty unless this row is the headings."""
    if sum(map(bool, cells)) < 2 or any(map(read_date, filter(None, cells))):
        return []
    roles = [role for cell in cells if cell and (role := _role(cell))]
    heads = {DATE, HOSTESS} & set(roles) or {"place", PRIZE} <= set(roles)
    return roles if heads else []


def columns_of(
    headings: list[str], rows: Sequence[list[str]], known: Collection[str], said: Mapping[str, str]
) -> list[Column]:
    """`headings` may be empty. `said` is the role that she has chosen for a column, by its key."""
    width = max(map(len, [headings, *rows]))
    cells = [[r[n] for r in rows if n < len(r) and not says_nothing(r[n])] for n in range(width)]
    named = [*headings, *[""] * (width - len(headings))]
    roles = [_role(heading) for heading in named]
    if DATE not in roles and not _find_dates(roles, cells):
        return []
    if headings:
        _by_company(roles, cells, known)
    else:
        after = [n for n in range(roles.index(DATE) + 1, width) if cells[n]]
        for n in after:
            roles[n] = HOSTESS if n == roles.index(DATE) + 1 else PRIZE
    columns = []
    for n, (heading, role) in enumerate(zip(named, roles, strict=True)):
        # A count or an amount beside the winner's name.
        if role in (PRIZE, TITLE, NOTE) and _mostly(cells[n], r"[\W\d]*"):
            role = OUT  # noqa: PLW2901
        column = Column(heading or f"Column {n + 1}", role or OUT, as_title(heading))
        if column.role in ROLES:
            column = column._replace(role=said.get(column.key, column.role))
        columns.append(column if heading or cells[n] else Column("", OUT))
    return columns


def _find_dates(roles: list[str], cells: list[list[str]]) -> bool:
    """With no heading they come first, or else just after the years or the rows' numbers."""
    for n in [n for n, column in enumerate(cells) if column][:2]:
        if roles[n] in ("", "who") and 2 * sum(bool(read_date(c)) for c in cells[n]) >= len(
            cells[n]
        ):
            roles[n] = DATE
            return True
        if all(map(years_named, cells[n])):
            roles[n] = YEAR
        elif not _mostly(cells[n], r"\W*\d+\W*"):
            break
    return False


def _by_company(roles: list[str], cells: list[list[str]], known: Collection[str]) -> None:
    """Settle the headings whose meaning depends on the others."""

    def swap(old: str, new: str) -> None:
        roles[:] = [new if role == old else role for role in roles]

    def people(column: list[str]) -> list[str]:
        names = (name for cell in column[:200] for name in split_names(cell[:200]))
        return [fold(name).partition(" ")[0] for name in names]

    swap("place", NOTE if HOSTESS in roles else HOSTESS)
    swap("who", PRIZE if TITLE in roles else "")
    # "Prize" says what the one "Winner" won. Among other prizes it is one more.
    if roles.count(PRIZE) != 1:
        swap(TITLE, PRIZE)
    sure = [column for role, column in zip(roles, cells, strict=True) if role in (HOSTESS, PRIZE)]
    players = {*known, *(name for column in sure for name in people(column))}
    for n in (n for n, role in enumerate(roles) if role == TITLE):
        names = people(cells[n])
        if 2 * sum(name in players for name in names) > len(names):
            roles[n] = PRIZE
    # Whoever is under "Dessert" or "Subs" won nothing, and only the club knows its "Golden egg".
    swap("", NOTE if sure else OUT)


def _mostly(cells: list[str], pattern: str) -> bool:
    return 2 * sum(bool(re.fullmatch(pattern, cell[:80])) for cell in cells) > len(cells)
