"""The club that most tests start from."""

import datetime as dt

import pytest

from games.presets import club_fields
from members.models import Club, Member
from members.people import add_member, new_member
from schedule.models import Night

OTHER_REGULARS = ["Bridget", "Carol", "Elaine", "Faye", "Helen", "Irene", "Joyce", "Kay", "Lois"]


def email_of(name):
    return f"{name.split()[0].lower()}@example.com"


def person(name, **details):
    return add_member(name=name, email=email_of(name), **details)


@pytest.fixture
def club(db):
    return Club.objects.create(name="Shady Creek Bunco", **club_fields("shady_creek"))


@pytest.fixture
def vonda(club):
    """The organizer."""
    return person("Vonda Reed", is_organizer=True, username="vonda", phone="+12025550101")


@pytest.fixture
def gina(club):
    """The hostess of `night`."""
    return person("Gina Torres", address="14 Alder Court", phone="+12025550102")


@pytest.fixture
def dorothy(club):
    """A regular with no special powers."""
    return person("Dorothy Hale")


@pytest.fixture
def angela(club):
    return person("Angela Brooks", kind=Member.Kind.SUB)


@pytest.fixture
def claudia(club):
    return person("Claudia Nguyen", kind=Member.Kind.SUB)


@pytest.fixture
def regulars(vonda, gina, dorothy):
    """All twelve."""
    others = [new_member(name=name, email=email_of(name), label=name) for name in OTHER_REGULARS]
    Member.objects.bulk_create(others)
    return [vonda, gina, dorothy, *others]


@pytest.fixture
def night(club, gina):
    """Ten days from now, at Gina's."""
    return Night.objects.create(date=club.today() + dt.timedelta(days=10), hostess=gina)
