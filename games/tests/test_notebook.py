"""Bringing the old notebook in, seeing it in history, and putting it right."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from bunco_club.backup import export
from games.history.notebook import showing
from games.history.records import erase_records
from games.merging.people import delete_member, merge_members
from games.models import NotebookName, NotebookNight
from games.tests.past import closed
from games.tests.reading import count_queries, words
from members.models import Club, Member, Message
from members.people import erase_details
from members.tests.test_roster_reading import workbook
from schedule.joining import retire
from tests.cast import person
from tests.forms import Page

NOTEBOOK = "/history/notebook/"
ROWS = """Date,Hostess,Most wins,Most Buncos,Notes
3/11/97,Gina,Lorraine,Dorothy & Beth,Our first night
April 1997,Lorraine,Gina ($20),Lorraine,
July 1997,No Bunco,,,
May 1999,Beth,,,
"""


@pytest.fixture
def client(client, vonda, gina, dorothy):
    client.force_login(vonda)
    return client


def send(client, page, **changes):
    """Send the page's form as it stands, but for these."""
    path = page.request["PATH_INFO"]
    form = Page(path, page.text, fill_in=False).forms[0]
    return client.post(form.action, form.values | changes, follow=True)


def look_over(client, rows=ROWS):
    return client.post(NOTEBOOK, {"rows": rows})


def bring_in(client, rows=ROWS, **changes):
    return send(client, look_over(client, rows), **changes)


def dates():
    return sorted(showing.nights().values_list("date", flat=True))


def who():
    return dict(NotebookName.objects.values_list("name", "member__label"))


def path_of(date, rest=""):
    return f"{NOTEBOOK}{NotebookNight.objects.get(date=date).pk}/{rest}"


def test_it_is_looked_over_first_and_then_shows_in_history(client, gina):
    preview = look_over(client)
    assert "3 nights March 11, 1997 to May 1999" in words(preview)
    assert "Row 4: “July 1997 · No Bunco” is no night." in words(preview)
    assert "Only names in the notebook: Beth and Lorraine." in words(preview)
    assert dates() == []

    season = words(send(client, preview))

    assert "Most prizes Lorraine 2 prizes" in season
    assert "April, hosted by Lorraine Change Most wins Gina ($20)" in season
    assert "Most Buncos Dorothy and Beth Our first night" in season
    assert "Nothing is written down for 1998" in words(client.get("/history/1998/"))
    assert "1997 Lorraine Most prizes, 2 prizes" in words(client.get("/history/champions/"))
    assert "She hosted 1 night and won 1 prize." in words(
        client.get(f"/history/players/{gina.pk}/")
    )
    year = words(client.get(f"/history/players/{gina.pk}/1997/"))
    assert "1 prize Most wins. Hosted the club March 11" in year


def test_it_changes_nothing_else_in_the_club(client, night, regulars):
    closed("2026-01-13", regulars[:4], [0, 1])
    before = export.files(Club.objects.get())

    bring_in(client)

    after = export.files(Club.objects.get())
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"notebook-nights.csv", "notebook-names.csv"}
    assert ",Most wins,Lorraine,,,1997-03-11," in after["notebook-names.csv"].decode()
    assert not Message.objects.exists()


def test_the_same_nights_are_never_added_twice(client):
    preview = look_over(client)
    send(client, preview)
    names = NotebookName.objects.count()
    send(client, preview)
    respelled = "March 1997,Gina,Peg\n4/8/97,Lorraine,Gina\n3/11/97,Gina,Peg\nMay 99,Beth"

    assert "Nothing new 3 nights are in the club’s history already" in words(look_over(client))
    assert "has other names than History has" in words(look_over(client, respelled))
    bring_in(client, respelled.replace("March 1997,Gina,Peg\n", ""))
    assert (dates(), NotebookName.objects.count()) == (["1997-03-11", "1997-04", "1999-05"], names)


@pytest.mark.parametrize("between", ["\t", ", "])
def test_pasted_ditto_marks_swallow_no_rows(client, between):
    rows = 'Date|Hostess|High\r\nMay 1997|Gina|"Beth,"\r\nJune 1997|Kay|"\r\nJuly 1997|"|Peg'
    bring_in(client, rows.replace("|", between))
    found = [(night.hostess, *night.prizes[0]) for night in showing.season(1997)[0]]
    assert found == [("Kay", "High", "Peg"), ("Kay", "High", "Beth"), ("Gina", "High", "Beth")]


