"""Write each 1.0 night in the new record, with every sheet, sitter and prize as 1.0 showed it."""

from collections import Counter, defaultdict
from itertools import groupby

from django.db.models import Q

DOUBLE = "Another screen had entered this Bunco too"
WHY = {
    "The seats had changed": "reseated",
    "It came after the table’s result": "late",
    "It came after the night was closed": "closed",
    "Another device was keeping score": "no_pencil",
    "The head table had already won": "head_won",
    "The bell had rung": "rung",
    DOUBLE: "double",
}
COUNTS = ("wins", "losses", "buncos", "babies")
# 1.0 deleted a no-show's sheet, and numbered her chair below the three ghosts.
LOWEST_GHOST = -3

RECEIPTS = """
    INSERT INTO games_receipt (action_id, game_id, version, device)
    SELECT action_id, game_id, 0, '' FROM games_tap WHERE action_id NOT LIKE '%+'
    UNION SELECT action_id, game_id, 0, '' FROM games_logentry WHERE action_id IS NOT NULL
    ON CONFLICT DO NOTHING
"""
ONLY_POINTS = """
    UPDATE games_tap SET about_id = NULL WHERE about_id IS NOT NULL;
    DELETE FROM games_tap WHERE kind IN ('mark', 'undo')
"""


def carry_over(apps, schema_editor):
    schema_editor.execute(RECEIPTS, None)
    for game in apps.get_model("games", "Game").objects.all():
        Night(apps, game).carry_over()
    schema_editor.execute(ONLY_POINTS)


