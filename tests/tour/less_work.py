"""A night on paper, and a table that reports only its winners."""

from dataclasses import replace

from playwright.sync_api import expect

from games.finish import closing, handing_in
from games.keys import key_path
from games.rules.house import SHADY_CREEK
from games.seats import arrivals
from games.tests import playing
from schedule.answers import give_answer
from schedule.models import Seat
from schedule.subs import name_sub
from tests.screens import button

from .nights import showing
from .steps import sample_club, start_with_long_names_at, tap, visit, who


def on_paper(open_page):
    night, vonda = sample_club("before"), who("Vonda")
    playing.use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0))
    her = who("Bartholomewina")
    name_sub(give_answer(night, her, Seat.Answer.LATE, by=her), who("Claudia"), by=her)
    page, under = open_page(vonda), f"/nights/{night.pk}/"
    page.goto(f"{under}door/")
    tap(page, "Play on paper")
    hers = playing.sheet_of(night, who("Claudia")).pk
    playing.on_paper(night, "mark", sheet=hers)
    playing.on_paper(night, "bell")
    arrivals.arrive(night=night, member=her, round_=2, by=vonda)
    yield from visit(page, "tally/", "host/", under=under)
    tv = open_page()
    tv.goto(key_path(night, "tv"))
    yield showing(tv, "Most Buncos")
    closing.end_play(night=night, by=vonda)
    page.wait_for_url("**/totals/")
    handing_in.hand_in(night=night, sheet_id=hers, counts={"wins": 3, "losses": 2}, by=vonda)
    yield showing(tv, "Totals, please!")
    yield from visit(page, "totals/", f"totals/{hers}/", "paper/", under=under)
    expect(page.get_by_text("Claudia started for Bartholomewina")).to_be_visible()
    yield from visit(open_page(), "", f"totals/{hers}/", under=key_path(night, "sheets"))


def just_the_winners(open_page):
    night = sample_club("before")
    start_with_long_names_at(night, table=2)
    page = open_page()
    page.goto(key_path(night, "table", 2))
    button(page, "Just the winners").click()
    button(page, "Bartholomewina").click()
    yield showing(page, "Waiting for the other tables")
