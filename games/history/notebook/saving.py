"""Writing nights into the notebook, each once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.history.nights import closed_nights
from games.models import NotebookName, NotebookNight
from members.access import Refused
from members.models import Club, Member
from members.names import fold
from schedule.locking import lock_schedule

from .cells import HOSTED, Name
from .dates import When
from .people import guesses, members
from .reading import Entry


class Here(NamedTuple):
    """A night that history has."""

    entry: Entry
    first_read_as: When
    # None for one that was scored here.
    pk: int | None

    def leaves_no_room(self, when: When) -> bool:
        """A day has one night, and a month with no day can't be told from one scored in it."""
        mine = self.entry.when
        return mine == when if when.day else not self.pk and mine[:2] == when[:2]


@dataclass
class Step:
    entry: Entry
    here: Here | None = None

    @property
    def adds(self) -> Entry:
        """A night that is here only has its gaps filled, so a correction is never undone."""
        if not self.here:
            return self.entry
        had, new = self.here.entry, self.entry
        has = {name.prize == HOSTED for name in had.names} if self.here.pk else {True, False}
        names = [name for name in new.names if (name.prize == HOSTED) not in has]
        return replace(new, names=names, notes=new.notes if names and not had.notes else [])

    @property
    def changes(self) -> bool:
        return not self.here or bool(self.adds.names)

    @property
    def differs(self) -> bool:
        had = self.here.entry if self.here and self.here.pk else self.entry
        names = set(self.entry.names) - set(self.adds.names)
        return any(fold(name.name) not in had.who(name.prize) for name in names)


def _here() -> list[Here]:
    names = defaultdict(list)
    for night, *name in NotebookName.objects.values_list("night", "prize", "name", "detail"):
        names[night].append(Name(*name))
    old = NotebookNight.objects.filter(scored_as=None).order_by("pk")
    scored = [
        (When(day.year, day.month, day.day), [Name(HOSTED, n) for n in hostess if n])
        for day, *hostess in closed_nights().values_list("date", "hostess__first_name")
    ]
    return [Here(Entry("", when, hostess, []), when, None) for when, hostess in scored] + [
        Here(Entry("", When.of(date), names[pk], [note] if note else []), When.of(first), pk)
        for pk, date, first, note in old.values_list("pk", "date", "first_read_as", "note")
    ]


def plan(entries: Iterable[Entry], club: Club) -> list[Step]:
    """Pairs each with the night that it is, if history has it. The surest pairs are made first."""

    def dated(new: Entry, old: Here) -> bool:
        return new.when in (old.entry.when, old.first_read_as)

    def hosted(new: Entry, old: Here) -> bool:
        ours, theirs = ({n.partition(" ")[0] for n in e.who(HOSTED)} for e in (new, old.entry))
        return bool(ours & theirs)

    def may_be(new: Entry, old: Here) -> bool:
        return not (new.when.day and old.entry.when.day)

    tests: list[Callable[[Entry, Here], bool]] = [
        lambda new, old: dated(new, old) and set(new.names) == set(old.entry.names),
        lambda new, old: dated(new, old) and (bool(new.when.day) or hosted(new, old)),
        # A monthly night that was moved by a day or two is still that month's.
        lambda new, old: hosted(new, old) and (may_be(new, old) or club.is_monthly),
        lambda new, old: dated(new, old) or may_be(new, old),
    ]
    by_month: dict[tuple[int, ...], list[Here]] = defaultdict(list)
    for old in _here():
        for month in {old.entry.when[:2], old.first_read_as[:2]}:
            by_month[month].append(old)
    steps, taken = [Step(entry) for entry in entries], set()
    for test in tests:
        for step in (step for step in steps if not step.here):
            free = (old for old in by_month[step.entry.when[:2]] if id(old) not in taken)
            step.here = next((old for old in free if test(step.entry, old)), None)
            taken.add(id(step.here))
    for step in (step for step in steps if not step.here):
        same = (old for old in by_month[step.entry.when[:2]] if old.leaves_no_room(step.entry.when))
        step.here = next((old._replace(pk=None) for old in same), None)
    return steps


@transaction.atomic
def bring_in(entries: list[Entry], said: Mapping[str, int | None] | None = None) -> list[Step]:
    """`said` is who a name is, where she has said so, by folded name. Returns what changed."""
    steps = [step for step in plan(entries, lock_schedule()) if step.changes]
    now, nights = timezone.now(), []
    for step in steps:
        date, note = step.entry.when.stored, step.adds.note
        pk = step.here.pk if step.here else None
        nights.append(NotebookNight(pk, date, first_read_as=date, note=note, brought_at=now))
    NotebookNight.objects.bulk_update([n for n in nights if n.pk and n.note], ["note"])
    NotebookNight.objects.bulk_create(night for night in nights if not night.pk)
    _write_names([(n, step.adds) for n, step in zip(nights, steps, strict=True)], said or {})
    return steps


def _write_names(nights: list[tuple[NotebookNight, Entry]], said: Mapping[str, int | None]) -> None:
    found = guesses(name.name for _, entry in nights for name in entry.names)
    who = {key: guess.member_id for key, guess in found.items()} | dict(said)
    still_here = set(members().values_list("pk", flat=True)) | {g.member_id for g in found.values()}
    rows = (
        NotebookName(night=night, **name._asdict(), member_id=her if her in still_here else None)
        for night, entry in nights
        for name in entry.names
        for her in [who[fold(name.name)]]
    )
    NotebookName.objects.bulk_create(rows, batch_size=1000)


@transaction.atomic
def write_night(entry: Entry, night_id: int | None = None) -> None:
    """Add one night, or correct one."""
    lock_schedule()
    date = entry.when.stored
    night = NotebookNight.objects.filter(pk=night_id).first() if night_id else None
    if night_id and not night:
        raise Refused("That night has been removed from the notebook.")
    if not night or night.date != date:
        for old in _here():
            twin = old.entry.when == entry.when and set(old.entry.names) == set(entry.names)
            if twin or old.leaves_no_room(entry.when):
                raise Refused(f"{old.entry.when} is in the club’s history already.")
    night = night or NotebookNight(first_read_as=date, brought_at=timezone.now())
    night.date, night.note = date, entry.note
    night.save()
    before = list(night.names.all())
    _write_names([(night, entry)], {fold(name.name): name.member_id for name in before})
    night.names.filter(pk__in=[name.pk for name in before]).delete()


@transaction.atomic
def identify(names: QuerySet[NotebookName], *, name: str, member: Member | None) -> None:
    lock_schedule()
    names.update(name=name, member=member and members().filter(pk=member.pk).first())


@transaction.atomic
def remove(nights: QuerySet[NotebookNight]) -> None:
    lock_schedule()
    nights.delete()
