"""The notebook as history's pages read it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce, Left

from games.models import NotebookName, NotebookNight
from members.models import Member
from members.names import and_list, fold

from .cells import HOSTED, Name
from .dates import When


@dataclass
class OldNight:
    id: int | None
    when: When
    note: str
    names: list[Name] = field(default_factory=list)
    # In a preview: the night is here, and these are for its gaps.
    fills_in: bool = False

    @property
    def hostess(self) -> str:
        return and_list([written(name) for name in self.names if name.prize == HOSTED])

    @property
    def prizes(self) -> list[tuple[str, str]]:
        won = defaultdict(list)
        for name in self.names:
            won[name.prize].append(written(name))
        return [(prize, and_list(names)) for prize, names in won.items() if prize != HOSTED]


class Tally(NamedTuple):
    """One person's part in the notebook."""

    member_id: int | None
    name: str
    prizes: int


def written(name: Name) -> str:
    return f"{name.name} ({name.detail})" if name.detail else name.name


def nights() -> QuerySet[NotebookNight]:
    return NotebookNight.objects.filter(scored_as=None)


_EARLIER = NotebookName.objects.filter(
    night=OuterRef("night"),
    prize=OuterRef("prize"),
    member=OuterRef("member"),
    pk__lt=OuterRef("pk"),
)
# Built once, since that takes longer than running it.
_NAMES = NotebookName.objects.filter(~Exists(_EARLIER), night__scored_as=None)


def names() -> QuerySet[NotebookName]:
    """Each member once for a prize, though the notebook has her under two spellings."""
    return _NAMES.all()


def season(year: int) -> tuple[list[OldNight], list[Tally]]:
    """Its nights, latest first as those scored here are, and who won the most."""
    written = nights().filter(date__startswith=str(year)).values_list("pk", "date", "note")
    found = {pk: OldNight(pk, When.of(date), note) for pk, date, note in written}
    called, counts = Coalesce("member__label", "name"), []
    rows = names().filter(night__in=found).order_by("pk")
    for pk, member, *said in rows.values_list("night", "member", "prize", called, "detail"):
        found[pk].names.append(name := Name(*said))
        counts.append(Tally(member, name.name, int(name.prize != HOSTED)))
    return sorted(found.values(), key=lambda n: (n.when, n.id), reverse=True), added_up(counts)


def seasons() -> dict[int, list[Tally]]:
    rows = (
        names()
        .exclude(prize=HOSTED)
        .values_list(Left("night__date", 4), "member", Coalesce("member__label", "name"))
        .annotate(Count("pk"))
    )
    years = groupby(sorted(rows, key=lambda row: row[0]), key=lambda row: row[0])
    return {int(year): added_up(Tally(*row[1:]) for row in group) for year, group in years}


def added_up(tallies: Iterable[Tally]) -> list[Tally]:
    """One for each person, most prizes first."""
    people: dict[int | str, Tally] = {}
    for member, name, prizes in tallies:
        before = people.get(who := member or fold(name))
        people[who] = Tally(member, name, prizes + (before.prizes if before else 0))
    return sorted(people.values(), key=lambda her: (-her.prizes, fold(her.name)))


def hers(member: Member, year: int | None = None) -> list[tuple[When, str]]:
    """Each night that she hosted or won something, and the prize. Oldest first."""
    found = names().filter(member=member, night__date__startswith=str(year or ""))
    return sorted(
        (When.of(date), prize) for date, prize in found.values_list("night__date", "prize")
    )
