"""Clubs that stand out for what happens at the table."""

from games.rules.scoring import score_roll
from games.tests.any_rolls import kind_of
from games.tests.playing import record_of, took_home
from members.models import Club
from schedule.attendance import regulars

from .organizer import NO_PRIZES, TUESDAY, dates, nights


def babz(she):
    she.sets_up()
    she.changes("rounds", sets=2, dessert_after_set="")
    she.changes("rolls", baby__ends_turn=True, baby__tallied=True)
    she.changes("bell", starting_bell=True)
    she.open("night_rule", nights()[1].pk, "rounds").send(sets=3)

    evening = she.starts().play(3, until=["baby"]).close()

    assert evening.rules.rounds == 12
    baby, bunco = (score_roll(evening.rules, 1, [face] * 3) for face in (4, 1))
    assert [(roll.points, roll.rolls_again) for roll in (baby, bunco)] == [(5, False), (21, True)]
    assert sum(record_of(evening.night).values("baby").values()) == len(evening.rollers["baby"]) > 0
    assert not any(evening.teams(n) & evening.teams(n + 1) for n in (1, 2))
    assert she.starts().rules.rounds == 18


def baytown(she):
    she.sets_up(meets_week=2, meets_weekday=TUESDAY)
    she.changes("rounds", rolling="always", always=6)
    she.changes("rolls", bunco__grab="yes", bunco__die=0, bunco__bunco_to="grabber")
    assert dates(2) == ["Tue Jan 12", "Tue Feb 9"]

    evening = she.starts().play(1, until=["bunco"], pads=True).close()

    assert evening.worth(2)["bunco"] == 21
    assert score_roll(evening.rules, 2, [2, 2, 5]).points == 0
    assert "Whoever grabs them takes the Bunco from the roller." in she.reads("rules")
    assert evening.winner("Most Buncos") in evening.most("bunco")
    assert evening.money == {"prizes": 60}


def dicey_dames(she):
    she.sets_up(regulars=16)
    she.changes("rounds", sets=3, dessert_after_set=2)
    assert len({night.hostess for night in nights()}) == 12

    evening = she.starts().play(until=["bunco"]).close()

    assert len(evening.rounds[0]) == 4
    assert [n for n in range(1, 19) if evening.rules.dessert_before(n)] == [13]
    assert evening.rules.rounds == 18
    assert evening.money == {"prizes": 79, "kitty": 1}


def game_shop_group(she):
    she.sets_up(amounts={"most_losses": 0, "most_wins": 10, "most_buncos": 15})
    she.changes("rounds", sets=3, dessert_after_set=2)
    she.changes("moving", moving="losers_down")
    she.adds_roll("wipeout", "111", score="wipes", ends_turn=True)
    she.adds_roll("straight", "123")
    she.changes("trophies", fuzzy_dice__name="fuzzy die", fuzzy_dice__rolls="wipeout")
    she.changes_prize("fuzzy_dice", form="outside", item="a present from Vonda")
    she.adds_prize("first_bunco", cents=5)
    she.adds_prize("last_bunco", cents=5)
    she.adds_prize("most_straight", cents=10)
    she.adds_prize("everyone_else", name="Lucky draw", takes="draw", winners=3, cents=5)

    evening = she.starts().play(until=["bunco", "wipeout", "straight"]).close()

    buncos, lucky = evening.rollers["bunco"], set(evening.winners("Lucky draw"))
    assert evening.moves(1) == [(1, 2), (2, 3), (3, 1)]
    assert (evening.winner("First Bunco"), evening.winner("Last Bunco")) == (buncos[0], buncos[-1])
    assert evening.winner("Most straights") in evening.most("straight")
    assert evening.winner("Holding the fuzzy die") == evening.rollers["wipeout"][-1]
    assert evening.paid["Holding the fuzzy die"] == 0
    assert "Mark your tally sheet and roll again if you scored." in she.reads("rules")
    assert len(lucky) == 3
    assert not lucky & {a.winner_id for a in evening.awards if a.name != "Lucky draw"}
    assert evening.money == {"prizes": 60}


def misty(she):
    she.sets_up(amounts={"fuzzy_dice": 0})
    she.adds_roll("wipeout", "111", score="wipes", ends_turn=True, tallied=True)
    she.changes("trophies", fuzzy_dice__name="white elephant", fuzzy_dice__rolls="baby")
    she.changes("bell", roll_to_start=True)
    she.changes("after-the-bell", at_bell="finish_turn")

    evening = she.starts().play(1, until=["wipeout", "baby"], pads=True).close()

    ones = [kind_of(score_roll(evening.rules, round_, [1, 1, 1])) for round_ in (1, 2)]
    assert ones == ["bunco", "wipeout"]
    assert "wipeout" not in evening.worth(1)
    assert any(record_of(evening.night).values("wipeout").values())
    assert took_home(evening.night).pk == evening.rollers["baby"][-1]
    said = she.reads("rules")
    assert "4 sets of six rounds, with dessert after set 2" in said
    assert "finishes her turn" in said
    assert "the higher goes first" in said


