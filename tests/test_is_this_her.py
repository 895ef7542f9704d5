"""Wherever a name is typed, someone whom the club knows is not added again."""

import pytest

from games.models import Sheet, Stint
from games.tests.playing import start
from members.models import Member
from members.people import add_member
from members.tests.answering import answer, choices
from schedule.answers import give_answer


@pytest.fixture
def place(request, client, night, regulars, vonda, dorothy):
    """The address, what its form sends besides the name, and the name's field."""
    client.force_login(vonda)
    if request.param == "friend":
        seat = give_answer(night, dorothy, "out", by=dorothy)
        return f"/seats/{seat.pk}/", {}, "guest"
    start(night, regulars[:11], vonda)
    base = f"/nights/{night.pk}/"
    if request.param == "paper":
        return f"{base}paper/", {}, "missing"
    if request.param == "leaver":
        sheet = Sheet.objects.order_by("pk").first()
        return f"{base}players/{sheet.pk}/leave/", {"round": 2}, "guest"
    return f"{base}players/arrive/", {"round": 2}, "guest"


everywhere = pytest.mark.parametrize(
    "place", ["friend", "arrival", "leaver", "paper"], indirect=True
)


def has_a_place(night, member):
    return night.seats.filter(sub=member).exists() or Stint.objects.filter(member=member).exists()


@everywhere
@pytest.mark.parametrize("reply", ["Yes, Angela Brooks", "No"])
def test_a_subs_first_name_is_asked_about(client, night, angela, place, reply):
    path, data, field = place
    data = data | {field: "Angela"}
    page = client.post(path, data)
    assert [words for words, _ in choices(page)] == ["Yes, Angela Brooks", "No, she’s new"]
    assert "is-invalid" not in page.text.partition("<body")[2]
    assert not Member.objects.filter(kind="guest").exists()
    for _ in range(2):
        client.post(path, data | answer(page, reply))
    guests = list(Member.objects.filter(kind="guest"))
    assert has_a_place(night, angela) == (reply != "No")
    assert [has_a_place(night, guest) for guest in guests] == [True] * (reply == "No")


@everywhere
def test_a_regular_who_is_playing_gets_no_second_place(client, place):
    path, data, field = place
    data = data | {field: "Gina Torres"}
    page = client.post(path, data | answer(client.post(path, data), "Yes"))
    assert "Gina has a place of her own already" in page.text
    assert "Sue and Pat are 2 people" in client.post(path, data | {field: "Sue & Pat"}).text
    assert not Member.objects.filter(kind="guest").exists()


def test_a_guest_who_is_added_as_a_sub_stays_one_person(client, vonda):
    pat = add_member(name="Pat", kind="guest")
    client.force_login(vonda)
    data = {"first_name": "Patricia", "last_name": "Lee", "kind": "sub", "phone": "2025550144"}
    client.post("/members/add/", data | answer(client.post("/members/add/", data), "Yes, Pat"))
    pat.refresh_from_db()
    assert (pat.full_name, pat.kind, pat.phone) == ("Pat Lee", "sub", "(202) 555-0144")
    assert Member.objects.count() == 2