def test_a_fuller_notebook_fills_the_gaps(client):
    bring_in(client)
    bring_in(client, ROWS.replace("Beth,,,", "Beth,Gina,,Hail") + "June 1999,Gina")

    assert dates()[2:] == ["1999-05", "1999-06"]
    assert "hosted by Beth Change Most wins Gina Hail" in words(client.get("/history/1999/"))


@pytest.mark.parametrize(("meets", "added"), [(2, []), (Club.Meets.EVERY, ["2026-03-17"])])
def test_a_night_that_was_scored_here_is_left_alone(client, regulars, meets, added):
    Club.objects.update(meets_week=meets)
    for date in ("2026-01-13", "2026-02-10", "2026-03-10"):
        closed(date, regulars[:4], [0])

    bring_in(client, "1/13/26,Beth,Peg\nFeb 2026,Beth,Peg\nFeb 2026,Peg,Peg\n3/17/26,Gina,Peg")

    assert dates() == added


def test_a_night_that_is_scored_afterward_is_in_history_once(client, regulars):
    bring_in(client, "1/13/26,Gina,Peg\nFeb 2026,Beth,Peg")
    game = closed("2026-01-13", regulars[:4], [0])
    assert dates() == ["2026-02"]
    erase_records(game)
    assert dates() == ["2026-01-13", "2026-02"]


@pytest.mark.parametrize(("meets", "left"), [(Club.Meets.SECOND, 0), (Club.Meets.EVERY, 1)])
def test_a_scored_night_replaces_one_with_no_day_only_in_a_monthly_club(
    client, regulars, meets, left
):
    Club.objects.update(meets_week=meets)
    bring_in(client, "Feb 2026,Beth,Peg")
    closed("2026-02-24", regulars[:4], [0])
    assert dates() == ["2026-02"] * left


def test_a_name_is_a_members_only_where_it_can_be_nobody_elses(client, vonda):
    for name in ("Kay Lund", "Kay Moss"):
        person(name)
    person("Zelda", kind=Member.Kind.GUEST)
    retire(person("Olive Park"), by=vonda)

    bring_in(client, "May 1997,Gina,Gina R. & Gina T.,Kay & Kay M.,Dot Hale,Zelda,Olive,Dorothy")

    assert {name: her for name, her in who().items() if her} == {
        "Gina T.": "Gina",
        "Kay M.": "Kay M.",
        "Olive": "Olive",
        "Dorothy": "Dorothy",
    }


def test_what_she_says_of_a_name_holds_for_the_next_rows_too(client, dorothy):
    bring_in(client, "May 1997,Gina,Dot Hale", **{"who-gina": 0, "who-dot_hale": dorothy.pk})
    bring_in(client, "June 1997,Dot Hale,Gina")

    named = NotebookName.objects.values_list("name", "member")
    assert sorted(named) == [("Dot Hale", dorothy.pk)] * 2 + [("Gina", None)] * 2


def test_a_change_to_how_it_is_read_is_shown_before_anything_is_brought_in(client):
    tabs = {"A": [["Date", "Hostess", "Egg"], ["3/4/98", "Gina", "Peg"]], "B": [["May 99", "Peg"]]}
    preview = client.post(NOTEBOOK, {"file": SimpleUploadedFile("a.xlsx", workbook(**tabs))})

    again = send(client, preview, tabs="A", day_first="yes", **{"column-egg": "prize"})
    assert dates() == []

    assert "April 3, hosted by Gina Change Egg Peg" in words(send(client, again))
    assert dates() == ["1998-04-03"]


