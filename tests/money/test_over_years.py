"""Years of random club life, checked after every step against a notebook kept separately.

The notebook holds no ledger. It notes what people did and each night's facts, and works every
balance out afresh from those.
"""

import copy
import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from random import Random

import pytest
import time_machine

from games.finish import closing, paper
from games.models import Award
from games.presets import club_fields
from games.record import pot
from games.rules.house import PRESETS
from games.rules.measures import Totals
from games.seats import arrivals
from games.tests import playing
from games.tests.prize_lists import any_prizes
from members.amounts import dollars
from members.models import Club, Member
from members.people import add_member
from schedule import joining, nights
from schedule.models import CAUSES, KITTY, Account, Entry, Method, Night
from schedule.money import causes, door, gifts, kitty, no_play, payout
from schedule.money.dues import change_dues, charge_dues, payments
from schedule.money.dues.owing import unpaid_since
from schedule.money.ledger import Kind
from schedule.money.overview import overview
from schedule.money.year import year_statement
from schedule.rotation import extend_schedule
from tests.money.books import door_sheet, give_gift_money, key, play, undo

# Each club's preset, its months, and whether it keeps writing new prize lists.
CLUBS = [
    ("shady_creek", 25, False),
    ("sixes", 25, False),
    ("shady_creek", 13, True),
    ("sixes", 13, True),
]


@dataclass
class Page:
    """One night in the notebook."""

    price: int | None = None
    monthly: set = field(default_factory=set)
    seats: set = field(default_factory=set)
    waived: Counter = field(default_factory=Counter)
    forgiven: Counter = field(default_factory=Counter)
    won: Counter = field(default_factory=Counter)
    handed: Counter = field(default_factory=Counter)
    donated: Counter = field(default_factory=Counter)
    gift_money: int = 0
    cause: int = 0
    # Set aside for causes at the close, given to them on top of that, and sent.
    raised: int = 0
    donations: int = 0
    sent: int = 0
    own_price: int | None = None
    started: bool = False
    closed: bool = False

    @property
    def pot(self):
        return (self.price or 0) * len(self.monthly | self.seats) - self.waived.total()

    @property
    def left(self):
        return self.pot - self.won.total() - self.gift_money - self.cause - self.raised

    def drop_what_no_longer_applies(self):
        for pk in list(self.donated):
            self.donated[pk] = min(self.donated[pk], max(0, self.won[pk] - self.handed[pk]))
        for pk in self.waived.keys() - self.monthly - self.seats:
            del self.waived[pk]
        for pk in self.forgiven.keys() - self.monthly - self.seats:
            del self.forgiven[pk]


@dataclass
class Notebook:
    dues: int
    pages: defaultdict = field(default_factory=lambda: defaultdict(Page))
    paid: Counter = field(default_factory=Counter)
    kitty: int = 0
    came_in: Counter = field(default_factory=Counter)
    went_out: Counter = field(default_factory=Counter)

    def balances(self):
        count = Counter({f"member:{pk}": cents for pk, cents in self.paid.items()})
        count[KITTY] = self.kitty
        for night, page in self.pages.items():
            for pk in page.monthly | page.seats:
                count[f"member:{pk}"] += page.waived[pk] + page.forgiven[pk] - page.price
            for pk in page.won.keys() | page.handed.keys():
                count[f"member:{pk}"] += page.won[pk] - page.handed[pk] - page.donated[pk]
            count[KITTY] += page.donated.total() - page.forgiven.total()
            unsent = page.raised + page.donations - page.sent
            count[CAUSES if unsent > 0 else KITTY] += unsent
            count[KITTY if page.closed else f"basket:{night}"] += page.left
        for method in Method.values:
            count[method] = self.went_out[method] - self.came_in[method]
        return {name: cents for name, cents in count.items() if cents}


