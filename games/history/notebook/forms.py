"""Choosing a notebook, saying how it should be read, and correcting it afterward."""

import datetime as dt
import re
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.db.models import QuerySet

from games.models import NotebookName, NotebookNight
from members.editing import EditForm
from members.forms import ParagraphsField
from members.models import Member
from members.names import fold
from members.roster.draft import Source
from members.roster.forms import ReadingForm, RosterForm

from . import LONGEST_NAME, LONGEST_NOTE, Unclear, dates, people
from .cells import HOSTED, WINNER, Name, Prose, as_title, names_in
from .columns import ROLES
from .dates import When
from .reading import NOTEBOOK, Entry, Notebook, read_notebook
from .showing import OldNight

# A page may send only so many fields. The rest can be settled under "Who's who".
MOST_QUESTIONS = 200
# At the start of a cell: a quotation mark alone, or else a whole quoted cell.
_QUOTES = re.compile(r'(?<![^\t,\n]) ?(?:"(?![^\t,\r\n])|("(?:[^"]|"")*+"))')


@dataclass
class Draft(Source):
    kind = NOTEBOOK

    day_first: bool = False
    # What she has said that a column holds, by its key.
    roles: dict[str, str] = field(default_factory=dict)
    # Who she has said that a name is, by folded name.
    said: dict[str, int | None] = field(default_factory=dict)

    def read(self, today: dt.date) -> Notebook:
        known = people.known_names()
        return read_notebook(
            self.chosen, today, known=known, roles=self.roles, day_first=self.day_first
        )


class NotebookForm(RosterForm):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields[
            "rows"
        ].help_text = "Copy them from a spreadsheet, or type a night on each line."
        self.fields["rows"].widget.attrs["placeholder"] = (
            "Date, Hostess, Most wins\nMarch 1997, Gina, Beth\nApril 1997, Beth, Carol & Gina"
        )

    def clean_rows(self) -> str:
        """A pasted ditto mark would open a quotation, and swallow the rows up to the next one."""
        return _QUOTES.sub(lambda found: found[1] or "〃", self.cleaned_data["rows"])


class HowToRead(ReadingForm):
    """Only the questions that this notebook raises."""

    def __init__(self, draft: Draft, book: Notebook, data: Any = None) -> None:
        super().__init__(draft, data)
        self.draft = draft
        if book.order_unsure:
            self.fields["day_first"] = forms.ChoiceField(
                label="A date such as 3/4 is",
                choices={"": "March 4", "yes": "April 3"},
                required=False,
                initial="yes" * draft.day_first,
            )
        for column in [column for column in book.columns if column.role in ROLES][:MOST_QUESTIONS]:
            self.fields[_name("column", column.key)] = forms.ChoiceField(
                label=f"“{column.heading[:LONGEST_NAME]}” has", choices=ROLES, initial=column.role
            )
        self.columns = {_name("column", column.key): column.key for column in book.columns}

    def save(self) -> bool:
        """Whether she has changed anything."""
        self.full_clean()
        said = {name: v for name, v in self.cleaned_data.items() if name in self.changed_data}
        self.draft.tabs = said.get("tabs", self.draft.tabs)
        self.draft.saved_on = said.get("saved_on", self.draft.saved_on)
        self.draft.day_first = bool(said.get("day_first", self.draft.day_first))
        self.draft.roles |= {key: said[name] for name, key in self.columns.items() if name in said}
        return bool(said)


class WhoIsWho(forms.Form):
    """A question for each new name that may be a member's."""

    def __init__(self, draft: Draft, entries: list[Entry], data: Any = None) -> None:
        super().__init__(data)
        found = people.guesses(name.name for entry in entries for name in entry.names)
        self.draft, self.keys = draft, {}
        self.strangers = [g.name for g in found.values() if not (g.maybe or g.member_id)]
        asked = [(key, guess) for key, guess in found.items() if guess.maybe]
        asked.sort(key=lambda pair: bool(pair[1].member_id))
        for key, guess in asked[:MOST_QUESTIONS]:
            self.keys[_name("who", key)] = key
            self.fields[_name("who", key)] = forms.TypedChoiceField(
                label=f"“{guess.name}” is",
                choices=[*map(_choice, guess.maybe), (0, "Someone else, or I can’t tell")],
                coerce=int,
                initial=draft.said.get(key, guess.member_id) or 0,
            )

    def save(self) -> None:
        self.full_clean()
        self.draft.said |= {self.keys[name]: pk or None for name, pk in self.cleaned_data.items()}


