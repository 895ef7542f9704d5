"""Clubs that aren't twelve regulars meeting monthly in each other's homes."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from bunco_club.backup import export
from members.access import Refused
from members.models import Club, Member
from schedule import joining, merging, nights, subs, swaps
from schedule.leave import set_leave
from schedule.models import Errand, Night
from schedule.money.dues import money_line, what_to_pay
from schedule.money.dues.charges import change_dues
from schedule.money.dues.grid import dues_grid
from schedule.pattern import Meets, days_ahead, in_words
from schedule.reminders import queue_reminders
from schedule.rotation import extend_schedule, set_hosts_in
from tests.cast import OTHER_REGULARS

from .club_life import COMING, LATE, OUT, club_time, count, hostesses, night_in, says, told

ORDER = ["Gina", *OTHER_REGULARS, "Dorothy", "Vonda"]
HALL = "Oak Hall, 9 Main Street"


@pytest.fixture
def meet(year, vonda, visit):
    """Change the club's calendar on its page."""

    def meet(**changes):
        form = visit(vonda, "/schedule/pattern/").context["form"]
        shown = {field.name: field.value() for field in form if field.value() is not None}
        return visit(vonda, "/schedule/pattern/", **shown | changes).text

    return meet


@pytest.fixture
def wait_until(time_machine):
    def wait_until(moment):
        time_machine.move_to(club_time(moment))
        extend_schedule()
        queue_reminders()

    return wait_until


def dates():
    return [f"{night.date:%b} {night.date.day}" for night in Night.objects.order_by("date")]


def first_night():
    return Night.objects.ahead(Club.objects.get().today()).first()


@pytest.mark.parametrize(
    ("changes", "words", "first"),
    [
        ({"meets_week": 7, "meets_weekday": 4}, "every Friday", "Jan 8, Jan 15, Jan 22"),
        (
            {"meets_week": 14, "meets_from": "2027-01-14"},
            "every other Thursday",
            "Jan 14, Jan 28, Feb 11",
        ),
        ({"meets_week": 13}, "on the first and third Tuesday of the month", "Jan 5, Jan 19, Feb 2"),
        (
            {"meets_week": 24},
            "on the second and fourth Tuesday of the month",
            "Jan 12, Jan 26, Feb 9",
        ),
        (
            {"meets_week": 7, "months_off": [1, 2, 3, 4, 9, 10, 11, 12]},
            "every Tuesday, in May, June, July and August",
            "May 4, May 11, May 18",
        ),
    ],
)
def test_each_pattern_has_its_days_and_hosting_keeps_its_order(
    meet, dorothy, visit, changes, words, first
):
    meet(**changes)
    assert (", ".join(dates()[:3]), hostesses()[:12]) == (first, ORDER)
    assert len(dates()) <= 13
    assert f"We meet {words}." in visit(dorothy, "/schedule/").text
    assert told(dorothy) == ["Our day or times have changed"]
    for path in ("/", "/schedule/", "/schedule/print/", "/schedule/share/", "/rules/", "/money/"):
        page = visit(dorothy, path).text.replace("of the month", "").replace(" months<", "")
        assert " month" not in page.replace("by month", ""), path


def test_every_other_week_keeps_its_step_when_the_page_is_saved_later(meet, wait_until, dorothy):
    assert "Say when" in meet(meets_week=14)
    meet(meets_week=14, meets_from="2027-01-14")
    wait_until("2027-03-01 12:00")
    before = dates(), hostesses(), told(dorothy)
    meet()
    assert (dates(), hostesses(), told(dorothy)) == before
    assert first_night().date == dt.date(2027, 3, 11)


