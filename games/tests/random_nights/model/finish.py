"""The end of a night: paper totals, trophies, roll-offs, prizes and closing."""

from typing import NamedTuple

from .night import OPEN, Word
from .people import bring_back, drop, set_aside
from .rounds import play_in, take_back_bell

# Each prize's ranking, and its share in dollars. Nights here never have 16 sheets.
SHADY_CREEK = {
    "most_buncos": ("buncos", 25),
    "most_wins": ("wins", 20),
    "most_losses": ("losses", 10),
}
SIXES = {
    "most_wins": ("wins", 45),
    "most_buncos": ("buncos", 35),
    "second_most_wins": ("wins", 25),
    "everyone_else": ("nothing", 15),
}
FUZZY_DICE_CENTS = 500


class RollOff(NamedTuple):
    ranking: str
    # What they were tied at.
    count: int
    # By sheet. A winner who was only named has the best.
    throws: dict


def end_play(night):
    night.only_in("playing", "prizes")
    night.may_refuse(night.stage == "prizes" or night.results_in())
    if night.stage == "playing":
        take_back_bell(night)
        night.stage, last_begun = "prizes", max(night.round - (not night.started), 1)
        for sheet in [sheet for sheet in night.sheets if night.is_blank(sheet)]:
            if sheet.on_paper:
                # Only the screen says when she sits, and a seat in a round never begun is none.
                sheet.plan = sheet.plan_from(last_begun + 1, None)
            elif sheet.first_round() > last_begun:
                drop(night, sheet)
                night.reach("play ends before she sits down")


def resume_play(night):
    night.only_in("prizes")
    night.refuse(night.typed, "totals are typed")
    night.refuse(night.is_complete(night.round), "no round is left")
    night.reach("play goes on after a roll-off", night.roll_offs)
    night.reach("play goes on")
    night.bell = None
    night.rung_for.pop(night.round, None)
    play_in(night, night.round)


def type_totals(night, totals):
    night.only_in("seating", "playing", "prizes")
    blank = [sheet for sheet, hers in totals.items() if not any(hers)]
    night.may_refuse(len(totals) - len(blank) < 4)
    night.reach("a night on paper alone" if night.stage == "seating" else "totals are typed")
    night.stage, night.started = "prizes", OPEN
    for sheet, hers in totals.items():
        sheet.typed = hers
    set_aside(night)
    night.reach("a blank sheet is dropped", blank)


def forget_totals(night):
    night.only_in("prizes")
    night.may_refuse(not night.typed)
    night.reach("totals are forgotten", night.typed)
    night.reach("a blank sheet comes back", night.aside)
    bring_back(night)
    for sheet in night.sheets:
        sheet.typed = None


def hand_trophy(night, key, sheet):
    night.only_in("playing", "prizes")
    trophy, over = night.trophies[key], night.stage == "prizes"
    if sheet is not trophy.holder:
        trophy.word = Word(sheet, len(night.entries), night.round + over)
        night.reach("the room overrules the guess")
    if over:
        trophy.agreed = sheet, night.rolled_for(key)


def check_trophy(night, key, holder):
    trophy, word = night.trophies[key], night.trophies[key].word
    # Typed totals may say that a Bunco never happened.
    rolled = {kind: night.on_sheets(kind) for kind in night.house.passing(key)}
    since = [
        sheet
        for entry, sheet in night.tallies()
        if entry in night.entries[word.entries :]
        and entry.round >= word.round
        and sheet in rolled.get(entry.kind, ())
    ]
    night.reach("a roll outdates the word on a trophy", since and word.round)
    trophy.holder = since[-1] if since else word.holder if word.holder in night.sheets else None
    assert holder is trophy.holder, f"Who has the {key}"


