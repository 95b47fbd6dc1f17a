"""`pbm play`."""

import os
import pty
import re
import subprocess

import pytest

from tests.support.cli import PBM, pbm

QUICK_GAME = ["play", "octex", "-size=3", "--seconds", "0.01"]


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
    assert (
        "the house plays at level 2"
        in pbm(tmp_path / "home", "play", "octex", "--level", "2").stdout
    )
    assert (
        "the house plays at level 1" in pbm(tmp_path / "home", "play", "octex", "-house=1").stdout
    )


def test_a_games_option_is_not_taken_for_help(tmp_path):
    assert "Options: branch 4" in pbm(tmp_path / "home", "play", "octago", "-branch=4").stdout


def test_a_mistyped_game_is_one_clear_line(tmp_path):
    run = pbm(tmp_path / "home", "play", "octx", status=1, reason='"octex"')
    assert re.fullmatch(r"Error: .*\n", run.stderr)


@pytest.mark.slow
def test_a_review_a_rematch_and_another_level_follow_the_game(tmp_path):
    typed = (
        "c3x/\nresign\nreview\nrematch\nshow\nresign\n"
        "octex challenge player house -house=2\noctex show 101\ne5o/\n"
    )
    shown = pbm(tmp_path / "home", *QUICK_GAME, stdin=typed).stdout
    assert "Board 101 review" in shown and shown.count("Subject: Octex Board 102 player #2") == 2
    assert "Subject: Octex Board 103 player #3" in shown and "did not work" not in shown


def test_a_scripts_spare_moves_are_left_unread(tmp_path):
    shown = pbm(tmp_path / "home", *QUICK_GAME, stdin="resign\na1o/\nrematch\n").stdout
    assert "did not work" not in shown and "Board 102" not in shown


def played_through(reader, writer, typed):
    """The input is kept open, so only `pbm play` itself can end the run."""
    with os.fdopen(reader, "rb") as stdin, os.fdopen(writer, "wb", buffering=0) as keys:
        keys.write(typed)
        command = [*PBM, *QUICK_GAME]
        return subprocess.check_output(command, stdin=stdin, text=True, timeout=60)


@pytest.mark.slow
def test_a_script_that_keeps_its_pipe_open_is_not_waited_for():
    assert "Board 101" in played_through(*os.pipe(), b"resign\n")


@pytest.mark.slow
def test_a_person_stays_until_they_quit():
    keys, terminal = pty.openpty()
    assert "Board 102" in played_through(
        terminal, keys, b"resign\nreveiw\noctex challenge player house\nquit\n"
    )
