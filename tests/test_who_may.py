"""Who may do what: every address in the URLconf, opened and posted to by every kind of visitor."""

import datetime as dt
import re
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.keys import key_path
from games.models import Tap
from games.tests import playing
from members.models import Club, Member, Story
from members.signin import knocks, treasurers
from members.signin.links import sign_in_link
from members.story import write_story
from members.tests.pictures import shrunk
from schedule import links
from schedule.answers import give_answer
from schedule.joining import retire
from schedule.models import Entry, Night
from schedule.money import door, kitty
from schedule.photos.album import add_photo
from schedule.swaps import offer_swap
from schedule.upcoming import notices_for
from tests.cast import person
from tests.money import books
from tests.visitor import writes_noted

# Each right, and the names of the addresses that it opens.
PAGES = {
    "anyone": """
        rules sign_in ask_for_link sign_out worker setup setup_step
        come_in open_app manifest tv_code""",
    "club link": "club_link",
    "names to tap": "",
    "sign-in link": "open_link",
    "reminder link": "answer_link",
    "pay link": "pay_link",
    "feed": "calendar_feed",
    "sub's link": "sub_link",
    "seat's link": "sub_calendar",
    "subs' link": "subs_link",
    "phone that said yes": "subs_calendar",
    "watching code": "key key_stream key_tally key_leaders key_winners key_news",
    "screen's code": "key_voice",
    "totals code": "key_totals key_hand_in",
    "scoring code": "key_act",
    "room code": "key_held",
    "member": """
        home me members dismiss_notice errands schedule printable_year share_schedule
        notifications schedule_picture kept_schedule
        year_calendar night night_calendar night_rules answer bring money kitty say_paid
        photos photo picture story story_picture
        history season all_time trophy_travels recap player player_season champions
        tonight play stream tally leaders winners tv pad act totals hand_in news night_picture""",
    "Dorothy's face": "face",
    "sub": "sub_reply",
    "Dorothy's seat": "seat",
    "Dorothy's statement": "member_money",
    "swap": "swap answer_swap",
    "night": """
        edit_night spare_seat printing print_sheets print_pads print_cards
        door seats start_play host table_pad held players arrive leave tools rounds round catch_up
        log paper_totals hand_trophy end_play prizes roll_off resume_play close_night
        reopen_night abandon_night discard_draw add_tv voice""",
    "night's money": """
        door_dues door_payment undo_entry payout pay_winners give_prize_to_kitty pay_late
        give_back_prize give_gift_money pass_gift_money carry_gift_money gift_change
        give_basket_away take_basket_back send_to_cause add_donation""",
    "club": """
        mail_settings edit_story
        notebook add_old_night old_night remove_old_night undo_notebook notebook_names notebook_name
        welcome settings house_rules change_password backups download_backup download_export
        house_rule night_rule usual_rules
        add_member import_roster past_members member edit_member erase_details change_kind
        retire_member choose_double merge delete_member
        invite let_in
        give_link send_link cancel_links make_organizer step_down make_treasurer end_treasurer
        her_calendar rotation meeting_pattern add_night cancel_night restore_night""",
    "books": """
        tap_paid record_payment member_payment refund waive remind_to_pay record_spending
        record_gift opening_balance count_the_box move_money dues_settings pay_settings answer_claim
        ledger ledger_csv ledger_xlsx year_statement""",
}
RUNS_IT = {"member", "night", "night's money", "Dorothy's seat"}
RIGHTS = {
    "stranger": set(),
    "retired member": set(),
    "club link": {"club link", "names to tap"},
    "phone that asked": {"club link"},
    "phone that was turned down": {"club link", "names to tap"},
    "unused sign-in link": {"sign-in link"},
    "reminder link": {"reminder link"},
    "pay link": {"pay link"},
    "calendar feed": {"feed"},
    "asked sub's link": {"sub's link"},
    "seated sub's link": {"sub's link", "seat's link"},
    "subs' link": {"subs' link"},
    "subs' link, on the phone that said yes": {"subs' link", "phone that said yes"},
    "tv code": {"watching code", "screen's code"},
    "totals code": {"watching code", "totals code"},
    "table code": {"watching code", "totals code", "scoring code"},
    "room code": {"watching code", "totals code", "screen's code", "scoring code", "room code"},
    "regular": {"member", "Dorothy's seat", "Dorothy's statement", "Dorothy's face"},
    "sub": {"member", "sub"},
    "another night's hostess": {"member"},
    "co-hostess": RUNS_IT,
    "hostess": RUNS_IT | {"swap"},
    "treasurer": {"member", "night's money", "Dorothy's statement", "books"},
    "former treasurer": {"member"},
    "organizer": RUNS_IT | {"swap", "Dorothy's statement", "Dorothy's face", "books", "club"},
}
# What is private, and the rights that show it.
PRIVATE = {
    "Gina": {
        "member",
        "club link",
        "reminder link",
        "feed",
        "sub's link",
        "subs' link",
        "watching code",
    },
    "Lois": {"member", "names to tap", "watching code"},
    "14 Alder Court": {
        "member",
        "seat's link",
        "phone that said yes",
        "feed",
    },  # The hostess's address
    "555-0102": {"member", "seat's link", "phone that said yes"},  # and phone.
    "Torres": {"member"},
    "We began in 1997": {"member"},
    "555-0101": {"member"},
    "lois@example.com": {"member"},
    "No walnuts": {"member"},
    "$777.77": {"member"},  # The kitty.
    "$123.45": {"books"},  # What Lois has paid ahead.
    "555-0177": {"club"},  # A friend who asks to join.
    "9 Birch Way": {"club"},  # A retired member's address.
}


