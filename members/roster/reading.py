"""Rows as people, with every problem named by its row. Nothing here touches the database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError

from members.birthdays import two_numbers
from members.forms import DetailsForm
from members.models import Member
from members.names import and_list, fold

from . import MAX_PEOPLE, BadRoster
from .accents import garbled_word
from .cells import Details, under_headings, without_headings
from .columns import Columns, kind_named, read_headings, words
from .files import ROOM_FOR_TITLES, TOO_MANY, Row, Sheet

_REMARK = re.compile(
    r"^(#|\W*$|\d{1,4}\.?$|(grand )?totals?\b|count\b|page \d)|.:"
    r"|\b(bunco|bunko|roster|updated|revised|printed|exported|generated|as of|please)\b",
    re.IGNORECASE,
)
_FORMER = re.compile(r"(former|past|retired|inactive|old|wait ?(ing )?list|guests)( members?)?")


class Person(NamedTuple):
    where: str
    kind: str
    # Values for `Member`'s fields.
    details: dict[str, Any]

    @property
    def name(self) -> str:
        return "{first_name} {last_name}".format(**self.details).strip()


@dataclass
class Roster:
    people: list[Person] = field(default_factory=list)
    # What was left out or assumed, so that nothing is decided silently.
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_roster(
    sheets: list[Sheet], *, kind: str = Member.Kind.REGULAR, unit: str = "Row"
) -> Roster:
    """`kind` is for those whom the roster doesn't call regular or sub."""
    roster, rows = Roster(), list[tuple[str, Details]]()
    chosen = _chosen(sheets, roster)
    for sheet in chosen:
        place = f"“{sheet.title}”, {unit.lower()}" if len(chosen) > 1 else unit
        rows += _rows(sheet, kind_named(sheet.title) or kind, place, roster)
    if len(rows) > MAX_PEOPLE:
        raise BadRoster(TOO_MANY)
    _settle_birthdays(rows, roster)
    for where, details in rows:
        _check(where, details, roster)
    _drop_repeats(roster)
    if roster.problems:
        raise BadRoster(*roster.problems)
    if not roster.people:
        raise BadRoster("There are no names in it. Put one person on each row.")
    return roster


def _chosen(sheets: list[Sheet], roster: Roster) -> list[Sheet]:
    """Of a workbook's tabs: the one that looks most like a roster, and any named for subs."""
    sheets = [sheet for sheet in sheets if sheet.rows]
    others = [sheet for sheet in sheets if kind_named(sheet.title) != Member.Kind.SUB]
    main = max(others, key=lambda s: (bool(kind_named(s.title)), len(_header(s)[1])), default=None)
    left_out = [sheet for sheet in others if sheet is not main]
    roster.notes += [f"The tab “{sheet.title}” was left out." for sheet in left_out]
    return [sheet for sheet in sheets if sheet not in left_out]


def _header(sheet: Sheet) -> tuple[int, Columns]:
    found = enumerate(read_headings(row.cells) for row in sheet.rows[:ROOM_FOR_TITLES])
    for index, columns in found:
        if "name" in columns or "first_name" in columns or len(columns) > 2:
            return index, columns
    return 0, {}


def _rows(sheet: Sheet, kind: str, place: str, roster: Roster) -> Iterator[tuple[str, Details]]:
    start, _ = _header(sheet)
    columns, width = Columns(), 0
    for index, row in enumerate(sheet.rows):
        where, filled = f"{place} {row.number}", [cell for cell in row.cells if cell]
        if divider := _divider(row):
            kind = divider
        elif index < start:
            roster.notes.append(f"{where} is above the headings, and was left out.")
        elif headings := _new_headings(row, columns, where, roster):
            columns, width = headings, len(row.cells)
            kind = _kind_in_heading(row, columns) or kind
        elif len(filled) == 1 and _FORMER.fullmatch(words(filled[0])):
            roster.notes.append(f"{where} says “{filled[0]}”, so the rows below it were left out.")
            kind = ""
        elif _is_remark(filled):
            roster.notes.append(f"{where}, “{filled[0][:60]}”, is not a person, and was left out.")
        elif kind:
            try:
                details = _details(row, columns, width, sheet)
                _check_accents(details, sheet)
            except ValidationError as error:
                roster.problems.append(f"{where}: {error.messages[0]}")
            else:
                yield where, {**details, "kind": details["kind"] or kind}


def _details(row: Row, columns: Columns, width: int, sheet: Sheet) -> Details:
    if not columns:
        return without_headings(row.cells, by_commas=sheet.by_commas)
    if any(row.cells[width:]):
        raise ValidationError("there are more cells than headings. Is there a stray comma?")
    return under_headings(row.cells, columns)


def _check_accents(details: Details, sheet: Sheet) -> None:
    name = f"{details['first_name']} {details['last_name']}"
    prose = (details.get(detail, "") for detail in ("address", "food_notes"))
    if sheet.guessed and (word := garbled_word(name, *prose)):
        raise ValidationError(
            f"“{word[:60]}” looks like a misread accent. Say where the file was saved, "
            "most likely on a Mac, or save it as Excel (.xlsx)."
        )


