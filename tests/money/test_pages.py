import csv
import datetime as dt
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openpyxl import load_workbook

from games.tests import playing
from games.tests.reading import words
from members.models import Club, Member, Message
from members.people import add_member
from schedule.models import KITTY, Entry, Night
from schedule.money import kitty as the_kitty
from schedule.money import ledger
from schedule.money.chart import month_ends
from schedule.money.dues.payments import waive
from schedule.money.ledger import Kind
from schedule.money.overview import overview
from schedule.money.year import year_statement
from tests.money.books import (
    balance,
    cash,
    close_with,
    everyone_pays,
    hand_over,
    insist,
    key,
    kitty,
    on_the_day,
    pay,
    record,
    send,
)


def test_a_double_tap_a_resent_form_and_a_second_device_record_one_payment(
    visit, night, gina, dorothy
):
    hostess, door = visit(gina), f"/nights/{night.pk}/dues/"
    for tap in ({}, {}, {"method": "app"}, {"key": "another-device"}):
        send(hostess, door, who=f"{dorothy.pk}:500", **tap)
    assert (Entry.objects.get().by, balance(dorothy), cash()) == (gina, 500, 500)


def test_a_tap_at_the_door_answers_with_her_row_and_the_totals_from_one_reading(
    visit, night, regulars, gina, dorothy
):
    def tap(member):
        fields = {"key": "a-key", "who": f"{member.pk}:500", "method": "check"}
        headers = {"HX-Request": "true", "HX-Target": f"dues-{member.pk}"}
        with CaptureQueriesContext(connection) as queries:
            answer = hostess.post(f"/nights/{night.pk}/dues/", fields, headers=headers)
        return answer.content.decode(), len(queries)

    hostess = visit(gina)
    tap(gina)
    _, few = tap(regulars[-1])
    for n in range(8):
        add_member(name=f"Mary {n}")
    answer, many = tap(dorothy)
    assert "$5 check" in answer
    assert f'name="entry" value="{Entry.objects.get(member=dorothy).pk}"' in answer
    assert "3 of 20 paid" in answer
    assert "$15 by check" in answer
    assert many == few <= 28


def test_a_resent_form_does_not_bring_back_an_undone_payment(organizer, night, dorothy):
    door = f"/nights/{night.pk}/dues/"
    send(organizer, door, who=f"{dorothy.pk}:500")
    for _ in range(2):
        send(organizer, "/money/undo/", entry=Entry.objects.earliest("pk").pk)
    send(organizer, door, who=f"{dorothy.pk}:500")
    assert (Entry.objects.count(), cash()) == (2, 0)


def test_a_form_that_she_went_back_to_and_changed_is_a_new_payment(organizer, gina, dorothy):
    for member in (gina, gina, dorothy):
        send(organizer, "/money/payment/", member=member.pk, amount="$5")
    assert (balance(gina), balance(dorothy)) == (500, 500)


def test_a_button_whose_amount_is_out_of_date_records_nothing(organizer, night, dorothy):
    pay(dorothy, 200)
    page = send(organizer, f"/nights/{night.pk}/dues/", who=f"{dorothy.pk}:500")
    assert "now $3, not $5" in words(page)
    assert cash() == 200


def test_everyone_is_marked_paid_at_once_and_one_or_all_can_be_undone(visit, night, regulars, gina):
    hostess, everyone = visit(gina), ",".join(f"{r.pk}:500" for r in regulars)
    page = send(hostess, f"/nights/{night.pk}/dues/", who=everyone)
    assert "12 people paid in cash: $60." in words(page)
    hers = Entry.objects.get(member=gina).pk
    send(hostess, "/money/undo/", entry=hers)
    assert (balance(gina), cash()) == (0, 5500)
    send(hostess, "/money/undo/", entry=hers, everyone="1")
    assert cash() == 0


def test_a_hostess_undoes_only_what_was_recorded_for_her_own_night(visit, night, vonda, gina):
    record(Kind.SPENT, 500, vonda)
    assert send(visit(gina), "/money/undo/", entry=Entry.objects.get().pk).status_code == 403
    assert kitty() == -500


def test_dues_and_prizes_are_corrected_through_the_night_and_not_by_hand(organizer, played):
    page = send(organizer, "/money/undo/", entry=Entry.objects.filter(kind=Kind.PRIZE)[0].pk)
    assert "Correct the night" in words(page)
    assert not Entry.objects.exclude(reverses=None).exists()


def test_the_payout_says_how_short_the_cash_is_and_who_has_not_paid(visit, played, gina):
    page = words(visit(gina).get(f"/nights/{played.pk}/basket/"))
    assert "The cash is $5 short. Still to pay: Lois $5" in page
    assert "$60 to hand over" in page