def addresses(patterns=None, arguments=()):
    """Each URL's name, its view's module, and the names of its arguments."""
    for entry in patterns or get_resolver().url_patterns:
        named = (*arguments, *entry.pattern.converters)
        if isinstance(entry, URLResolver):
            yield from addresses(entry.url_patterns, named)
        else:
            yield entry.name, entry.callback.__module__, named


@pytest.fixture
def world(club, regulars, vonda, gina, dorothy, angela, claudia, settings):
    """Gina hosts a night now in play and one to come, for which Angela has Dorothy's seat."""
    settings.SITE_URL = "http://testserver"
    club.pay_by, club.pay_to = "zelle", "books@example.com"
    club.save()
    bridget, carol, elaine, lois = *regulars[3:6], regulars[-1]
    Member.objects.filter(pk=lois.pk).update(food_notes="No walnuts")
    past, tonight, coming, carols = (
        Night.objects.create(
            date=club.today() + dt.timedelta(days), hostess=her, co_hostesses=filter(None, [helper])
        )
        for days, her, helper in [
            (-30, elaine, None),
            (0, gina, bridget),
            (20, gina, bridget),
            (50, carol, None),
        ]
    )
    playing.start(past, regulars, vonda)
    books.close_with(past, vonda, buncos=gina, wins=gina, losses=gina)
    playing.start(tonight, regulars, gina)
    books.everyone_pays(tonight, gina, but=[lois])
    books.pay(lois, 12345 - books.balance(lois))
    gift = {"kind": "gift", "method": "cash", "memo": "", "action": "gift"}
    kitty.record(cents=77777 - books.kitty(), by=vonda, **gift)
    seat = give_answer(coming, dorothy, "out", by=dorothy)
    helen, irene = regulars[7:9]
    treasurers.make_treasurer(helen)
    treasurers.make_treasurer(irene)
    devices = {role: Client() for role in RIGHTS}
    to_subs = links.path_of(links.for_all_subs(coming))
    her_phone = devices["subs' link, on the phone that said yes"]
    her_phone.post(to_subs, {"reply": "yes", "sub": angela.pk})
    give_answer(coming, elaine, "out", by=elaine)
    offer_swap(carols, coming, to_miss=False, by=carol)

    def link(purpose, member):
        return links.night_path(purpose, coming, member, club)

    def feed(member):
        return links.path_of(links.renew(links.FEED, member))

    olive = person("Olive Gone", address="9 Birch Way")
    Club.objects.update(full_at=16)
    club_link = links.path_of(links.renew(links.CLUB))
    devices["phone that was turned down"].post(club_link, {"member": dorothy.pk})
    knocks.turn_down(knocks.waiting().get().pk)
    Client().post(club_link, {"name": "Zelda", "phone": "202-555-0177"})
    devices["phone that asked"].post(club_link, {"member": dorothy.pk})
    knock = knocks.waiting().last()
    held = {
        "retired member": [
            link(links.ANSWER, olive),
            link(links.PAY, olive),
            feed(olive),
            sign_in_link(olive).token,
        ],
        "club link": [club_link],
        "phone that asked": [club_link],
        "phone that was turned down": [club_link],
        "unused sign-in link": [sign_in_link(dorothy).token],
        "reminder link": [link(links.ANSWER, dorothy)],
        "pay link": [link(links.PAY, dorothy)],
        "calendar feed": [feed(dorothy)],
        "asked sub's link": [link(links.SUB, claudia)],
        "seated sub's link": [link(links.SUB, angela)],
        "subs' link": [to_subs],
        "subs' link, on the phone that said yes": [to_subs],
        "tv code": [key_path(tonight, "tv")],
        "table code": [key_path(tonight, "table", table) for table in (1, 2, 3)],
        "totals code": [key_path(tonight, "sheets")],
        "room code": [key_path(tonight, "room")],
    }
    for role, member in {
        "retired member": olive,
        "regular": dorothy,
        "sub": angela,
        "another night's hostess": carol,
        "co-hostess": bridget,
        "hostess": gina,
        "treasurer": helen,
        "former treasurer": irene,
        "organizer": vonda,
    }.items():
        devices[role].post(reverse("open_link", args=[sign_in_link(member).token]))
    retire(olive, by=vonda)
    treasurers.end_turn(irene)
    tokens = {role: re.findall(r"[\w-]{22}", " ".join(paths)) for role, paths in held.items()}
    paid = Entry.objects.filter(action__startswith=door.door_prefix(tonight)).first()
    sheet = playing.sheet_of(tonight, dorothy).pk
    write_story("We began in 1997.", photo=shrunk())
    photo = add_photo(past, shrunk(), by=dorothy)
    return SimpleNamespace(**locals())