class Life:
    def __init__(self, club, vonda, rng, clock, writes_lists):
        self.writes_lists, self.preset = (
            writes_lists,
            PRESETS["sixes" if club.dues_when == "ahead" else "shady_creek"],
        )
        self.club, self.vonda, self.rng, self.clock = club, vonda, rng, clock
        self.ahead = club.dues_when == "ahead"
        self.book = Notebook(club.dues_cents)
        self.recounted, self.last_entry, self.seen = Counter(), 0, Counter()
        self.played, self.never_came = [], {}

    # Checking

    def step(self, happening, *args):
        """Sometimes what she recorded was a slip, which she undoes."""
        before, action = copy.deepcopy(self.book), key()
        self.by = {"by": self.vonda, "action": action}
        can_undo = happening(*args)
        self.check(happening.__name__)
        if can_undo and self.rng.random() < 0.2:
            undo(
                entry=Entry.objects.filter(action=self.by["action"])[0],
                by=self.vonda,
                everyone=True,
            )
            self.book = before
            self.check("undo")

    def check(self, name):
        self.note_dues_falling_due()
        for page in self.book.pages.values():
            page.drop_what_no_longer_applies()
        for entry in Entry.objects.filter(pk__gt=self.last_entry).order_by("pk"):
            self.recounted.update({entry.source_id: -entry.cents, entry.target_id: entry.cents})
            self.last_entry = entry.pk
            self.seen[entry.kind] += 1
        recounted = {account: cents for account, cents in self.recounted.items() if cents}
        accounts = list(Account.objects.values_list("name", "balance", "prizes"))
        assert recounted == self.book.balances(), name
        assert recounted == {account: cents for account, cents, _ in accounts if cents}, name
        assert not any(p.closed and f"basket:{n}" in recounted for n, p in self.book.pages.items())
        for method, cents in kitty.money_held().items():
            assert cents == self.book.came_in[method] - self.book.went_out[method], name
        waiting = sum((page.won - page.handed - page.donated).total() for page in self.pages)
        assert sum(prizes for *_, prizes in accounts) == waiting, name

    def check_the_pages(self):
        books = overview(self.club)
        owed, ahead = books.total_owed, sum(cents for _, cents in books.ahead)
        parts = (
            books.kitty + books.in_baskets + books.prizes_waiting + books.for_causes + ahead - owed
        )
        assert parts == books.total_held
        unpaid = unpaid_since(dt.date.min)
        assert sum(cents.total for cents in unpaid.values()) == owed
        for (pk, night), cents in unpaid.items():
            page = self.book.pages[night]
            assert cents.dues <= page.price * (pk in page.monthly | page.seats)

    @property
    def pages(self):
        return self.book.pages.values()

    def note_dues_falling_due(self):
        if not self.ahead:
            return
        today, regulars, found_next = self.club.today(), {r.pk for r in self.regulars()}, False
        for pk, date, status in Night.objects.order_by("date").values_list("pk", "date", "status"):
            page = self.book.pages[pk]
            is_due = status == "planned" and date >= today and not found_next
            found_next |= is_due and date > today
            if page.started or (status == "planned" and date < today):
                continue
            if status == "canceled" or not (is_due or page.gift_money):
                page.monthly, page.price = set(), page.price if page.gift_money else None
            else:
                page.price = page.price or page.own_price or self.book.dues
                page.monthly = regulars | (page.monthly if page.gift_money else set())

    # Who and what

    def regulars(self):
        return list(Member.objects.filter(kind="regular", is_active=True).order_by("pk"))

    def anyone(self):
        return self.rng.choice(Member.objects.order_by("pk"))

    def coming(self):
        return Night.objects.ahead(self.club.today())[0]

    def method(self):
        return self.rng.choice(["cash", "cash", "check", "app"])

    def takes_in(self, cents):
        self.book.came_in[method := self.method()] += cents
        return method

    def pays_out(self, cents):
        self.book.went_out[method := self.method()] += cents
        return method

    # Between nights

    def someone_pays(self):
        member, friend = self.anyone(), self.rng.choice([None, None, self.anyone()])
        cents = self.rng.choice([self.book.dues * 3, self.book.dues, self.rng.randint(1, 999)])
        payment = {"member": member, "friend": friend, "method": self.takes_in(cents)}
        for _ in range(2):
            payments.pay_dues(**payment, cents=cents, **self.by)
        self.book.paid[member.pk] += cents
        return True

    def someone_is_refunded(self):
        if ahead := overview(self.club).ahead:
            person, most = self.rng.choice(ahead)
            member, cents = Member.objects.get(pk=person.pk), self.rng.randint(1, most)
            payments.refund(member=member, cents=cents, method=self.pays_out(cents), **self.by)
            self.book.paid[member.pk] -= cents
        return ahead

    def dues_are_waived(self):
        unpaid = [(seat, u.dues) for seat, u in unpaid_since(dt.date.min).items() if u.dues]
        if unpaid:
            (pk, night), most = self.rng.choice(sorted(unpaid))
            cents, page = self.rng.choice([most, self.rng.randint(1, most)]), self.book.pages[night]
            member, night = Member.objects.get(pk=pk), Night.objects.get(pk=night)
            payments.waive(member=member, night=night, cents=cents, **self.by)
            (page.forgiven if page.closed or page.gift_money else page.waived)[pk] += cents
        return unpaid

    def the_kitty_gains_or_spends(self):
        kind, cents = self.rng.choice([Kind.SPENT, Kind.GIFT]), self.rng.randint(1, 3000)
        method = self.pays_out(cents) if kind == Kind.SPENT else self.takes_in(cents)
        kitty.record(kind=kind, cents=cents, method=method, memo="=1+1", **self.by)
        self.book.kitty += -cents if kind == Kind.SPENT else cents
        return True

    def the_box_is_counted(self):
        held = kitty.money_held()
        found = max(0, held["cash"] + self.rng.randint(-300, 300))
        kitty.count_the_box(counted={"cash": found}, shown=held, memo="", **self.by)
        self.book.came_in["cash"] += found - held["cash"]
        self.book.kitty += found - held["cash"]

    def the_app_is_cashed_out(self):
        if (cents := kitty.money_held()["app"]) > 0:
            kitty.move_money(cents=cents, source="app", target="cash", **self.by)
            self.book.went_out["app"] += cents
            self.book.came_in["cash"] += cents
        return cents > 0

    def the_dues_change(self):
        self.book.dues = self.rng.choice([500, 750, 1000, 1200])
        change_dues(cents=self.book.dues, when=self.club.dues_when, by=self.vonda)
        self.club.refresh_from_db()

    def someone_joins_or_leaves(self):
        regulars = self.regulars()
        if len(regulars) > self.rng.randint(10, 13):
            joining.retire(self.rng.choice(regulars[1:]), by=self.vonda)
        else:
            joining.join(name=f"New{Member.objects.count()}", kind="regular", by=self.vonda)

    def the_hostess_changes(self):
        night = self.coming()
        nights.change_night(night, hostess=self.rng.choice(self.regulars()), by=self.vonda)
        gifts.pass_to_hostess(night=night, **self.by)

    def the_night_is_canceled(self):
        night = self.coming()
        nights.cancel_night(night, by=self.vonda)
        self.check("cancel")
        page = self.book.pages[night.pk]
        if self.rng.random() < 0.4:
            nights.restore_night(night, by=self.vonda)
        elif page.gift_money and not self.book.pages[self.coming().pk].gift_money:
            gifts.carry_forward(night=night, play=play(night), **self.by)
            self.book.pages[self.coming().pk].gift_money, page.gift_money = page.gift_money, 0

    def a_closed_night_is_corrected(self):
        if self.played:
            night = self.rng.choice(self.played[-3:])
            closing.reopen_night(night=night, by=self.vonda)
            self.check("reopen")
            self.the_night_closes(night)

    def a_wrong_winner_pays_up(self):
        for night in self.played[-3:]:
            page = self.book.pages[night.pk]
            for debt in payout.who_owes_whom(payout.night_tabs(night), payout.unpaid_for(night)):
                to, cents = debt.creditor.pk if debt.creditor else 0, debt.cents
                debt_of = {"night": night, "debtor": debt.debtor.pk, "creditor": to, "cents": cents}
                payout.give_back(**debt_of, method=(method := self.takes_in(cents)), **self.by)
                page.handed[debt.debtor.pk] -= cents
                if to:
                    page.handed[to] += cents
                    self.book.went_out[method] += cents
                return True
        return False

    # A night

    def the_hostess_gets_the_gift_money(self):
        night = self.coming()
        page = self.book.pages[night.pk]
        if self.ahead and night.hostess and not page.gift_money:
            page.gift_money = give_gift_money(night, self.vonda)
            self.book.went_out["cash"] += page.gift_money
            assert page.gift_money <= page.pot
            assert self.writes_lists or page.pot - 500 < page.gift_money

    def the_day_comes(self, night):
        self.clock.move_to(dt.datetime.combine(night.date, dt.time(23), dt.UTC))
        extend_schedule()
        charge_dues()

    def people_pay_at_the_door(self, night):
        lines = [x for x in door_sheet(night).lines if self.rng.random() < 0.8]
        shown = {line.member.pk: line.due for line in lines if line.due}
        method = self.takes_in(sum(shown.values()))
        self.by["action"] = door.door_prefix(night) + key()
        # The second is another device that still shows them as unpaid.
        for by in (self.by, {**self.by, "action": key()}):
            after = door.mark_paid(
                club=self.club, night=night, play=play(night), shown=shown, method=method, **by
            )
            assert after == door_sheet(night)
        self.book.paid.update(shown)
        return shown

    def nobody_plays(self, night):
        page, came = self.book.pages[night.pk], {r.pk for r in self.regulars()[:9]}
        page.price, page.seats = (
            page.price or page.own_price or self.book.dues,
            set() if self.ahead else came,
        )
        cause = "" if page.gift_money else self.rng.choice(["", "The food bank"])
        page.cause, page.started, page.closed = page.pot if cause else 0, True, True
        method = self.pays_out(page.cause)
        no_play.give_basket_away(
            night=night,
            came=came,
            to="cause" if cause else KITTY,
            cause=cause,
            method=method,
            by=self.vonda,
        )

    def play_starts(self, night):
        regulars, page = self.regulars(), self.book.pages[night.pk]
        away = self.rng.sample(regulars, self.rng.randint(0, 3))
        subs = list(Member.objects.filter(kind="sub").order_by("pk")[: len(away)])
        guests = [add_member(name="Guest", kind="guest")] if self.rng.random() < 0.3 else []
        held_for = {subs[0]: away[0]} if subs and self.rng.random() < 0.5 else {}
        players = [*(r for r in regulars if r not in away), *subs, *guests]
        playing.start(night, players, self.vonda, held_for=held_for)
        page.price, page.started = page.price or page.own_price or self.book.dues, True
        page.seats = {held_for.get(p, p).pk for p in (guests if self.ahead else players)}
        self.check("start")
        for sub, latecomer in held_for.items():
            if self.rng.random() < 0.5:
                arrivals.arrive(night=night, member=latecomer, round_=2, by=self.vonda)
            elif not self.ahead:
                self.never_came[night.pk] = {sub.pk, latecomer.pk}

    def the_night_is_abandoned(self, night):
        closing.abandon_night(night=night, by=self.vonda)
        page = self.book.pages[night.pk]
        page.seats, page.started, page.price = set(), False, page.price if self.ahead else None
        self.never_came.pop(night.pk, None)

    def the_night_closes(self, night):
        page = self.book.pages[night.pk]
        wins = {pk: self.rng.randint(5, 19) for pk in playing.record_of(night).sheets}
        totals = {pk: Totals(won, 24 - won, self.rng.randint(0, 9)) for pk, won in wins.items()}
        paper.type_totals(night=night, totals=totals, by=self.vonda)
        playing.finish(night, self.vonda)
        page.seats ^= self.never_came.pop(night.pk, set())
        page.drop_what_no_longer_applies()
        page.won, page.raised, page.closed = Counter(), 0, True
        cash = ["cash", "gift"] if self.ahead and not page.gift_money else ["cash"]
        for award in Award.objects.filter(game=night.pk):
            page.won[award.winner_id] += award.cents * (award.form in cash)
            page.raised += award.cents * (award.form == "charity")
        budget = pot.prize_budgets(playing.record_of(night))
        cuts = {row: cents for row, cents in budget.items() if row.form not in (*cash, "charity")}
        spare = page.pot - page.won.total() - page.raised - sum(cuts.values())
        assert spare >= 0 or page.gift_money
        assert self.writes_lists or page.gift_money or spare < 1000
        hostess = Night.objects.get(pk=night.pk).hostess_id
        for row, cents in cuts.items():
            more = max(0, spare) * (row.basis == "rest")
            if row.form == "cause":
                page.raised += cents + more
            elif row.form in ("gift", "hostess") and hostess:
                page.won[hostess] += more + cents * (not page.gift_money)

    def the_club_writes_a_new_list(self):
        playing.use_rules(replace(self.preset, prizes=any_prizes(self.rng, self.preset)))
        self.club.refresh_from_db()

    def the_night_becomes_a_fundraiser(self):
        night = self.coming()
        page = self.book.pages[night.pk]
        if not page.gift_money:
            page.own_price = self.rng.choice([2000, 3050])
            page.price = page.price and page.own_price
            nights.change_night(night, price_cents=page.own_price, cause="Relay", by=self.vonda)

    def someone_donates(self, night):
        cents = self.rng.randint(1, 900)
        method = self.takes_in(cents)
        causes.donate(night=night, cause="Relay", cents=cents, method=method, **self.by)
        self.book.pages[night.pk].donations += cents
        return True

    def a_cause_is_sent_its_money(self, night):
        page = self.book.pages[night.pk]
        cents = page.raised + page.donations - page.sent
        causes.send(night=night, cause="Relay", cents=cents, method=self.pays_out(cents), **self.by)
        page.sent += cents
        return cents

    def winners_are_paid(self, night):
        page, to_kitty = self.book.pages[night.pk], self.rng.random() < 0.3
        waiting = sorted((page.won - page.handed - page.donated).items())
        shown = {pk: cents for pk, cents in waiting if self.rng.random() < 0.7}
        to = KITTY if to_kitty else self.pays_out(sum(shown.values()))
        payout.pay_winners(night=night, shown=shown, to=to, **self.by)
        (page.donated if to_kitty else page.handed).update(shown)
        return shown

    def the_hostess_settles_up(self, night):
        page, cents = self.book.pages[night.pk], self.rng.randint(1, 900)
        if page.gift_money:
            kind = self.rng.choice([Kind.CHANGE, Kind.REPAID])
            method = self.takes_in(cents) if kind == Kind.CHANGE else self.pays_out(cents)
            gifts.settle_up(
                night=night, play=play(night), kind=kind, cents=cents, method=method, **self.by
            )
            page.gift_money += -cents if kind == Kind.CHANGE else cents
        return page.gift_money

    def a_month(self):
        everyday = [
            self.someone_pays,
            self.someone_is_refunded,
            self.dues_are_waived,
            self.the_kitty_gains_or_spends,
            self.the_box_is_counted,
            self.the_app_is_cashed_out,
            self.the_dues_change,
            self.someone_joins_or_leaves,
            self.the_hostess_changes,
            self.the_night_is_canceled,
            self.a_closed_night_is_corrected,
            self.a_wrong_winner_pays_up,
        ]
        gift_money = [self.the_hostess_gets_the_gift_money] * (self.rng.random() < 0.7)
        month = [*self.rng.sample(everyday, 4), *gift_money]
        if self.writes_lists:
            month += [self.the_club_writes_a_new_list, self.a_closed_night_is_corrected]
            month += [self.the_night_becomes_a_fundraiser] * (self.rng.random() < 0.3)
        for happening in self.rng.sample(month, len(month)):
            self.step(happening)
        night = self.coming()
        evening = [self.the_day_comes, self.people_pay_at_the_door]
        if self.rng.random() < 0.15:
            evening += [self.nobody_plays]
        else:
            evening += [self.play_starts, self.the_night_is_abandoned] * (self.rng.random() < 0.15)
            evening += [self.play_starts, self.people_pay_at_the_door, self.dues_tonight_are_waived]
            evening += [self.the_night_closes, self.the_hostess_settles_up]
            evening += [self.winners_are_paid] * 2
            if self.writes_lists:
                evening += [self.someone_donates] * (self.rng.random() < 0.3)
                evening += [self.a_cause_is_sent_its_money] * (self.rng.random() < 0.7)
            self.played.append(night)
        for happening in evening:
            self.step(happening, night)
        self.check_the_pages()
        self.clock.shift(dt.timedelta(days=1))

    def dues_tonight_are_waived(self, night):
        return self.rng.random() < 0.3 and self.dues_are_waived()