def test_a_weekly_club_answers_two_days_before_and_pays_a_week_ahead(
    meet, vonda, dorothy, visit, wait_until
):
    meet(meets_week=7, meets_weekday=6)
    change_dues(cents=200, when="ahead", by=vonda)
    assert "say so by Friday, January 8" in visit(dorothy, "/").text
    assert "Dues are $2 a week ahead" in visit(dorothy, "/money/").text
    assert "A week ahead" in visit(vonda, "/money/dues/").text
    wait_until("2027-01-06 09:00")
    assert told(dorothy)[-1] == "Are you coming to Bunco on January 10?"
    assert money_line(dorothy) == "You owe the club $2."
    wait_until("2027-01-10 09:00")
    assert money_line(dorothy) == "You owe the club $4."
    assert says(dorothy, OUT, first_night()).after_deadline


@pytest.mark.parametrize("path", ["/", "/schedule/"])
def test_a_busy_weekly_club_takes_no_more_queries(meet, regulars, dorothy, client, path):
    def queries():
        client.force_login(dorothy)
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).text.count('class="leaf"') <= 12
        return len(captured)

    monthly = queries()
    meet(meets_week=7, hostesses=3, venue=HALL, expected="seats", seats=4)
    for her in regulars[3:]:
        says(her, COMING, first_night())
    assert queries() == monthly


def test_a_club_that_picks_its_dates_has_those_and_no_others(meet, wait_until, dorothy):
    assert "already gone by" in meet(meets_week=0, date_1="2026-03-06")
    meet(meets_week=0, date_1="2027-03-06", date_2="2027-01-30")
    wait_until("2027-04-01 12:00")
    assert dates() == ["Jan 30", "Mar 6"]
    for _ in range(2):
        meet(date_1="2027-06-05")
    assert list(zip(dates(), hostesses(), strict=True))[2:] == [("Jun 5", "Carol")]
    assert (hostesses(), told(dorothy)) == (ORDER[:3], ["New dates for Bunco"])


def test_a_month_off_uses_up_nobodys_turn(meet, wait_until):
    assert "That is every month" in meet(months_off=range(1, 13))
    meet(months_off=[3])
    assert hostesses() == [name for name in ORDER if name != "Carol"]
    wait_until("2027-02-10 12:00")
    assert hostesses()[11:] == ["Carol", "Gina"]
    assert in_words(Club.objects.get()).endswith("except in March")


def test_a_night_with_answers_is_canceled_by_a_month_off_and_comes_back(meet, dorothy, carol):
    says(dorothy, LATE, march := night_in(2027, 3))
    meet(months_off=[3])
    assert Night.objects.get(pk=march.pk).status == "canceled"
    assert "There’s no Bunco on Tuesday, March 9" in Errand.objects.last().text
    meet(months_off=[])
    assert (night_in(2027, 3), hostesses()) == (march, ORDER)
    assert march.seats.get().answer == LATE


def test_a_night_that_needs_no_hostess_uses_up_nobodys_turn(february, vonda, visit, wait_until):
    nights.change_night(february, no_hostess=True, venue=HALL, by=vonda)
    joining.join(name="Nora", kind="regular", by=vonda)
    page = visit(vonda, "/").text
    assert ("At Oak Hall" in page, "no hostess" in page) == (True, False)
    wait_until("2027-01-13 12:00")
    assert (hostesses()[1], hostesses()[12]) == (None, "Bridget")


def test_a_club_with_a_place_and_no_hostess_never_speaks_of_one(
    meet, vonda, dorothy, visit, wait_until
):
    meet(venue=HALL, hostesses=0)
    assert Errand.objects.get().text.count(HALL) == 1
    night = first_night().get_absolute_url()
    wait_until("2027-01-11 09:00")
    assert told(vonda).count("Bunco is tomorrow") == told(dorothy).count("Bunco is tomorrow") == 1
    for path in ("/", "/schedule/", "/schedule/print/", "/schedule/calendar.ics", night):
        page = visit(vonda, path).text
        assert ("Oak Hall" in page, "ostess" in page, "hosting" in page) == (True, False, False)
    assert visit(dorothy, f"{night}door/").status_code == 403
    visit(
        vonda,
        f"{night}edit/",
        date="2027-01-12",
        hostess="none",
        venue=HALL,
        co_hostess_ids=dorothy.pk,
        doors="19:00",
        first_roll="19:30",
        home_by="22:30",
    )
    assert visit(dorothy, f"{night}door/").status_code == 200
    wait_until("2027-01-13 12:00")
    meet(venue="", hostesses=1)
    assert (Night.objects.get(date="2027-01-12").venue, first_night().venue) == (HALL, "")
    assert None not in hostesses()[1:]