def test_a_correction_stands_when_the_same_rows_come_again(client):
    bring_in(client)
    page = client.get(path_of("1997-04"))
    assert page.context["form"].initial["winners"] == "Most wins: Gina ($20)\nMost Buncos: Lorraine"

    send(client, page, date="June 10, 1997", winners="Most wins: Dorothy and Peg")
    bring_in(client)

    assert dates() == ["1997-03-11", "1997-06-10", "1999-05"]
    season = words(client.get("/history/1997/"))
    assert "June 10, hosted by Lorraine Change Most wins Dorothy and Peg March 11" in season


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ({"date": "3/11/97"}, "March 11, 1997 is in the club’s history already."),
        ({"date": "May 2999"}, "May 2999 is still to come."),
        ({"date": "May"}, "Which year is “May” in?"),
        ({"winners": "it was such a long time ago"}, "isn’t only names"),
        ({"hostess": ""}, "Give a hostess, a winner or a note."),
        ({}, "May 1998 is saved."),
    ],
)
def test_one_night_can_be_written_in(client, typed, why):
    bring_in(client)
    page = client.get(f"{NOTEBOOK}add/")
    assert why in words(send(client, page, **{"date": "May 1998", "hostess": "Peg"} | typed))
    assert len(dates()) == 3 + (not typed)


def test_a_night_or_all_that_came_with_it_can_be_removed(client):
    bring_in(client)
    bring_in(client, "May 2001,Peg")

    send(client, client.get(path_of("1997-04", "remove/")))
    assert dates() == ["1997-03-11", "1999-05", "2001-05"]
    asked = client.get(path_of("1999-05", "undo/"))
    assert "Remove 2 nights?" in words(asked)
    send(client, asked)
    send(client, asked)
    assert (dates(), who()) == (["2001-05"], {"Peg": None})


def test_a_name_can_be_respelled_or_given_to_a_member_for_some_years(client, dorothy):
    bring_in(client)
    page = client.get(f"{NOTEBOOK}names/{NotebookName.objects.filter(name='Beth')[0].pk}/")

    listed = words(send(client, page, name="Dottie", member=dorothy.pk, first="1999"))

    assert "Beth Only a name, 1997 Dorothy Our Dorothy, 1997 Dottie Our Dorothy, 1999" in listed
    assert "May, hosted by Dorothy" in words(client.get("/history/1999/"))


def test_it_survives_merging_erasing_and_deleting(client, vonda, gina, dorothy):
    double, mistake = (person(name, kind=Member.Kind.SUB) for name in ("Lorraine", "Beth"))
    bring_in(client)

    merge_members(gina, double, by=vonda)
    retire(dorothy, by=vonda)
    erase_details(dorothy)
    delete_member(mistake, by=vonda)

    assert who() == {"Gina": "Gina", "Lorraine": "Gina", "Dorothy": "Dorothy", "Beth": None}
    assert "Most prizes Gina 3 prizes" in words(client.get("/history/1997/"))


@pytest.mark.django_db(transaction=True)
def test_it_is_in_a_backup(client, tmp_path):
    bring_in(client)
    before = showing.season(1997)
    call_command("backup", str(tmp_path / "club.zip"), stdout=io.StringIO())
    NotebookNight.objects.all().delete()

    call_command("restore", str(tmp_path / "club.zip"), "--noinput", stdout=io.StringIO())

    assert showing.season(1997) == before
    assert len(before[0]) == 2


def test_its_pages_cost_the_same_after_thirty_years(client, gina):
    bring_in(client)
    pages = ["1997/", "champions/", f"players/{gina.pk}/", f"players/{gina.pk}/1997/", "notebook/"]
    few = [count_queries(client, f"/history/{page}") for page in pages]

    months = (f"{month}/{year}" for year in range(1990, 2020) for month in range(1, 13))
    bring_in(client, "\n".join(f"{month},Gina,Beth,Dorothy" for month in months))

    assert len(dates()) == 360
    assert [count_queries(client, f"/history/{page}") for page in pages] == few


def test_a_member_written_two_ways_wins_a_prize_once(client, gina):
    bring_in(client, "Date,Most wins,Most Buncos\n3/11/97,Gina & Gina Torres,Gina\n")
    assert set(who().values()) == {"Gina"}
    [night], tallies = showing.season(1997)
    assert night.prizes == [("Most wins", "Gina"), ("Most Buncos", "Gina")]
    assert tallies == showing.seasons()[1997] == [(gina.pk, "Gina", 2)]
    assert len(showing.hers(gina)) == 2
