"""People's names: comparing them, telling two Ginas apart, and listing them in a sentence."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from .models import Member

_PARTICLES = {"da", "de", "del", "der", "di", "du", "la", "le", "st.", "van", "von"}
# Phones type a curly apostrophe where a spreadsheet has a straight one.
_PLAIN = str.maketrans("’‘–", "''-")
_SUFFIXES = {"jr", "sr", "ii", "iii"}


def fold(name: str) -> str:
    """For sorting and matching. Embedded Postgres cannot fold accents itself."""
    lower = " ".join(name.split()).casefold()
    if lower.isascii():
        return lower
    letters = unicodedata.normalize("NFKD", lower.translate(_PLAIN))
    return "".join(c for c in letters if not unicodedata.combining(c))


def split_name(name: str) -> tuple[str, str]:
    """ "Mary Ann de la Cruz" is ("Mary Ann", "de la Cruz")."""
    words = name.split()
    cut = max(len(words) - 1, 1)
    while cut > 1 and (
        words[cut - 1].lower() in _PARTICLES or words[cut].lower().strip(".") in _SUFFIXES
    ):
        cut -= 1
    return " ".join(words[:cut]), " ".join(words[cut:])


def and_list(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def relabel() -> None:
    """Give everyone the shortest label that is hers alone. Call it after any name changes."""
    people = list(Member.objects.only("first_name", "last_name", "label").order_by("pk"))
    options = {
        p: (
            p.first_name,
            f"{p.first_name} {p.last_name[:1]}." if p.last_name else p.first_name,
            p.full_name,
        )
        for p in people
    }
    uses = Counter(label for labels in options.values() for label in set(map(fold, labels)))
    seen: Counter[str] = Counter()
    changed = []
    for person, labels in options.items():
        label = next((x for x in labels if uses[fold(x)] == 1), person.full_name)
        seen[fold(label)] += 1
        if seen[fold(label)] > 1:
            label += f" ({seen[fold(label)]})"
        if label != person.label:
            person.label = label
            changed.append(person)
    Member.objects.bulk_update(changed, ["label"])
