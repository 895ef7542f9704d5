"""What the address that takes a device's actions lets through."""

import datetime as dt

import pytest
import time_machine

from games.keys import key_path
from games.models import Tap
from members.models import Member
from schedule.models import Night

from .playing import score, screen, seat_of, send, start, tables


def post(client, base, table, **fields):
    action = {"id": "an-action-id", "type": "score", "device": "some-device", "seating": table.pk}
    data = {**action, "team": 0, "button": "two", **fields}
    return client.post(f"{base}act/", data, headers={"Accept": "application/json"})


def test_a_tables_code_scores_there_and_is_told_only_what_changed(client, playing):
    table = tables(playing)[1]
    answer = post(client, key_path(playing, "table", 2), table).json()
    assert answer["status"] == "ok"
    assert list(answer["update"]["patch"]["play"]) == [str(table.pk)]
    assert score(playing, table) == (2, 0)


@pytest.mark.parametrize(
    ("role", "fields", "status", "says"),
    [
        (("table", 3), {}, 403, "isn’t keeping score for that table"),
        (("tv",), {}, 403, "only watches"),
        (("table", 2), {"seating": 10**30}, 403, "isn’t for any table"),
        (("table", 2), {"button": "hundred"}, 409, "isn’t a way to score"),
        (("table", 2), {"button": "bunco", "seat": 3}, 409, "someone on that team"),
        (("table", 2), {"team": 2}, 400, "team"),
        (("table", 2), {"team": ""}, 409, "which team"),
        (("table", 2), {"type": "win"}, 400, "type"),
        (("table", 2), {"type": "fix", "score": "1000,-1"}, 400, "score"),
        (("table", 2), {"type": "reopen", "room": "true"}, 403, "runs the night"),
        (("table", 2), {"type": "bell", "seating": "", "round": 1}, 403, "runs the night"),
        (("room",), {"type": "bell", "seating": "", "round": 1}, 403, "isn’t for any table"),
        (("room",), {"type": "draw"}, 403, "isn’t for any table"),
        (("sheets",), {}, 403, "runs the night"),
        (("table", 2), {"type": "result", "room": "true"}, 409, "bell hasn’t rung"),
        (("table", 2), {"id": "x\0" * 5}, 400, "id"),
    ],
)
def test_a_forged_tap_changes_nothing_and_gets_a_clear_answer(
    client, playing, role, fields, status, says
):
    before = screen(playing)
    response = post(client, key_path(playing, *role), tables(playing)[1], **fields)
    assert (response.status_code, response.json()["status"]) == (status, "refused")
    assert says in response.json()["message"]
    assert screen(playing) == before
    assert not Tap.objects.exists()


def test_a_player_keeps_score_only_where_she_sits(client, playing, dorothy, angela):
    hers, _ = seat_of(playing, dorothy)
    other = next(table for table in tables(playing) if table != hers)
    client.force_login(dorothy)
    assert post(client, f"/nights/{playing.pk}/", other).status_code == 403
    assert post(client, f"/nights/{playing.pk}/", hers).status_code == 200
    client.force_login(angela)
    assert post(client, f"/nights/{playing.pk}/", hers, id="another-id").status_code == 403
    assert Tap.objects.get().by == "Dorothy"


def test_one_nights_code_does_nothing_on_another_night(client, playing, club):
    other = Night.objects.create(date=club.today() + dt.timedelta(days=40))
    start(other, list(Member.objects.all()), Member.objects.first())
    assert post(client, key_path(other, "room"), tables(playing)[0]).status_code == 403


def test_a_code_works_until_noon_the_next_day(client, playing, club):
    path = key_path(playing, "table", 1)
    noon = dt.datetime.combine(playing.date + dt.timedelta(days=1), dt.time(12), club.zone)
    with time_machine.travel(noon - dt.timedelta(minutes=1)):
        assert client.get(path).status_code == 200
    with time_machine.travel(noon):
        assert client.get(path).status_code == 410
        assert "expired" in post(client, path, tables(playing)[0]).json()["message"]


def test_a_name_cannot_end_the_pages_script(client, playing, gina):
    Member.objects.filter(pk=gina.pk).update(label="</script><b>")
    send(playing, tables(playing)[0], "start", room=True)
    assert b"</script><b>" not in client.get(key_path(playing, "tv")).content