def palm_creek(she):
    summer = {"meets_week": Club.Meets.EVERY.value, "months_off": [1, 2, 3, 4, 10, 11, 12]}
    amounts = {"most_buncos": 4, "most_wins": 3, "most_losses": 2, "fuzzy_dice": 2}
    she.sets_up(dues=1, amounts=amounts, meets_weekday=TUESDAY, **summer)
    she.changes("bell", bunco_rings="head")
    she.changes("trophies", fuzzy_dice__name="toy")
    she.changes_prize("fuzzy_dice", name="Last Bunco")
    she.adds_prize("everyone_else", name="Consolation", cents=1)
    assert dates(2) == ["Tue May 4", "Tue May 11"]

    evening = she.starts(seed=2).play(1, until=["bunco"]).close()

    assert list(evening.paid.values()) == [4, 3, 2, 2, 1]
    assert evening.winner("Last Bunco") == took_home(evening.night).pk
    assert evening.winner("Last Bunco") == evening.rollers["bunco"][-1]
    assert any("by roll-off" in a.detail for a in evening.awards if a.name.startswith("Most"))
    assert "A Bunco at the head table also ends the round." in she.reads("rules")


def roller_and_grabber(she):
    she.sets_up()
    she.changes("rounds", rolling="always", always=6)
    she.adds_roll("wipeout", "111", score="wipes", ends_turn=True)
    she.changes("rolls", bunco__grab="yes", bunco__die=0, bunco__bunco_to="both")

    evening = she.starts().play(until=["bunco"]).play(1, pads=True).close()

    assert score_roll(evening.rules, 1, [1, 1, 1]).button.wipes
    assert sum(record_of(evening.night).values("bunco").values()) > len(evening.rollers["bunco"])
    assert evening.winner("Most Buncos") in evening.most("bunco")


def six_rounds_two_ghosts(she):
    she.sets_up(regulars=10, dues=0, amounts=NO_PRIZES)
    she.changes("rounds", sets=1, dessert_after_set="")
    she.adds_prize("most_wins", form="outside", item="a gift")

    evening = she.starts().play_to_the_end().close()

    assert len(evening.rounds) == 6
    for round_ in range(1, 7):
        assert sum(len(team & evening.players) == 1 for team in evening.teams(round_)) == 2
    pairs = [{team for team in evening.teams(n) if team <= evening.players} for n in range(1, 7)]
    assert not any(pairs[n] & pairs[n + 1] for n in range(5))
    assert [award.item for award in evening.awards] == ["a gift"]
    assert evening.winner("Most wins") in evening.most("wins")


def southern_meadows(she):
    she.sets_up(dues=0, amounts=NO_PRIZES)
    she.changes("bell", ends_round="any", bunco_rings="any")
    she.changes("after-the-bell", at_bell="stop")

    twelve = she.starts().play(2, pads=True).close()
    four = she.starts(here=regulars()[:4]).play(2).close()

    assert any(max(tables[0].played.score) < 21 for tables in twelve.rounds)
    assert twelve.moves(1) == [(1, 3), (1, 2), (2, 3)]
    assert four.moves(1) == [(1, 1)]
    assert twelve.money == four.money == twelve.paid == {}
    assert "$" not in she.reads("rules") + she.reads("winners", four.night.pk)


def spouses_snake_eyes(she):
    she.sets_up(regulars=8, amounts={"most_losses": 0, "most_buncos": 15, "most_wins": 10})
    she.adds_roll("snake eyes", "11", score="wipes", ends_turn=True)
    she.adds_prize("most_snake_eyes", cents=10)
    # That game's money never meets the club's.
    she.open("settings").send(customs="Bring $3 more for the dice game afterward.")

    evening = she.starts().play(1, until=["snake_eyes"], pads=True).close()

    assert score_roll(evening.rules, 2, [1, 1, 2]).button.wipes
    assert evening.winner("Most snake eyes") in evening.most("snake_eyes")
    assert evening.paid["Most snake eyes"] == 10
    assert "Bring $3 more" in she.reads("rules")


def stuttgart(she):
    she.sets_up()
    she.changes("bell", starting_bell=True)
    she.changes("after-the-bell", at_bell="finish_turn")
    she.changes("moving", moving="up_and_down")

    evening = she.starts().play(1, pads=True).play(2).close()

    assert any(roll.after_bell for table in evening.rounds[0] for roll in table.played.rolls)
    baby = score_roll(evening.rules, 1, [4, 4, 4])
    assert (baby.points, baby.rolls_again) == (5, True)
    assert evening.moves(1) == evening.moves(2) == [(1, 2), (1, 3), (2, 3)]
    assert not evening.teams(1) & evening.teams(2)


def three_round_partners(she):
    she.sets_up()
    she.changes("bell", ends_round="any")
    she.changes("moving", moving="losers_down", move_every=3, partners_every=3)

    evening = she.starts().play(4).close()

    assert evening.teams(1) == evening.teams(2) == evening.teams(3)
    assert not evening.teams(3) & evening.teams(4)
    assert evening.moves(1) == evening.moves(2) == [(1, 1), (2, 2), (3, 3)]
    assert evening.moves(3) == [(1, 2), (2, 3), (3, 1)]
    assert any(max(tables[0].played.score) < 21 for tables in evening.rounds)
