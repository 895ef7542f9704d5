import pytest

from schedule.rotation import set_order

from .club_life import club_time, night_in


@pytest.fixture
def year(time_machine, regulars, vonda, gina, dorothy):
    """It is Monday, January 4, 2027. Gina hosts on the 12th, then Bridget, with Vonda last."""
    time_machine.move_to(club_time("2027-01-04 12:00"))
    set_order(regulars=[gina, *regulars[3:], dorothy, vonda], by=vonda)


@pytest.fixture
def january(year):
    return night_in(2027, 1)


@pytest.fixture
def february(year):
    return night_in(2027, 2)


@pytest.fixture
def bridget(regulars):
    """February's hostess."""
    return regulars[3]


@pytest.fixture
def carol(regulars):
    return regulars[4]


@pytest.fixture
def visit(client):
    """Get a page as someone, or with form values press its button and follow where that leads."""

    def visit(member, path, **form):
        if member:
            client.force_login(member)
        else:
            client.logout()
        return client.post(path, form, follow=True) if form else client.get(path)

    return visit
