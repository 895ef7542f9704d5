import datetime as dt
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from members.amounts import MAX_DUES, DollarsField, dollars
from members.asking import NameField
from members.editing import EditForm
from members.forms import DetailsForm, LineField, ParagraphsField
from members.models import Club, Member

from .attendance import by_name, regulars, subs
from .models.night import Night, Times
from .words import clock

NOT_NEEDED = "none"
OCCASION = ("name", "price_cents", "cause")


def person_field(people: list[Member], nobody: str, **more: Any) -> forms.TypedChoiceField:
    """One of some people already read, in the order given."""
    by_id = {person.pk: person for person in people}
    return forms.TypedChoiceField(
        choices=[("", nobody), *by_id.items()],
        coerce=lambda pk: by_id.get(int(pk)),
        empty_value=None,
        error_messages={"invalid_choice": "Choose someone from the list."},
        **more,
    )


def date_field(label: str, **more: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, **more)


def time_field(label: str) -> forms.TimeField:
    widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    return forms.TimeField(label=label, widget=widget)


def check_times(doors: dt.time, first_roll: dt.time, home_by: dt.time) -> None:
    if first_roll < doors:
        raise ValidationError(
            f"The first roll, at {clock(first_roll)}, is before doors open at {clock(doors)}."
        )
    if dt.time(4) < home_by <= first_roll:
        raise ValidationError(
            f"Home by {clock(home_by)} is no later than the first roll, at {clock(first_roll)}."
        )


class NightForm(EditForm):
    """The date, hostess and occasion are for an organizer. A hostess may change the rest."""

    date = date_field("Date")
    venue = LineField(
        label="Somewhere else",
        max_length=200,
        required=False,
        help_text="The place and its address, if it’s not at the hostess’s home.",
    )
    theme = LineField(max_length=80, required=False)
    note = ParagraphsField(
        label="A note for everyone",
        max_length=500,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    doors = time_field("Doors open")
    first_roll = time_field("First roll")
    home_by = time_field("Home by")
    name = LineField(label="What it’s called", max_length=60, required=False)
    price_cents = DollarsField(label="Price", allow_zero=True, max_cents=MAX_DUES, required=False)
    cause = LineField(
        label="Raising money for",
        max_length=60,
        required=False,
        help_text="The prizes then stay at their listed amounts, and the cause gets the rest.",
    )

    def __init__(self, data: Any, *, night: Night, club: Club, by: Member) -> None:
        super().__init__(data)
        self.club, self.hostess = club, night.hostess
        hostesses = by_name({*regulars(), *filter(None, [night.hostess])})
        self.people = {str(her.pk): her for her in by_name({*hostesses, *subs()})}
        self.fields["hostess"] = forms.ChoiceField(
            choices={"": "Nobody yet", NOT_NEEDED: "No hostess is needed"}
            | {str(her.pk): her.label for her in hostesses},
            required=False,
            error_messages={"invalid_choice": "Choose someone from the list."},
        )
        if night.hostess and (night.venue or night.note) and not club.venue:
            warning = f"A new hostess doesn’t keep {night.hostess}’s place or note."
            self.fields["hostess"].help_text = warning
        self.fields["co_hostess_ids"] = forms.MultipleChoiceField(
            label="Co-hostesses",
            choices={pk: her.label for pk, her in self.people.items()},
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        if club.venue or night.no_hostess:
            self.fields["venue"].label = "Place"
            self.fields["venue"].help_text = "Leave this empty if it’s at the hostess’s home."
        self.order_fields(["date", "hostess", "co_hostess_ids"])
        self.initial = {name: night.serializable_value(name) for name in self.fields}
        self.initial["hostess"] = NOT_NEEDED if night.no_hostess else night.hostess_id
        self.initial["co_hostess_ids"] = [
            pk for pk in self.people if int(pk) in night.co_hostess_ids
        ]
        self.initial |= night.times(club)._asdict()
        usual = dollars(club.dues_cents)
        self.fields[
            "price_cents"
        ].help_text = f"For each player. Left empty, it’s {usual} as usual."
        for name in () if by.is_organizer else ("date", "hostess", *OCCASION):
            del self.fields[name]

    def plan(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in OCCASION]

    def occasion(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in OCCASION]

    def is_an_occasion(self) -> bool:
        return any(field.value() not in (None, "") for field in self.occasion())

    def clean(self) -> None:
        data = self.cleaned_data
        hostess = data.get("hostess", str(self.hostess and self.hostess.pk))
        if hostess in data.get("co_hostess_ids", ()) and "hostess" not in self.changed_data:
            self.add_error("co_hostess_ids", f"{self.people[hostess]} is the hostess already.")
        if all(name in data for name in Times._fields):
            check_times(*(data[name] for name in Times._fields))

    def changes(self) -> dict[str, Any]:
        changes = {name: self.cleaned_data[name] for name in self.changed_data}
        if (hostess := changes.get("hostess")) is not None:
            changes |= {"hostess": self.people.get(hostess), "no_hostess": hostess == NOT_NEEDED}
        if (helpers := changes.pop("co_hostess_ids", None)) is not None:
            changes["co_hostesses"] = [self.people[pk] for pk in helpers]
        # A usual time is not stored, so the night follows when the club changes it.
        usual = [name for name in Times._fields if changes.get(name) == getattr(self.club, name)]
        return changes | dict.fromkeys(usual)


class CancelForm(forms.Form):
    why = LineField(label="Anything to add?", max_length=200, required=False)


class SubForm(forms.Form):
    guest = NameField(label="Or a friend’s name")

    def __init__(self, data: Any, *, choices: list[Member]) -> None:
        super().__init__(data)
        self.fields["guest"].playing = regulars().values_list("pk", flat=True)  # type: ignore[attr-defined]
        if choices:
            sub = person_field(choices, "Choose a sub", label="One of our subs", required=False)
            self.fields = {"sub": sub, **self.fields}
        else:
            self.fields["guest"].label = "Her name"

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data.get("sub")) == bool(data["guest"]):
            raise ValidationError("Choose one sub, or type one friend’s name.")


class BringForm(EditForm):
    brings = LineField(label="What you’re bringing", max_length=80, required=False)


class KindForm(forms.Form):
    kind = forms.ChoiceField(
        label="She is",
        widget=forms.RadioSelect,
        initial=Member.Kind.REGULAR,
        choices=[
            (Member.Kind.REGULAR, "A regular, invited to every night"),
            (Member.Kind.SUB, "A sub, asked when a seat is open"),
        ],
    )


class NewMemberForm(KindForm, DetailsForm):
    field_order = ("first_name", "last_name", "kind")