def check_unconfirmed(night, asked):
    night.unconfirmed = [
        key
        for key, trophy in night.trophies.items()
        if night.may_have_passed(key) and trophy.agreed != (trophy.holder, night.rolled_for(key))
    ]
    again = any(night.trophies[key].agreed for key in night.unconfirmed)
    night.reach("a trophy is asked about again", again)
    assert asked == night.unconfirmed, "Asking who holds a trophy"


def roll_off(night, winner, thrown):
    """`thrown` is what the app rolled, by owner."""
    night.only_in("prizes")
    ranking, count, players = night.tie
    night.refuse(winner and winner not in players, "she isn't in the roll-off")
    throws = {sheet: sheet is winner if winner else thrown.get(sheet.owner) for sheet in players}
    night.roll_offs.append(RollOff(ranking, count, throws))
    night.reach("a roll-off is named" if winner else "the app rolls")


def share(night):
    night.only_in("prizes")
    [row] = [row for row in night.house.prizes if row.key == night.tie[0]]
    divides = row.form in ("cash", "outside") and row.takes != "order"
    night.refuse(not divides or row.tie != "choose", "it can't be shared")
    night.reach("they choose to share")


def _still_level(night, ranking, count, level, tied):
    """Who is left of `tied`. `level` also has whoever took first place with the same count."""
    thrown = [r for r in night.roll_offs if r.ranking == ranking]
    standing = [r.throws for r in thrown if r.count == count]
    while standing and not level <= set(standing[0]):
        del standing[0]
    night.reach("a roll-off no longer stands", thrown and not standing)
    for throws in standing:
        if tied <= set(throws):
            top = max(throws[sheet] for sheet in tied)
            tied = {sheet for sheet in tied if throws[sheet] == top}
    return tied


def check_prizes(night, awards, waiting):
    """A preset's. `awards` is the sheets and cents by prize, and `waiting` is a roll-off's."""
    sixes = night.house.preset == "sixes"
    totals, listed = night.totals(), SIXES if sixes else SHADY_CREEK
    awards = {prize: only for prize, [only] in awards.items()}
    pot = sum(night.dues.values())
    fixed = 0 if sixes else min(FUZZY_DICE_CENTS, pot)
    shares = sum(dollars for _, dollars in listed.values())
    right, night.tie = {}, None
    for prize, (ranking, dollars) in listed.items():
        column = {"wins": 0, "losses": 1, "buncos": 2}.get(ranking)
        counts = {sheet: 1 if column is None else hers[column] for sheet, hers in totals.items()}
        won = {s for p, (s, _) in right.items() if ranking in ("nothing", listed[p][0])}
        best = max((count for sheet, count in counts.items() if sheet not in won), default=0)
        if not best:
            continue
        level = {sheet for sheet, count in counts.items() if count == best}
        tied = level - won
        level = tied if column is None else level
        left = _still_level(night, ranking, best, level, tied) if len(tied) > 1 else tied
        if len(left) > 1:
            assert (awards, waiting) == (right, (prize, left))
            night.tie = ranking, best, left
            return
        right[prize] = *left, (pot - fixed) * dollars // shares // 100 * 100
    holder = fixed and night.trophies["fuzzy_dice"].holder
    if holder and any(hers[2] for hers in totals.values()):
        right["fuzzy_dice"] = holder, fixed
    assert (awards, waiting) == (right, None)


def close(night):
    night.only_in("prizes", "closed")
    night.may_refuse(night.stage == "closed")
    if night.stage == "prizes":
        night.refuse(night.missing_rounds(), "a round is missing")
        night.refuse(night.typed and not all(s.typed for s in night.sheets), "totals are missing")
        night.refuse(any(entry.held for entry in night.entries), "taps are held")
        night.refuse(night.unconfirmed, "a trophy")
        night.refuse(night.tie, "a roll-off is needed")
        night.stage = "closed"
        night.reach("closed")


def reopen(night):
    night.only_in("prizes", "closed")
    night.may_refuse(night.stage == "prizes")
    night.reach("a night is reopened", night.stage == "closed")
    night.stage = "prizes"
