"""The rules, house rules, recap and paper, in a real browser."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games.rules.house import PRESETS, HouseRules
from games.tests.past import closed
from members.models import Club
from schedule.rotation import extend_schedule


@pytest.mark.parametrize("scripts", [True, False])
def test_a_new_sub_practices_with_or_without_javascript(open_page, club, scripts):
    page = open_page(java_script_enabled=scripts)
    page.goto("/rules/")

    for rolls in ("1", "2"):
        page.locator("#roll").click()
        expect(page.locator("[name=rolls]")).to_have_value(rolls)
        expect(page.locator("#practice .die")).to_have_count(3)
    page.goto("/rules/")
    page.get_by_role("button", name="Show me a Bunco").click()

    expect(page.get_by_text("you would ring the bell")).to_be_in_viewport()


def test_the_organizer_adds_a_prize_and_sees_the_payout_before_saving(open_page, vonda):
    page = open_page(vonda)
    page.goto(reverse("house_rules"))
    page.get_by_role("link", name="Change prizes").click()

    page.get_by_label("Add a prize").select_option("door_prize")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_label("Amount", exact=True)).to_be_hidden()
    page.get_by_label("Cash from the basket").check()
    page.get_by_label("Always exactly").check()
    page.get_by_role("textbox", name="Amount").fill("11")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("If this many play").fill("20")
    expect(page.get_by_role("row", name="Most Buncos")).to_contain_text("$38")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="as a new player").click()

    expect(page.get_by_role("row", name="Door prize")).to_contain_text("$11")
    assert HouseRules.from_json(Club.objects.get().house_rules).prizes[-1].cents == 1100


def test_a_recap_is_copied_on_house_wifi(open_page, server, regulars):
    game = closed("2026-01-13", regulars[:4], [0])
    page = open_page(regulars[0], url=server.wifi_url)
    page.goto(reverse("recap", args=[game.pk]))

    page.get_by_role("button", name="Copy this").click()

    page.goto(reverse("house_rule", args=["hosting"]))
    page.get_by_label("And for the room").clear()
    page.keyboard.press("ControlOrMeta+V")
    expect(page.get_by_label("And for the room")).to_have_value(re.compile("Bunco at Gina’s"))


@pytest.mark.parametrize("preset", PRESETS)
def test_paper_fits_letter_and_a4(open_page, night, regulars, preset):
    Club.objects.update(house_rules=PRESETS[preset].to_json())
    page = open_page(night.hostess)
    pads = 6 if preset == "shady_creek" else 9

    for name, sheets in (("print_sheets", 3), ("print_pads", pads), ("print_cards", 1)):
        page.goto(reverse(name, args=[night.pk]))
        for size in ("Letter", "A4"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) == sheets, (name, size)


def test_going_back_finds_the_schedule_where_she_left_it(open_page, club, vonda):
    extend_schedule()
    page = open_page(vonda)
    page.goto("/schedule/")
    page.get_by_role("link", name="When and where we meet").click()
    page.wait_for_url("**/pattern/")
    page.go_back()
    expect(page.get_by_role("link", name="When and where we meet")).to_be_in_viewport()
