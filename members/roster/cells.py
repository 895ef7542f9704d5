"""One row of a roster, as the text for each of a person's details."""

import re

from django.core.exceptions import ValidationError

from members.birthdays import read_birthday
from members.models import Member
from members.names import split_name

from .columns import Columns, kind_named, words

Details = dict[str, str]

_NOTHING = {"", "n a", "na", "none", "no", "null", "unknown", "tbd", "no email", "no phone"}
# A "Status" that leaves it to the divider above her.
_EITHER = {"", "active", "current"}
_YES = {"y", "yes", "x", "true", "1", "✓", "✔"}
_NO = {"n", "no", "false", "0", "-"}
_EMAIL = re.compile(r"(?:mailto:|[^<>@]*<)([^<>@]+@[^<>]+)>?")
_BULLET = re.compile(r"^(\d+[.)]|[-•*]) ")
_ASIDE = re.compile(r"(.+?) ?(?:\((.+)\)| - (.+))")


def under_headings(cells: list[str], columns: Columns) -> Details:
    def filled(*details: str) -> list[str]:
        indexes = (i for detail in details for i in columns.get(detail, ()) if i < len(cells))
        return [cells[i] for i in indexes if cells[i]]

    def given(*details: str) -> list[str]:
        return [cell for cell in filled(*details) if words(cell) not in _NOTHING]

    def first(cells: list[str]) -> str:
        return cells[0] if cells else ""

    last_name = first(filled("last_name"))
    if first_name := first(filled("first_name")):
        name = {"first_name": first_name, "last_name": last_name}
    elif last_name and " " not in first(filled("name")):
        name = {"first_name": first(filled("name")), "last_name": last_name}
    else:
        name = _name(first(filled("name")))
    # A spreadsheet drops the zero from 02134.
    zip_code = re.sub(r"^(?=\d{4}$)", "0", first(given("zip")))
    region = " ".join([*given("state"), zip_code]).strip()
    return {
        "kind": _kind(filled("kind"), filled("is_sub"), filled("is_regular"), columns),
        **name,
        "email": _email(first(given("email"))),
        "phone": first(given("cell", "phone")),
        "address": ", ".join(filter(None, [*given("street", "city"), region])),
        "birthday": " ".join(given("birthday")),
        "food_notes": "; ".join(given("food_notes")),
    }


def without_headings(cells: list[str], *, by_commas: bool) -> Details:
    """The name comes first. Each other cell has to show by its shape what it is."""
    name, *rest = (cell for cell in cells if cell)
    details, previous = _name(name), "name"
    for cell in rest:
        detail = _looks_like(cell)
        if previous == "address" and detail in {"", "address"}:
            details["address"] += f", {cell}"
            continue
        # "Gina, Dorothy" and "Torres, Gina" look alike, but a spreadsheet's cells are one person.
        if not detail and previous == "name" and not details["last_name"] and not by_commas:
            detail = "last_name"
        if not detail or details.get(detail):
            raise ValidationError(
                f"“{cell[:60]}” could be several things. Put one person on each line, "
                "first name first, or start with headings such as Name, Phone and Email."
            )
        details[detail], previous = cell, detail
    kind = kind_named(details.get("kind", "")) or ""
    return {**details, "kind": kind, "email": _email(details.get("email", ""))}


def _looks_like(cell: str) -> str:
    if "@" in cell:
        return "email"
    if kind_named(cell):
        return "kind"
    try:
        read_birthday(cell[:40])
    except ValidationError:
        if re.match(r"\d+\w? +[^\W\d]|\d{5}(-\d{4})?$", cell):
            return "address"
        return "phone" if sum(map(str.isdigit, cell)) >= 7 else ""
    return "birthday"


def _name(text: str) -> Details:
    text, found = _BULLET.sub("", text[:200]), {}
    if (aside := _ASIDE.fullmatch(text)) and (kind := kind_named(aside[2] or aside[3])):
        text, found = aside[1], {"kind": kind}
    last, comma, first = (part.strip() for part in text.partition(","))
    if not (comma and first) or words(first) in {"jr", "sr"}:
        first, last = split_name(text.replace(",", " "))
    return {"first_name": first, "last_name": last, **found}


def _email(text: str) -> str:
    wrapped = _EMAIL.fullmatch(text)
    return wrapped[1] if wrapped else text


def _kind(named: list[str], is_sub: list[str], is_regular: list[str], columns: Columns) -> str:
    """Empty if the row doesn't say."""
    regular, sub = Member.Kind.REGULAR, Member.Kind.SUB
    said = {cell: kind_named(cell) for cell in named if words(cell) not in _EITHER}
    kinds = set(said.values())
    for cells, yes, no in ((is_sub, sub, regular), (is_regular, regular, sub)):
        for cell in cells:
            tick = cell.lower()
            said[cell] = yes if tick in _YES else no if tick in _NO else kind_named(cell)
            kinds.add(said[cell])
    if unclear := [cell for cell, kind in said.items() if not kind]:
        raise ValidationError(f"“{unclear[0][:60]}” should say regular or sub.")
    if len(kinds) > 1:
        raise ValidationError("She is marked as both a regular and a sub.")
    if not kinds and "is_regular" in columns and "is_sub" not in columns:
        return sub
    return str(kinds.pop()) if kinds else ""
