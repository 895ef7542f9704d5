"""The hostess's forms."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib.postgres.forms import SimpleArrayField
from django.http import QueryDict

from games.finish.paper import needs_losses
from games.rules.house import MAX_PLAYERS, MAX_ROUNDS, HouseRules
from games.rules.measures import LOSSES, POINTS, WINS
from members.asking import NameField, NamesField
from members.models import Member
from schedule.attendance import Expected
from schedule.here import starters

MAX_BUNCOS = 99
MAX_SCORE = 999
MAX_NIGHT_POINTS = 9999


class NumberChoice(forms.TypedChoiceField):
    def __init__(self, choices: Iterable[tuple[Any, Any]], **options: Any) -> None:
        super().__init__(choices=list(choices), coerce=int, empty_value=None, **options)


class DoorForm(forms.Form):
    here = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        error_messages={"invalid_choice": "The list has changed. Please check it again."},
    )
    guests = NamesField(label="Guests’ names", most=MAX_PLAYERS)
    # Who was checked when the page was opened.
    was = SimpleArrayField(forms.IntegerField(), required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, listed: Sequence[Expected]) -> None:
        here = [member.pk for member in starters(listed)]
        super().__init__(data, initial={"here": here, "was": here})
        self.people = {entry.member.pk: entry.member.label for entry in listed}
        self.fields["here"].choices = self.people  # type: ignore[attr-defined]
        self.checked = {pk for pk in self.people if str(pk) in map(str, self["here"].value())}
        self.fields["guests"].playing = self.checked  # type: ignore[attr-defined]

    @property
    def changes(self) -> dict[int, bool]:
        """Only what she changed, so that an answer or a tick that came in meanwhile stands."""
        was = (self.cleaned_data if "was" in self.data else self.initial)["was"]
        return {pk: pk in self.checked for pk in self.checked ^ set(was) if pk in self.people}


class WhoForm(forms.Form):
    """Someone from a list or a new guest, and the round that she starts from."""

    guest = NameField(label="A guest’s name")

    def __init__(
        self, *args: Any, people: Iterable[Member], rounds: Iterable[int], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        moved_on = "Play has moved on since this page was opened. Choose the round again."
        self.fields["who"] = NumberChoice([(p.pk, p.label) for p in people], required=False)
        self.fields["round"] = NumberChoice(
            [(r, r) for r in rounds], error_messages={"invalid_choice": moved_on}
        )

    def clean(self) -> None:
        if self.cleaned_data.get("who") and self.cleaned_data.get("guest"):
            self.add_error("guest", "Choose a name from the list or type one, but not both.")


def count_field(label: str, most: int, **options: Any) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "aria-label": label})
    return forms.IntegerField(label=label, min_value=0, max_value=most, widget=widget, **options)


def total_field(label: str, column: str, rules: HouseRules, initial: int | None) -> forms.Field:
    most = {WINS.key: MAX_ROUNDS, LOSSES.key: MAX_ROUNDS, POINTS.key: MAX_NIGHT_POINTS}
    needed = column in most and (column != LOSSES.key or needs_losses(rules))
    return count_field(label, most.get(column, MAX_BUNCOS), required=needed, initial=initial)
