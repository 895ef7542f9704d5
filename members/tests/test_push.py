"""Notifications, sent over real HTTPS to a stand-in that checks and decrypts them."""

import datetime as dt
import io
import zipfile

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import connection, transaction
from django.test import Client
from django.utils import timezone

from bunco_club import jobs
from bunco_club.backup import archive, export
from members import people
from members.messages import outbox, push
from members.messages.push import SERVICES
from members.models import Club, Device, Message
from members.signin import knocks, organizers
from members.signin.links import sign_in_link, sign_in_path
from schedule import links
from schedule.answers import give_answer
from schedule.models import Night
from tests.processes import wait_for
from tests.push_service import CURVE, decrypt, pack, unpack

PAGE = "/me/notifications/"


@pytest.fixture
def phone_of(service, settings):
    """She signs in on a new device and turns notifications on."""
    settings.SITE_URL = "https://bunco.example.com"

    def phone_of(member, **instead):
        phone = service.subscribe(push.public_key())
        phone.browser = Client()
        phone.browser.post(sign_in_path(sign_in_link(member)))
        form = {"do": "on", "endpoint": phone.endpoint, **phone.keys, **instead}
        phone.page = phone.browser.post(PAGE, form, follow=True).text
        return phone

    return phone_of


def tell(member, subject="Bunco", *, send=True, **fields):
    fields = {"body": "Tuesday", "stale_at": timezone.now() + dt.timedelta(days=1)} | fields
    outbox.queue(key=f"{subject[:20]}:{member.pk}", to=member, subject=subject, **fields)
    if send:
        outbox.send_due_pushes()


def needs_a_text():
    return [message.subject for message in outbox.not_reaching(Message.objects.all())]


def test_the_stand_in_reads_the_worked_example_of_rfc_8291():
    body = unpack(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmY"
        "WAmS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexS"
        "gSxsj_Qulcy4a-fN"
    )
    number = int.from_bytes(unpack("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    text = decrypt(body, ec.derive_private_key(number, CURVE), unpack("BTBZMqHH6r4Tts7J_aSIgg"))
    assert text == "When I grow up, I want to be a watermelon"


def test_each_of_her_devices_gets_her_news_once_and_in_order(phone_of, gina, dorothy):
    tell(gina, "From before")
    phone, tablet, dorothys = phone_of(gina), phone_of(gina), phone_of(dorothy)
    tell(gina, "At José’s", path="/schedule/", send=False)
    tell(gina, "Taken back", send=False)
    tell(gina, "Your link", signs_in=True, send=False)
    outbox.withdraw("Taken")
    assert needs_a_text() == ["From before"]
    tell(gina, "Later")
    outbox.send_due_pushes()
    assert (phone.titles, tablet.titles, dorothys.titles) == (*[["At José’s", "Later"]] * 2, [])
    assert [(n["body"], n["path"]) for n in phone.received] == [
        ("Tuesday", "/schedule/"),
        ("Tuesday", "/"),
    ]
    assert phone.claims["sub"] == "mailto:bunco@bunco.example.com"
    assert 23 * 3600 < phone.seconds <= 24 * 3600


def test_an_organizer_hears_that_someone_is_asking_to_be_let_in(phone_of, vonda, gina):
    phone, club_link = phone_of(vonda), links.renew(links.CLUB)
    knocks.ask(via=club_link, browser="hers", source="127.0.0.1", member=gina)
    outbox.send_due_pushes()
    assert phone.titles == ["Gina is asking to be let in"]
    assert "Gina" in phone.browser.get(phone.received[0]["path"]).text


def test_the_longest_message_fits(phone_of, gina):
    phone, far_off = phone_of(gina), timezone.now() + dt.timedelta(days=300)
    tell(gina, "🎲" * 200, body="🎲" * 5000, path="/" * 200, stale_at=far_off)
    assert phone.received[0]["body"] == "🎲" * 600 + "…"
    assert phone.seconds == 28 * 24 * 3600


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/e1:APA91b-_x",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGx",
        "https://wns2-bl2p.notify.windows.com/w/?token=BQYA%2b",
    ],
)
def test_only_a_browsers_own_service_counts_and_only_over_https(endpoint):
    """Text alone: nothing here opens a connection."""
    host = endpoint.split("/")[2]
    assert push.is_push_service(endpoint)
    others = [
        endpoint.replace("https:", "http:"),
        f"https://{host}.example.com/x",
        f"https://{host}@example.com/x",
        f"https://example.com/{host}/x",
        f"https://example.com\\.{host}/x",
        f"https://example.com#.{host}/x",
        f"https://{host}:8443/x",
        f"https://{host.replace('.', '-', 2)}/x",
        f"https://{host}/x y",
        f"{endpoint}\n",
        "https://127.0.0.1/x",
        "https://localhost/x",
        "",
    ]
    assert list(filter(push.is_push_service, others)) == []


def test_the_address_is_checked_when_it_is_given_and_again_before_sending(
    phone_of, service, gina, monkeypatch
):
    phone_of(gina)
    monkeypatch.setattr(push, "SERVICES", SERVICES)  # The stand-in is now a stranger.
    assert "can’t notify this browser" in phone_of(gina).page
    assert Device.objects.count() == 1
    tell(gina)
    assert (service.requests, Device.objects.count(), needs_a_text()) == ([], 0, ["Bunco"])