def test_hostesses_share_nights_and_take_turns_at_whose_home(meet, bridget, carol, visit):
    meet(hostesses=2)
    pairs = [[her.label for her in night.hosts] for night in Night.objects.order_by("date")]
    assert (pairs[0], pairs[1], pairs[6]) == (ORDER[:2], ORDER[2:4], ["Bridget", "Gina"])
    door = f"{first_night().get_absolute_url()}door/"
    assert [visit(her, door).status_code for her in (bridget, carol)] == [200, 403]


def test_at_the_clubs_place_the_other_hostesses_carry_on(meet, gina, dorothy, visit, angela):
    meet(hostesses=3, venue=HALL)
    assert "with Gina, Bridget and Carol hosting" in visit(dorothy, "/").text
    says(gina, OUT, first_night())
    assert "with Bridget and Carol hosting" in visit(dorothy, "/").text
    assert (first_night().venue, told(angela)) == (HALL, ["Can you sub on Tuesday, January 12?"])


def test_who_hosts_when_has_a_place_for_each_hostess(meet, vonda, gina, carol, visit):
    meet(hostesses=2, meets_week=7)
    visit(vonda, "/schedule/rotation/", **{"turn-2027-01-05-1": carol.pk})
    assert first_night().hosts == [gina, carol]


def test_she_always_hosts_october_however_the_club_grows(
    year, vonda, gina, carol, visit, wait_until
):
    visit(vonda, f"/members/{gina.pk}/calendar/", hosts_in=10)
    assert (hostesses()[0], hostesses()[9]) == ("Lois", "Gina")
    assert (
        "Gina always hosts October"
        in visit(vonda, f"/members/{carol.pk}/calendar/", hosts_in=10).text
    )
    joining.join(name="Nora", kind="regular", by=vonda)
    set_hosts_in(carol, Member.NEVER, by=vonda)
    for moment in ("2028-01-01 12:00", "2029-01-01 12:00"):
        wait_until(moment)
    assert [n for n, name in enumerate(hostesses()) if name == "Gina"] == [9, 21, 33]
    assert ("Carol" in hostesses(), "Nora" in hostesses()) == (False, True)


def test_on_leave_she_doesnt_host_owe_or_count_and_her_seat_goes_to_the_subs(
    january, february, vonda, gina, carol, angela, visit, wait_until
):
    change_dues(cents=1000, when="ahead", by=vonda)
    visit(vonda, f"/members/{carol.pk}/calendar/", leave_until="2027-04-30")
    assert (money_line(carol), money_line(gina)) == ("", "You owe the club $10.")
    assert (count(january), count(february)) == ("11 of 12, one sub needed", "11 of 12 coming")
    assert (hostesses()[2], told(angela)) == (None, ["Can you sub on Tuesday, January 12?"])
    assert told(gina) == ["Carol is on leave on January 12"]
    assert "You’re on leave until April 30" in visit(carol, "/").text
    assert "on leave" in visit(gina, f"{january.get_absolute_url()}door/").text
    club = Club.objects.get()
    row = dues_grid(club, {carol.pk: 1000}).rows[carol]
    assert [cell.state for cell in row] == ["", "", "", "", "paid", "next"]
    subs.claim_seat(january, angela)
    assert what_to_pay(club, january, angela, subs_for=carol) == "$10 at the door."
    for refused in (
        lambda: says(carol, COMING, january),
        lambda: nights.change_night(february, hostess=carol, by=vonda),
    ):
        with pytest.raises(Refused, match="on leave"):
            refused()
    wait_until("2027-01-13 12:00")
    assert (hostesses()[12], told(angela)) == ("Carol", ["Can you sub on Tuesday, February 9?"])
    set_leave(carol, None, None, by=vonda)
    assert (count(february), money_line(carol)) == ("12 of 12 coming", "You owe the club $10.")