def paths_of(name, module, arguments, world, role):
    """A link's holder tries her own token at every address that takes one."""
    night = world.tonight if module.startswith("games") else world.coming
    night = {"recap": world.past, "night_picture": world.past, "answer_swap": world.carols}.get(
        name, night
    )
    values = {
        "night_id": night.pk,
        "other_id": world.coming.pk,
        "pk": night.pk if "members" not in module else world.dorothy.pk,
        "double_id": world.olive.pk,
        "member_id": (world.olive if name == "member" else world.dorothy).pk,
        "seat_id": world.seat.pk,
        "sheet_id": world.sheet,
        "year": (world.tonight if name == "year_statement" else world.past).date.year,
        "photo_id": world.photo.pk,
        "picture_id": Story.objects.get().picture_id,
        "size": "small",
        "step": "finish",
        "topic": "bell",
    }
    tokens = world.tokens.get(role, ["a-guess"]) if "token" in arguments else [None]
    for token in tokens:
        yield reverse(name, kwargs={a: (values | {"token": token}).get(a, 1) for a in arguments})


@contextmanager
def writes_taken_back():
    """Yields the statements that changed anything, and leaves the club as it was."""
    with transaction.atomic(), writes_noted() as writes:
        yield writes
        transaction.set_rollback(True)


def turned_away(response):
    to_sign_in = response.get("Location", "").startswith("/sign-in/?next=")
    return to_sign_in or response.status_code in (403, 404, 410)


def test_every_address_has_its_place_in_the_table():
    assert sorted(name for name, *_ in addresses()) == sorted(" ".join(PAGES.values()).split())


# A backup reads through a connection of its own, so the club has to be committed.
@pytest.mark.django_db(transaction=True)
def test_she_may_do_and_see_just_what_her_role_allows(world, subtests, no_template_contexts):
    for role in RIGHTS:
        with subtests.test(role):
            try_every_address(world, role)


