"""One text, or none: notifications and the share sheet, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from members.messages.outbox import send_due_pushes
from members.models import Device
from schedule.errands import texts
from schedule.models import Errand
from tests.processes import Server, database_url, wait_for
from tests.screens import button
from tests.tour.steps import tap

# Chromium would subscribe with Google, so the page is handed the stand-in's subscription instead.
SUBSCRIBE_WITH_STAND_IN = """
    PushManager.prototype.getSubscription = async () => {
        const kept = JSON.parse(localStorage.subscription ?? "null");
        const unsubscribe = async () => delete localStorage.subscription;
        return kept && { ...kept, toJSON: () => kept, unsubscribe };
    };
    PushManager.prototype.subscribe = async function ({ applicationServerKey }) {
        localStorage.subscription = JSON.stringify(await standIn(applicationServerKey));
        return this.getSubscription();
    };
"""
SAFARI_ON_AN_IPHONE = "delete window.PushManager; navigator.standalone = false"
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async (what) => {
        if (window.backOut) throw new DOMException("", "AbortError");
        window.shared = what.text ?? `${what.files[0].type} ${what.files[0].size > 0}`;
    };
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, data }) => [title, data])"""


@pytest.fixture
def server(shared_secret_key, transactional_db, service, settings, tmp_path):
    """With an always-on address and no mail. The test plays the part of its sender."""
    with Server(
        tmp_path,
        "serve",
        "--no-jobs",
        program="tests.push_service",
        STAND_IN=service.host,
        DATABASE_URL=database_url(),
        BUNCO_SITE_URL="http://127.0.0.1",
    ) as server:
        settings.SITE_URL = server.url
        yield server


@pytest.fixture
def phone_of(open_page, service):
    def phone_of(member):
        page = open_page(member, permissions=["notifications"], service_workers="allow")

        def subscribe(key):
            page.inbox = service.subscribe(key)
            return {"endpoint": page.inbox.endpoint, "keys": page.inbox.keys}

        page.expose_function("standIn", subscribe)
        page.add_init_script(SUBSCRIBE_WITH_STAND_IN)
        page.goto("/")
        tap(page, "Notify me")
        expect(page.get_by_text("Notifications are on")).to_be_visible()
        return page

    return phone_of


def shown_on(page, server):
    """Hands her service worker the latest that the stand-in decrypted, as the browser would."""
    tools, found = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"]))
    tools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and found)
    latest = page.inbox.received[-1]
    push = {"origin": server.url, "registrationId": found[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(latest)})
    wait_for(lambda: [latest["title"], latest["path"]] in page.evaluate(SHOWN), 15)
    return page.evaluate(SHOWN)


def test_an_absence_is_filled_with_no_text_when_everyone_has_notifications(
    server, phone_of, night, regulars, dorothy, gina, vonda, angela, claudia
):
    dorothys, ginas, vondas, angelas, claudias = map(
        phone_of, (dorothy, gina, vonda, angela, claudia)
    )
    tap(dorothys, "I can’t come")
    expect(dorothys.get_by_text("No sub yet")).to_be_visible()
    assert texts(Errand.objects.all()) == []

    send_due_pushes()
    for page in (ginas, vondas):
        assert page.inbox.titles[0].startswith("Dorothy can’t come")
    [(asked, _)] = shown_on(claudias, server)
    [(question, path)] = shown_on(angelas, server)
    assert asked == question
    assert question.startswith("Can you sub")
    angelas.goto(path)
    tap(angelas, "Yes, I’ll play")
    expect(angelas.get_by_role("link", name="14 Alder Court")).to_be_visible()

    send_due_pushes()
    for page in (dorothys, ginas, vondas):
        assert page.inbox.titles[-1].startswith("Angela has Dorothy’s seat")
    [(in_its_place, _)] = shown_on(claudias, server)
    assert in_its_place.endswith("is filled")
    assert night.seats.get().sub == angela
    assert texts(Errand.objects.all()) == []

    claudias.goto("/sign-out/")
    tap(claudias, "Sign out")
    expect(claudias.get_by_text("You’re signed out")).to_be_visible()
    wait_for(lambda: claudias.evaluate(SHOWN) == [], 15)
    assert not Device.objects.filter(member=claudia).exists()


def test_the_clubs_note_of_a_device_is_kept_true(phone_of, night, angela):
    def endpoints():
        page.evaluate("1")  # Lets the page reach the stand-in.
        return list(Device.objects.values_list("endpoint", flat=True))

    page = phone_of(angela)
    first = page.inbox.endpoint
    with page.expect_response("**/notifications/"):
        page.goto("/me/notifications/")
    expect(page.get_by_text("They’re on for this device")).to_be_visible()
    assert endpoints() == [first]

    page.evaluate("delete localStorage.subscription")
    page.goto("/")
    wait_for(lambda: endpoints() == [page.inbox.endpoint] != [first], 15)

    page.context.clear_permissions()
    page.goto("/")
    wait_for(lambda: endpoints() == [], 15)


def test_an_iphone_is_shown_the_home_screen_step_and_no_thanks_is_remembered(
    open_page, night, angela
):
    page = open_page(angela)
    page.add_init_script(SAFARI_ON_AN_IPHONE)
    page.goto("/")
    expect(page.get_by_text("first to hear when a seat opens")).to_be_visible()
    expect(button(page, "Notify me")).to_be_hidden()
    page.get_by_role("link", name="Show me how").click()
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    page.goto("/")
    tap(page, "No thanks")
    expect(page.get_by_text("No notifications here")).to_be_visible()
    expect(page.get_by_text("first to hear")).to_have_count(0)


def test_one_tap_hands_the_text_or_the_picture_to_the_share_sheet(
    open_page, session_server, night, regulars, dorothy, angela, claudia
):
    page = open_page(dorothy, url=session_server.url)
    page.add_init_script(SHARE_SHEET)
    page.goto("/")
    tap(page, "I can’t come")
    share, note = button(page, "Share to a group chat"), page.get_by_text("If it didn’t go")
    expect(share).to_be_visible()
    page.evaluate("window.backOut = true")
    share.click()
    expect(note).to_be_hidden()
    page.evaluate("window.backOut = false")
    with page.expect_response("**/tell/"):
        share.click()
    expect(note).to_be_visible()
    [text] = texts(Errand.objects.filter(opened=True))
    assert (page.evaluate("shared").split("\n")[0], len(text.people)) == (
        text.words.split("\n")[0],
        4,
    )
    page.goto("/")
    expect(page.get_by_text("A text is ready")).to_have_count(0)

    page.goto("/schedule/share/")
    button(page, "Share the picture").click()
    assert page.evaluate("shared") == "image/png true"
