"""`pbm play`."""

import re

from tests.support.cli import pbm


def test_a_person_plays_the_house(tmp_path):
    typed = "nonsense\nmoves\nc3x/\nundo\nc3o/\nresign\n"
    shown = pbm(
        tmp_path / "home", "play", "octex", "-size=3", "--seconds", "0.01", stdin=typed
    ).stdout
    assert "did not work" in shown and "Moves for player" in shown
    assert "house played" in shown and "2 turns were taken back" in shown
    assert "The game is over: house won." in shown and not (tmp_path / "home").exists()


def test_the_house_takes_several_seats(tmp_path):
    shown = pbm(
        tmp_path / "home",
        "play",
        "octrix",
        "-teams",
        "--second",
        "--seconds",
        "0.01",
        stdin="show\n",
    ).stdout
    assert "house (P1)  player (P2)  house2 (P3)  house3 (P4)" in shown
    assert "Subject: Octrix Board 101 player #1" in shown


def test_a_level_is_chosen_either_way(tmp_path):
    assert "Options: -house=2" in pbm(tmp_path / "home", "play", "octex", "--level", "2").stdout
    assert "Options: -house=1" in pbm(tmp_path / "home", "play", "octex", "-house=1").stdout


def test_a_games_option_is_not_taken_for_help(tmp_path):
    assert "Options: -branch=4" in pbm(tmp_path / "home", "play", "octago", "-branch=4").stdout


def test_a_mistyped_game_is_one_clear_line(tmp_path):
    run = pbm(tmp_path / "home", "play", "octx", status=1, reason='"octex"')
    assert re.fullmatch(r"Error: .*\n", run.stderr)
