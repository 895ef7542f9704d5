"""A table that keeps no score in the app, and reports only who won."""

import pytest

from games.rules.house import SHADY_CREEK, SIXES
from members.access import Refused

from .playing import bell, play_rounds, record_of, screen, send, start, tables, tap, use_rules


@pytest.mark.parametrize("rules", [SHADY_CREEK, SIXES], ids=["no starting bell", "a starting bell"])
def test_a_round_is_one_report_from_each_table(night, regulars, gina, rules):
    use_rules(rules)
    start(night, regulars, gina)
    for table in reversed(tables(night)):
        send(night, table, "report", team=1, device=f"phone-{table.number}")
    assert [table["winner"] for table in screen(night)["before"]] == [1, 1, 1]


def test_only_the_head_tables_report_rings_the_bell_and_its_undo_takes_that_back(playing):
    head, middle, _ = tables(playing)
    for table, rings in ((middle, False), (head, True)):
        send(playing, table, "report", team=0)
        assert bool(bell(playing)) == rings
        send(playing, table, "clear")
    assert bell(playing) is None


def test_a_report_overrules_neither_a_pad_nor_the_hostess(playing):
    head, middle, _ = tables(playing)
    tap(playing, middle, "two")
    with pytest.raises(Refused, match="A pad is keeping score"):
        send(playing, middle, "report", team=1, score=(2, 0), device="another-phone")
    send(playing, head, "result", room=True, team=0)
    with pytest.raises(Refused, match="already down as the winners"):
        send(playing, head, "report", team=1)


def test_a_table_enters_and_takes_off_its_own_buncos(playing):
    head, middle, _ = tables(playing)
    send(playing, middle, "mark", team=0, seat=0, id="her-bunco")
    assert len(record_of(playing).buncos) == 1
    with pytest.raises(Refused, match="isn’t on this table’s pad"):
        send(playing, head, "undo", tap="her-bunco")
    send(playing, middle, "undo", tap="her-bunco")
    assert record_of(playing).buncos == []


def test_a_tables_bunco_is_held_if_the_hostess_has_it_too_or_the_round_is_over(playing):
    middle = tables(playing)[1]
    send(playing, middle, "mark", team=0, seat=0, room=True, device="the-tablet")
    assert "Another screen" in send(playing, middle, "mark", team=0, seat=0).held
    play_rounds(playing, 1)
    assert "after the table’s result" in send(playing, middle, "mark", team=0, seat=1).held
    assert len(record_of(playing).buncos) == 1


def test_a_bunco_entered_and_taken_off_with_no_signal_leaves_no_question(playing):
    middle = tables(playing)[1]
    play_rounds(playing, 1)
    send(playing, middle, "mark", team=0, seat=0, id="her-bunco")
    send(playing, middle, "undo", tap="her-bunco")
    assert screen(playing)["held"] == 0
