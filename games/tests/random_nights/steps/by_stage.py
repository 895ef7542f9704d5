"""The machine's rules at each stage of a night. A rule takes one of its steps, at random."""

from functools import partial

from . import bell, finish, pads, people

CORRECTIONS = [
    finish.correct_winners,
    finish.correct_buncos,
    finish.copy_round,
    finish.correct_score,
]
LATE = [pads.reconnect, pads.decide, pads.roll, pads.mark, pads.undo, pads.unmark, pads.resend]

RULES = {
    "seating": {
        "the_door": [people.start_play] * 2 + [people.swap, finish.type_totals, finish.add_sheet],
    },
    "playing": {
        "rounds": [pads.finish_round] * 3
        + [pads.reopen] * 2
        + [pads.clear, people.skip_to_the_last_round],
        "taps": [pads.roll] * 3
        + [pads.mark] * 2
        + [pads.take_a_turn, pads.fix, pads.undo, pads.take_over],
        "no_signal": [partial(pads.roll, offline=True), pads.reconnect, bell.not_over_yet],
        "doubles": [pads.enter_twice] * 3 + [pads.undo_too_late],
        "held_taps": [pads.reconnect, pads.decide, pads.decide, pads.unmark, pads.resend],
        "the_bell": [bell.bell, pads.result, pads.report, bell.play_to_the_bell, bell.last_rolls],
        "comings": [people.arrive, people.arrive, finish.sub_stays_on],
        "goings": [people.leave, people.never_came, people.never_came, people.step_out],
        "seats": [people.catch_up, people.catch_up, people.skip_too_far, people.swap, pads.switch],
        "corrections": [*CORRECTIONS, finish.hand_trophy],
        "the_end": [finish.end_play, finish.wrap_up] * 3 + [finish.type_totals, finish.add_sheet],
    },
    "prizes": {
        "closing": [finish.wrap_up, finish.close],
        "prizes": [finish.roll_off, finish.think_again, finish.hand_trophy],
        "more_play": [finish.resume_play, finish.think_again, finish.forget_totals, pads.reopen],
        "late_corrections": [*CORRECTIONS * 2, finish.type_totals],
        "late_taps": [*LATE, people.arrive],
    },
    "closed": {
        "reopening": [finish.reopen],
        "too_late": [*LATE, *CORRECTIONS, people.leave, finish.resume_play],
    },
}
