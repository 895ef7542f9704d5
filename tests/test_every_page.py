"""Every page can be read and used: on a phone, in the dark, in large text and by screen reader."""

import gzip
from collections import defaultdict
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.core.management import call_command
from django.urls import Resolver404, get_resolver, resolve

from tests.processes import fetch
from tests.tour import SCENES

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
HEAVIEST = 35_000
MEASURE = Path(__file__).with_name("measure.js").read_text()

# Every other address in the URLconf must turn up in the tour.
FORM_TARGETS = """
    act answer answer_swap ask_for_link bring cancel_links carry_gift_money close_night
    dismiss_notice give_back_prize give_gift_money give_prize_to_kitty key_act pass_gift_money
    pay_late pay_winners remind_to_pay reopen_night restore_night resume_play roll_off send_link
    spare_seat start_play sub_reply take_basket_back tap_paid undo_entry
"""
FILES_AND_FRAGMENTS = """
    calendar_feed download_backup download_export key_leaders key_stream leaders ledger_csv
    ledger_xlsx night_calendar stream sub_calendar worker year_calendar
"""
REDIRECTS = "play"


@pytest.fixture
def open_page(open_page):
    def with_checks(member=None):
        page = open_page(member)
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
    yield from page.evaluate("[...measure.tooWide(), ...measure.tooSmall(), ...measure.wording()]")
    if (weight := sum(map(gzipped_size, page.evaluate("measure.assets()")))) > HEAVIEST:
        yield f"{weight} bytes of CSS and JavaScript"

    page.emulate_media(color_scheme="dark")
    yield from (f"dark: {f}" for f in page.evaluate("measure.axe(['color-contrast'])"))
    page.emulate_media(color_scheme="light")

    # The browser's own text size setting, which media queries follow too.
    browser = page.context.new_cdp_session(page)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.wait_for_function("() => getComputedStyle(document.body).fontSize == '34px'")
    yield from (f"200% text: {fault}" for fault in page.evaluate("measure.tooWide()"))
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    browser.detach()


def url_name(path):
    try:
        return resolve(path).url_name
    except Resolver404:
        return None


def test_every_page_is_accessible_and_light_and_fits_a_phone(open_page):
    found, seen = defaultdict(list), set()
    for scene in SCENES:
        call_command("flush", interactive=False)
        for page in scene(open_page):
            path = urlsplit(page.url).path
            seen.add(url_name(path))
            for fault in faults(page):
                found[fault].append(path)
    assert not found, "\n".join(f"{fault}: {' '.join(paths)}" for fault, paths in found.items())

    names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
    not_pages = set(f"{FORM_TARGETS} {FILES_AND_FRAGMENTS} {REDIRECTS}".split())
    assert names - seen == not_pages, "Add each new page to tests/tour.py"


def test_the_checks_notice_a_bad_page(open_page, club):
    page = open_page()
    page.goto("/sign-in/")
    page.evaluate("""() => {
        const button = document.querySelector("main").appendChild(document.createElement("button"));
        button.style.cssText = "width: 30rem; height: 20px";
        const small = document.querySelector("h1");
        small.textContent = "It's faint";
        small.style.cssText = "font-size: 12px; color: #333";
    }""")
    said = "\n".join(faults(page))
    for fault in ("button-name", "too wide", "small target", "small text", "straight apostrophe"):
        assert fault in said
    assert "dark: color-contrast" in said
    assert "200% text: too wide" in said
