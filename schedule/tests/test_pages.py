import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from members.models import Club, Member
from members.tests.answering import answer
from schedule import nights
from schedule.models import Night, Seat
from schedule.subs import claim_seat
from schedule.tests.club_life import with_fuzzy_dice
from schedule.trophies import keepers
from tests.cast import person
from tests.forms import as_opened

from .club_life import OUT, club_time, count, hostesses, says

TIMES = {"doors": "19:00", "first_roll": "19:30", "home_by": "22:30"}


def next_night(page):
    return page.context["upcoming"].next.night


def as_shown(page):
    """A form's values as a browser would send them untouched."""
    form = page.context["form"]
    values = {field.name: "" if field.value() is None else field.value() for field in form}
    return values | as_opened(page)


@pytest.mark.parametrize("path", ["/", "/schedule/"])
def test_whose_house_it_is_at_takes_no_taps(january, dorothy, visit, path):
    page = visit(dorothy, path).text
    for fact in ("Tuesday, January 12", "at Gina’s", "14 Alder Court", "7:00 pm", "7:30 pm"):
        assert fact in page
    assert "say so by Sunday, January 10" in page
    assert (
        page.index("at Gina’s")
        < page.index("At Bridget’s")
        < page.index("See the whole" if path == "/" else "At Vonda’s")
    )


@pytest.mark.parametrize(
    ("status", "moment", "month", "tonight"),
    [
        ("planned", "2027-01-11 23:59", 1, False),
        ("planned", "2027-01-12 00:00", 1, True),
        ("planned", "2027-01-13 00:00", 2, False),
        ("playing", "2027-01-05 20:00", 1, True),
        ("playing", "2027-01-13 00:30", 1, True),
        ("playing", "2027-01-14 00:00", 2, False),
        ("done", "2027-01-05 23:00", 2, False),
        ("canceled", "2027-01-12 12:00", 2, False),
    ],
)
def test_the_next_night_is_the_one_in_play_or_still_to_come(
    january, dorothy, visit, time_machine, status, moment, month, tonight
):
    started = club_time(min(moment, "2027-01-12 19:30")) if status in ("playing", "done") else None
    Night.objects.filter(pk=january.pk).update(status=status, started_at=started)
    time_machine.move_to(club_time(moment), tick=False)
    page = visit(dorothy, "/")
    assert next_night(page).date.month == month
    assert ("Go to tonight’s game" in page.text) == tonight
    assert ("See who won" in page.text) == (status == "done")
    assert ("January 12</a> is canceled" in page.text) == (status == "canceled")


def test_the_hostess_of_a_night_left_open_is_led_back_to_it(
    january, gina, dorothy, visit, time_machine
):
    Night.objects.filter(pk=january.pk).update(status="playing")
    time_machine.move_to(club_time("2027-01-20 12:00"))
    assert "never finished" in visit(gina, "/").text
    assert "never finished" not in visit(dorothy, "/").text


@pytest.mark.parametrize(("day", "asked"), [(12, False), (13, True), (26, True), (27, False)])
def test_a_night_with_no_record_is_put_to_those_who_ran_it(
    january, gina, vonda, dorothy, visit, time_machine, day, asked
):
    time_machine.move_to(club_time(f"2027-01-{day} 12:00"))
    for member, runs_it in ((gina, True), (vonda, True), (dorothy, False)):
        leads_back = f'href="/nights/{january.pk}/door/">Type' in visit(member, "/").text
        assert leads_back == (asked and runs_it)


def test_whoever_has_the_fuzzy_dice_is_told_to_bring_them(january, dorothy, carol, visit):
    with_fuzzy_dice(dorothy, date=dt.date(2026, 12, 8), status="done")
    assert "You have the fuzzy dice" in visit(dorothy, "/").text
    assert "You have the fuzzy dice" not in visit(carol, "/").text
    assert "Dorothy must bring the fuzzy dice" in visit(carol, january.get_absolute_url()).text


def test_she_keeps_the_fuzzy_dice_while_her_night_is_reopened(january, dorothy, carol, visit):
    with_fuzzy_dice(carol, date=dt.date(2026, 11, 10), status="done")
    december = with_fuzzy_dice(dorothy, date=dt.date(2026, 12, 8), status="playing")
    assert [k.member for night in (december, january) for k in keepers(night.pk)] == [
        carol,
        dorothy,
    ]
    assert "You have the fuzzy dice" in visit(dorothy, "/").text
    assert "You have the fuzzy dice" not in visit(carol, "/").text


def test_home_asks_only_about_the_next_night_and_leads_to_later_ones(february, dorothy, visit):
    home, path = visit(dorothy, "/").text, february.get_absolute_url()
    assert (home.count('name="answer"'), f'href="{path}"' in home) == (3, True)
    assert f'action="{path}answer/"' in visit(dorothy, path).text
    late = visit(dorothy, f"{path}answer/", answer="late", back="/")
    assert "Ask a sub for the first set" in late.text
    assert "You’ll be late" in visit(dorothy, "/").text


