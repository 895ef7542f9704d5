"""Clubs that describe themselves in public, each entered through the forms and played for a night.

A case is a function in `tests/real_clubs/`. Where a club leaves something unsaid, its case keeps
the preset's rule or picks an amount. Closing a night checks its sheets and its money.
"""

import datetime as dt
from inspect import getmembers, isfunction

import pytest

from schedule.models import Night
from tests.real_clubs import calendars, play, prizes
from tests.real_clubs.organizer import Organizer

CASES = {
    name.replace("_", "-"): case
    for module in (calendars, play, prizes)
    for name, case in getmembers(module, isfunction)
    if case.__module__ == module.__name__
}


@pytest.mark.parametrize("club_id", sorted(CASES))
def test_a_real_club(club_id, db, time_machine, no_template_contexts):
    time_machine.move_to(dt.datetime(2027, 1, 2, 18, tzinfo=dt.UTC))

    CASES[club_id](Organizer(time_machine))

    assert Night.objects.filter(status=Night.Status.DONE).exists()