def test_a_member_sees_her_own_money_and_the_kitty_and_nobody_elses_debts(
    visit, played, regulars, vonda, dorothy
):
    lois, member = regulars[-1], visit(dorothy)
    waive(member=lois, cents=200, memo="Hard month", by=vonda, action=key())
    seen = words(member.get("/money/")) + words(member.get("/money/kitty/"))
    assert "You have $30 to collect" in seen
    assert "The kitty has −$2" in seen
    assert "Lois" not in seen
    assert "Hard month" not in seen
    private = [f"/money/members/{lois.pk}/", "/money/ledger/", "/money/ledger.csv"]
    private += [f"/nights/{played.pk}/dues/", f"/nights/{played.pk}/basket/"]
    assert {member.get(path).status_code for path in private} == {403}
    assert "You owe $3" in words(visit(lois).get("/money/"))


def test_a_tap_on_the_grid_pays_that_night(organizer, played, regulars):
    lois = regulars[-1]
    later = Night.objects.create(date=played.date + dt.timedelta(days=28))
    for night in (played, later):
        cell = f"{lois.pk}:500:{night.pk}"
        assert f'value="{cell}"' in organizer.get("/money/").content.decode()
        for tap in ("one", "two"):
            page = send(organizer, "/money/paid/", who=cell, method="app", key=tap)
        assert f'value="{cell}"' not in page.content.decode()
    assert (balance(lois), the_kitty.money_held()["app"]) == (500, 1000)


def test_the_grid_shows_months_paid_ahead_and_what_is_left_of_the_next(club, played, dorothy):
    for month in (1, 2, 3, 4):
        Night.objects.create(date=played.date + dt.timedelta(days=28 * month))
    pay(dorothy, 1200)
    rows = {p.label: [c[1:] for c in cells] for p, cells in overview(club).grid.rows.items()}
    assert rows["Dorothy"] == [("paid", 0)] * 3 + [("next", 300), ("", 0)]
    assert rows["Lois"] == [("owes", 500)] + [("", 0)] * 4


def test_the_hostess_takes_one_friends_payment_for_another(visit, night, gina, dorothy, vonda):
    hostess, door = visit(gina), f"/nights/{night.pk}/dues/"
    page = send(hostess, f"{door}other/", member=dorothy.pk, friend=vonda.pk, amount="5")
    assert "Vonda covered Dorothy’s dues" in words(page)
    assert "Dorothy ✓ $5 cash" in words(page)
    assert (balance(dorothy), balance(vonda), cash()) == (500, 0, 500)


def test_a_resent_waiver_waives_once(organizer, played, regulars):
    lois = regulars[-1]
    for _ in range(2):
        page = send(organizer, f"/money/members/{lois.pk}/waive/", amount="5", night=played.pk)
        assert "All paid up" in words(page)
    assert (balance(lois), kitty()) == (0, -500)


def test_the_payout_page_says_who_owes_whom_after_a_correction(
    organizer, played, regulars, vonda, gina, dorothy
):
    basket, bridget = f"/nights/{played.pk}/basket/", regulars[3]
    hand_over(played, vonda)
    close_with(played, vonda, buncos=dorothy, wins=bridget, losses=vonda)
    assert "Gina owes Bridget $20" in words(organizer.get(basket))
    page = send(organizer, f"{basket}give-back/", who=f"{gina.pk}:2000:{bridget.pk}")
    assert "Every prize is paid" in words(page)
    assert (balance(gina), balance(bridget)) == (0, 0)


def test_the_hostess_gives_a_basket_to_a_cause_and_can_undo_it(
    visit, night, gina, dorothy, time_machine
):
    time_machine.move_to(on_the_day(night))
    hostess, no_play = visit(gina), f"/nights/{night.pk}/basket/no-play/"
    everyone_pays(night, gina)
    page = send(hostess, no_play, came=[gina.pk, dorothy.pk], to="cause", cause="The food bank")
    assert ("$10 went to The food bank" in words(page), cash()) == (True, 0)
    send(hostess, f"{no_play}undo/")
    assert (balance(dorothy), cash()) == (500, 1000)


def test_a_member_who_leaves_stays_in_view_until_she_is_square(organizer, dorothy):
    pay(dorothy, 1500)
    type(dorothy).objects.filter(pk=dorothy.pk).update(is_active=False)
    assert "Dorothy paid ahead, and has left +$15" in words(organizer.get("/money/"))
    send(organizer, f"/money/members/{dorothy.pk}/refund/", amount="15")
    assert "Dorothy" not in words(organizer.get("/money/"))
    assert cash() == 0


