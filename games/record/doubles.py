"""A Bunco that more than one side has entered. A *side* is one device's pad, or its room screen.

She has rolled at least as many in a round as any one side has told of. More than that may be the
same Bunco told twice, so only the hostess can count them.
"""

from collections import defaultdict

from django.db.models import QuerySet

from games.models import Hold, Tally, Tap

from .change import Change

Status = Tally.Status
UNSURE = Status.DOUBTED, Status.SAME
TOLD = Status.COUNTED, *UNSURE


def sort_out(change: Change) -> bool:
    """Count each doubted tally that can't be a double, and ask the hostess about the rest.

    One that was the same as another counts once that other has been undone. Returns whether there
    was more to do than count one that is new.
    """
    tallies = change.game.tallies
    unsure = tallies.filter(status__in=UNSURE).values("sheet")
    hers = defaultdict(list)
    for tally in tallies.filter(sheet__in=unsure).select_related("tap").order_by("pk"):
        hers[tally.sheet_id, tally.round, tally.kind].append(tally)
    more = False
    for entries in hers.values():
        for tally in sorted(entries, key=lambda t: (t.status != Status.DOUBTED, -t.pk)):
            if tally.status in UNSURE:
                more |= _sort_out(change, tally, entries)
    return more


def _sort_out(change: Change, tally: Tally, entries: list[Tally]) -> bool:
    counted = sum(other.status == Status.COUNTED for other in entries)
    told = sum(_side(other) == _side(tally) and other.status in TOLD for other in entries)
    if told > counted:
        _settle(tally, Status.COUNTED, entries)
        if _is_new(change, tally):
            return False
        _asked_about(change, tally).delete()
    elif tally.status == Status.DOUBTED:
        _settle(tally, Status.DOUBTED, entries)
        asked = {"action_id": tally.action_id, "tap_id": tally.tap_id}
        change.game.holds.get_or_create(tally=tally, why=Hold.Why.DOUBLE, defaults=asked)
    return tally.status != Status.SAME


def answer(change: Change, tally: Tally, status: Tally.Status) -> None:
    """It counts, or is the same as another."""
    hers = Tally.objects.filter(sheet=tally.sheet_id, round=tally.round, kind=tally.kind)
    entries = hers.select_related("tap").in_bulk()
    _settle(entries[tally.pk], status, list(entries.values()))
    _asked_about(change, tally).delete()
    counted = hers.filter(status=Status.COUNTED)
    # Perhaps only this side saw who grabbed the dice.
    if tally.grabber_id and not counted.filter(grabber=tally.grabber_id).exists():
        latest = counted.filter(grabber=None).order_by("-pk")[:1]
        hers.filter(pk__in=latest).update(grabber=tally.grabber_id)


def _settle(tally: Tally, status: Tally.Status, entries: list[Tally]) -> None:
    """Whatever its status, a Bunco scores once."""
    _set_status(tally, status)
    if not (tap := tally.tap):
        return
    others = (other.tap for other in entries if other != tally)
    scored = sum(other.status == Tap.Status.COUNTED for other in others if other)
    if scored < sum(other.status == Status.COUNTED for other in entries):
        if tap.status == Tap.Status.HELD:
            _set_status(tap, Tap.Status.COUNTED)
    elif status == Status.SAME:
        _set_status(tap, Tap.Status.HELD)


def _set_status(entry: Tally | Tap, status: str) -> None:
    if entry.status != status:
        entry.status = status
        entry.save(update_fields=["status"])


def _side(tally: Tally) -> tuple[str, bool]:
    return tally.device, tally.tap_id is None


def _is_new(change: Change, tally: Tally) -> bool:
    return tally.version == change.game.version


def _asked_about(change: Change, tally: Tally) -> QuerySet[Hold]:
    return change.game.holds.filter(tally=tally, why=Hold.Why.DOUBLE)
