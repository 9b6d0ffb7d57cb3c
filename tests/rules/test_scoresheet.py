"""The scoresheet, and the feats read from it."""

from rules.feats import Feats, Honour, feats_of, honours
from rules.scoresheet import asterisks, column, result, rows
from tests.rules.scripts import play


def test_a_column_has_running_totals_marks_and_an_asterisk_a_hit():
    game = play(
        "hold 1 1 1 5; bank; hit 1; pass 1; zonk; foul 1 spaz; correct 1 1100; zonk; hold 1 1 5 5; bank"
    )
    assert rows(game.players) == [("1,050**", "Zonk"), ("Spaz", "Zonk"), ("=1,100", ""), ("1,400", "")]


def test_a_hit_for_zonks_is_written_on_the_last_of_them():
    assert column(play("zonk;" * 5).players[0]) == ["Zonk", "Zonk", "Zonk*"]


def test_a_shared_hit_before_a_first_turn_has_a_line_to_itself():
    game = play("correct 1 4700; hold 1 1 5 5; bank; hit 1; hit 1; hit 2; zonk")
    assert column(game.players[1]) == ["*", "Zonk"]


def test_more_asterisks_than_can_be_counted_become_a_number():
    assert [asterisks(hits) for hits in (0, 8, 9)] == ["", "********", "*9"]


def test_the_result_numbers_players_from_one_and_shows_the_turn_in_hand():
    summary = result(play("scorer 2; zonk; hold 1; roll 5 2 3 3 4"))
    del summary["players"]
    turn = {"at_risk": 100, "held": [1], "throw": [5, 2, 3, 3, 4]}
    assert summary == {"rules": "six-dice", "winner": None, "up": 2, "scorer": 2, **turn}


def test_feats_count_a_run_of_zonks_across_a_space_but_not_across_a_bank():
    ann = "zonk; foul 1 space; zonk; hold 5 5 5 1; bank; zonk; hold 1 1 1 5; bank"
    game = play(
        f'set hits.enabled = false; set ending = {{ finish = "first", target = 1000 }}; sit-out 2; {ann}'
    )
    assert feats_of(game) == [Feats("Ann", wins=1, best_turn=1050, zonk_run=2, spaces=1), Feats("Bob")]


def test_honours_span_games_share_ties_and_leave_out_what_nobody_did():
    feats = [Feats("Bob", 1, 900, 2), Feats("Ann", 1, 600, 4), Feats("Ann", 1, 900, 1)]
    assert honours(feats) == [
        Honour("Most wins", 2, ("Ann",)),
        Honour("Best turn", 900, ("Ann", "Bob")),
        Honour("Longest Zonk run", 4, ("Ann",)),
    ]