def test_a_reminder_is_drafted_without_mail_and_sent_once_a_day_with_it(
    organizer, played, regulars, settings
):
    lois = regulars[-1]
    assert "mailto:lois@example.com?subject=" in organizer.get("/money/").content.decode()
    settings.EMAIL_ENABLED = True
    for _ in range(2):
        send(organizer, f"/money/members/{lois.pk}/remind/")
    assert "$5 still to come" in Message.objects.get(to=lois).body


@pytest.mark.parametrize(("counted", "gained"), [("40", 0), ("37.25", -275), ("$1,200", 116000)])
def test_counting_the_box_books_the_difference(organizer, dorothy, counted, gained):
    pay(dorothy, 4000)
    pay(dorothy, 700, "app")
    for _ in range(2):
        insist(organizer, "/money/count/", cash=counted, books="4000 0 0 0 0 0 700")
    assert (kitty(), cash(), the_kitty.money_held()["app"]) == (gained, 4000 + gained, 700)


def test_a_payment_made_while_she_counts_is_not_booked_as_a_loss(organizer, dorothy):
    pay(dorothy, 500)
    page = send(organizer, "/money/count/", cash="0", books="0 0 0 0 0 0 0")
    assert "while you were counting" in words(page)
    assert 'value="500 0 0 0 0 0 0"' in page.content.decode()
    assert kitty() == 0


def test_a_bad_amount_gets_a_message_beside_it_and_nothing_typed_is_lost(organizer):
    page = send(organizer, "/money/spending/", amount="5,00", memo="New dice")
    assert "That comma could mean two things" in page.context["form"].errors["amount"][0]
    assert all(f'value="{typed}"' in page.content.decode() for typed in ("5,00", "New dice"))
    assert not Entry.objects.exists()


def test_the_organizer_sets_the_dues_and_how_they_are_paid(organizer, night, dorothy):
    send(organizer, "/money/dues/", amount="7.50", when="ahead")
    assert (Club.objects.get().dues_cents, balance(dorothy)) == (750, -750)


def test_the_ledger_filters_and_its_downloads_keep_a_memo_as_text(organizer, played, vonda, gina):
    record(Kind.SPENT, 1234, vonda, memo="=1+1")
    page = words(organizer.get(f"/money/ledger/?account=member:{gina.pk}&what=prizes"))
    assert "Gina won a prize" in page
    assert "Dorothy won" not in page
    rows = list(
        csv.DictReader(io.StringIO(organizer.get("/money/ledger.csv").content.decode("utf-8-sig")))
    )
    columns = ["from_account", "to_account", "amount", "memo"]
    assert [rows[0][c] for c in columns] == [
        "member Vonda Reed",
        f"basket {played.date}",
        "5.00",
        "",
    ]
    assert [rows[-1][c] for c in columns] == ["kitty", "outside", "12.34", "'=1+1"]
    file = organizer.get("/money/ledger.xlsx?what=spending").content
    _, row = load_workbook(io.BytesIO(file)).active.rows
    assert (row[3].value, row[6].value, row[6].data_type) == (12.34, "=1+1", "s")


def test_two_members_of_one_name_have_separate_accounts_in_a_download(organizer):
    for twin in [add_member(name="Mary Smith") for _ in range(2)]:
        pay(twin, 500)
    rows = csv.DictReader(
        io.StringIO(organizer.get("/money/ledger.csv").content.decode("utf-8-sig"))
    )
    assert [row["to_account"] for row in rows] == ["member Mary Smith", "member Mary Smith (2)"]


def test_a_statements_running_balance_carries_over_to_its_older_page(organizer, dorothy):
    for _ in range(27):
        pay(dorothy, 100)
    first = organizer.get(f"/money/members/{dorothy.pk}/")
    older = organizer.get(f"/money/members/{dorothy.pk}/?before={first.context['older']}")
    lines = first.context["lines"] + older.context["lines"]
    assert [line.balance for line in lines] == [f"${n} in credit" for n in range(27, 0, -1)]