def _kind_in_heading(row: Row, columns: Columns) -> str | None:
    """The names' heading may be the divider too: "Subs, Phone, Email"."""
    heading = words(row.cells[columns["name"][0]]) if "name" in columns else ""
    kind = kind_named(heading)
    return kind if kind == Member.Kind.SUB or heading == "regulars" else None


def _divider(row: Row) -> str | None:
    filled = {cell for cell in row.cells if words(cell)}
    if len(filled) != 1 or len(text := filled.pop()) < 3:
        return None
    # "Subs: call in this order" is a divider, but "Sub: Angela" may be a person.
    return kind_named(re.split(r" \(|(?::| [-–—]) [a-z]", text)[0])


def _is_remark(filled: list[str]) -> bool:
    """A title, a total, a ruled line or a numbered line left blank."""
    if re.match(r"(?i)(sub|regular)s? ?[:–—-] ?\w", filled[0]):
        return False
    no_details = not any(re.search(r"[^\W\d]|\d{3}\W?\d{4}", cell) for cell in filled[1:])
    return no_details and bool(_REMARK.search(filled[0][:200]))


def _new_headings(row: Row, current: Columns, where: str, roster: Roster) -> Columns:
    """The headings, which may be given again for the subs or for each printed page."""
    columns = read_headings(row.cells)
    if "name" not in columns and "first_name" not in columns:
        if len(columns) > 2 and not current:
            raise BadRoster(f"{where}: no column is headed Name or First name.")
        return {}
    if current and len(columns) < min(len(current), 2):
        return {}
    if len(columns.get("name", ())) > 1 or len(columns.get("first_name", ())) > 1:
        raise BadRoster(f"{where}: two columns hold names. Put everyone in one column.")
    used = {index for indexes in columns.values() for index in indexes}
    unused = [f"“{cell[:40]}”" for i, cell in enumerate(row.cells) if cell and i not in used]
    if unused and columns != current:
        roster.notes.append(f"Columns left out: {and_list(unused)}.")
    return columns


def _settle_birthdays(rows: list[tuple[str, Details]], roster: Roster) -> None:
    """Whether 3/4 is in March or April is decided by the rest of its column."""
    dates = [(where, d, pair) for where, d in rows if (pair := two_numbers(d.get("birthday", "")))]
    month_first = any(a <= 12 < b for _, _, (a, b) in dates)
    day_first = any(b <= 12 < a for _, _, (a, b) in dates)
    unsure = [(where, d, (a, b)) for where, d, (a, b) in dates if a != b and max(a, b) <= 12]
    for where, details, (a, b) in unsure:
        if day_first and not month_first:
            details["birthday"] = f"{b}/{a}"
        elif day_first or (not month_first and "." in details["birthday"]):
            roster.problems.append(
                f"{where}: the birthday “{details['birthday']}” could be day first or month "
                "first. Spell out the month, like March 4."
            )
    if unsure and not (month_first or day_first):
        roster.notes.append("Birthdays were read month first, so 3/4 is March 4.")


def _check(where: str, details: Details, roster: Roster) -> None:
    form = DetailsForm({**details, "wants_reminders": "on"})
    name = f"{details['first_name']} {details['last_name']}".strip()
    if not details["first_name"]:
        roster.problems.append(f"{where}: the {'first ' if name else ''}name is missing.")
    elif re.search(r"[@:]| - |\d{3}\W?\d{4}", name) or not any(map(str.isalpha, name)):
        roster.problems.append(
            f"{where}: “{name[:60]}” isn’t just a name. Put a comma before anything else."
        )
    elif form.is_valid():
        roster.people.append(Person(where, details["kind"], form.details))
    else:
        roster.problems += [f"{where}: {_why(form, name)}" for name in form.errors]


def _why(form: DetailsForm, name: str) -> str:
    if form.has_error(name, "max_length"):
        limit = form.fields[name].max_length  # type: ignore[attr-defined]
        return f"the {form[name].label} is over {limit} characters.".lower()
    if name == "email":
        return f"“{form.data[name]}” isn’t an email address."
    return str(form.errors[name][0])


def _drop_repeats(roster: Roster) -> None:
    """Namesakes are two people only if an email or a phone tells them apart."""
    by_name: dict[str, list[Person]] = {}
    kept = []
    for person in roster.people:
        namesakes = by_name.setdefault(fold(person.name), [])
        twin = next((p for p in namesakes if not _differ(p, person)), None)
        if not twin:
            namesakes.append(person)
            kept.append(person)
        elif twin[1:] == person[1:] and any(
            person.details[d] for d in ("last_name", "email", "phone")
        ):
            roster.notes.append(f"{person.where} repeats {twin.where.lower()}, and was left out.")
        else:
            roster.problems.append(
                f"{person.where}: {person.name} is also on {twin.where.lower()}. Keep one of "
                "them, or if they are two people, add a last name or an initial."
            )
    roster.people = kept


def _differ(one: Person, other: Person) -> bool:
    pairs = [(one.details[detail], other.details[detail]) for detail in ("email", "phone")]
    compared = [a != b for a, b in pairs if a and b]
    return bool(compared) and all(compared)
