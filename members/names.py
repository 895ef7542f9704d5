"""People's names: comparing them, telling two Ginas apart, and listing them in a sentence."""

import re
import unicodedata
from collections import Counter

from .models import Member
from .prose import and_list as and_list  # noqa: PLC0414 (most of its uses are for names)

_PARTICLES = {"da", "de", "del", "der", "di", "du", "la", "le", "st.", "van", "von"}
# Phones type a curly apostrophe where a spreadsheet has a straight one.
_PLAIN = str.maketrans("’‘–", "''-")
_SUFFIXES = {"jr", "sr", "ii", "iii"}
# After a first name, these are far more often the rest of it than a last name.
_SECOND_NAMES = re.compile(
    "alice|anna?|anne|beth|carol|catherine|claire|elena|elizabeth|ellen|faye?|frances|grace|helen"
    "|jane|jean|jeanne|jo|jose|joy|kate|katherine|kay|leigh|lou|louise|luisa|lynne?|mae|margaret"
    "|maria|marie|pat|rae|rose|ruth|sue"
)
_BETWEEN_NAMES = re.compile(r"[\r\n;&+/]|,(?! ?[js]r\b)|(?<!\S)and(?!\S)", re.IGNORECASE)


def fold(name: str) -> str:
    """For sorting and matching. Embedded Postgres cannot fold accents itself."""
    lower = " ".join(name.split()).casefold()
    if lower.isascii():
        return lower
    letters = unicodedata.normalize("NFKD", lower.translate(_PLAIN))
    return "".join(c for c in letters if not unicodedata.combining(c))


def split_name(name: str) -> tuple[str, str]:
    """ "Mary Ann de la Cruz" is ("Mary Ann", "de la Cruz"), and "Mary Ann" has no last name."""
    words = name.split()
    if len(words) == 2 and _SECOND_NAMES.fullmatch(fold(words[1])):
        return " ".join(words), ""
    cut = max(len(words) - 1, 1)
    while cut > 1 and (
        words[cut - 1].lower() in _PARTICLES or words[cut].lower().strip(".") in _SUFFIXES
    ):
        cut -= 1
    return " ".join(words[:cut]), " ".join(words[cut:])


def split_names(text: str) -> list[str]:
    """ "Sue, Pat and Lynn" is three names, as it would be on three lines."""
    return [" ".join(name.split()) for name in _BETWEEN_NAMES.split(text) if name.strip()]


def relabel() -> None:
    """Give everyone the shortest label that is hers alone. Call it after any name changes.

    Guests choose last, so that one night's visitor never changes what a member is called.
    """
    everyone = Member.objects.listed().only("first_name", "last_name", "label", "kind")
    people = list(everyone.order_by("pk"))
    uses: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    changed = []
    for guests in (False, True):
        options = {p: _labels(p) for p in people if (p.kind == Member.Kind.GUEST) == guests}
        members_use = set(uses)
        uses.update(label for labels in options.values() for label in set(map(fold, labels)))
        for person, labels in options.items():
            label = next((x for x in labels if uses[fold(x)] == 1), person.full_name)
            label += " (guest)" if fold(label) in members_use else ""
            seen[fold(label)] += 1
            if seen[fold(label)] > 1:
                label += f" ({seen[fold(label)]})"
            if label != person.label:
                person.label = label
                changed.append(person)
    Member.objects.bulk_update(changed, ["label"])


def _labels(person: Member) -> tuple[str, ...]:
    initial = f" {person.last_name[0]}." if person.last_name else ""
    return person.first_name, person.first_name + initial, person.full_name
