"""Every page can be read and used: on a phone, in the dark, in large text and by screen reader.

One scene alone: pytest tests/test_every_page.py -k accessible --scene sign_in
"""

import gzip
from collections import defaultdict
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import Resolver404, URLResolver, get_resolver, resolve

from tests import databases
from tests.post_office import PostOffice
from tests.processes import ROOT, Server, database_url, fetch
from tests.tour import (
    between,
    emcee,
    joining,
    less_work,
    money,
    nights,
    past,
    photos,
    room,
    trouble,
)

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
HEAVIEST = 35_000
TEMPLATES = ROOT / "templates"
MEASURE = Path(__file__).with_name("measure.js").read_text()

# A part is a folder of templates, and the addresses in the urls.py of the same name.
# Between them, the scenes of a tour must show everything in its parts.
TOURS = {
    "bunco_club setup": [between.a_new_club, trouble.errors],
    "members backup merging": [
        between.members_and_settings,
        between.one_person_twice,
        between.with_an_address_and_email,
        joining.waiting,
        trouble.sign_in,
    ],
    "schedule printing": [
        between.the_schedule,
        between.a_weekly_club_with_a_waiting_list,
        between.subs_and_answers,
        joining.the_club_link,
    ],
    "money views history rules_pages": [
        money.money_and_history,
        past.the_old_notebook,
        money.dues_and_cash_prizes,
        money.gifts,
        money.paying_by_link,
        money.a_fundraiser,
        money.rules,
    ],
    "photos": [photos.photos_and_story],
    "games": [
        nights.hostess_pages,
        nights.comings_and_goings,
        nights.live_screens,
        nights.by_the_clock,
        nights.prizes,
        nights.sixes,
        nights.own_rolls,
        emcee.the_emcee,
        room.the_show,
        less_work.on_paper,
        less_work.just_the_winners,
    ],
}

# Every other address in the URLconf must turn up in the tour.
FORM_TARGETS = """
    act answer answer_swap ask_for_link bring cancel_links carry_gift_money close_night
    come_in discard_draw let_in
    dismiss_notice give_back_prize give_gift_money give_prize_to_kitty key_act pass_gift_money
    pay_late pay_winners remind_to_pay reopen_night restore_night resume_play roll_off send_link
    spare_seat start_play sub_reply take_basket_back tap_paid undo_entry usual_rules
    answer_claim say_paid voice key_voice
"""
FILES_AND_FRAGMENTS = """
    schedule_picture night_picture news key_news picture story_picture
    calendar_feed download_backup download_export key_leaders key_stream leaders ledger_csv
    ledger_xlsx manifest night_calendar stream sub_calendar subs_calendar worker year_calendar
"""
REDIRECTS = "open_app play"
NOT_PAGES = set(f"{FORM_TARGETS} {FILES_AND_FRAGMENTS} {REDIRECTS}".split())


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    return tmp_path_factory.mktemp("tours")


@pytest.fixture(scope="module")
def serve(shared_secret_key, notes):
    """Starts the club as it comes, or with an address and email, when a scene first asks."""
    with ExitStack() as running:

        @cache
        def serve(*, online):
            (folder := notes / str(online)).mkdir()
            environment = {"DATABASE_URL": database_url(), "program": "tests.tour.server"}
            if online:
                running.callback((post := PostOffice()).close)
                post.open()
                environment["EMAIL_URL"] = f"smtp://127.0.0.1:{post.port}"
                environment["BUNCO_SITE_URL"] = "http://bunco.test"
            return running.enter_context(Server(folder, "serve", "--no-jobs", **environment))

        yield serve


@pytest.fixture
def server(serve, transactional_db):
    return serve(online=False)


@pytest.fixture
def open_page(open_page, serve):
    def with_checks(member=None, *, online=False):
        page = open_page(member, url=serve(online=online).url)
        page.add_init_script(f"{AXE_SCRIPT};\n{MEASURE}")
        return page

    return with_checks


@cache
def gzipped_size(url):
    answer = fetch(url)
    assert answer.status == 200, url
    return len(gzip.compress(answer.text.encode()))


def faults(page):
    yield from page.evaluate("tags => measure.axe(tags)", WCAG_22_AA)
    yield from page.evaluate("measure.layout()")
    styles = len(gzip.compress(page.evaluate("measure.styles()").encode()))
    if (weight := styles + sum(map(gzipped_size, page.evaluate("measure.assets()")))) > HEAVIEST:
        yield f"{weight} bytes of CSS and JavaScript"

    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {f}" for f in page.evaluate("measure.axe(['color-contrast'])"))
    page.emulate_media(color_scheme="light")

    # The browser's own text size setting, which media queries follow too.
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => getComputedStyle(document.body).fontSize == '34px'")
    yield from (f"200% text: {fault}" for fault in page.evaluate("measure.largeLayout()"))
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    browser.detach()