class Night:
    def __init__(self, apps, game):
        self.model = lambda name: apps.get_model("games", name)
        self.game = game
        self.sheets = {sheet.pk: sheet for sheet in game.sheets.order_by("pk")}
        self.seatings = list(game.seatings.order_by("pk"))
        self.copies = list(game.copied.all())
        self.copied = {copy.round for copy in self.copies}
        self.played = [s for s in self.seatings if not s.replaced and s.round not in self.copied]
        notable = game.taps.filter(~Q(mark="") | Q(status="held"))
        self.taps = list(notable.select_related("about").order_by("version", "pk"))
        self.rolls = [tap for tap in self.taps if tap.mark and tap.status == "counted"]
        self.stints = {}

    def carry_over(self):
        self.write_stints()
        self.write_tallies()
        self.write_confirmations()
        self.write_sheets()
        self.write_rounds()

    def write_stints(self):
        """By who was recorded in each round, and otherwise by who was down to play it."""
        recorded = defaultdict(dict)
        for copy in self.copies:
            recorded[copy.round][copy.sheet_id] = copy.member_id
        for seating in self.played:
            recorded[seating.round].update(zip(seating.seats, seating.people))
        dated = [self.game.round]
        for s in self.sheets.values():
            dated += [s.first_round, s.stand_in_last_round, s.last_round or 0, *s.away]
        horizon = max(dated) + 1
        sitters = {pk: [] for pk in self.sheets}
        for round_ in range(1, horizon + 1):
            known = {pk: her for pk, her in recorded[round_].items() if pk in self.sheets}
            planned = {} if round_ in self.copied else self.planned(round_)
            # 1.0 could put a stand-in on her own sheet as well. Its result stays, without a stint.
            order = sorted(known, key=lambda pk: known[pk] == self.sheets[pk].member_id)
            seated = set()
            for pk in dict.fromkeys([*order, *planned, *self.sheets]):
                her = known.get(pk) or planned.get(pk)
                sitters[pk].append((round_, None if her in seated else her))
                seated.add(her)
        rows = []
        for pk, sheet in self.sheets.items():
            runs = ((her, list(run)) for her, run in groupby(sitters[pk], lambda pair: pair[1]))
            stints = [(her, run[0][0], run[-1][0]) for her, run in runs if her]
            if not stints or stints[-1][0] != sheet.member_id:
                after = stints[-1][2] if stints else sheet.first_round - 1
                stints.append((sheet.member_id, after + 1, after))
            if sheet.stand_in_id and sheet.stand_in_id not in (her for her, _, _ in stints):
                stints.insert(0, (sheet.stand_in_id, stints[0][1], stints[0][1] - 1))
            self.stints[pk] = stints
            rows += [
                self.model("Stint")(
                    sheet_id=pk,
                    member_id=her,
                    first_round=first,
                    last_round=None if first <= last == horizon else last,
                )
                for her, first, last in stints
            ]
        self.model("Stint").objects.bulk_create(rows)

    def planned(self, round_):
        return {
            pk: s.stand_in_id if s.stand_in_id and round_ <= s.stand_in_last_round else s.member_id
            for pk, s in self.sheets.items()
            if s.first_round <= round_ <= (round_ if s.last_round is None else s.last_round)
            and round_ not in s.away
        }

    def write_tallies(self):
        for tap in self.taps:
            tally = self.write_tally(tap) if tap.mark else None
            undo = tap.kind == "undo"
            points = tap.about if undo or tap.kind == "mark" else tap
            waiting = not undo or (points.kind != "mark" and points.status == "counted")
            if tap.status == "held" and waiting:
                self.game.holds.create(
                    action_id=tap.action_id.removesuffix("+"),
                    why=WHY[tap.held_because],
                    tap=points,
                    tally=tally,
                    undo=undo,
                )

    def write_tally(self, tap):
        status = tap.status
        if tap.held_because == DOUBLE:
            status = {"held": "doubted", "void": "same"}.get(status, status)
        stints = self.stints[tap.sheet_id]
        sitter = next((her for her, _, last in stints if tap.round <= last), stints[-1][0])
        return self.game.tallies.create(
            # A pad's Bunco that was doubted had been split in two, and the second half has a +.
            action_id=tap.action_id.removesuffix("+"),
            tap=tap.about if tap.kind == "mark" else tap,
            round=tap.round,
            sheet_id=tap.sheet_id,
            kind=tap.mark,
            rolled_by_id=None if tap.roller_id == sitter else tap.roller_id,
            status=status,
            **{name: getattr(tap, name) for name in ("version", "by", "device", "at", "voided_by")},
        )

    def write_confirmations(self):
        """1.0 dropped a confirmation when it no longer held, so each is about today's counts."""
        counts = self.counts()
        for roll_off in self.game.roll_offs.all():
            throwers = (pk for pk in map(int, roll_off.throws) if pk in self.sheets)
            roll_off.tied_at = {pk: self.count_in(roll_off.ranking, counts[pk]) for pk in throwers}
            roll_off.save()
        game, agreed = self.game, None
        if game.fuzzy_confirmed:
            buncos = {pk: hers["buncos"] for pk, hers in counts.items() if hers["buncos"]}
            agreed = {"holder": self.fuzzy_sheet(), "rolled": buncos}
        if game.fuzzy_version > 0 or game.fuzzy_sheet_id or agreed:
            game.trophy_words.create(
                trophy="fuzzy_dice",
                sheet_id=game.fuzzy_sheet_id,
                round=game.fuzzy_round,
                version=game.fuzzy_version,
                agreed=agreed,
            )

    def counts(self):
        counts = defaultdict(Counter)
        for seating in self.played:
            for seat, pk in enumerate(seating.seats if seating.winner is not None else ()):
                counts[pk]["wins" if seat // 2 == seating.winner else "losses"] += 1
        for copy in self.copies:
            counts[copy.sheet_id]["wins" if copy.won else "losses"] += 1
        for roll in self.rolls:
            counts[roll.sheet_id]["buncos" if roll.mark == "bunco" else "babies"] += 1
        return {
            pk: {name: getattr(sheet, name) for name in COUNTS} if sheet.was_typed else counts[pk]
            for pk, sheet in self.sheets.items()
        }

    @staticmethod
    def count_in(ranking, counts):
        if ranking == "even":
            return int(counts["wins"] == counts["losses"] > 0)
        return counts[ranking] if ranking in COUNTS else 1

    def fuzzy_sheet(self):
        game = self.game
        for roll in reversed(sorted(self.rolls, key=lambda tap: tap.round)):
            sheet = self.sheets[roll.sheet_id]
            since = roll.version > game.fuzzy_version and roll.round >= game.fuzzy_round
            if since and roll.mark == "bunco" and (sheet.buncos or not sheet.was_typed):
                return sheet.pk
        return game.fuzzy_sheet_id

    def write_sheets(self):
        for sheet in self.sheets.values():
            sheet.free = not sheet.pays
            if sheet.was_typed:
                sheet.typed = {"wins": sheet.wins, "losses": sheet.losses, "bunco": sheet.buncos}
                sheet.typed |= {"baby": sheet.babies} if sheet.babies else {}
            sheet.held_for_id = sheet.member_id if sheet.stand_in_id else sheet.held_for_id
        self.model("Sheet").objects.bulk_update(self.sheets.values(), ["free", "typed", "held_for"])
        # A no-show's chair gets a sheet again, with no stint. Its member is about to be dropped.
        chairs = {p for seating in self.seatings for p in seating.seats if p < LOWEST_GHOST}
        anyone = next(iter(self.sheets.values())).member_id if chairs else None
        sheets = {chair: self.game.sheets.create(member_id=anyone).pk for chair in sorted(chairs)}
        for seating in self.seatings:
            if chairs & set(seating.seats):
                seating.seats = [sheets.get(p, p) for p in seating.seats]
                seating.save()

    def write_rounds(self):
        game = self.game
        began = game.started_at or game.drawn_at
        bells = {game.round - 1: game.last_bell, game.round: game.bell}
        rounds = []
        for number in sorted({game.round, *(seating.round for seating in self.seatings)}):
            now, bell = number == game.round, bells.get(number)
            tables = sorted((s for s in self.played if s.round == number), key=lambda s: s.number)
            rounds.append(
                self.model("Round")(
                    game=game,
                    number=number,
                    dealt=[table.seats for table in tables if now],
                    started_at=began if number < game.round + game.round_started else None,
                    bell=bell,
                    rung_for="" if not bell else "score" if now and game.bell_by_score else "word",
                )
            )
        self.model("Round").objects.bulk_create(rounds)


def add_babies_to_history(apps):
    """A night that counted baby Buncos left them out of its results."""
    results = apps.get_model("games", "NightResult").objects
    for game in apps.get_model("games", "Game").objects.filter(stage="closed"):
        babies = list(game.tallies.filter(kind="baby", status="counted"))
        if not (babies or game.sheets.filter(typed__has_key="baby").exists()):
            continue
        hers, on_her_sheet = Counter(), {}
        for sheet in game.sheets.all():
            stints = list(sheet.stints.filter(voided_by="").order_by("first_round", "last_round"))
            if not stints:
                continue
            rollers = [
                b.rolled_by_id or who(stints, b.round) for b in babies if b.sheet_id == sheet.pk
            ]
            owner, total = (
                stints[-1].member_id,
                sheet.typed.get("baby", 0) if sheet.typed else len(rollers),
            )
            stand_ins = [member for member in rollers if member != owner][:total]
            hers.update(stand_ins + [owner] * (total - len(stand_ins)))
            on_her_sheet[owner] = {"baby": total}
        for result in results.filter(night=game.pk):
            result.more = {"baby": hers[result.member_id]}
            result.sheet_more = on_her_sheet.get(result.member_id, {})
            result.save()


def who(stints, round_):
    playing = (s for s in stints if s.last_round is None or round_ <= s.last_round)
    return next(playing, stints[-1]).member_id
