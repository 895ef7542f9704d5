import pytest
from django.urls import reverse

from games.finish.closing import close_night, reopen_night
from games.history.records import erase_records, write_records
from games.models import Award, Game, NightResult, Partnership, Sheet
from games.record.reading import Record
from games.tests import playing
from games.tests.past import closed
from games.tests.reading import count_queries, words
from members.models import Member
from tests.cast import person


@pytest.fixture
def four(client, vonda, gina, dorothy):
    client.force_login(dorothy)
    return [vonda, gina, dorothy, person("Bridget")]


def read(client, name, *args):
    return words(client.get(reverse(name, args=args)))


def standings(client, name, *args):
    lines = client.get(reverse(name, args=args)).context["lines"]
    return [(x.place, x.name, x.wins, x.losses, x.buncos, x.nights) for x in lines]


def test_a_season_is_a_calendar_year_and_all_time_is_every_season(client, four, gina):
    closed("2025-12-09", four, [1, 1, 1])
    closed("2026-01-13", four, [0, 0, 1], buncos=[gina])

    assert standings(client, "history") == [
        (1, "Gina", 2, 1, 1, 1),
        (2, "Vonda", 2, 1, 0, 1),
        (3, "Bridget", 1, 2, 0, 1),
        (3, "Dorothy", 1, 2, 0, 1),
    ]
    assert standings(client, "season", 2025)[0] == (1, "Bridget", 3, 0, 0, 1)
    assert standings(client, "all_time")[0] == (1, "Bridget", 4, 2, 0, 2)


def test_lifetime_records_go_to_whoever_really_played(client, four, angela):
    game = closed("2026-01-13", four, [0, 0, 0], first_round=[angela, *four[1:]])

    assert standings(client, "all_time")[:3] == [
        (1, "Gina", 3, 0, 0, 1),
        (2, "Vonda", 2, 0, 0, 1),
        (3, "Angela", 1, 0, 0, 1),
    ]
    recap = read(client, "recap", game.pk)
    assert "Vonda 3 0 0" in recap
    assert "Angela stood in" in recap
    assert "Luckiest partner Gina Together they have won 1 " in read(client, "player", angela.pk)


def test_a_ghost_is_nobodys_partner(four):
    closed("2026-01-13", four, [0], first_round=[None, *four[1:]])
    assert {p.member for p in Partnership.objects.all()} == set(four[2:])


def test_a_guest_can_set_a_record_but_is_not_in_the_standings(client, four):
    guest = person("Zelda", kind=Member.Kind.GUEST)
    closed("2026-01-13", [*four[:3], guest], [0], buncos=[guest, guest])

    assert "Most Buncos in a night 2 Zelda Jan 2026" in read(client, "all_time")
    assert len(standings(client, "all_time")) == 3


def test_a_record_names_those_who_set_it_first(client, four):
    closed("2026-02-10", four, [1, 1, 0, 1])
    closed("2026-01-13", four, [0, 1, 0, 0])

    page = read(client, "all_time")

    assert "in a night 3 Vonda Jan 2026 Gina Jan 2026 Dorothy Feb 2026 Equaled 1 more time" in page
    assert "Most wins in a row 2 " in page
    assert "Most Buncos" not in page


def test_the_luckiest_partner_is_not_one_lucky_round(client, four, angela, vonda):
    closed("2026-01-13", four, [0, 0, 1, 0, 0])
    closed("2026-02-10", [vonda, angela, *four[2:]], [0])

    page = read(client, "player", vonda.pk)

    assert "Nights 2 Wins 5 Buncos 0 She has won 83%" in page
    assert "Luckiest partner Gina Together they have won 4 and lost 1." in page


def test_her_chart_runs_oldest_first_and_is_to_scale(client, four, vonda):
    closed("2026-02-10", four, [0, 0, 0, 0])
    closed("2026-01-13", four, [0, 0, 1, 1])

    january, february = client.get(reverse("player", args=[vonda.pk])).context["bars"]

    assert (january.night.wins, february.night.wins) == (2, 4)
    assert january.middle < february.middle
    assert ("190V105" in january.wins, "190V20" in february.wins) == (True, True)


