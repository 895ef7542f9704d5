"""A walk through every page of the sample club. Each scene yields its pages as it opens them."""

import datetime as dt

from bunco_club.demo.club import load
from bunco_club.setup.link import setup_path
from games import closing, seating
from games.keys import key_path
from games.tests import playing
from members.links import sign_in_link, sign_in_path
from members.models import Club, Member
from members.names import relabel
from schedule import links, subs, swaps
from schedule.models import Night
from tests.screens import button


def sample_club(stage, rules="shady_creek", players=12, years=1):
    """With names longer than the layout would like."""
    load(stage=stage, rules=rules, players=players, years=years)
    Club.objects.update(name="The Shady Creek Ladies’ Bunco Society")
    Member.objects.filter(first_name="Gina").update(first_name="Mary-Margaret")
    Member.objects.filter(first_name="Bridget").update(
        first_name="Bartholomewina", last_name="Featherstonehaugh"
    )
    relabel()
    if stage == "before":  # Or the tour would go differently on a second Tuesday.
        today = Club.objects.get().today()
        Night.objects.filter(date=today).update(date=today + dt.timedelta(days=1))
    return Night.objects.exclude(status=Night.Status.DONE).earliest("date")


def who(name):
    return Member.objects.get(first_name=name)


def visit(page, *paths, under=""):
    for path in paths:
        assert page.goto(under + path).ok, path
        yield page


def tap(page, name):
    with page.expect_navigation():
        button(page, name).click()
    return page


def a_new_club(open_page):
    page = open_page()
    page.goto("/")
    yield page
    yield from visit(page, setup_path())
    page.get_by_label("Club name").fill("Maple Street")
    for fields in ({}, {"your_name": "Vonda", "regulars": "Gina\nDorothy\nCarol"}, {}):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        yield tap(page, "Next")
    page.get_by_label("Choose a password").fill("three sixes at once")
    yield tap(page, "Open the club")
    yield from visit(page, "/", "/money/", "/money/ledger/", "/history/")


def members_and_settings(open_page):
    sample_club("before")
    vonda, her = who("Vonda"), who("Bartholomewina")
    page = open_page()
    yield from visit(page, sign_in_path(sign_in_link(vonda)))
    yield tap(page, "Sign in as Vonda")
    yield from visit(page, "/me/", "/me/password/", "/sign-out/", "/backups/", "/rules/")
    yield from visit(page, "", "house-rules/", under="/settings/")
    yield from visit(page, "", "past/", "add/", f"{vonda.pk}/step-down/", under="/members/")
    under = f"/members/{her.pk}/"
    yield from visit(page, "edit/", "organizer/", "kind/", "retire/", "", under=under)
    yield tap(page, "Give her a sign-in link")
    Member.objects.filter(pk=her.pk).update(is_active=False)
    yield from visit(page, f"{under}erase/", "/members/import/")
    page.locator("textarea").fill("Nora Abbott, nora.abbott.the.second@example.com")
    yield tap(page, "Look it over")

    stranger = open_page()
    yield from visit(stranger, "/sign-in/")
    stranger.get_by_label("Sign-in name").fill("vonda")
    stranger.get_by_label("Password").fill("a wrong guess")
    yield tap(stranger, "Sign in")
    for path in ("/hello/old/", "/key/old/", "/nowhere/"):
        stranger.goto(path)
        yield stranger


def between_nights(open_page):
    night = sample_club("before")
    vonda, dorothy, angela, club = who("Vonda"), who("Dorothy"), who("Angela"), Club.objects.get()
    swaps.offer_swap(night, Night.objects.filter(hostess=vonda).last(), to_miss=False, by=vonda)
    page = open_page(vonda)
    yield from visit(page, "/", "/tonight/", "/nights/add/", f"/seats/{night.seats.get().pk}/")
    yield from visit(page, "", "print/", "share/", "rotation/", "pattern/", under="/schedule/")
    under = f"/nights/{night.pk}/"
    yield from visit(page, "", "edit/", "cancel/", "swap/", "door/", under=under)
    yield from visit(page, "", "sheets/", "pads/", "cards/", under=f"{under}print/")
    yield from visit(open_page(dorothy), "/tell/", "/money/")
    yield from visit(open_page(angela), "/")
    subs.claim_seat(night, angela)
    yield from visit(
        open_page(),
        links.night_path(links.SUB, night, angela, club),
        links.night_path(links.ANSWER, night, dorothy, club),
        links.path_of(links.renew(links.CLUB)),
    )