def test_the_year_end_statement_and_the_chart_add_up(club, played, vonda, dorothy):
    today = club.today()
    with ledger.backdated(timezone.now() - dt.timedelta(days=370)):
        record(Kind.OPENING, 4200, vonda)
    hand_over(played, vonda, only=dorothy, to=KITTY)
    hand_over(played, vonda)
    record(Kind.GIFT, 1000, vonda, method="app")
    record(Kind.SPENT, 649, vonda)
    the_kitty.move_money(cents=400, source="app", target="cash", by=vonda, action=key())
    statement = year_statement(today.year)
    assert dict(statement.kitty) == {
        "At the start": ["$42"],
        "Prizes given to the kitty": ["+$30"],
        "Added to it": ["+$10"],
        "Spending": ["−$6.49"],
        "At the end": ["$75.51"],
    }
    assert {title: [row[1][0] for row in rows] for title, rows in statement.held.items()} == {
        "Money in and out": ["$42", "+$65", "−$36.49", "$70.51"],
        "Cash": ["$42", "+$55", "−$36.49", "+$4", "$64.51"],
        "Payment apps": ["$0", "+$10", "$0", "−$4", "$6"],
    }
    assert statement.nights[-1] == ("All", ["$60", "$60", "$0"])
    assert statement.at_the_end[1:] == [("Owed by Lois", ["−$5"]), ("Money on hand", ["$70.51"])]
    assert [cents for _, cents in month_ends(kitty(), today)] == [4200] * 11 + [7551]


@pytest.mark.parametrize(
    "junk", ["", "x" * 5000, "\0", "🎲<b>", "-1", "9" * 30, "1:1:1", "0001-01-01"]
)
def test_no_input_breaks_a_money_page_or_moves_any_money(organizer, played, regulars, junk):
    basket, lois = f"/nights/{played.pk}/basket/", f"/money/members/{regulars[-1].pk}/"
    paths = [
        f"/money/{page}/"
        for page in ["paid", "undo", "payment", "spending", "count", "move", "dues"]
    ]
    paths += [
        basket + page for page in ["prizes/", "give-back/", "gifts/", "gifts/change/", "no-play/"]
    ]
    paths += [f"/nights/{played.pk}/dues/", f"{lois}refund/", f"{lois}waive/"]
    names = "who entry back member friend amount night memo cash books came cause start before"
    fields = dict.fromkeys(
        [*names.split(), "date", "account", "since", "until", "note", "done"], junk
    )
    entries = Entry.objects.count()
    for path in paths:
        assert send(organizer, path, **fields).status_code in (200, 404), path
    for path in ("/money/", "/money/ledger/", "/money/ledger.csv", "/money/kitty/", lois):
        assert organizer.get(path, fields).status_code in (200, 400), path
    assert Entry.objects.count() == entries


def test_a_row_is_drawn_afresh_when_anything_in_it_changes(played, regulars, organizer):
    lois = regulars[-1]
    assert f"Record $5 from Lois for {played}" in organizer.get("/money/").text
    pay(lois, 200)
    Member.objects.filter(pk=lois.pk).update(label="<Lo>")
    Night.objects.update(date=played.date + dt.timedelta(days=1))
    played.refresh_from_db()
    page = organizer.get("/money/").text
    assert f"Record $3 from &lt;Lo&gt; for {played}" in page
    assert "&lt;Lo&gt;</strong> $3</a>" in page


def test_the_grid_steps_back_six_nights_at_a_time(club, organizer):
    days = [club.today() - dt.timedelta(days=200 * n) for n in range(8, 0, -1)]
    Night.objects.bulk_create(Night(date=day) for day in days)
    page = organizer.get("/money/")
    for shown in (days[2:], days[:6]):
        page = organizer.get("/money/", {"until": page.context["earlier"]})
        assert [night.date for night in page.context["books"].grid.columns] == shown
    assert not page.context["earlier"]


def test_the_pages_make_no_more_queries_as_the_years_go_by(
    organizer, visit, played, regulars, vonda, gina, dorothy
):
    def queries():
        counts = []
        pages = ["/money/", "/money/ledger/", "/money/kitty/", f"/money/members/{gina.pk}/"]
        pages += [f"/money/year/{Club.objects.get().today().year}/"]
        pages += [f"/nights/{played.pk}/dues/", f"/nights/{played.pk}/basket/"]
        for client, path in [(member, "/money/"), *((organizer, path) for path in pages)]:
            with CaptureQueriesContext(connection) as captured:
                assert client.get(path).status_code == 200
            counts.append(len(captured))
        return counts

    member = visit(dorothy)
    hand_over(played, vonda)
    for months in range(1, 6):
        night = Night.objects.create(date=played.date - dt.timedelta(days=40 * months))
        playing.start(night, regulars, vonda)
        everyone_pays(night, vonda, but=[regulars[-months]])
        close_with(night, vonda, buncos=dorothy, wins=gina, losses=vonda)
        hand_over(night, vonda)
        if months == 1:
            few = queries()
    assert queries() == few
    assert few[1] <= 10