@pytest.mark.parametrize(("preset", "months", "writes_lists"), CLUBS)
def test_the_books_are_right_after_every_step_of_years_of_club_life(
    club, regulars, vonda, angela, claudia, preset, months, writes_lists, pytestconfig
):
    # One club still sees a year end.
    if not pytestconfig.getoption("thorough") and (preset, writes_lists) != ("shady_creek", True):
        months = 8
    Club.objects.update(**club_fields(preset))
    club.refresh_from_db()
    with time_machine.travel(dt.datetime(2030, 1, 2, 18, tzinfo=dt.UTC)) as clock:
        extend_schedule()
        charge_dues()
        life = Life(club, vonda, Random(1), clock, writes_lists)
        life.check("set-up")
        year_ends = {}
        for _ in range(months):
            life.a_month()
        for year in range(2030, club.today().year + 1):
            year_ends[year] = dict(year_statement(year).kitty)
    years = list(year_ends.values())
    assert [y["At the start"] for y in years] == [["$0"], *(y["At the end"] for y in years[:-1])]
    assert years[-1]["At the end"] == [dollars(life.book.balances().get(KITTY, 0))]
    on_hand = life.book.came_in.total() - life.book.went_out.total()
    held = [dict(year_statement(year).held["Money in and out"]) for year in year_ends]
    assert [y["At the start"] for y in held] == [["$0"], *(y["At the end"] for y in held[:-1])]
    assert held[-1]["At the end"] == [dollars(on_hand)]
    assert len(life.seen) >= 14, "too few kinds of thing happened to prove much"
    assert not writes_lists or {Kind.RAISED, Kind.SENT, Kind.HOSTING} <= life.seen.keys()
