"""The club's own details."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from .editing import EditForm
from .forms import LineField, ParagraphsField
from .models import Club

UNITED_STATES = [
    ("America/New_York", "Eastern"),
    ("America/Chicago", "Central"),
    ("America/Denver", "Mountain"),
    ("America/Phoenix", "Arizona"),
    ("America/Los_Angeles", "Pacific"),
    ("America/Anchorage", "Alaska"),
    ("Pacific/Honolulu", "Hawaii"),
]


@cache
def time_zones() -> list[tuple[str, Any]]:
    others = sorted(available_timezones() - dict(UNITED_STATES).keys())
    places = [zone for zone in others if "/" in zone and not zone.startswith(("Etc/", "US/"))]
    return [
        ("", "Choose one"),
        ("United States", UNITED_STATES),
        ("Everywhere else", [(zone, zone.replace("_", " ")) for zone in [*places, "UTC"]]),
    ]


class ClubSettingsForm(EditForm, forms.ModelForm[Club]):
    name = LineField(label="Club name", max_length=60)
    time_zone = forms.ChoiceField(choices=time_zones)

    class Meta:
        model = Club
        fields = ("name", "time_zone", "customs")
        field_classes = {"customs": ParagraphsField}
        widgets = {"customs": forms.Textarea({"rows": 4})}
        help_texts = {"customs": "One on each line. Members see these on the How to play page."}
