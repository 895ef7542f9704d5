"""Opening the club again: at once, with no signal, and never as someone who has been signed out."""

import datetime as dt
import re

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from playwright.sync_api import expect

from games.presets import club_fields
from members.models import Club, Link, Member
from members.signin.links import sign_in_link, sign_in_path
from schedule import links
from schedule.models import Night
from schedule.money.dues import charge_dues
from tests.processes import wait_for
from tests.screens import button

KEPT = """async () => (await (await caches.match("/kept/"))?.text()) ?? "" """
UNREACHED = "The club can’t be reached"


@pytest.fixture
def phone(open_page, web_host, night, vonda, dorothy):
    """Dorothy's, which has been to the home page once."""
    Member.objects.filter(pk=vonda.pk).update(address="9 Birch Lane")
    Night.objects.create(date=night.date + dt.timedelta(days=28), hostess=vonda)
    page = open_page(dorothy, url=web_host.url, service_workers="allow")
    page.goto("/")
    has_kept(page, "14 Alder Court")
    return page


def has_kept(page, words):
    wait_for(lambda: words in page.evaluate(KEPT), 20)


def reopen(page, path="/"):
    page.goto("about:blank")
    page.goto(path, wait_until="commit")
    return page.locator(".hero:visible")


def test_the_kept_schedule_shows_its_age_until_the_real_page_takes_its_place(phone, web_host, gina):
    Member.objects.filter(pk=gina.pk).update(address="2 New Street")
    club_link = links.path_of(Link.objects.create(purpose=links.CLUB))
    phone.clock.set_fixed_time(timezone.now() + dt.timedelta(hours=3, minutes=30))
    web_host.become("hanging")
    hero = reopen(phone, club_link)
    for words in ("Gina’s", "14 Alder Court", "(202) 555-0102", "as of 3 hours ago"):
        expect(hero).to_contain_text(words)
    expect(phone.get_by_role("listitem")).to_contain_text(["9 Birch Lane"])
    phone.evaluate("window.samePage = true")

    web_host.become("up")
    expect(hero).to_contain_text("2 New Street")
    expect(hero).not_to_contain_text("as of")
    assert phone.evaluate("window.samePage")
    expect(phone).to_have_url(f"{web_host.url}/")
    has_kept(phone, "2 New Street")
    button(phone, "I can’t come").click()
    expect(phone.get_by_text("You’re down as not coming")).to_be_visible()


def test_the_kept_schedule_gives_way_to_a_page_that_it_cannot_become(phone):
    reopen(phone, "/club/no-longer-in-use/")
    expect(phone.get_by_role("heading", level=1)).to_have_text("This link has expired")


def test_the_next_night_shows_whatever_is_wrong(phone, web_host, night, club):
    for trouble in ("no signal", "waking", "broken"):
        web_host.become(trouble)
        hero = reopen(phone, "/schedule/")
        expect(phone.get_by_text(UNREACHED)).to_be_visible()
        expect(hero).to_contain_text("14 Alder Court")
        with phone.expect_navigation():
            phone.get_by_role("link", name="Home", exact=True).click()
        expect(hero.get_by_role("link", name="Call Gina")).to_have_attribute(
            "href", re.compile("^tel:")
        )
    expect(phone.get_by_role("link", name="Go to tonight’s game")).to_have_count(0)

    def at(days, hour):
        date = night.date + dt.timedelta(days)
        phone.clock.set_fixed_time(dt.datetime.combine(date, dt.time(hour), club.zone))
        return reopen(phone)

    expect(at(0, 23)).to_contain_text(
        re.compile("Gina’s.*Go to tonight’s game", re.DOTALL), use_inner_text=True
    )
    expect(at(1, 0)).to_contain_text("9 Birch Lane")
    expect(phone.get_by_text("Gina").locator("visible=true")).to_have_count(0)
    expect(at(29, 0)).to_contain_text("No night to show")

    web_host.become("no signal")
    reopen(phone, "/money/")
    expect(phone.get_by_text(UNREACHED)).to_be_visible()
    web_host.become("up")
    expect(phone).to_have_title(re.compile("money", re.IGNORECASE), timeout=15_000)


def test_after_her_own_change_she_never_sees_the_older_schedule(open_page, web_host, night, gina):
    page = open_page(gina, url=web_host.url, service_workers="allow")
    page.goto("/")
    has_kept(page, "14 Alder Court")
    page.goto("/me/")
    page.get_by_label("Address", exact=True).fill("2 New Street")
    web_host.unreachable = {"/kept/"}
    with page.expect_navigation():
        button(page, "Save").click()
    assert "14 Alder Court" not in page.evaluate(KEPT)
    web_host.unreachable = set()
    expect(reopen(page)).to_contain_text("2 New Street")
    has_kept(page, "2 New Street")


def test_signing_out_wipes_the_phone(phone):
    phone.goto("/sign-out/")
    button(phone, "Sign out").click()
    expect(phone.get_by_text("You’re signed out.")).to_be_visible()
    assert phone.evaluate("caches.keys()") == []


def test_the_phone_is_wiped_when_it_learns_of_someone_else_or_of_nobody(phone, vonda):
    phone.evaluate("caches.open('bunco').then((cache) => cache.put('/hers', new Response('')))")
    phone.goto(sign_in_path(sign_in_link(vonda)))
    button(phone, "Sign in as Vonda").click()
    has_kept(phone, "You’re hosting")
    assert not phone.evaluate("caches.match('/hers').then(Boolean)")

    Session.objects.all().delete()
    reopen(phone)
    phone.wait_for_url("**/sign-in/**")
    assert phone.evaluate("caches.keys()") == []


def test_a_new_release_replaces_the_worker(phone, web_host, gina):
    Member.objects.filter(pk=gina.pk).update(address="2 New Street")
    release = re.search(r'data-stamp="\d+ (\w+)"', phone.evaluate(KEPT))[1].encode()
    web_host.rewrite = lambda body: body.replace(release, b"next")
    phone.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(Boolean)")
    has_kept(phone, "2 New Street")


def test_on_plain_http_nothing_is_kept_and_everything_works(open_page, server, night, dorothy):
    page = open_page(dorothy, url=server.wifi_url, service_workers="allow")
    page.goto("/")
    assert not page.evaluate("'serviceWorker' in navigator")
    button(page, "I can’t come").click()
    expect(page.get_by_text("You’re down as not coming")).to_be_visible()


def test_only_the_schedule_is_kept(client, night, dorothy):
    Club.objects.update(**club_fields("sixes"))
    charge_dues()
    client.force_login(dorothy)
    client.post(f"/nights/{night.pk}/answer/", {"answer": "out"})
    kept = client.get("/kept/").text.partition("<main")[2].partition("<script")[0]
    assert "14 Alder Court" in kept
    for private in ("$", "<form", "not coming"):
        assert private not in kept
    home = client.get("/").text
    assert "You’re down as not coming" in home
    assert "You owe the club $10" in home
