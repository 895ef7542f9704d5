"""Each step is one that the model says must succeed, unless it is wrapped in `refused`."""

from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest
from django.test import Client

from games.finish import closing, handing_in, paper
from games.keys import key_path
from games.merging.people import merge_members
from games.models import NightResult, Tally
from games.rules.house import SHADY_CREEK, SIXES
from games.seats import arrivals
from members.access import Refused
from members.models import Member
from members.people import add_member, update_details
from schedule.money import ledger
from tests.forms import Page

from ..playing import finish, game_of, on_paper, record_of, start_on_paper, use_rules
from .model import PER_SET, ROUNDS, Night, Sheet

NIGHTS, THOROUGH_NIGHTS, STEPS = 4, 100, 20
PLAN = {"sets": ROUNDS // PER_SET, "numbers": (6,) * PER_SET, "minutes": 0, "dessert_after_set": 0}
KEYS = "wins", "losses", "bunco"
STEPS_BY_STAGE = {
    "playing": "ring ring ring unring bunco bunco bunco undo come come come leave leave no_show "
    "end end type_all",
    "collecting": "hand_in hand_in never_came never_came accept accept accept type_all type_all "
    "add resume unring merge close",
    "accepted": "close close close type_all forget add add merge resume",
    "closed": "reopen reopen merge",
}


def pytest_generate_tests(metafunc):
    option = metafunc.config.getoption
    nights = THOROUGH_NIGHTS if option("thorough") else NIGHTS
    metafunc.parametrize("seed", range(option("seed"), option("seed") + nights))


def refused():
    return pytest.raises(Refused)


class Room:
    """Takes each step in the app and in the model. One that can't be taken now does nothing."""

    def __init__(self, night, regulars, gina, seed):
        self.night, self.gina, self.by = night, gina, {"night": night, "by": gina}
        self.rng, self.numbers, self.ids = Random(seed), count(1), {}
        self.hostess, self.base = Client(), f"/nights/{night.pk}/"
        self.hostess.force_login(gina)
        punched = seed % 3 == 2
        use_rules(replace(SIXES if punched else SHADY_CREEK, **PLAN))
        here = regulars[: self.rng.randint(3, 6)]
        self.late = [member.pk for member in regulars[8:]]
        held_for = {self.stranger(): latecomer for latecomer in regulars[6:8]}
        start_on_paper(night, [*here, *held_for], gina, held_for=held_for)
        sheets = [Sheet(sub.pk, held_for=latecomer.pk) for sub, latecomer in held_for.items()]
        self.model = Night([*(Sheet(member.pk) for member in here), *sheets], punched)

    def stranger(self, kind=Member.Kind.GUEST):
        return add_member(name=f"Visitor{next(self.numbers)}", kind=kind)

    def pick(self, among):
        among = list(among)
        return self.rng.choice(among) if among else None

    def newcomer(self):
        """A latecomer with a sub or without one, or a guest."""
        kept = [sheet.held_for for sheet in self.model.sheets if sheet.held_for]
        pk = self.pick([*kept * 3, *self.late[:1], 0])
        self.late = [late for late in self.late if late != pk]
        return Member.objects.get(pk=pk) if pk else self.stranger()

    @property
    def seated(self):
        """Those with no change to come, while the room could spare one."""
        model = self.model
        found = [s for s in model.sheets if s.since <= model.round and s.gone > ROUNDS]
        return found if len(found) > 2 else []

    def ring(self):
        round_ = self.model.round
        for device in ("the-tablet", "a-phone")[: self.rng.randint(1, 2)]:
            on_paper(self.night, "bell", device, round=round_)
        self.model.ring()

    def unring(self):
        if self.model.rung:
            on_paper(self.night, "unring", round=self.model.rung)
            self.model.unring()

    def bunco(self):
        sheet = self.pick(s for s in self.model.sheets for _ in range(1 + 2 * bool(s.held_for)))
        on_paper(self.night, "mark", sheet=self.ids[sheet])
        sheet.buncos[Tally.objects.latest("pk").action_id] = self.model.round

    def undo(self):
        if sheet := self.pick(sheet for sheet in self.model.sheets if sheet.buncos):
            on_paper(self.night, "undo", tap=sheet.buncos.popitem()[0])

    def come(self):
        model, round_ = self.model, self.model.round + 1
        if round_ <= ROUNDS:
            her = self.newcomer()
            arrivals.arrive(member=her, round_=round_, **self.by)
            if kept := self.pick(sheet for sheet in model.sheets if sheet.held_for == her.pk):
                kept.passes(to=her.pk, since=round_, stand_in=kept.owner)
            else:
                model.sheets.append(Sheet(her.pk, since=round_))

    def leave(self):
        model, round_ = self.model, self.model.round + 1
        if round_ <= ROUNDS and (sheet := self.pick(s for s in self.seated if not s.held_for)):
            sub = self.stranger() if self.rng.random() < 0.6 else None
            arrivals.leave(sheet_id=self.ids[sheet], round_=round_, sub=sub, **self.by)
            sheet.gone = round_
            if sub:
                model.sheets.append(Sheet(sub.pk, since=round_, free=True, follows=sheet))

    def no_show(self):
        model = self.model
        new = (s for s in self.seated if not s.stand_in and model.round < s.since + PER_SET)
        if sheet := self.pick(new):
            sub = self.stranger() if self.rng.random() < 0.5 else None
            arrivals.never_came(sheet_id=self.ids[sheet], sub=sub, **self.by)
            if sub:
                sheet.passes(to=sub.pk, since=sheet.since, held_for=sheet.held_for)
            else:
                model.sheets.remove(sheet)

    def end(self):
        for _ in range(2):
            closing.end_play(**self.by)
        self.model.stage = "collecting"

    def resume(self):
        if self.model.stage == "accepted":
            with refused():
                closing.resume_play(**self.by)
        else:
            closing.resume_play(**self.by)
            self.model.resume()

    def make_up(self, sheet, suffix=""):
        """What a paper sheet says, its stand-in's part of that, and the fields that say both."""
        number, rounds = self.rng.randint, max(sheet.rounds(self.model.rung), 1)
        wins, buncos = number(0, rounds), len(sheet.buncos) + number(0, 1)
        said, part = {"wins": wins, "losses": rounds - wins, "bunco": buncos}, None
        fields = dict(said)
        if sheet.stand_in:
            part = Counter({key: number(0, said[key]) for key in KEYS})
            played = part["wins"] + part["losses"]
            fields |= {
                "subs-rounds": played,
                "subs-wins": part["wins"],
                "subs-bunco": part["bunco"],
            }
        return said, part, {f"{name}{suffix}": n for name, n in fields.items()}

    def hand_in(self, sheet=None):
        sheet = sheet or self.pick(self.model.sheets)
        said, part, fields = self.make_up(sheet)
        if self.model.punched:
            del said["losses"]
        if sheet.stand_in:
            path = f"{key_path(self.night, 'sheets')}totals/{self.ids[sheet]}/"
            if not self.model.is_in(sheet):
                offered = Client().get(path).context["form"]["subs-bunco"].value()
                assert offered == sheet.stand_ins_buncos
            assert Client().post(path, fields).status_code == 302
        else:
            handing_in.hand_in(sheet_id=self.ids[sheet], counts=said, **self.by)
        self.model.hand_in(sheet, said, part)

    def never_came(self):
        sheet = self.pick(self.model.sheets)
        for _ in range(2):
            handing_in.never_came(sheet_id=self.ids[sheet], member_id=sheet.owner, **self.by)
        self.model.never_came(sheet)

    def accept(self):
        model = self.model
        if missing := [sheet for sheet in model.sheets if not model.is_in(sheet)]:
            with refused():
                handing_in.accept(version=game_of(self.night).version, **self.by)
        for sheet in missing:
            self.hand_in(sheet)
        totals, version = model.as_accepted(), game_of(self.night).version
        if sum(any(said.values()) for said in totals.values()) >= 2:
            for _ in range(2):
                handing_in.accept(version=version, **self.by)
            model.accept(totals)

    def type_all(self):
        """The form opens with what is in already, and she leaves most of that alone."""
        model, path, totals = self.model, f"{self.base}paper/", {}
        forms = Page(path, self.hostess.get(path).text, fill_in=False).forms
        [typed] = [form.values for form in forms if "as_opened" in form.values]
        for sheet in model.sheets:
            stands = model.is_in(sheet) and "losses" in sheet.said and any(sheet.said.values())
            if stands and not model.punched and self.rng.random() < 0.7:
                totals[sheet] = sheet.said
                continue
            totals[sheet], sheet.part, fields = self.make_up(sheet, self.ids[sheet])
            if sheet is model.sheets[-1] and len(totals) > 2 and self.rng.random() < 0.4:
                totals[sheet], sheet.part = dict.fromkeys(KEYS, 0), Counter()
                fields = dict.fromkeys(fields, 0)
            typed |= fields
        answer = self.hostess.post(path, typed | {"rounds": ROUNDS, "sure": "on"})
        assert answer.status_code == 302, answer.context["form"].errors
        model.accept(totals)

    def add(self):
        absent = self.pick([*self.model.absent, None])
        her = Member.objects.get(pk=absent.owner) if absent else self.newcomer()
        free = self.rng.random() < 0.3
        paper.add_sheet(member=her, pays=not free, **self.by)
        with refused():
            paper.add_sheet(member=her, **self.by)
        self.model.add(her.pk, free=free)

    def forget(self):
        paper.forget_totals(**self.by)
        self.model.forget()

    def merge(self):
        """With someone who isn't playing, and who then changes her name."""
        sheets = [s for s in self.model.sheets if s.stand_in] or self.model.sheets
        people = {pk for s in sheets for pk in (s.owner, s.stand_in) if pk} - {self.gina.pk}
        her = Member.objects.get(pk=self.pick(sorted(people)))
        kept = merge_members(her, self.stranger(Member.Kind.SUB), by=self.gina)
        update_details(kept, by=self.gina, first_name=f"Renamed{next(self.numbers)}")
        self.model.merge(her.pk, kept.pk)

    def close(self):
        if self.model.stage == "collecting":
            with refused():
                closing.close_night(**self.by)
        else:
            finish(**self.by)
            self.model.stage = "closed"

    def reopen(self):
        closing.reopen_night(**self.by)
        self.model.stage = "accepted"

    def compare(self):
        model, record = self.model, record_of(self.night)
        owners = {sheet.member: pk for pk, sheet in record.sheets.items()}
        assert owners.keys() == {sheet.owner for sheet in model.sheets}
        ids = {s: self.ids.setdefault(s, owners[s.owner]) for s in model.sheets}
        assert record.on_the_board == Counter({ids[s]: len(s.buncos) for s in ids})
        assert (record.rounds_rung, record.collecting) == (model.rung, model.stage == "collecting")
        said = {pk: hers["counts"] for pk, hers in record.handed_in.items()}
        assert said == {ids[s]: s.said for s in ids if model.is_in(s)}
        kinds = ledger.Kind.DUES, ledger.Kind.SEAT
        charges = ledger.standing().filter(night_id=self.night.pk, kind__in=kinds)
        assert sorted(charges.values_list("member", flat=True)) == sorted(model.payers)
        if model.stage in ("accepted", "closed"):
            assert {pk: hers.counts for pk, hers in record.totals.items()} == said
        results = NightResult.objects.values_list("member", "wins", "losses", "buncos")
        people = model.by_person if model.stage == "closed" else {}
        assert set(results) == {(pk, *(hers[key] for key in KEYS)) for pk, hers in people.items()}
        if people and (most := max(s.said["wins"] for s in ids)):
            winner = record.game.awards.get(prize="most_wins").winner_id
            assert winner in {s.owner for s in ids if s.said["wins"] == most}

    def take(self, step):
        print(self.model.stage, step)  # noqa: T201
        getattr(self, step)()
        self.compare()


def test_a_night_on_paper_comes_out_as_the_model_says(night, regulars, gina, seed):
    room = Room(night, regulars, gina, seed)
    room.compare()
    for step in ("bunco", "come", "ring", *["ring"] * room.rng.choice([0, 0, 3])):
        room.take(step)
    for _ in range(STEPS):
        room.take(room.pick(STEPS_BY_STAGE[room.model.stage].split()))
    if room.model.stage in ("playing", "collecting"):
        room.take("type_all")
    room.take("close" if room.model.stage == "accepted" else "merge")