def test_home_shows_three_later_nights_and_her_own_turn(january, gina, visit):
    last = Night.objects.exclude(hostess=gina).latest("date")
    later = visit(last.hostess, "/").context["upcoming"].later
    assert [card.night.date.month for card in later[:3]] == [2, 3, 4]
    assert [card.heading for card in later[3:]] == ["You’re hosting"]
    assert len(visit(gina, "/").context["upcoming"].later) == 3


def test_the_hostess_is_not_asked_whether_she_is_coming_to_her_own_house(january, gina, visit):
    home = visit(gina, "/").text
    assert "at your house" in home
    assert "Can’t make it after all?" in home
    assert not any(words in home for words in ("I’m coming", "I’ll be late", "say so by"))
    visit(gina, f"/nights/{january.pk}/answer/", answer="out")
    assert "I’m coming" in visit(gina, "/").text


def test_only_those_who_run_a_night_answer_for_others(january, dorothy, carol, gina, visit):
    path = f"/nights/{january.pk}/answer/"
    assert visit(carol, path, answer="out", regular=dorothy.pk).status_code == 403
    assert count(january) == "12 of 12 coming"
    visit(gina, path, answer="out", regular=dorothy.pk)
    assert count(january) == "11 of 12, one sub needed"


def test_a_sub_accepts_in_one_tap_from_her_home_page(february, dorothy, angela, visit):
    says(dorothy, OUT, february)
    assert "Can you take Dorothy’s seat?" in visit(angela, "/").text
    visit(angela, f"/nights/{february.pk}/sub/", reply="yes", back="/")
    assert "You have Dorothy’s seat" in visit(angela, "/").text
    assert "Angela is subbing for you" in visit(dorothy, "/").text


def test_she_names_her_own_sub_and_nobody_elses(january, dorothy, carol, angela, visit):
    path = f"/seats/{says(dorothy, OUT, january).pk}/"
    assert visit(carol, path, sub=angela.pk).status_code == 403
    assert "Choose one sub" in visit(dorothy, path, sub=angela.pk, guest="Pat").text
    visit(dorothy, path, sub=angela.pk)
    assert Seat.objects.get().sub == angela
    visit(dorothy, path, do="stop")
    assert count(january) == "11 of 12 coming"


def test_a_hostess_who_cant_come_is_led_to_a_swap_that_takes_one_tap(
    january, february, gina, bridget, dorothy, visit
):
    page = visit(gina, f"/nights/{january.pk}/answer/", answer="out")
    assert "Swap nights with someone" in page.text
    visit(gina, f"/nights/{january.pk}/swap/", other=february.pk, away="on")
    assert "Gina asks to swap nights" in visit(bridget, "/").text
    accept = f"/nights/{january.pk}/swap/{february.pk}/"
    assert visit(gina, accept, reply="yes").status_code == 403
    assert visit(dorothy, accept, reply="yes").status_code == 403
    visit(bridget, accept, reply="yes")
    assert "already been answered" in visit(bridget, accept, reply="yes").text
    assert hostesses()[:2] == ["Bridget", "Gina"]
    assert count(january) == "11 of 12, one sub needed"


def test_a_hostess_sets_her_theme_but_not_her_date(january, gina, visit):
    path = f"/nights/{january.pk}/edit/"
    visit(
        gina, path, **as_shown(visit(gina, path)) | {"theme": "<b>Hats</b>", "date": "2027-01-20"}
    )
    january.refresh_from_db()
    assert (january.theme, january.date.day, january.doors) == ("<b>Hats</b>", 12, None)
    assert "&lt;b&gt;Hats" in visit(gina, "/").text


