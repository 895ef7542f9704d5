"""What an import will do or has done, in words."""

from django.template.defaultfilters import pluralize

from members.names import and_list

from .importing import Step

_FILLED = {
    "last_name": "last name",
    "email": "email",
    "phone": "phone",
    "address": "address",
    "birthday_day": "birthday",
    "food_notes": "food notes",
}


def outcome(step: Step) -> str:
    """For someone whom the club already knows."""
    if not step.member:
        return ""
    if not step.member.is_active:
        return "Retired, and stays retired."
    if "kind" in step.fills:
        return f"Has played as a guest, and becomes a {step.person.kind}."
    name = f"{step.member.full_name}, " if step.member.full_name != step.person.name else ""
    filled = and_list([word for name, word in _FILLED.items() if name in step.fills])
    change = f"Adds her {filled}." if filled else "Nothing changes."
    return f"Already here as {name}a {step.member.kind}. {change}"


def totals(steps: list[Step], *, done: bool) -> str:
    new = sum(not step.member for step in steps)
    known, filled = len(steps) - new, sum(bool(step.fills) for step in steps)
    parts = [f"{new} {pluralize(new, 'person,people')} {'added' if done else 'to add'}"]
    if known:
        parts.append(f"{known} already in the club")
    if filled:
        parts[-1] += f" ({filled} with new details)"
    return ", ".join(parts) + "."
