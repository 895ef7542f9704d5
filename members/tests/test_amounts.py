import pytest
from django import forms
from django.core.exceptions import ValidationError
from hypothesis import given, settings
from hypothesis import strategies as st

from members.amounts import MAX_CENTS, DollarsField, dollars


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("5", 500),
        ("$5", 500),
        (" $ 5 ", 500),
        ("5.00", 500),
        ("5.", 500),
        ("5.5", 550),
        (".05", 5),
        ("19.99", 1999),
        ("1,200", 120000),
        ("$1,200.07", 120007),
    ],
)
def test_amounts_are_taken_as_people_type_them(typed, cents):
    assert DollarsField().clean(typed) == cents


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "required"),
        ("0", "more than"),
        ("-5", "negative"),
        ("$-5", "negative"),
        ("(5)", "negative"),
        ("5,00", "comma"),
        ("0,500", "comma"),
        ("1.200,50", "comma"),
        ("1.200", "finer than a cent"),
        ("100,000.01", "too much"),
        ("9" * 5000, "too long"),
        *((text, "in numbers") for text in ("five", "$", ".", "1e3", "NaN", "5 0", "5\0", "٥")),
    ],
)
def test_a_doubtful_amount_is_refused_with_the_reason(typed, reason):
    with pytest.raises(ValidationError, match=reason):
        DollarsField().clean(typed)


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(0, MAX_CENTS))
def test_an_amount_on_the_screen_can_be_typed_back(cents):
    assert DollarsField(allow_zero=True).clean(dollars(cents)) == cents


def test_a_form_shows_cents_as_dollars_and_keeps_what_was_typed():
    class Dues(forms.Form):
        amount = DollarsField(initial=550)

    assert 'value="$5.50"' in str(Dues()["amount"])
    assert 'value="5,00"' in str(Dues({"amount": "5,00"})["amount"])
    assert not Dues({"amount": "5.50"}).has_changed()
