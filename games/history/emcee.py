"""Hands a night's record and the club's history to the emcee, as plain values."""

import datetime as dt
import re
from functools import lru_cache

from django.db.models import Count, Max, Q

from games.models import NightResult, NotebookName
from games.record import time_limit
from games.record.reading import Record
from games.rules.emcee.evening import STREAK, Evening, Held, History
from games.rules.emcee.story import story
from games.rules.measures import WINS
from games.rules.rolls import BUNCO
from members.models import Member
from schedule.models import Night
from schedule.trophies import keepers

# With fewer nights than this behind it, a club has records and firsts every time.
NIGHTS_FOR_RECORDS = 3


def evening(record: Record) -> Evening:
    game = record.game
    return Evening(
        game.rules,
        game.round,
        record.labels,
        record.lineup,
        record.tables,
        record.won,
        record.points,
        record.rolls,
        {
            key: Held(s.sheet.pk if s.sheet else None, s.word.round, s.word.version)
            for key, s in record.trophies.items()
        },
        typed=record.typed,
        time_is_short=time_limit.is_near(record),
        time_is_up=time_limit.is_up(record),
        seed=game.pk,
    )


def history_before(night: Night) -> History:
    earlier = Q(night__date__lt=night.date) | Q(night__date=night.date, night__lt=night.pk)
    results = NightResult.objects.filter(earlier)
    columns = {WINS.key: "wins", BUNCO.key: "buncos", STREAK: "streak"}
    found = results.aggregate(
        nights=Count("night", distinct=True), **{f"top_{c}": Max(c) for c in columns.values()}
    )
    brought = {keeper.trophy: keeper.member_id for keeper in keepers(night.pk)}
    if found["nights"] < NIGHTS_FOR_RECORDS:
        return History(brought=brought)
    records = {key: top for key, column in columns.items() if (top := found[f"top_{column}"])}
    have = results.filter(buncos__gt=0).values("member")
    subs = Member.objects.filter(kind=Member.Kind.SUB).exclude(pk__in=have)
    without = set(subs.values_list("pk", flat=True))
    # The old notebook proves no record or first, but it can put one in doubt.
    winners = NotebookName.objects.exclude(prize="").values_list("member", "prize", "detail")
    for her, prize, detail in winners:
        without.discard(her)
        written = f"{prize} {detail}".lower()
        count = max(map(int, re.findall(r"(?<![$\d.])\d+", written)), default=0)
        records = {key: top for key, top in records.items() if key not in written or count <= top}
    return History(records, frozenset(without), brought)


@lru_cache(maxsize=8)
def history_in_play(night: Night, drawn_at: dt.datetime) -> History:
    """Read once for each draw."""
    return history_before(night)


def story_of(night: Night, record: Record) -> str:
    told = story(evening(record), history_before(night), record.by_person)
    return told.words if told else ""
