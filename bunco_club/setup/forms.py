"""The questions of set-up, a form for each step."""

import datetime as dt
import hashlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.presets import PRESET_WORDS
from games.rules.house import HouseRules
from games.rules.sense import problems
from members.amounts import MAX_DUES, DollarsField
from members.asking import Question, wait_for
from members.club_forms import time_zones
from members.forms import LineField, MailField, PhoneField
from members.models import Club, Member
from members.names import fold
from members.roster import BadRoster
from members.roster.files import read_text
from members.roster.reading import Person, Roster, read_roster
from members.signin.forms import NewPasswordForm
from schedule.calendar_forms import CalendarForm
from schedule.newcomers import SeatsField
from schedule.pattern import meeting_days

from .people import each_once

MAX_PLAYERS = 100


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


class ClubForm(CalendarForm):
    name = LineField(label="Club name", max_length=60)
    time_zone = forms.ChoiceField(choices=time_zones)
    preset = forms.ChoiceField(choices={key: key for key in PRESET_WORDS}, initial="shady_creek")


def _names_field(label: str, rows: int, help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "spellcheck": "false", "autocapitalize": "words"})
    return forms.CharField(
        label=label,
        required=False,
        strip=False,
        max_length=30_000,
        help_text=help_text,
        widget=widget,
    )


class PlayersForm(forms.Form):
    """Cleans to `people`, with the organizer at place `you`, and `notes` on lines left out."""

    your_name = LineField(max_length=80, help_text="You’ll be the club’s organizer.")
    your_phone = PhoneField(help_text="So that members can text you.")
    your_email = MailField(help_text="For the club’s news, and in case you forget your password.")
    regulars = _names_field(
        "The regulars, one on each line",
        8,
        "Add a phone or email after a comma if you like, or paste rows from a spreadsheet.",
    )
    subs = _names_field("The subs, if any", 3, "People you call on to fill a seat.")
    seats_to_fill = SeatsField(required=False)
    forming = forms.BooleanField(
        label="We haven’t started, so nobody owes dues yet", required=False
    )

    questions: Sequence[Question] = ()

    def clean_your_name(self) -> Roster:
        return _read(self.cleaned_data["your_name"], Member.Kind.REGULAR, where="Line 1: ")

    def clean_regulars(self) -> Roster:
        return _read(self.cleaned_data["regulars"], Member.Kind.REGULAR)

    def clean_subs(self) -> Roster:
        return _read(self.cleaned_data["subs"], Member.Kind.SUB)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        rosters = [self.cleaned_data[name] for name in ("your_name", "regulars", "subs")]
        [you], regulars, subs = (roster.people for roster in rosters)
        for detail in ("phone", "email"):
            you.details[detail] = self.cleaned_data[f"your_{detail}"] or you.details[detail]
        notes = [note for roster in rosters for note in roster.notes]
        regular_names = {fold(person.name) for person in regulars}
        if both := [person.name for person in subs if fold(person.name) in regular_names]:
            raise ValidationError(
                {"subs": f"{both[0]} is a regular too. If there are two, add their last names."}
            )
        people, place, self.questions = each_once(regulars + subs, you, self.data)
        wait_for(self.questions)
        seats = self.cleaned_data["seats_to_fill"]
        full_at = seats and seats + sum(her.kind == Member.Kind.REGULAR for her in people)
        growing = {"full_at": full_at or None, "forming": self.cleaned_data["forming"]}
        return {"people": people, "you": place, "notes": notes, **growing}


def _read(text: str, kind: str, where: str = "") -> Roster:
    """`where` is left off the front of each problem."""
    if not text.strip():
        return Roster()
    try:
        roster = read_roster(read_text(text), kind=kind, unit="Line")
    except BadRoster as bad:
        raise ValidationError([line.removeprefix(where) for line in bad.problems[:10]]) from bad
    if len(roster.people) > MAX_PLAYERS:
        raise ValidationError(f"Start with up to {MAX_PLAYERS}. You can import the rest afterward.")
    return roster


