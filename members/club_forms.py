"""The club's own details."""

from typing import cast
from zoneinfo import available_timezones

from django import forms
from django.utils.functional import SimpleLazyObject

from .forms import LineField
from .models import Club
from .widgets import LongList, Options

UNITED_STATES = [
    ("America/New_York", "Eastern"),
    ("America/Chicago", "Central"),
    ("America/Denver", "Mountain"),
    ("America/Phoenix", "Arizona"),
    ("America/Los_Angeles", "Pacific"),
    ("America/Anchorage", "Alaska"),
    ("Pacific/Honolulu", "Hawaii"),
]


def _time_zones() -> Options:
    others = sorted(available_timezones() - dict(UNITED_STATES).keys())
    places = [zone for zone in others if "/" in zone and not zone.startswith(("Etc/", "US/"))]
    return Options(
        [
            (None, "Choose one"),
            ("United States", UNITED_STATES),
            ("Everywhere else", [(zone, zone.replace("_", " ")) for zone in [*places, "UTC"]]),
        ]
    )


# Lazy, since listing the zones would add 20 ms to the start of every command.
TIME_ZONES = cast(Options, SimpleLazyObject(_time_zones))


class ClubSettingsForm(forms.ModelForm[Club]):
    name = LineField(label="Club name", max_length=60)
    time_zone = LongList(TIME_ZONES)

    class Meta:
        model = Club
        fields = ("name", "time_zone", "customs")
        widgets = {"customs": forms.Textarea({"rows": 4})}
        help_texts = {"customs": "One on each line. Members see these on the How to play page."}
