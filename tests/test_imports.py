"""Imports take most of the time of a command, and much of the memory of a child process."""

import re
import subprocess
import sys

import pytest

from tests.support.games import begin, legal
from tests.support.paths import ROOT

_PBM = """
import atexit, runpy, sys
atexit.register(lambda: print("loaded:", *sys.modules))
runpy.run_module("pbm", run_name="__main__")
"""
_IMPORT = 'import sys; __import__(sys.argv[1]); print("loaded:", *sys.modules)'
_GAME = r"chess|pbm\.boards\.(oct\w+|chess|go|backgammon|checkers|reversi|hex|connect4)"

#: The libraries and packages that neither a move nor `status` needs.
_HEAVY = {
    *("aiohttp", "aiosmtpd", "aiosmtplib", "imapclient", "jinja2", "markdown_it", "networkx"),
    *("openskill", "sqlite_utils", "pbm._chores", "pbm._daemon", "pbm.boards.negamax"),
}
_NOT_FOR_STATUS = {
    *("asyncio", "PIL", "pbm._house", "pbm._requests", "pbm.commands._mail", "pbm._views.html"),
    *("pbm._mail.outbound.notifications", "pbm._tournaments.entries", "ssl"),
}
_NOT_FOR_WORKERS = {"asyncio", "email", "importlib.metadata", "pbm._mail", "pbm._matches"}


def loaded_by(script, *arguments, stdin=b""):
    command = [sys.executable, "-c", script, *arguments]
    said = subprocess.run(command, input=stdin, capture_output=True).stdout
    return set(said.decode().partition("loaded:")[2].split())


@pytest.mark.slow
@pytest.mark.parametrize("way", ["subject", "reply", "status", "tick"])
def test_a_command_loads_only_what_it_needs(club, way):
    letter, move = begin(club).to("alice"), legal(club, "alice")
    talk = "Go on then. I have a chess match tonight."
    mails = {
        "subject": club.write("alice", f"octex move 101 $ME {move}", talk),
        "reply": club.write(
            "alice", f"Re: {letter.subject}", f"{move}\n{talk}", In_Reply_To=letter.message_id
        ),
    }
    command = "deliver" if way in mails else way
    modules = loaded_by(_PBM, "--home", club.folder, command, stdin=mails.get(way, b""))
    assert "pbm._home" in modules
    assert {name for name in modules if re.fullmatch(_GAME, name)} <= {"pbm.boards.octex"}
    assert club.match().turn == 3 + (way in mails)
    if way != "tick":
        assert not modules & (_HEAVY | (_NOT_FOR_STATUS if way == "status" else set()))


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("pbm.commands._cli.deliver", {"asyncio", "pbm._home"}),
        ("pbm.commands._cli.status", {"asyncio", "pbm._home"}),
        ("pbm._mail.transport.sending_main", {"click", "pbm._mail.inbound", "pbm._moderation"}),
        ("pbm._house.thinking", _NOT_FOR_WORKERS),
        ("pbm._puzzles.finding", _NOT_FOR_WORKERS),
        ("pbm._reviews.analysis", _NOT_FOR_WORKERS),
        ("pbm._reviews.suggesting", _NOT_FOR_WORKERS),
    ],
)
def test_what_a_process_starts_with_is_small(module, unwanted):
    modules = loaded_by(_IMPORT, module)
    assert module in modules
    assert not modules & (_HEAVY | unwanted)


def test_the_server_defines_its_frozen_dataclasses_the_quick_way():
    files = (path for top in ("pbm", "commands") for path in (ROOT / top).rglob("*.py"))
    assert [path.name for path in files if "@dataclass(frozen=True)" in path.read_text()] == []
