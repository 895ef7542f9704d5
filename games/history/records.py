"""Writing a closed night into the club's history. Both run inside the caller's transaction."""

from collections import defaultdict
from collections.abc import Iterable

from games.models import Game, NightResult, NotebookNight, Partnership
from games.record.reading import Record
from games.rules.measures import extra_columns
from members.models import Club


def write_records(record: Record) -> None:
    game = record.game
    erase_records(game)
    day = game.night.date.isoformat()
    # A notebook's night with no day is this one only where a month has no other.
    same = [day, day[:7]] if Club.objects.get().is_monthly and not game.night.extra else [day]
    NotebookNight.objects.filter(date__in=same, scored_as=None).update(scored_as=game)
    # Typed totals replace a sheet's rounds, so those rounds show no streak and no partner.
    by_round = {pk for pk, sheet in record.sheets.items() if not sheet.typed}
    sheets = {s.member: record.totals[pk] for pk, s in record.sheets.items()}
    extras = [measure.key for measure in extra_columns(game.rules)]
    rounds_won = defaultdict(list)
    for sheet in by_round:
        for round_ in filter(record.won[sheet].get, record.won[sheet]):
            rounds_won[record.lineup.who(sheet, round_)].append(round_)
    NightResult.objects.bulk_create(
        NightResult(
            night_id=game.pk,
            member_id=member,
            wins=totals.wins,
            losses=totals.losses,
            buncos=totals.buncos,
            streak=_longest_run(rounds_won[member]),
            more={key: totals.value(key) for key in extras},
            sheet=list(sheets[member][:3]) if member in sheets else None,
            sheet_more={key: sheets[member].value(key) for key in extras if member in sheets},
        )
        for member, totals in record.by_person.items()
    )
    Partnership.objects.bulk_create(
        Partnership(night_id=game.pk, member_id=her, partner_id=partner, wins=wins, losses=losses)
        for (her, partner), (wins, losses) in _partnerships(record, by_round).items()
    )


def erase_records(game: Game) -> None:
    NightResult.objects.filter(night=game.pk).delete()
    Partnership.objects.filter(night=game.pk).delete()
    NotebookNight.objects.filter(scored_as=game).update(scored_as=None)


def _longest_run(rounds: Iterable[int]) -> int:
    ending_at: dict[int, int] = {}
    for round_ in sorted(rounds):
        ending_at[round_] = ending_at.get(round_ - 1, 0) + 1
    return max(ending_at.values(), default=0)


def _partnerships(record: Record, sheets: set[int]) -> dict[tuple[int, int], list[int]]:
    """Wins and losses, by member and partner."""
    counts: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0])
    for table in record.tables:
        people = record.lineup.people(table.seats, table.round)
        for seat, sheet in enumerate(table.seats):
            if sheet in sheets and people[seat ^ 1] and table.winner is not None:
                counts[people[seat], people[seat ^ 1]][seat // 2 != table.winner] += 1
    return counts
