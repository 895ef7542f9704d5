"""What 1.0 could store, and its sample backups don't show."""

import datetime as dt

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.models import Game
from games.rules.house import SIXES, HouseRules
from members.models import Club, Member
from schedule.models import Errand, Night, Seat, Turn

RELEASED = [("members", "0002_ledger_is_permanent"), ("games", "0002_index_taps")]
NOW = timezone.now()


def store_as_1_0(model):
    model("members.Club").objects.create(house_rules={"always_roll_for": 0, "sets": 3})
    kinds = {"Gina": "regular", "Jo": "regular", "Angela": "sub", "Nora": "guest"}
    people = {
        name: model("members.Member").objects.create(first_name=name, kind=kind)
        for name, kind in kinds.items()
    }
    for days_ago, stage in [(0, "seating"), (3, "seating"), (0, "playing")]:
        game = model("games.Game").objects.create(
            night=model("schedule.Night").objects.create(date=NOW.date()),
            stage=stage,
            house_rules={"always_roll_for": 6},
            drawn_at=NOW - dt.timedelta(days_ago),
        )
        for name in ("Gina", "Angela", "Nora"):
            game.sheets.create(member=people[name])
    jo = people["Jo"]
    night = model("schedule.Night").objects.create(date=NOW.date(), co_hostess=jo)
    night.seats.create(regular=jo, answer="coming")
    model("schedule.Turn").objects.create(member=jo, month=dt.date(2027, 1, 1))
    for link in ("/", "/sub/a-B_9/", "/nights/4/"):
        text = f"See you. https://bunco.example.com{link}"
        model("schedule.Errand").objects.create(sender=jo, text=text)


@pytest.fixture(scope="module", autouse=True)
def upgraded(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("CREATE SCHEMA old; SET LOCAL search_path = old")
        store_as_1_0(MigrationExecutor(connection).migrate(RELEASED).apps.get_model)
        connection.check_constraints()
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        yield
        transaction.set_rollback(True)


def test_a_recent_draw_says_who_is_here_and_an_old_one_only_lists_its_guests():
    nights = Night.objects.order_by("pk")[:3]
    recent, old, playing = (
        set(night.ticks.values_list("member__first_name", "here", "answer")) for night in nights
    )
    assert recent == {("Jo", False, "coming"), ("Angela", True, "out"), ("Nora", True, "out")}
    assert (old, playing) == ({("Nora", False, "out")}, set())
    assert [night.started_at for night in nights] == [None, None, NOW]


def test_stored_rules_are_given_a_plan():
    assert HouseRules.from_json(Club.objects.get().house_rules) == HouseRules(sets=3)
    stored = {HouseRules.from_json(game.house_rules) for game in Game.objects.all()}
    assert stored == {HouseRules(numbers=SIXES.numbers)}


def test_a_stored_co_hostess_turn_and_answer_are_carried_over():
    jo = Member.objects.get(first_name="Jo")
    assert [night.co_hostess_ids for night in Night.objects.order_by("pk")] == [[], [], [], [jo.pk]]
    assert Turn.objects.get().date == dt.date(2027, 1, 1)
    assert Seat.objects.get().answered_at


def test_a_text_left_from_before_loses_its_link_which_may_be_someones_own():
    assert [errand.text for errand in Errand.objects.all()] == ["See you."] * 3
