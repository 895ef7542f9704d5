"""Which of a notebook's names are members. The rest stay names, and join no list."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.models import NotebookName
from members.matching import Known, Likeness, likeness, surname
from members.models import Member
from members.names import fold


class Guess(NamedTuple):
    name: str
    member_id: int | None
    # Whoever she may be. Empty if the notebook has settled that already.
    maybe: list[Member]


def members() -> QuerySet[Member]:
    """Past and present. One party's guest is nobody from the club's past."""
    return Member.objects.exclude(kind=Member.Kind.GUEST)


def known_names() -> set[str]:
    """For `cells.names_in`."""
    names = members().values_list("first_name", "last_name")
    return {fold(form) for first, last in names for form in (first, f"{last}, {first}")}


def guesses(names: Iterable[str]) -> dict[str, Guess]:
    """By folded name. One that the notebook has already is whoever she was the last time."""
    before = NotebookName.objects.order_by("night__date").values_list("name", "member")
    settled = {fold(name): Guess(name, member, []) for name, member in dict(before).items()}
    wanted = {fold(name): name for name in names}
    namesakes = defaultdict(list)
    for key, name in ({key: guess.name for key, guess in settled.items()} | wanted).items():
        namesakes[key.partition(" ")[0]].append(name)
    known = Known(members().order_by("pk"))
    return {
        key: settled.get(key) or _guess(name, known, namesakes[key.partition(" ")[0]])
        for key, name in sorted(wanted.items())
    }


def _guess(name: str, known: Known, namesakes: list[str]) -> Guess:
    like = known.like(name)
    fits = [her for her, how in like.items() if how >= Likeness.FITS]
    same = [her for her in fits if like[her] >= Likeness.SAME and surname(name)]
    written = Member(first_name=name)

    def rival(other: str) -> bool:
        """With a "Gina R." in the notebook, a plain "Gina" may not be our Gina Torres."""
        return len({likeness(her, other) >= Likeness.FITS for her in (written, fits[0])}) > 1

    sure = same or ([] if len(fits) != 1 or any(map(rival, namesakes)) else fits)
    return Guess(name, sure[0].pk if len(sure) == 1 else None, list(like))
