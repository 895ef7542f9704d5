"""Who pays for a seat on the night."""

from collections.abc import Collection, Iterable, Mapping

from games.models import Sheet
from members.models import Member


def seat_holders(sheets: Collection[Sheet], *, over: bool) -> set[int]:
    """One member for each paying seat. A latecomer's is hers, unless play ends without her."""
    holders = {sheet.member_id for sheet in sheets if sheet.pays}
    for sheet in sheets:
        if sheet.pays and sheet.held_for_id and sheet.held_for_id not in holders and not over:
            holders.remove(sheet.member_id)
            holders.add(sheet.held_for_id)
    return holders


def extras(players: Iterable[Member], paid_for: set[int], stands_in: Mapping[int, int]) -> set[int]:
    """Who pays her own way when the regulars in `paid_for` have paid ahead.

    An absent regular's seat is free for whoever `stands_in` for her. If nobody was named, it is
    free for any of the club's subs, but not for a guest.
    """
    by_id = {player.pk: player for player in players}
    empty = paid_for - by_id.keys()
    unplaced = []
    for pk in sorted(by_id.keys() - paid_for):
        if stands_in.get(pk) in empty:
            empty.remove(stands_in[pk])
        else:
            unplaced.append(pk)
    subs = [pk for pk in unplaced if by_id[pk].kind != Member.Kind.GUEST]
    return set(unplaced) - set(subs[: len(empty)])
