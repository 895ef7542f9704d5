"""Finishing a night from paper tally sheets."""

from collections.abc import Iterator, Mapping

from members.access import Refused
from members.models import Member
from schedule.models import Night

from .changes import Stage, changing
from .models import Sheet
from .record import Record
from .rules.prizes import Totals
from .seating import begin


def doubts(rounds: int, sheets: Mapping[str, Totals]) -> Iterator[str]:
    """What looks like a slip, by player's name. Real sheets can be like this, so none is final."""
    for name, totals in sheets.items():
        if totals.wins + totals.losses < rounds:
            yield (
                f"{name}'s wins and losses come to {totals.wins + totals.losses}, not {rounds}. "
                "That is right only if she missed some rounds."
            )
        if totals.buncos > max(rounds // 2, 5):
            yield f"{name} has {totals.buncos} Buncos, which would be remarkable luck."
    wins = sum(totals.wins for totals in sheets.values())
    losses = sum(totals.losses for totals in sheets.values())
    # Ghosts take the wins and losses that no sheet shows.
    each = 2 * -(-len(sheets) // 4) * rounds
    if max(wins, losses) > each:
        yield (
            f"The sheets have {wins} wins and {losses} losses. "
            f"In {rounds} rounds there can be at most {each} of each."
        )


def type_totals(*, night: Night, totals: Mapping[int, Totals], by: Member) -> None:
    """These replace whatever rounds were recorded, and end play."""
    with changing(night.pk, by, Stage.SEATING, Stage.PLAYING, Stage.PRIZES) as change:
        game = change.game
        sheets = Record(game).sheets
        if set(totals) != set(sheets):
            raise Refused("The players have changed since this page was opened.")
        if game.stage == Stage.SEATING:
            begin(change, night, by)
        for pk, sheet in sheets.items():
            sheet.typed = True
            sheet.wins, sheet.losses, sheet.buncos, sheet.babies = totals[pk]
        Sheet.objects.bulk_update(sheets.values(), ["typed", *Totals._fields])
        game.stage, game.fuzzy_confirmed = Stage.PRIZES, False
        said = (f"{s.member} {s.wins}/{s.losses}/{s.buncos}" for s in sheets.values())
        change.log(f"Typed in wins, losses and Buncos from paper: {', '.join(said)}.")


def forget_totals(*, night: Night, by: Member) -> None:
    with changing(night.pk, by, Stage.PRIZES) as change:
        change.game.sheets.update(typed=False)
        change.game.fuzzy_confirmed = False
        change.log("Went back to the rounds that the app recorded.")
