"""One night, played in the app and in the model at once."""

import json
from collections import defaultdict
from contextlib import suppress
from itertools import count
from random import Random

from django.test import TestCase

from games.keys import Level, Visitor
from games.play import act
from games.play.action import Action, Unsure
from games.seats.seating import draw_seats
from members.access import Refused
from members.models import Club

from . import adapter, clubs, compare
from .model import rounds, taps
from .model.night import Night, Refusal, Reply, View, new_sheet

REGULARS = ["Ann", "Bea", "Cat", "Dee", "Eve", "Fay", "Gia", "Hal", "Ida", "Joy"]
SUBS = ["Wanda", "Xena", "Yvonne"]
GUESTS = ["Zelda"]
TABLET = "tablet"


class Room:
    def __init__(self, real, members, case, rng, *, reached, say):
        """`rng` makes every choice. `say` is told the story, and `reached` counts its paths."""
        self.real, self.members, self.rng, self.say = real, members, rng, say
        self.by = {"night": real, "by": members["Ann"]}
        self.ids = (f"action-{n}" for n in count(1))
        # What each pad with no signal has yet to send, and all that the server has taken.
        self.waiting, self.sent = defaultdict(list), []
        self.screen = self.facts = self.tie_key = None
        self.stale = True
        fields, house = clubs.draw(case, rng)
        Club.objects.update(**fields)
        regulars, subs = self.pick([4, 7, 9, 5, 8, 3, 6, 10]), self.pick([1, 0, 2])
        players = REGULARS[:regulars] + SUBS[: max(subs, 4 - regulars)]
        late = REGULARS[regulars:][: self.pick([2, 1, 0])]
        held_for = dict(zip(players[regulars:], late, strict=False))
        sheets = [new_sheet(name, 1, held_for=held_for.get(name)) for name in players]
        self.night = Night(house, REGULARS, GUESTS, sheets)
        self.night.reached = reached
        say(f"{house}\n{players}, with seats kept by {held_for}")
        draw_seats(
            players=[members[name] for name in players],
            held_for={members[sub]: members[hers] for sub, hers in held_for.items()},
            rng=Random(self.pick(range(8))),
            **self.by,
        )
        self.look()

    def pick(self, options):
        return self.rng.choice(options)

    def sometimes(self, one_in):
        return self.pick(range(one_in)) == one_in - 1

    def id_of(self, sheet):
        return self.facts.sheets[sheet.owner].id

    def view(self, table):
        people = tuple(sheet and sheet.plan[table.round] for sheet in table.seats)
        return View(table.seating, table.round, table.number, tuple(table.seats), people)

    def do(self, words, in_app, in_model, *, money=False, look=True):
        """Returns whether it was accepted. `in_app` returns whether its tap was held, if any."""
        self.say(f"Round {self.night.round}: {words}")
        try:
            # As if it had committed, so that the server builds on what it remembers.
            with TestCase.captureOnCommitCallbacks(execute=True):
                reply = Reply(held=in_app() is True)
        except Refused as refused:
            reply = Reply(str(refused), isinstance(refused, Unsure))
            self.say(f"    Refused: {refused}")
        self.night.reply = reply
        self.night.reach("steps")
        with suppress(Refusal):
            in_model(self.night)
            assert not reply.refused, "This should be accepted."
            taps.settle_doubles(self.night)
            taps.drop_needless_undos(self.night)
            rounds.mind_the_bell(self.night)
        if look and (self.stale or not reply.refused):
            self.look(money=money)
        else:
            self.stale |= not reply.refused
        return not reply.refused

    def send(self, kind, view, in_model, *, device, id_=None, look=True, **fields):
        """An action from a table's pad, or from the hostess's tablet."""
        room = device == TABLET
        visitor = Visitor(self.real, Level.ROOM if room else Level.TABLE, "", table=view.number)
        action = Action(id_ or next(self.ids), kind, device, view.seating, room=room, **fields)
        before, updates = None if self.stale else self.screen, []

        def in_app():
            answer = act(visitor, action)
            updates.append(json.loads(json.dumps(answer.update)))
            self.sent.append((visitor, action))
            return bool(answer.held)

        words = (
            f"{action.id}: {kind} {fields} by {device}, at {view.round}/{view.number} {view.people}"
        )
        accepted = self.do(words, in_app, in_model, look=look)
        if accepted and look and before:
            _check_update(before, updates[0], self.screen)
        return accepted

    def look(self, *, money=False):
        night, stage = self.night, self.screen and self.screen["stage"]
        self.screen, self.facts = adapter.look(self.real)
        self.stale = False
        compare.with_screen(night, self.screen, self.facts)
        if money or stage != night.stage:
            compare.with_money(night, self.real)
        if night.stage in ("prizes", "closed"):
            self.tie_key = compare.with_prizes(night, self.real)


def _check_update(before, update, after):
    """A screen that only follows updates shows what one that was just opened does."""
    before, after = json.loads(json.dumps([before, after]))
    if patch := update.get("patch"):
        update = before | patch | {"play": before["play"] | patch.get("play", {})}
    unnumbered = {"version": 0, "tallied": 0}
    assert update | unnumbered == after | unnumbered
