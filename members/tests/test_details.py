import datetime as dt

import pytest
from django.forms.models import model_to_dict
from django.utils import timezone

from members.messages import outbox
from members.messages.contact import mailto_url, sms_url
from members.models import Club, Link, Member, Message
from members.people import NO_DETAILS, add_member, end_access
from members.signin.links import sign_in_link, whose

DETAILS = {
    "first_name": "Dorothy",
    "last_name": "Hale",
    "phone": "202.555.0133",
    "email": "Dot@Example.com",
    "address": "3 Elm & Main <b>",
    "birthday": "2/29",
    "food_notes": "No nuts",
}


def test_the_directory_calls_texts_and_maps_what_she_entered(client, dorothy, angela):
    client.force_login(dorothy)
    client.post("/me/", {**DETAILS, "is_organizer": "on", "kind": "sub"})
    dorothy.refresh_from_db()
    assert (dorothy.is_organizer, dorothy.kind, dorothy.wants_reminders) == (
        False,
        "regular",
        False,
    )
    client.force_login(angela)
    page = client.get("/members/").text
    for shown in (
        'href="tel:+12025550133">Call',
        "(202) 555-0133",
        'href="sms:+12025550133"',
        "mailto:dot@example.com",
        'query=3%20Elm%20%26%20Main%20%3Cb%3E">3 Elm &amp; Main &lt;b&gt;',
        "<dd>February 29",
        "<dd>No nuts",
    ):
        assert shown in page


def test_the_directory_shows_a_change_at_once_and_tools_only_to_organizers(client, vonda, dorothy):
    tools = f'href="/members/{dorothy.pk}/"'
    client.force_login(vonda)
    assert tools in client.get("/members/").text
    client.force_login(dorothy)
    assert tools not in client.get("/members/").text
    Member.objects.filter(pk=dorothy.pk).update(food_notes="No shrimp")
    assert "No shrimp" in client.get("/members/").text


@pytest.mark.parametrize("extra", [0, 30])
def test_the_directory_lists_only_current_members_in_four_queries(
    client, vonda, gina, extra, django_assert_num_queries
):
    for n in range(extra):
        add_member(name=f"Sub {n}", kind="sub")
    add_member(name="Pat", kind="guest")
    end_access(gina)
    client.force_login(vonda)
    with django_assert_num_queries(4):
        page = client.get("/members/").text
    assert page.count('<details class="fold">') == 1 + extra
    assert "Gina Torres" in client.get("/members/past/").text


def test_a_change_of_name_keeps_two_ginas_apart(client, vonda, gina, dorothy):
    client.force_login(vonda)
    client.post(f"/members/{dorothy.pk}/edit/", {**DETAILS, "first_name": "Gina"})
    labels = Member.objects.filter(first_name="Gina").values_list("label", flat=True)
    assert sorted(labels) == ["Gina H.", "Gina T."]


@pytest.mark.parametrize("field", DETAILS)
@pytest.mark.parametrize("bad", ["9" * 300, "a\0b"])
def test_a_bad_detail_is_marked_and_the_rest_are_kept(client, dorothy, field, bad):
    client.force_login(dorothy)
    page = client.post("/me/", {**DETAILS, field: bad})
    assert list(page.context["form"].errors) == [field]
    assert ("No nuts" if field == "phone" else "202.555.0133") in page.text
    assert Member.objects.get().phone == ""


@pytest.mark.parametrize(
    "action",
    ["", "edit/", "erase/", "link/", "link/email/", "link/cancel/", "organizer/", "step-down/"],
)
def test_only_an_organizer_acts_on_someone_else(client, gina, dorothy, action):
    client.force_login(gina)
    before = model_to_dict(dorothy)
    assert client.post(f"/members/{dorothy.pk}/{action}", DETAILS).status_code == 403
    assert model_to_dict(Member.objects.get(pk=dorothy.pk)) == before
    assert not Link.objects.exists()


def test_correcting_an_email_stops_links_sent_to_the_old_one(client, vonda, dorothy):
    link = sign_in_link(dorothy)
    client.force_login(vonda)
    client.post(f"/members/{dorothy.pk}/edit/", DETAILS)
    assert whose(link.token) is None


@pytest.mark.parametrize(
    ("site", "serving", "ways"),
    [
        ("https://bunco.example.com", "", ["sms:+12025550102", "mailto:gina@", "QR code"]),
        ("", "http://192.0.2.7:8000", ["QR code", "won’t open from"]),
        ("", "http://127.0.0.1:8000", ["won’t open from"]),
    ],
)
def test_a_link_is_offered_only_in_ways_that_will_open(
    client, vonda, gina, settings, monkeypatch, site, serving, ways
):
    settings.SITE_URL = site
    monkeypatch.setenv("BUNCO_SERVING_AT", serving)
    client.force_login(vonda)
    page = client.post(f"/members/{gina.pk}/link/").text
    every_way = ["sms:+12025550102", "mailto:gina@", "QR code", "won’t open from"]
    assert [way for way in every_way if way in page] == ways


def test_giving_out_links_leads_on_to_the_next_who_has_never_signed_in(
    client, vonda, gina, dorothy, angela, settings
):
    settings.SITE_URL = "https://bunco.example.com"
    client.force_login(dorothy)
    client.force_login(vonda)
    assert "Next: Angela’s link" in client.post(f"/members/{gina.pk}/link/").text


def test_a_lost_phone_can_be_signed_out(client, vonda, gina):
    link = sign_in_link(gina)
    phone = type(client)()
    phone.force_login(gina)
    client.force_login(vonda)
    client.post(f"/members/{gina.pk}/link/cancel/")
    assert (phone.get("/me/").status_code, whose(link.token)) == (302, None)


def test_ready_written_messages_stay_text(vonda, gina, dorothy):
    assert sms_url([vonda, dorothy, gina], "a&b=c\n") == (
        "sms:+12025550101,+12025550102?&body=a%26b%3Dc%0A"
    )
    gina.email = "g?cc=x@example.com"
    assert mailto_url([gina], "a&b", "c").startswith("mailto:g%3Fcc%3Dx@example.com?subject=a%26b")


def test_erasing_leaves_her_name_and_no_copy_of_her_details(client, vonda, gina):
    tomorrow = timezone.now() + dt.timedelta(days=1)
    for key, to, body in (
        ("hers", gina, "Hello"),
        ("live", vonda, f"At {gina.address}, call {gina.phone}"),
        ("old", vonda, "At her old house, 9 Birch Way"),
    ):
        outbox.queue(key=key, to=to, subject="Bunco", body=body, stale_at=tomorrow)
    outbox.withdraw("old")
    client.force_login(vonda)
    client.post(f"/members/{gina.pk}/erase/")
    assert Member.objects.get(pk=gina.pk).address == "14 Alder Court"

    end_access(gina)
    client.post(f"/members/{gina.pk}/erase/")
    gina.refresh_from_db()
    assert (gina.full_name, model_to_dict(gina, NO_DETAILS)) == ("Gina Torres", NO_DETAILS)
    assert [message.body for message in Message.objects.all()] == ["At …, call …"]


def test_the_organizer_renames_the_club_and_needs_a_real_time_zone(client, vonda):
    client.force_login(vonda)
    client.post("/settings/", {"name": "Dice", "time_zone": "../etc", "customs": ""})
    assert Club.objects.get().name == "Shady Creek Bunco"
    client.post("/settings/", {"name": "Dice", "time_zone": "Europe/Paris", "customs": "Hats."})
    saved = Club.objects.values_list("name", "time_zone", "customs").get()
    assert saved == ("Dice", "Europe/Paris", "Hats.")