def test_typed_totals_replace_the_rounds(client, four, vonda):
    game = closed("2026-01-13", four, [0, 0])
    Sheet.objects.filter(stints__member=vonda).update(typed={"wins": 15, "losses": 9, "bunco": 2})

    write_records(Record(game))

    assert standings(client, "history")[0] == (1, "Vonda", 15, 9, 2, 1)
    assert NightResult.objects.get(member=vonda).streak == 0


def test_a_reopened_night_leaves_history_and_the_others_stay(client, four):
    closed("2025-12-09", four, [1])
    game = closed("2026-01-13", four, [0, 0])

    Game.objects.filter(pk=game.pk).update(stage="prizes")
    erase_records(game)

    assert standings(client, "all_time")[0] == (1, "Bridget", 1, 0, 0, 1)
    assert Partnership.objects.count() == 4
    assert "once it has been played" in read(client, "recap", game.pk)


def test_the_recap_reads_as_a_message(client, four, vonda):
    game = closed("2026-01-13", four, [0, 0], buncos=[vonda], fuzzy=vonda)
    Award.objects.create(game=game, name="Most wins", winner=vonda, cents=2000, detail="2 wins")

    assert client.get(reverse("recap", args=[game.pk])).context["recap"].text.splitlines() == [
        "🎲 Bunco at Gina’s, January 13, 2026",
        "4 players, 2 rounds and 1 Bunco.",
        "",
        "Most wins: Vonda (2 wins), $20",
        "",
        "Vonda took the fuzzy dice home.",
    ]


def test_the_fuzzy_dice_stay_put_until_someone_else_wins_them(client, four, vonda, gina):
    for date, holder in (("2026-01-13", vonda), ("2026-02-10", gina), ("2026-03-10", gina)):
        closed(date, four, [0], fuzzy=holder)

    page = read(client, "trophy_travels")

    assert "Gina has them since February 10, 2026" in page
    assert "Gina 2 in a row Feb 2026 Vonda Jan 2026" in page


def test_a_new_club_is_told_what_will_appear(client, four, gina):
    assert "After your first night" in read(client, "history")
    assert "still there to be set" in read(client, "all_time")
    assert "haven’t been anywhere" in read(client, "trophy_travels")
    assert "hasn’t played" in read(client, "player", gina.pk)


@pytest.mark.parametrize(
    "path", ["0/", f"{10**30}/", f"nights/{10**30}/", "players/0/", "nights/x/"]
)
def test_an_address_for_nothing_is_not_found(client, four, path):
    closed("2026-01-13", four, [0])
    assert client.get(f"/history/{path}").status_code == 404


def test_history_costs_the_same_after_many_nights(client, four, gina):
    game = closed("2026-01-13", four, [0], fuzzy=gina)
    pages = ["", "all-time/", "fuzzy-dice/", f"nights/{game.pk}/", f"players/{gina.pk}/"]
    few = [count_queries(client, f"/history/{page}") for page in pages]

    for n in range(2, 10):
        guest = person(f"Sub{n}", kind=Member.Kind.SUB)
        closed(f"{2025 + n % 2}-0{n}-10", [*four[:3], guest], [0, 1], fuzzy=guest)

    assert [count_queries(client, f"/history/{page}") for page in pages] == few
    assert max(few) <= 10


def test_closing_a_night_again_rewrites_its_history(client, night, regulars, gina):
    client.force_login(gina)
    playing.start(night, regulars, gina)
    playing.bunco(night, gina)
    playing.play_rounds(night, 6, winner=gina)
    playing.finish(night, gina)

    reopen_night(night=night, by=gina)
    assert "After your first night" in read(client, "history")
    close_night(night=night, by=gina)

    assert standings(client, "history")[0] == (1, "Gina", 6, 0, 1, 1)
    assert "Most Buncos Gina 1 Bunco $25" in read(client, "recap", night.pk)
