import datetime as dt
from collections import Counter

import pytest

from games.tests.reading import words
from members.birthdays import Birthday
from members.models import Member
from schedule.birthdays import birthdays_at
from schedule.models import Night

DAY = dt.timedelta(days=1)
EVERY_BIRTHDAY = [
    Birthday(d.month, d.day) for d in (dt.date(2000, 1, 1) + n * DAY for n in range(366))
]
TUESDAYS = [dt.date(2029, 1, 2) + 7 * n * DAY for n in range(209)]
SECOND = [day for day in TUESDAYS if 8 <= day.day <= 14]


def born(member, date):
    Member.objects.filter(pk=member.pk).update(birthday_month=date.month, birthday_day=date.day)


@pytest.mark.parametrize(
    "nights",
    [TUESDAYS, TUESDAYS[::2], SECOND, [day for day in SECOND if day.month not in (6, 7)]],
    ids=["weekly", "every other week", "monthly", "with a summer off"],
)
def test_every_birthday_is_marked_at_one_night_a_year_and_that_is_the_nearest(nights):
    for birthday in EVERY_BIRTHDAY[::9] + EVERY_BIRTHDAY[58:61] + EVERY_BIRTHDAY[-2:]:
        marked = [(date, night) for night in nights if (date := birthday.kept_at(night, nights))]
        years = Counter(date.year for date, _ in marked)
        assert (years[2030], years[2031]) == (1, 1), birthday
        assert all(abs(d - night) == min(abs(d - n) for n in nights) for d, night in marked)


def test_a_january_night_marks_new_years_eve_and_a_leap_day_keeps_its_name(gina, dorothy):
    dates = [(2030, 12, 10), (2031, 1, 14), (2031, 2, 28)]
    nights = [Night.objects.create(date=dt.date(*date)) for date in dates]
    born(gina, dt.date(2000, 12, 31))
    born(dorothy, dt.date(2000, 2, 29))

    assert [birthdays_at(night, Member.objects.all()) for night in nights] == [
        [],
        ["Gina (December 31)"],
        ["Dorothy (February 29)"],
    ]


def test_a_nights_page_wishes_those_who_belong_there(client, night, gina, dorothy, angela, vonda):
    client.force_login(vonda)
    assert "birthday" not in words(client.get(night.get_absolute_url()))
    soon = night.date + 2 * DAY
    Night.objects.create(date=soon, status="canceled")
    Night.objects.create(date=soon + DAY, extra=True)
    for her, date in ((gina, night.date), (dorothy, soon), (angela, soon)):
        born(her, date)

    page = words(client.get(night.get_absolute_url()))

    assert f"birthday to Gina (on the night itself) and Dorothy ({soon:%B} {soon.day})!" in page
