"""Our quick widgets behave as Django's own do."""

import pytest
from django import forms
from django.test.html import parse_html

from members.models import Member
from members.widgets import LongList, Options, PlainHidden, PlainNumber

CHOICES = [
    ("", "Choose"),
    (1, '<option value="10">'),
    ("Near & far", [(10, "Zoë"), (0, "Ghost"), ('"', "Quote")]),
]


def form_with(field, data=None):
    form = forms.Form(data)
    form.fields["who"] = field
    return form


@pytest.mark.parametrize("chosen", [None, 0, 1, 10, '"', "gone"])
def test_a_long_list_looks_like_a_short_one(chosen):
    ours = form_with(LongList(Options(CHOICES), initial=chosen))
    theirs = form_with(forms.ChoiceField(choices=CHOICES, initial=chosen))
    assert parse_html(str(ours["who"])) == parse_html(str(theirs["who"]))


@pytest.mark.parametrize(("sent", "changed"), [("7", False), ("8", True), ("", True)])
def test_a_long_list_of_people_knows_whether_she_was_changed(sent, changed):
    gina, dorothy = Member(pk=7), Member(pk=8)
    people = Options([(None, "Nobody"), (gina, "Gina"), (dorothy, "Dorothy")])
    form = form_with(LongList(people, initial=7, required=False), {"who": sent})
    assert form.is_valid()
    assert form.cleaned_data["who"] == {"7": gina, "8": dorothy, "": None}[sent]
    assert form.has_changed() == changed


def test_a_long_list_refuses_what_is_not_on_it():
    form = form_with(LongList(Options(CHOICES)), {"who": "2"})
    assert form.errors == {"who": ["Choose one from the list."]}


@pytest.mark.parametrize("value", [None, 0, 12, '"><b>'])
@pytest.mark.parametrize(
    ("ours", "theirs"), [(PlainNumber, forms.NumberInput), (PlainHidden, forms.HiddenInput)]
)
def test_a_plain_input_looks_like_djangos(ours, theirs, value):
    def drawn(widget):
        return parse_html(widget({"aria-label": "Wins for <Zoë>"}).render("n", value, {"id": "n"}))

    assert drawn(ours) == drawn(theirs)
