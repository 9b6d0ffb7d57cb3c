import json

import pytest
from click.testing import CliRunner

from appliance.cli import zonk

HEADING = "rules five-dice\nplayer Ann\nplayer Bob\nplayer Cy\n"


def advise(tmp_path, moves, *options):
    (file := tmp_path / "game.zonk").write_text(HEADING + moves.replace("; ", "\n"))
    return CliRunner().invoke(zonk, ["advise", str(file), *options])


def test_json_gives_the_play_and_every_player_s_chance(tmp_path):
    answer = json.loads(advise(tmp_path, "correct 3 4000; zonk; roll 5 5 5 1 2", "--json").stdout)
    ann, bob, cy = answer.pop("win_chance")
    assert answer == {"hold": [1, 5, 5, 5], "bank": True}
    assert ann < bob < cy
    assert ann + bob + cy == pytest.approx(1, abs=1e-5)


def test_it_explains_the_best_play_and_the_next(tmp_path):
    said = advise(tmp_path, "correct 1 9900; roll 1 5 2 3 3").stdout
    assert "Best:       Hold 1 and bank 100. That makes 10,000. Wins 100.0%." in said
    assert "Next best:  Hold 5 and " in said
    assert "0.0%  Cy" in said


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("", "nobody has thrown yet"),
        ("roll 1 2 3 3 4; hold 1", "it ends in 'hold 1'. End it with a throw, such as 'roll 1 5 2 3'"),
        ("roll 2 2 3 3 4", "'roll 2 2 3 3 4' is a Zonk"),
        ("correct 1 9900; hold 1; bank", "Ann has won"),
        ("roll 1 2", "line 5"),
    ],
)
def test_a_transcript_that_ends_elsewhere_is_told_why(tmp_path, moves, cause):
    result = advise(tmp_path, moves, "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_it_says_to_take_an_instant_win(tmp_path):
    said = advise(tmp_path, "set ending.instant_win.alike = 5; roll 2 2 2 2 2").stdout
    assert "Best:       Hold 2 2 2 2 2 and win.\n" in said
    assert "100.0%  Ann" in said


def test_it_shows_no_chance_that_it_cannot_work_out(tmp_path):
    moves = 'set ending = { finish = "rounds", rounds = 3 }; set penalty.points = 500; roll 5 5 5 1 2'
    assert json.loads(advise(tmp_path, moves, "--json").stdout)["win_chance"] is None
    said = advise(tmp_path, moves).stdout
    assert ("cannot be worked out, since the game has both rounds and a penalty" in said, "Wins" in said) == (
        True,
        False,
    )
