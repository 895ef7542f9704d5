"""Between nights: setting up, the members and the schedule."""

from bunco_club.setup.link import setup_path
from members.models import Club, Member
from members.people import add_member
from members.signin.links import sign_in_link, sign_in_path
from schedule import links, swaps
from schedule.answers import give_answer
from schedule.models import Night
from schedule.nights import cancel_night

from .steps import sample_club, tap, unfold, visit, who


def a_new_club(open_page):
    page = open_page()
    yield from visit(page, "/rules/", setup_path())
    page.get_by_label("Club name").fill("Maple Street")
    for fields in ({}, {"your_name": "Vonda", "regulars": "Gina\nDorothy\nBartholomewina"}, {}):
        for name, value in fields.items():
            page.fill(f"[name={name}]", value)
        yield tap(page, "Next")
    page.get_by_label("Choose a password").fill("three sixes at once")
    yield tap(page, "Open the club")
    yield from visit(page, "/", "/members/", "/money/", "/money/ledger/", "/history/")
    yield from visit(page, f"/history/players/{who('Vonda').pk}/")


def members_and_settings(open_page):
    sample_club("before")
    vonda, her = who("Vonda"), who("Bartholomewina")
    page = open_page()
    yield from visit(page, sign_in_path(sign_in_link(vonda)))
    yield tap(page, "Sign in as Vonda")
    page.get_by_text("More", exact=True).click()
    yield page
    yield from visit(page, "/me/", "/me/password/", "/sign-out/", "/backups/", "/settings/")
    yield from visit(page, "/schedule/share/", "/settings/email/")
    page.get_by_label("email address").fill("club@example.com")
    page.get_by_label("Its app password").fill("abcd efgh ijkl mnop")
    yield tap(page, "Connect and send a test")
    page.goto("/members/")
    page.get_by_text("Featherstonehaugh").click()
    yield page
    yield from visit(page, "past/", f"{vonda.pk}/step-down/", under="/members/")
    under = f"/members/{her.pk}/"
    yield from visit(page, "organizer/", "treasurer/", "treasurer/end/", "edit/", under=under)
    page.get_by_label("Phone").fill("12")
    yield tap(page, "Save")
    page.goto(under)
    yield unfold(page)
    yield tap(page, "Give her a sign-in link")
    Member.objects.filter(pk=her.pk).update(is_active=False)
    yield from visit(page, f"{under}erase/")
    page.goto("/members/import/")
    rows = "Nora Abbott, nora.abbott.the.second@example.com\nBart Featherstonehaugh\nKim, kim@"
    page.locator("textarea").fill(rows)
    yield tap(page, "Look it over")
    yield tap(page, "Go on without")
    yield tap(page, "Change Nora")


def one_person_twice(open_page):
    night, her = sample_club("before"), who("Bartholomewina")
    double = add_member(name="Bartholomewina F.", kind="sub", phone="202-555-0188")
    page = open_page(who("Vonda"))
    yield from visit(page, "merge/", f"merge/{her.pk}/", "delete/", under=f"/members/{double.pk}/")
    page.goto(f"/nights/{night.pk}/door/")
    unfold(page).locator("[name=guests]").fill("Bartholomewina, Angela and Zelda")
    yield tap(page, "Put them on the list")


def with_an_address_and_email(open_page):
    sample_club("before")
    page = open_page(online=True)
    yield from visit(page, "/sign-in/")
    page.get_by_label("Your email").fill(who("Dorothy").email)
    yield tap(page, "Email me a link")
    page = open_page(who("Vonda"), online=True)
    yield from visit(page, "/settings/", "/settings/email/", "/me/", "/me/notifications/")
    page.add_init_script("delete window.PushManager; navigator.standalone = false")  # An iPhone.
    yield from visit(page, "/me/notifications/", "/")
    page.goto(f"/members/{who('Bartholomewina').pk}/")
    yield tap(page, "Give her a sign-in link")


def the_schedule(open_page):
    night, vonda, her = sample_club("before"), who("Vonda"), who("Bartholomewina")
    swaps.offer_swap(night, Night.objects.filter(hostess=vonda).last(), to_miss=False, by=vonda)
    page, under = open_page(vonda), f"/nights/{night.pk}/"
    yield from visit(page, "/", "/nights/add/", f"/seats/{night.seats.get().pk}/")
    yield from visit(page, "", "print/", "share/", "rotation/", "pattern/", under="/schedule/")
    yield from visit(page, "add/", "import/", under="/members/")
    yield from visit(
        page, "", "edit/", "erase/", "kind/", "retire/", "calendar/", under=f"/members/{her.pk}/"
    )
    yield from visit(page, "/me/", "/settings/")
    page.goto(under)
    yield unfold(page)
    yield from visit(page, "edit/", "cancel/", "swap/", under=under)
    yield from visit(page, "", "sheets/", "pads/", "cards/", under=f"{under}print/")

    online = open_page(vonda, online=True)
    yield from visit(online, f"{under}print/cards/")
    online.goto(f"{under}print/")
    yield unfold(online)
    yield from visit(online, "/schedule/share/")
    tap(online, "Get my calendar link")
    yield tap(online, "Make the club link")

    cancel_night(night, by=vonda, why="Snow")
    yield from visit(page, under, "/schedule/")


def a_weekly_club_with_a_waiting_list(open_page):
    sample_club("before")
    vonda = who("Vonda")
    page = open_page(vonda)
    page.goto("/schedule/pattern/")
    page.get_by_label("How often").select_option(label="on dates that we pick")
    yield page
    page.get_by_label("How often").select_option(label="every")
    page.get_by_label("Our regular place").fill("Shady Creek Community Center, 9 Main Street")
    page.get_by_label("Hostesses for each night").select_option("2")
    page.get_by_label("with a waiting list").check()
    page.get_by_label("How many seats").fill("4")
    yield page
    tap(page, "Save")
    night = Night.objects.ahead(Club.objects.get().today()).first()
    for her in (*map(who, ["Dorothy", "Helen", "Irene", "Joyce"]), vonda):
        give_answer(night, her, "coming", by=her)
    yield from visit(page, "/", "/schedule/", "/schedule/rotation/", night.get_absolute_url())


def subs_and_answers(open_page):
    night, club = sample_club("before"), Club.objects.get()
    yield from visit(open_page(night.hostess), "/")
    yield from visit(open_page(who("Dorothy")), "/", "/tell/")
    sub = open_page(who("Angela"))
    yield from visit(sub, "/")

    page = open_page()
    yield from visit(page, links.path_of(links.for_all_subs(night)))
    yield tap(page, "I’m Claudia. Yes")
    yield tap(unfold(page), "Give up the seat")
    yield from visit(page, links.night_path(links.SUB, night, who("Angela"), club))
    yield tap(page, "Yes, I’ll play")
    yield from visit(sub, "/")
    yield from visit(page, links.night_path(links.ANSWER, night, who("Bartholomewina"), club))
    yield tap(page, "I’ll be late")
