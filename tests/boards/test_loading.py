"""A command loads only the game that it needs, since `deliver` starts anew for each mail."""

import re
import subprocess
import sys

import pytest

from tests.support.games import begin, legal

_PBM = """
import atexit, runpy, sys
atexit.register(lambda: print("loaded:", *sys.modules))
runpy.run_module("pbm", run_name="__main__")
"""
_GAME = r"chess|pbm\.boards\.(oct\w+|chess|go|backgammon|checkers|reversi|hex|connect4)"


@pytest.mark.slow
@pytest.mark.parametrize("way", ["subject", "reply", "status", "tick"])
def test_no_other_game_is_loaded(club, way):
    letter, move = begin(club).to("alice"), legal(club, "alice")
    talk = "Go on then. I have a chess match tonight."
    mails = {
        "subject": club.write("alice", f"octex move 101 $ME {move}", talk),
        "reply": club.write(
            "alice", f"Re: {letter.subject}", f"{move}\n{talk}", In_Reply_To=letter.message_id
        ),
    }
    command = [
        sys.executable,
        "-c",
        _PBM,
        "--home",
        club.folder,
        "deliver" if way in mails else way,
    ]
    said = subprocess.run(command, input=mails.get(way, b""), capture_output=True).stdout
    modules = said.decode().partition("loaded:")[2].split()
    assert "pbm._home" in modules
    assert {name for name in modules if re.fullmatch(_GAME, name)} <= {"pbm.boards.octex"}
    assert club.match().turn == 3 + (way in mails)
