"""Whose birthday a night is the one to mark."""

from collections.abc import Iterable

from members.birthdays import FURTHEST, Birthday
from members.models import Member

from .models import Night


def birthdays_at(night: Night, people: Iterable[Member]) -> list[str]:
    """Such as "Gina (March 14)", in order of date. A party takes none from the club's own night."""
    born = [
        (Birthday(her.birthday_month, her.birthday_day), her.label)
        for her in people
        if her.birthday_month and her.birthday_day
    ]
    if not born:
        return []
    around = Night.objects.filter(
        date__range=(night.date - 3 * FURTHEST, night.date + 3 * FURTHEST), extra=False
    )
    others = list(around.exclude(status=Night.Status.CANCELED).values_list("date", flat=True))
    kept = [(date, day, name) for day, name in born if (date := day.kept_at(night.date, others))]
    itself = (night.date.month, night.date.day)
    return [
        f"{name} ({'on the night itself' if day == itself else day})"
        for _, day, name in sorted(kept)
    ]