def money_and_history(open_page):
    sample_club("done")
    night, her = Night.objects.filter(status=Night.Status.DONE).latest("date"), who("Dorothy").pk
    page, year = open_page(who("Vonda")), night.date.year
    yield from visit(page, "", "payment/", "spending/", "gift/", "opening/", under="/money/")
    yield from visit(page, "count/", "move/", "dues/", "kitty/", "ledger/", under="/money/")
    yield from visit(page, f"/money/year/{year}/")
    yield from visit(page, "", "payment/", "refund/", "waive/", under=f"/money/members/{her}/")
    under = f"/nights/{night.pk}/"
    yield from visit(page, "dues/", "dues/other/", "basket/", "winners/", under=under)
    yield from visit(page, key_path(night, "tv") + "winners/")
    yield from visit(page, "", f"{year - 1}/", "all-time/", "fuzzy-dice/", under="/history/")
    yield from visit(
        page, f"nights/{night.pk}/", f"players/{her}/", f"players/{her}/{year}/", under="/history/"
    )


def a_night_in_play(open_page):
    night, vonda = sample_club("playing"), who("Vonda")
    page, under = open_page(vonda), f"/nights/{night.pk}/"
    low = playing.tables(night)[-1]
    playing.tap(night, low, "two")
    playing.tap(night, low, "one", device="a-second-pad")
    playing.bunco(night, who("Bartholomewina"))
    yield from visit(page, "held/", "tally/", "seats/", "tools/", "log/", "paper/", under=under)
    for box in page.locator(".totals input").all():
        box.fill("20")
    yield tap(page, "On to the prizes")
    yield from visit(page, "rounds/", "rounds/1/", "catch-up/", "end/", "abandon/", under=under)
    yield from visit(page, "fuzzy-dice/", under=under)
    sheet = playing.sheet_of(night, vonda)
    yield from visit(page, "", "arrive/", f"{sheet.pk}/leave/", under=f"{under}players/")
    yield from visit(page, "", "tally/", "held/", under=key_path(night, "room"))
    yield from visit(page, "tv/", "pad/", "pad/1/", under=under)
    button(page, "Fix the score").click()
    yield page
    playing.ring(night)
    yield from visit(page, "pad/2/", "host/", under=under)
    button(page, "Head table: Bunco").click()
    yield page
    for table in playing.tables(night):
        playing.send(night, table, "result", room=True, team=0, score=playing.score(night, table))
    yield from visit(page, "host/", under=under)


def a_night_of_sixes(open_page):
    night, vonda = sample_club("before", "sixes"), who("Vonda")
    page, under = open_page(vonda), f"/nights/{night.pk}/"
    yield from visit(page, "basket/", "basket/gifts/change/", "print/sheets/", "pad/", under=under)
    later = Night.objects.filter(date__gt=night.date).earliest("date")
    yield from visit(page, "", "no-play/", under=f"/nights/{later.pk}/basket/")
    players = list(Member.objects.filter(kind=Member.Kind.REGULAR))[:11]
    seating.draw_seats(night=night, players=players, by=vonda)
    yield from visit(page, "seats/", under=under)
    seating.start_play(night=night, by=vonda)
    yield from visit(page, "pad/1/", under=under)
    playing.play_rounds(night, 1)
    closing.end_play(night=night, by=vonda)
    yield from visit(page, "tally/", "prizes/", under=under)
    yield tap(page, "Let the app roll")


SCENES = [
    a_new_club,
    members_and_settings,
    between_nights,
    money_and_history,
    a_night_in_play,
    a_night_of_sixes,
]