def try_every_address(world, role):
    rights, device = RIGHTS[role] | {"anyone"}, world.devices[role]
    hers = " ".join(PAGES[right] for right in rights).split()
    cookies = {name: cookie.value for name, cookie in device.cookies.items()}
    form = {"answer": "late", "reply": "yes", "entry": world.paid.pk, "text": 1}
    form["sub"] = world.angela.pk
    wrong, seen = [], ""
    for name, module, arguments in addresses():
        if not (cookies or "token" in arguments or name in hers or role == "stranger"):
            continue  # It would be the very request that the stranger sends.
        for path in paths_of(name, module, arguments, world, role):
            answers = []
            for method, data in (("get", None), ("post", form)):
                device.cookies = type(device.cookies)(cookies)
                with writes_taken_back() as writes:
                    response = getattr(device, method)(path, data)
                # Any member may look at a photo, and only some may change it.
                if response.status_code != 405 and (name, method) != ("photo", "post"):
                    answers.append(not turned_away(response))
                if (method == "get" or name not in hers) and any(
                    "django_session" not in sql for sql in writes
                ):
                    wrong.append(f"{method} {path} changed something")
                if not response.streaming:
                    seen += response.content.decode(errors="ignore")
            if set(answers) != {name in hers}:
                wrong.append(f"{path} {'is shut' if name in hers else 'is open'}")
    assert wrong == []
    assert {secret for secret in PRIVATE if secret in seen} == {
        secret for secret, shown_by in PRIVATE.items() if shown_by & rights
    }


def test_she_keeps_score_only_where_she_may(world):
    def tables_scored(role):
        tokens = world.tokens.get(role)
        path = f"/key/{tokens[0]}/act/" if tokens else f"/nights/{world.tonight.pk}/act/"
        with writes_taken_back():
            for table in playing.tables(world.tonight):
                tap = {"id": books.key(), "device": "a-device", "type": "score", "button": "one"}
                world.devices[role].post(path, tap | {"seating": table.pk, "team": 0})
            return Tap.objects.filter(seating__game=world.tonight.pk).count()

    assert {role: count for role in RIGHTS if (count := tables_scored(role))} == {
        **dict.fromkeys(["table code", "regular", "another night's hostess"], 1),
        **dict.fromkeys(["treasurer", "former treasurer"], 1),
        **dict.fromkeys(["room code", "co-hostess", "hostess", "organizer"], 3),
    }


def test_only_those_who_run_a_night_answer_for_others(world):
    def can(role):
        with writes_taken_back():
            form = {"answer": "out", "regular": world.lois.pk}
            world.devices[role].post(f"/nights/{world.coming.pk}/answer/", form)
            return world.coming.seats.filter(regular=world.lois).exists()

    assert set(filter(can, RIGHTS)) == {"hostess", "co-hostess", "organizer"}


def test_only_an_organizer_moves_a_night_or_replaces_the_club_link(world):
    def changes(role):
        with writes_taken_back():
            path, times = f"/nights/{world.coming.pk}/edit/", ("doors", "first_roll", "home_by")
            form = dict(zip(times, ("19:00", "19:30", "22:30"), strict=True))
            world.devices[role].post(path, form | {"date": world.coming.date + dt.timedelta(1)})
            world.devices[role].post("/schedule/share/", {"make": links.CLUB})
            moved = Night.objects.get(pk=world.coming.pk).date != world.coming.date
            return moved, not links.find(links.CLUB, world.tokens["club link"][0])

    assert {role: done for role in RIGHTS if any(done := changes(role))} == {
        "organizer": (True, True)
    }


def test_only_an_organizer_lets_anyone_in(world):
    def can(role):
        with writes_taken_back():
            form = {"answer": "yes", "knock": world.knock.pk, "seen": world.knock.pk}
            world.devices[role].post(reverse("let_in"), form)
            return world.knock not in knocks.waiting()

    assert set(filter(can, RIGHTS)) == {"organizer"}


def test_nobody_else_dismisses_her_news(world, dorothy):
    [notice] = notices_for(dorothy)
    for role in ("hostess", "organizer", "regular"):
        assert notices_for(dorothy)
        world.devices[role].post(f"/notices/{notice.pk}/dismiss/")
    assert not notices_for(dorothy)


@pytest.mark.parametrize(("hour", "status"), [(11, 200), (12, 410)])
def test_a_nights_codes_work_until_noon_the_next_day(world, club, time_machine, hour, status):
    day_after = world.tonight.date + dt.timedelta(1)
    time_machine.move_to(dt.datetime.combine(day_after, dt.time(hour), club.zone).timestamp())
    codes = [world.tokens[role][0] for role in ("tv code", "table code", "room code")]
    assert {Client().get(f"/key/{code}/").status_code for code in codes} == {status}