def test_the_subs_are_asked_about_a_new_night_in_her_leave(meet, vonda, carol, angela):
    set_leave(carol, dt.date(2027, 1, 5), dt.date(2027, 1, 6), by=vonda)
    meet(meets_week=7)
    assert "Can you sub on Tuesday, January 5?" in told(angela)


def test_nobody_swaps_into_her_leave(january, february, vonda, gina):
    set_leave(gina, february.date, february.date, by=vonda)
    with pytest.raises(Refused, match="Gina is on leave on February 9"):
        swaps.offer_swap(january, february, to_miss=False, by=gina)


def test_in_an_open_club_nobody_is_expected_until_she_says_so(
    meet, january, vonda, dorothy, carol, angela, visit
):
    change_dues(cents=100, when="ahead", by=vonda)
    assert "Dues are now paid at the door" in meet(expected="open", hostesses=0, venue=HALL)
    assert (count(january), money_line(dorothy)) == ("Nobody has said yes yet", "")
    home = visit(dorothy, "/").text
    assert "or just walk in" in home
    assert 'value="coming">Sign up<span class="sr-only"> for Tuesday, February 9' in home
    says(dorothy, COMING, january)
    says(carol, OUT, january)
    assert (count(january), told(angela), told(vonda)) == ("1 coming", [], [])
    assert not Errand.objects.exclude(sender=vonda)
    rows = visit(vonda, f"{january.get_absolute_url()}door/").context["rows"]
    assert ([entry.member for entry, checked in rows if checked], len(rows)) == ([dorothy], 13)
    with pytest.raises(Refused, match="at the door"):
        change_dues(cents=100, when="ahead", by=vonda)


def test_seats_go_to_the_first_who_say_yes_and_the_rest_wait_in_order(
    meet, january, regulars, vonda, gina, angela, visit
):
    meet(expected="seats", seats=4)
    *seated, fifth, sixth = regulars[:6:-1]
    for her in (*seated, fifth, sixth):
        says(her, COMING, january)
    says(seated[0], LATE, january)
    assert count(january) == "4 of 4 coming, 2 waiting"
    assert "You’re number 2 on the waiting list" in visit(sixth, "/").text
    page = visit(gina, january.get_absolute_url()).context
    assert page["waiting"] == [fifth.label, sixth.label]
    says(seated[0], OUT, january)
    assert (told(fifth)[-1], told(angela)) == ("You have a seat on Tuesday, January 12", [])
    assert says(seated[0], COMING, january).waiting
    assert "You’re next on the waiting list" in visit(sixth, "/").text
    meet(seats=8)
    assert count(january) == "6 of 8 coming"
    subs.add_spare_seat(january, by=vonda)
    subs.claim_seat(january, angela)
    assert count(january) == "7 of 8 coming"


def test_one_month_a_year_stands_one_night_ahead(year):
    club = Club(meets_week=Meets.FIRST, meets_weekday=5, months_off=[*range(1, 10), 11, 12])
    assert days_ahead(club) == [dt.date(2027, 10, 2)]


def test_co_hostesses_outlast_a_merge_and_are_exported_by_name(
    january, vonda, dorothy, carol, angela, wait_until
):
    nights.change_night(january, co_hostesses=[angela, carol], by=vonda)
    wait_until("2027-01-13 12:00")
    merging.merge(dorothy, angela, {"full_name": dorothy}, by=vonda)
    assert [her.label for her in night_in(2027, 1).hosts] == ["Gina", "Dorothy", "Carol"]
    rows = export._rows(Night, {her.pk: her.full_name for her in Member.objects.all()}, dt.UTC)
    assert list(rows)[1][-1] == "Dorothy Hale; Carol"