def url_name(path):
    try:
        return resolve(path).url_name
    except Resolver404:
        return None


def templates_by_part():
    found = defaultdict(set)
    for path in TEMPLATES.rglob("*.html"):
        name = path.relative_to(TEMPLATES)
        found[name.parts[0] if name.parent.name else "bunco_club"].add(name.as_posix())
    return found


def addresses_by_part():
    found = defaultdict(set)
    for entry in get_resolver().url_patterns:
        if isinstance(entry, URLResolver):
            names = {name for name in entry.reverse_dict if isinstance(name, str)}
            found[entry.urlconf_name.__name__.split(".")[-2]] |= names
        else:
            found["bunco_club"].add(entry.name)
    return found


@pytest.mark.parametrize("parts", TOURS)
def test_every_page_is_accessible_and_light_and_fits_a_phone(open_page, parts, notes, pytestconfig):
    found, seen, only = defaultdict(list), set(), pytestconfig.getoption("scene")
    scenes = [scene for scene in TOURS[parts] if not only or scene.__name__ in only]
    if not scenes:
        pytest.skip("That scene is not in this tour.")
    for earlier in notes.rglob("drawn.txt"):
        earlier.unlink()
    for scene in scenes:
        databases.empty()
        pages = set()
        for page in scene(open_page):
            pages.add(page)
            path = urlsplit(page.url).path
            seen.add(url_name(path))
            for fault in faults(page):
                found[fault].append(path)
        for page in pages:
            page.close()

    drawn = {name for file in notes.rglob("drawn.txt") for name in file.read_text().split()}
    for part in parts.split():
        unseen = addresses_by_part()[part] - seen - NOT_PAGES | templates_by_part()[part] - drawn
        if unseen and not only:
            found["missing from tests/tour/"] += sorted(unseen)
    assert not found, "\n".join(f"{fault}: {' '.join(paths)}" for fault, paths in found.items())


def test_the_tours_cover_every_part():
    assert {*" ".join(TOURS).split()} == {*templates_by_part(), *addresses_by_part()}
    assert set().union(*addresses_by_part().values()) >= NOT_PAGES


def test_the_checks_notice_a_bad_page(open_page, club):
    page = open_page()
    page.goto("/sign-in/")
    page.evaluate("""() => {
        const button = document.querySelector("main").appendChild(document.createElement("button"));
        button.style.cssText = "width: 30rem; height: 20px";
        const small = document.querySelector("h1");
        small.textContent = "It's faint";
        small.style.cssText = "font-size: 12px; color: #333";
        document.querySelector("h2").style.width = "3rem";
        document.querySelector("[aria-current]").removeAttribute("aria-current");
    }""")
    said = "\n".join(faults(page))
    for fault in ("button-name", "too wide", "small target", "small text", "straight apostrophe"):
        assert fault in said
    assert "broken word: password" in said
    assert "not marked as current: Sign in" in said
    assert "dark: color-contrast" in said
    assert "200% text: too wide" in said
    assert "200% text: broken word: needed" in said


def test_the_checks_notice_what_large_text_does_to_names_and_tables(open_page, club):
    page = open_page()
    page.goto("/sign-in/")
    page.evaluate("""() => {
        document.querySelector("main").innerHTML = `
            <details class="fold"><summary>Who</summary><p>Christabel</p></details>
            <h1>Rosalind</h1>
            <div class="scroll"><table><tr><th>Marguerite<td>$5<td>$5</table></div>`;
        const style = (selector, css) => (document.querySelector(selector).style.cssText = css);
        style("main p", "width: 150px");
        style("h1", "width: 150px; white-space: nowrap");
        style("th", "display: table-cell; min-width: 9rem");
        style("table", "min-width: 20rem");
    }""")
    said = [fault for fault in faults(page) if fault.startswith("200%")]
    for fault in ("broken word: Christabel", "spills: Rosalind", "a name and a figure", "keyboard"):
        assert any(fault in each for each in said)


def test_the_checks_notice_text_that_shrinks_with_its_drawing(open_page, club):
    page = open_page()
    page.goto("/rules/")
    page.locator(".table-map").evaluate("map => map.style.width = '200px'")
    assert 'small text: <text class="won">' in faults(page)