@pytest.mark.parametrize(
    "bad", [{"p256dh": ""}, {"p256dh": "é"}, {"p256dh": pack(b"\4" * 65)}, {"auth": "short"}]
)
def test_keys_that_are_no_good_are_refused(phone_of, gina, bad):
    assert "didn’t arrive whole" in phone_of(gina, **bad).page
    assert not Device.objects.exists()


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped_and_she_needs_a_text(phone_of, gina, status):
    phone_of(gina).status = status
    tell(gina)
    assert (Device.objects.count(), needs_a_text()) == (0, ["Bunco"])


@pytest.mark.parametrize("status", [301, 307, 403, 429, 503])
def test_trouble_is_waited_out_and_no_redirect_is_followed(
    phone_of, service, gina, dorothy, status, time_machine, caplog
):
    phone, dorothys = phone_of(gina), phone_of(dorothy)
    phone.status = status
    tell(gina)
    tell(dorothy, "Hers")
    assert (service.requests, needs_a_text()) == ([phone.path, dorothys.path], ["Bunco"])
    assert f"answered {status}" in caplog.text
    assert phone.path not in caplog.text
    phone.status = 201
    time_machine.move_to(timezone.now() + dt.timedelta(minutes=1))
    outbox.send_due_pushes()
    assert (phone.titles, needs_a_text()) == (["Bunco"], [])


def test_nothing_is_sent_past_a_certificate_that_is_not_trusted(
    phone_of, service, gina, monkeypatch
):
    phone_of(gina)
    monkeypatch.delenv("SSL_CERT_FILE")
    tell(gina)
    assert (service.requests, needs_a_text()) == ([], ["Bunco"])


ENDINGS = {
    "she turns them off": lambda her, phone, other: phone.browser.post(PAGE, {"do": "off"}),
    "she signs out": lambda her, phone, other: phone.browser.post("/sign-out/"),
    "someone else signs in": lambda her, phone, other: phone.browser.force_login(other),
    "she is signed out everywhere": lambda her, phone, other: people.shut_out(her),
    "she retires": lambda her, phone, other: people.end_access(her),
    "she is made an organizer": lambda her, phone, other: organizers.make_organizer(
        her, username="gina", password="three sixes", email=""
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_device_gets_nothing_more_once(ending, phone_of, service, gina, dorothy):
    phone = phone_of(gina)
    tell(gina, "Already waiting", send=False)
    ENDINGS[ending](gina, phone, dorothy)
    tell(gina)
    tell(dorothy)
    assert service.requests == []


def test_nor_once_its_sign_in_has_run_out(phone_of, service, gina, time_machine):
    phone_of(gina)
    time_machine.move_to(timezone.now() + dt.timedelta(days=366))
    tell(gina)
    assert service.requests == []


@pytest.mark.parametrize(
    ("who", "path", "form"),
    [
        ("gina", "/sign-out/", {"elsewhere": ""}),
        ("vonda", "/sign-out/", {"elsewhere": ""}),
        ("vonda", "/me/password/", {"username": "vonda", "password": "three sixes at once"}),
    ],
)
def test_shutting_out_a_lost_phone_spares_the_one_in_her_hand(request, phone_of, who, path, form):
    her = request.getfixturevalue(who)
    lost, in_hand = phone_of(her), phone_of(her)
    in_hand.browser.post(path, form)
    tell(her)
    assert (lost.titles, in_hand.titles) == ([], ["Bunco"])


@pytest.mark.django_db(transaction=True)
def test_no_key_or_subscription_is_in_an_export_or_a_backup(phone_of, gina, club, settings):
    phone = phone_of(gina)
    archive.write(backup := io.BytesIO())
    with zipfile.ZipFile(backup) as files:
        everything = b"".join([*map(files.read, files.namelist()), *export.files(club).values()])
    assert b"Gina" in everything
    private = [phone.path, *phone.keys.values(), Device.objects.get().session_id]
    assert [text for text in (*private, settings.SECRET_KEY) if text.encode() in everything] == []


def test_each_club_has_a_key_of_its_own_that_lasts(settings):
    ours = push.public_key()
    push._keys.cache_clear()
    assert push.public_key() == ours
    settings.SECRET_KEY = "another club"
    assert push.public_key() != ours


@pytest.mark.django_db(transaction=True)
def test_the_server_pushes_by_itself_and_a_slow_service_holds_up_nothing(
    phone_of, service, post, gina
):
    phone = phone_of(gina)
    tell(gina, send=False)
    service.answering.clear()
    with jobs.running():
        wait_for(lambda: phone.received and post.received)
        outbox.send_due_pushes()  # As a second process would.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '10s'")
            cursor.execute("LOCK members_message, members_device IN EXCLUSIVE MODE")
        service.answering.set()
        wait_for(lambda: Message.objects.get(subject="Bunco").pushed_at)
    assert phone.titles == ["Bunco"]


def test_they_are_offered_to_whoever_has_something_to_wait_for(
    client, settings, night, vonda, gina, dorothy, angela
):
    def offered():
        pages = {her: client.force_login(her) or client.get("/").text for her in everyone}
        return [her for her, page in pages.items() if "Notify me" in page]

    everyone = [vonda, gina, dorothy, angela]
    assert offered() == []  # With no address, a notification would lead nowhere.
    settings.SITE_URL = "https://bunco.example.com"
    assert offered() == everyone
    settings.EMAIL_ENABLED = True
    assert offered() == [vonda, gina, angela]
    give_answer(night, dorothy, "out", by=dorothy)
    assert offered() == everyone
    Night.objects.filter(pk=night.pk).update(date=Club.objects.get().today())
    assert offered() == []