class HostsForm(forms.Form):
    """A turn and an address for each regular.

    Cleans to `order`, and by place to `addresses` and the month that she always `hosts_in`.
    """

    def __init__(
        self, *args: Any, club: Club, dates: list[dt.date], people: list[Person], **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self.club, each = club, club.hostesses
        regulars = {i: her for i, her in enumerate(people) if her.kind == Member.Kind.REGULAR}
        self.dates = dates or list(islice(meeting_days(club, club.today()), len(regulars)))
        choices = [(n, self._turn(*divmod(n, each))) for n in range(len(regulars))]
        # If she goes back and changes the list, the turns start over and the addresses stay.
        everyone = _tag("\n".join(her.name for her in regulars.values()))
        self.names = {}
        for turn, (place, her) in enumerate(regulars.items()):
            month, address = f"month-{everyone}-{turn}", f"address-{_tag(repr(her.details))}"
            self.names[place] = (her.name, month, address)
            self.fields[month] = forms.TypedChoiceField(choices=choices, coerce=int, initial=turn)
            self.fields[month].widget.attrs = {"aria-label": f"When {her.name} hosts"}
            self.fields[address] = LineField(
                max_length=200, required=False, initial=her.details["address"]
            )
            self.fields[address].widget.attrs |= {
                "aria-label": f"{her.name}’s address",
                "placeholder": "Address (optional)",
                "autocomplete": "off",
            }
        self.always = f"always-{everyone}"
        self.fields[self.always] = forms.TypedMultipleChoiceField(
            label="Who keeps her month every year?",
            choices={place: her.name for place, her in regulars.items()},
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def _turn(self, night: int, place: int) -> str:
        day = self.dates[night] if night < len(self.dates) else None
        when = f"{day:%B} {day.day}, {day.year}" if day else f"Night {night + 1}"
        return (
            f"{when}, co-hostess{f' {place}' if self.club.hostesses > 2 else ''}" if place else when
        )

    def keeps_her_month(self) -> forms.BoundField:
        return self[self.always]

    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField]]:
        return [(name, self[month], self[address]) for name, month, address in self.names.values()]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return {}
        turns: dict[int, int] = {}
        for place, (_, month, _) in self.names.items():
            if (taken_by := turns.setdefault(self.cleaned_data[month], place)) != place:
                self.add_error(month, f"{self.names[taken_by][0]} has that {self.club.period} too.")
        nights = {place: turn // self.club.hostesses for turn, place in turns.items()}
        dated = {place for place, night in nights.items() if night < len(self.dates)}
        always = [p for p in self.cleaned_data[self.always] if p in dated]
        return {
            "hosts_in": {place: self.dates[nights[place]].month for place in always},
            "order": [turns[turn] for turn in sorted(turns)],
            "addresses": {place: self.cleaned_data[row[2]] for place, row in self.names.items()},
        }


class FinishForm(NewPasswordForm):
    """Dues, prizes and the organizer's sign-in. Last, so that the password is never stored."""

    def __init__(self, *args: Any, club: Club, preset: str, you: Person, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.rules = HouseRules.from_json(club.house_rules)
        self.fields["username"].initial = you.details["first_name"].lower()
        # Named for the preset, so that choosing the other one brings its own amounts.
        self.dues_name = f"{preset}-dues"
        self.prize_names = {f"{preset}-{prize.key}": prize for prize in self.rules.prizes}
        self.fields[self.dues_name] = DollarsField(
            label="Dues for each night",
            help_text=f"{club.dues_choices[club.dues_when]}.",
            initial=club.dues_cents,
            allow_zero=True,
            max_cents=MAX_DUES,
        )
        for name, prize in self.prize_names.items():
            self.fields[name] = DollarsField(
                label=prize.name + (f" (if {prize.min_sheets}+ play)" if prize.min_sheets else ""),
                initial=prize.cents,
                allow_zero=True,
                max_cents=MAX_DUES,
            )

    def dues(self) -> forms.BoundField:
        return self[self.dues_name]

    def prizes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.prize_names]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not data.keys() >= {self.dues_name, *self.prize_names}:
            return data
        prizes = [replace(prize, cents=data[name]) for name, prize in self.prize_names.items()]
        rules = replace(self.rules, prizes=tuple(prize for prize in prizes if prize.cents))
        if found := problems(rules):
            raise ValidationError(found)
        return data | {"dues_cents": data[self.dues_name], "rules": rules}
