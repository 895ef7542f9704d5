"""Every line that the emcee says, checked against a diary of the night that it had no hand in."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from random import Random
from string import Formatter

import pytest

from games.rules.emcee.call import call
from games.rules.emcee.evening import History
from games.rules.emcee.lines import line
from games.rules.emcee.story import story
from games.rules.emcee.wording import WORDINGS
from games.rules.house import SHADY_CREEK, SIXES
from games.rules.measures import Totals

from .any_rolls import TWO_TROPHIES
from .diary import Diary
from .random_nights.clubs import _any_rules

NIGHTS = 48
UNKIND = re.compile(r"\b(los[et]|losses|losers?|losing|last place|worst|down to)\b", re.IGNORECASE)
NUMBERS = ["ones", "twos", "threes", "fours", "fives", "sixes"]


def is_true(fact, d):
    """Each kind of fact, as a listener would understand it."""
    who, other, n, now = set(fact.who), set(fact.other), fact.number, d.pages[-1]
    buncos = [roll.roller for roll in d.rolls if roll.kind == "bunco"]
    her = fact.who[0] if who else None
    had = [now.who[sheet] for sheet in d.trail.get(fact.trophy, [])]
    best = d.history.records

    def at(count):
        return {her for her, hers in d.on_sheets(fact.measure).items() if hers == count}

    def top():
        return n == max(d.on_sheets(fact.measure).values())

    def just(pattern, her):
        return re.search(f"{pattern}-$", d.marks(her))

    def nth():
        return buncos[-1] == her and buncos.count(her) == n

    checks = {
        "gets": lambda: had[-1] == her,
        "takes_first": lambda: had == [her] and other == {d.history.brought[fact.trophy]} != who,
        "takes": lambda: had[-2:] == [*other, her] and other != who,
        "takes_back": lambda: had[-3:] == [her, *other, her] and other != who,
        "takes_again": lambda: checks["takes"]() and nth(),
        "keeps": lambda: had[-2:] == [her, her],
        "keeps_again": lambda: checks["keeps"]() and nth(),
        "holds": lambda: now.who[d.held[fact.trophy].sheet] == her,
        "first_tonight": lambda: buncos == [her],
        "on_the_board": lambda: nth() and n == 1,
        "again": lambda: nth() and n > 1,
        "takes_the_lead": lambda: nth() and top() and at(n) == {d.owners[d.rolls[-1].sheet]},
        "first_ever": lambda: her in buncos and her in d.history.subs_without_a_bunco,
        "record": lambda: n == best[fact.measure] < min(d.own(h, fact.measure) for h in who),
        "record_run": lambda: n == best["streak"] < min(map(d.longest, who)),
        "last_round": lambda: len(d.pages) == d.rules.rounds,
        "time_is_short": lambda: not d.rules.rounds and len(d.pages) == d.length,
        "leads": lambda: top() and at(n) == who == {her},
        "dessert": lambda: len(d.pages) - 1 == d.rules.dessert_after_set * len(d.rules.numbers),
        "close": lambda: checks["leads"]() and at(n - 1) == other,
        "tied": lambda: top() and at(n) == who != {her},
        "crowd": lambda: top() and len(at(n)) == fact.players,
        "streak": lambda: all(just(f"(?<!W)W{{{n}}}", her) for her in who),
        "luck_turns": lambda: all(just("LLLLW", her) for her in who),
        "everyone": lambda: all("W" in d.marks(her) for her in d.names),
        "ghost": lambda: (
            just("W", her)
            and any(
                d.pages[-2].who.get(seats[seat]) == her and seats[seat ^ 1] < 0
                for seats in d.pages[-2].tables
                for seat in range(4)
            )
        ),
        "no_bunco": lambda: not buncos,
        "so_far": lambda: (n, fact.players) == (len(buncos), len(set(buncos))),
        "set_a_record": lambda: (
            n > best[fact.measure]
            and n == max(d.own(h, fact.measure) for h in d.names)
            and who == {h for h in d.names if d.own(h, fact.measure) == n}
        ),
        "ran_a_record": lambda: checks["ran"]() and n > best["streak"],
        "had_her_first": lambda: who <= set(buncos) & d.history.subs_without_a_bunco,
        "ran": lambda: {n} == set(map(d.longest, who)) == {max(map(d.longest, d.names))},
        "traveled": lambda: (
            n == len(list(groupby(d.trail[fact.trophy]))) - 1
            and her == d.owners[d.held[fact.trophy].sheet]
        ),
        "only_one": lambda: set(buncos) == who,
        "none_at_all": lambda: not buncos,
    }
    return (checks | {"also_leads": checks["leads"], "in_all": checks["so_far"]})[fact.kind]()


def check_line(told, d):
    for fact in told.facts:
        assert is_true(fact, d), (told, d.rules)
    named = {int(n) for n in re.findall(r"Ann(\d+)", told.words)}
    assert named == {her for fact in told.facts for her in (*fact.who, *fact.other)}
    numbers = {int(n) for n in re.findall(r"(?<![\w-])\d+(?![\w-])", told.words)}
    assert numbers <= {n for fact in told.facts for n in (fact.number, fact.players)}
    assert not UNKIND.search(told.words)
    assert not re.search(r"None|\.\.|  ", told.words)


def check_call(words, d):
    """Whoever does as she is told ends up in her seat."""
    before, now = d.pages[-2:]
    if number := re.search(r"olling for (\w+)", words):
        assert NUMBERS.index(number[1]) + 1 == d.rules.target(len(d.pages))
    assert len(words.split()) <= 60
    assert not UNKIND.search(words)
    if not before.winners or "on the screen" in words:
        assert "Ann" not in words
        return
    sits, won = before.table_of(), {before.who[s] for s, hers, _ in before.results() if hers}
    for group, order in re.findall(r"([Ww]inners|else), (up one|stay|on to the next)", words):
        for her in won if group != "else" else set(sits) - won:
            sits[her] += {"up one": -1, "stay": 0, "on to the next": 1}[order]
    places = {"head table": 1, "middle table": 2, "low table": len(now.tables)}
    orders = re.findall(r"(Ann[^,]+),.*?((?:head|middle|low) table|table (\d+))", words)
    for people, place, number in orders:
        for her in re.findall(r"\d+", people):
            sits[int(her)] = places.get(place) or int(number)
    assert now.table_of().items() <= sits.items(), words


def any_night(seed):
    rng = Random(seed)
    rules = [SHADY_CREEK, SIXES, TWO_TROPHIES, None, None, None][seed % 6]
    rules = rules or replace(_any_rules(rng), round_seconds=60)
    if rules.sets and seed % 6 == 3:
        rules = replace(rules, sets=3, dessert_after_set=1)
    records = {"wins": rng.randint(5, 20), "bunco": rng.randint(1, 7), "streak": rng.randint(3, 12)}
    history = History(
        rng.choice([{}, records]),
        frozenset(rng.sample(range(101, 130), 3)),
        {trophy.key: rng.choice([102, 999]) for trophy in rules.trophies},
    )
    players = rng.choice([4, 4, 5, 7, 11, 12, 12, 14, 22])
    if seed == 6:
        rules, players = replace(rules, sets=1), 99
    return Diary(rng, rules, players, history)


def test_all_that_is_said_is_true_and_a_round_has_one_line_at_most():
    kinds = Counter()
    for seed in range(NIGHTS):
        d, rounds = any_night(seed), []
        for moment in d.play():
            night = d.evening()
            if moment == "opens" and night.round > 1:
                check_call(call(night), d)
            if told := line(night, d.history):
                assert told.about == (d.rolls[-1].action_id if moment == "roll" else "")
                check_line(told, d)
                rounds.append(night.round)
                kinds.update(fact.kind for fact in told.facts)
            if moment == "opens" and night.round % 5 == 2:  # A night may end at any round.
                totals = {h: Totals(d.own(h, "wins"), 1, d.own(h, "bunco")) for h in d.names}
                check_line(told := story(night, d.history, totals), d)
                kinds.update(fact.kind for fact in told.facts)
        assert len(rounds) == len(set(rounds)), seed
    assert set(WORDINGS) - set(kinds) == set()


@pytest.mark.parametrize("rules", [SHADY_CREEK, SIXES])
def test_a_night_has_plenty_to_say_and_never_repeats_itself(rules):
    for seed in range(3):
        d = Diary(Random(seed), rules, 12, History(), untidy=False)
        said = [told.words for _ in d.play() if (told := line(d.evening(), d.history))]
        assert d.length / 2 <= len(said) == len(set(said))


def test_every_wording_of_a_fact_names_the_same_people():
    for ways in WORDINGS.values():
        blanks = ({name for _, name, *_ in Formatter().parse(way)} for way in ways)
        assert len({frozenset(each & {"who", "other", "trophy"}) for each in blanks}) == 1