def test_a_form_left_open_does_not_undo_a_change_made_meanwhile(january, vonda, carol, visit):
    path = f"/nights/{january.pk}/edit/"
    form = as_shown(visit(vonda, path))
    nights.change_night(january, hostess=carol, by=vonda)
    visit(vonda, path, **form | {"note": "Park on the street."})
    january.refresh_from_db()
    assert (january.hostess, january.note) == (carol, "Park on the street.")


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"date": "2027-01-03"}, "already gone by"),
        ({"date": "2072-01-12"}, "Is the year right?"),
        ({"date": "2027-02-09"}, "already a night on Tuesday, February 9"),
        ({"first_roll": "07:30"}, "before doors open"),
        ({"home_by": "10:30"}, "no later than the first roll"),
        ({"hostess": "999999"}, "Choose someone from the list"),
        ({"theme": "x" * 81}, "at most 80 characters"),
        ({"note": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_extra_night_is_refused_with_the_reason(year, vonda, visit, change, why):
    page = visit(
        vonda, "/nights/add/", **{"date": "2027-06-19", "venue": "The park"} | TIMES | change
    )
    assert why in page.text
    assert "The park" in page.text
    assert Night.objects.count() == 12


def test_a_canceled_night_can_be_put_back_on(january, vonda, dorothy, angela, visit):
    says(dorothy, OUT, january)
    visit(vonda, f"/nights/{january.pk}/cancel/", why="Snow!")
    assert "Snow!" in visit(angela, "/").text
    visit(vonda, f"/nights/{january.pk}/restore/", go="")
    page = visit(angela, "/").text
    assert "Can you take Dorothy’s seat?" in page
    assert "Snow!" not in page


def test_new_usual_times_show_on_the_schedule(year, vonda, visit):
    visit(vonda, "/schedule/pattern/", meets_week=-1, meets_weekday=4, **TIMES | {"doors": "18:45"})
    page = visit(vonda, "/schedule/").text
    assert all(fact in page for fact in ("Friday, January 29", "6:45 pm", "last Friday"))


def test_adding_the_same_name_twice_is_questioned(year, vonda, visit):
    nora = {"first_name": "Nora", "last_name": "Park", "kind": "sub"}
    visit(vonda, "/members/add/", **nora)
    no = answer(visit(vonda, "/members/add/", **nora), "No")
    for _ in range(2):
        visit(vonda, "/members/add/", **nora, **no)
    assert Member.objects.filter(first_name="Nora", kind="sub").count() == 2


def test_a_retired_hostess_leaves_a_flagged_night_and_can_come_back(year, vonda, carol, visit):
    assert "March 9 will need a hostess" in visit(vonda, f"/members/{carol.pk}/retire/").text
    visit(vonda, f"/members/{carol.pk}/retire/", go="")
    assert "Tuesday, March 9 has no hostess" in visit(vonda, "/").text
    assert "Needs a hostess" in visit(vonda, "/schedule/").text
    page = visit(vonda, f"/members/{carol.pk}/kind/", kind="regular")
    assert "Carol is a regular, and hosts on Tuesday, March 9." in page.text


def test_who_brings_what_is_only_for_clubs_that_bring_food(january, dorothy, visit):
    assert "Who brings what" not in visit(dorothy, january.get_absolute_url()).text
    Club.objects.update(guests_bring_food=True)
    page = visit(dorothy, f"/nights/{january.pk}/bring/", brings="Lemon bars")
    assert "<dt>Dorothy</dt><dd>Lemon bars</dd>" in page.text


def test_the_printed_year_has_every_night_and_phone(year, dorothy, angela, visit):
    page = visit(dorothy, "/schedule/print/").text
    assert page.count('<th scope="row"') == 12
    assert all(fact in page for fact in ("Gina Torres", "(202) 555-0102", "Angela Brooks"))


@pytest.mark.parametrize("path", ["/", "/schedule/", "night"])
def test_thirty_years_and_a_busy_month_take_no_more_queries(
    january, regulars, dorothy, carol, angela, client, path
):
    path = january.get_absolute_url() if path == "night" else path
    client.force_login(carol)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    says(carol, OUT, january)  # Having a text to send costs one query, at any size.
    queries()
    when_new = queries()
    Night.objects.bulk_create(
        Night(date=dt.date(year, month, 9), status="done", hostess=dorothy)
        for year in range(1997, 2027)
        for month in range(1, 13)
    )
    for regular in (dorothy, *regulars[5:8]):
        says(regular, OUT, january)
    claim_seat(january, angela)
    claim_seat(january, person("Nora", kind="sub"))
    assert queries() == when_new <= 9


@pytest.mark.parametrize("junk", ["", "x" * 5000, "a\0b", "🎲<b>", "-1", "9" * 30])
def test_junk_in_any_field_is_never_a_server_error(january, february, vonda, dorothy, client, junk):
    client.force_login(vonda)
    night, seat = january.get_absolute_url(), says(dorothy, OUT, january)
    forms = {
        f"{night}answer/": {"answer": "late", "regular": vonda.pk, "back": "/"},
        f"{night}bring/": {"brings": "Dip"},
        f"{night}edit/": {"date": "2027-01-12", "venue": "", "note": ""} | TIMES,
        f"{night}swap/": {"other": february.pk},
        f"{night}swap/{february.pk}/": {"reply": "no"},
        f"/seats/{seat.pk}/": {"guest": "Pat", "do": "ask"},
        f"/seats/{seat.pk}/?naming": {"guest": "Pat"},
        f"{night}cancel/": {"why": ""},
        "/schedule/pattern/": {"meets_week": 2, "meets_weekday": 1} | TIMES,
        "/schedule/rotation/": {"turn-2027-01": vonda.pk},
        "/schedule/share/": {"make": "club_link"},
        "/members/add/": {"first_name": "Nora", "kind": "sub"},
        "/tell/": {"text": "0"},
    }
    for path, form in forms.items():
        for field in form:
            assert client.post(path, form | {field: junk}).status_code < 500, (path, field)
    assert client.get("/").status_code == 200