def _name(prefix: str, key: str) -> str:
    return f"{prefix}-{key.replace(' ', '_')}"


def _choice(her: Member) -> tuple[int, str]:
    return her.pk, her.long_label + ("" if her.is_active else f", {her.standing}")


class NightForm(EditForm):
    date = forms.CharField(max_length=80, help_text="Such as March 11, 1997, or just March 1997.")
    hostess = forms.CharField(max_length=LONGEST_NOTE, required=False)
    winners = ParagraphsField(
        max_length=10 * LONGEST_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="A line for each prize, such as “Most wins: Gina and Beth”.",
    )
    note = ParagraphsField(
        max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: Any, night: NotebookNight | None, today: dt.date) -> None:
        self.today, initial = When(today.year, today.month, today.day), {}
        if night:
            rows = night.names.order_by("pk").values_list("prize", "name", "detail")
            was = OldNight(night.pk, When.of(night.date), night.note, [Name(*row) for row in rows])
            winners = "\n".join(f"{prize}: {who}" for prize, who in was.prizes)
            initial = {"date": str(was.when), "hostess": was.hostess, "winners": winners}
            initial["note"] = was.note
        super().__init__(data, initial=initial)

    def clean_date(self) -> When:
        text = self.cleaned_data["date"]
        try:
            when = dates.settled(text, dates.read_date(text))
        except Unclear as unclear:
            raise forms.ValidationError(str(unclear).partition(", or put")[0]) from unclear
        if when > self.today:
            raise forms.ValidationError(f"{when} is still to come.")
        return when

    def clean_hostess(self) -> list[Name]:
        return _names(self.cleaned_data["hostess"], HOSTED)

    def clean_winners(self) -> list[Name]:
        lines = (line.partition(":") for line in self.cleaned_data["winners"].splitlines())
        titled = (
            (who, as_title(start)) if colon else (start, WINNER) for start, colon, who in lines
        )
        return [name for who, prize in titled for name in _names(who, prize)]

    def clean(self) -> None:
        if self.errors:
            return
        said = self.cleaned_data
        self.entry = Entry("", said["date"], [], [])
        try:
            self.entry.take(said["hostess"] + said["winners"], [said["note"]])
        except Unclear as unclear:
            raise forms.ValidationError(str(unclear)) from unclear
        if not (self.entry.names or self.entry.note):
            raise forms.ValidationError("Give a hostess, a winner or a note.")


def _names(text: str, prize: str) -> list[Name]:
    try:
        return names_in(text.strip(), prize, people.known_names())
    except Prose as prose:
        raise forms.ValidationError(
            f"“{text.strip()[:LONGEST_NAME]}” isn’t only names. The rest can go in the note."
        ) from prose


class NameForm(forms.Form):
    name = forms.CharField(label="Her name in the notebook", max_length=LONGEST_NAME)
    member = forms.TypedChoiceField(label="She is", coerce=int)
    first = forms.ChoiceField(label="From")
    last = forms.ChoiceField(
        label="Until", help_text="If two people had this name, take one’s years at a time."
    )

    def __init__(self, data: Any, one: NotebookName) -> None:
        self.same = NotebookName.objects.filter(name=one.name, member=one.member_id)
        years = sorted({date[:4] for date in self.same.values_list("night__date", flat=True)})
        initial = {"name": one.name, "member": one.member_id or 0}
        super().__init__(data, initial=initial | {"first": years[0], "last": years[-1]})
        self.members = people.members().in_bulk()
        in_order = sorted(self.members.values(), key=lambda her: fold(her.label))
        choices = [(0, "Only a name in the notebook"), *map(_choice, in_order)]
        self.fields["member"].choices = choices  # type: ignore[attr-defined]
        for end in ("first", "last"):
            self.fields[end].choices = [(year, year) for year in years]  # type: ignore[attr-defined]
            if len(years) == 1:
                del self.fields[end]

    def clean_name(self) -> str:
        names = _names(self.cleaned_data["name"], WINNER)
        if len(names) != 1 or names[0].detail:
            raise forms.ValidationError("Give just one name, with no numbers or brackets.")
        return names[0].name

    @property
    def member_chosen(self) -> Member | None:
        return self.members.get(self.cleaned_data["member"])

    @property
    def names(self) -> QuerySet[NotebookName]:
        if "first" not in self.fields:
            return self.same
        first, last = sorted(int(self.cleaned_data[end]) for end in ("first", "last"))
        return self.same.filter(night__date__gte=first, night__date__lt=last + 1)
