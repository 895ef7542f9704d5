"""Taking someone who never played out of the rounds that the app had her in."""

from members.models import Member

from .models import Game, Mark, Sheet


def drop_sheet(game: Game, sheet: Sheet) -> None:
    """Wherever she is still down as sitting, it was a ghost."""
    pk = sheet.pk
    game.taps.filter(sheet=sheet).exclude(kind="mark").update(mark="", sheet=None, roller=None)
    sheet.delete()
    _rewrite_seats(game, pk, seat=-pk - 4, person=0)  # Below the three real ghosts.
    game.fuzzy_sheet_id = None if game.fuzzy_sheet_id == pk else game.fuzzy_sheet_id


def give_sheet(game: Game, sheet: Sheet, player: Member) -> None:
    """It was `player` in that seat all along."""
    sheet.member = player
    sheet.save()
    game.taps.filter(sheet=sheet).update(roller=player)
    Mark.objects.filter(sheet=sheet).update(member=player)
    _rewrite_seats(game, sheet.pk, seat=sheet.pk, person=player.pk)


def _rewrite_seats(game: Game, sheet_id: int, *, seat: int, person: int) -> None:
    for table in game.tables.filter(seats__contains=[sheet_id], replaced=False):
        place = table.seats.index(sheet_id)
        table.seats[place], table.people[place] = seat, person
        table.save()
