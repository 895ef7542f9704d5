"""A finished season crowns its champions, and each member has her year to look back on."""

import datetime as dt

import pytest

from games.models import Award
from games.tests.past import closed
from games.tests.reading import count_queries, words
from members.models import Club, Member
from schedule.models import Night
from tests.cast import person


@pytest.fixture
def four(client, time_machine, vonda, gina, dorothy):
    """It is the day after December's night, and January's is on the schedule."""
    time_machine.move_to("2025-12-10T18:00Z")
    Night.objects.create(date=dt.date(2026, 1, 13), hostess=gina)
    client.force_login(dorothy)
    return [vonda, gina, dorothy, person("Bridget")]


@pytest.fixture
def season(four, vonda, gina, angela):
    game = closed("2025-10-14", four, [0, 0, 0], buncos=[vonda, gina], fuzzy=gina)
    Award.objects.create(game=game, name="Most wins", winner=gina, cents=2000)
    closed("2025-11-11", [*four[:3], angela], [0, 0])
    closed("2025-12-09", [angela, *four[1:]], [0])


def read(client, path):
    return words(client.get(path))


def test_the_last_night_of_the_year_crowns_the_champions(client, season):
    page = read(client, "/history/")

    assert "Season champion Gina 6 wins Bunco queen Gina and Vonda 1 Bunco each" in page
    assert "Never missed a night Dorothy and Gina 3 nights" in page
    assert "2025 Gina Season champion, 6 wins" in read(client, "/history/champions/")


def test_those_level_share_the_crown_and_no_buncos_win_none(client, four):
    closed("2025-12-09", four, [0])
    assert "Season champions Gina and Vonda 1 win each Look back" in read(client, "/history/")


@pytest.mark.parametrize("why", ["a night to come", "one with no scores yet", "picked dates"])
def test_nobody_is_crowned_while_the_season_may_go_on(client, season, gina, time_machine, why):
    if why == "picked dates":
        Club.objects.update(meets_week=Club.Meets.PICKED)
    else:
        Night.objects.create(date=dt.date(2025, 12, 20 if why == "a night to come" else 2))
    pages = ["/", "/history/", "/history/champions/", f"/history/players/{gina.pk}/2025/"]

    said = " ".join(read(client, page) for page in pages)
    assert [w for w in ("Season champion", "Look back", "Never missed") if w in said] == []
    assert "Gina’s 2025 so far" in read(client, pages[-1])
    time_machine.move_to("2026-01-04T18:00Z")
    assert "Season champion Gina" in read(client, "/history/")


def test_her_year_tells_what_went_well(client, season, gina):
    client.force_login(gina)
    page = read(client, f"/history/players/{gina.pk}/2025/")

    for said in (
        "Your 2025 in Bunco",
        "Season champion Gina",
        "Nights out 3 Wins 6 Bunco 1",
        "Best night October 14 3 wins and 1 Bunco.",
        "3 wins in a row",
        "Luckiest partner Vonda 5 rounds won together.",
        "1 prize Most wins.",
        "Took home The fuzzy dice",
        "Hosted the club 3 nights",
    ):
        assert said in page


def test_a_year_with_no_wins_is_told_kindly(client, season, dorothy):
    page = read(client, f"/history/players/{dorothy.pk}/2025/")

    assert "Nights out 3 It takes four to make a table. Thank you" in page
    assert "Never missed a night All 3" in page
    assert "2 partners 4 rounds were with Bridget." in page
    assert not {"0", "0%", "losses", "lost", "champion", "luckiest"} & set(page.lower().split())


def test_home_leads_to_her_year_until_the_next_season_begins(client, season, four, dorothy):
    hers = f'href="/history/players/{dorothy.pk}/2025/"'
    for page in ("/", "/history/", f"/history/players/{dorothy.pk}/"):
        assert hers in client.get(page).text
    closed("2026-01-06", four, [0])
    assert hers not in client.get("/").text


def test_a_newcomer_finds_a_page_and_not_an_error(client, season):
    client.force_login(her := person("Nell", kind=Member.Kind.SUB))
    assert "no scores of yours from 2025" in read(client, f"/history/players/{her.pk}/2025/")


def test_her_own_page_says_you(client, season, vonda):
    page = f"/history/players/{vonda.pk}/"
    assert "She has won 5 rounds" in read(client, page)
    client.force_login(vonda)
    assert "You have won 5 rounds" in read(client, page)
    assert not {"she", "her", "they"} & set(read(client, page).lower().split())


def test_the_pages_cost_the_same_after_many_seasons(client, season, four, gina):
    pages = ["/history/", "/history/champions/", f"/history/players/{gina.pk}/2025/"]
    few = [count_queries(client, page) for page in pages]
    for n in range(1, 7):
        closed(f"{2025 - n // 2}-0{n}-10", [*four[:3], person(f"Sub{n}")], [0, 1], fuzzy=gina)

    assert [count_queries(client, page) for page in pages] == few
    assert max(few) <= 13
