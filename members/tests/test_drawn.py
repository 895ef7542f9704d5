"""What is drawn once and used again says just what drawing it afresh would."""

import pytest
from django import forms
from pytest_django.asserts import assertHTMLEqual

from members.drawn import LongList
from members.models import Member

AWKWARD = [
    ("", "Nobody yet"),
    (1, '</select><option value="11">'),
    (11, "She is selected"),
    ("Elsewhere", [('a" selected', "A & B"), ("1 1", "C")]),
]


@pytest.mark.parametrize("value", [None, "", 1, "11", 'a" selected', "not offered"])
def test_a_long_list_is_the_stock_one(value):
    ours, stock = (
        widget({"aria-label": "Who"}, AWKWARD).render("her", value, {"id": "her"})
        for widget in (LongList, forms.Select)
    )
    assertHTMLEqual(ours, stock)


def test_a_long_list_follows_a_change_of_name():
    for label in ("Gina", "Gina T."):
        assert f">{label}<" in LongList(choices=[(1, Member(pk=1, label=label))]).render("her", 1)
