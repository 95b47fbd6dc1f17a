import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from pbm.commands._cli import COMMANDS, main
from tests.daemon.harness import PBM

MODULES = ("status", "users", "games", "mail", "tournaments", "upkeep")


def command_lines():
    for name, (module, _) in COMMANDS.items():
        if module in MODULES:
            command = main.get_command(click.Context(main), name)
            children = getattr(command, "commands", [""])
            yield from (f"pbm {name} {child}".strip() for child in children)


def test_the_manual_has_every_command():
    manual = (Path(__file__).parents[2] / "docs/moderating.md").read_text()
    lines = list(command_lines())
    assert "pbm game undo" in lines
    assert not [line for line in lines if f"{line} " not in manual and f"{line}`" not in manual]


def complete(line):
    words = f"pbm {line}"
    env = {
        "_PBM_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(len(words.split(" ")) - 1),
    }
    output = CliRunner().invoke(main, prog_name="pbm", env=env, catch_exceptions=False).stdout
    return [word.partition(",")[2] for word in output.split()]


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("us", ["user"]),
        ("user ba", ["ban"]),
        ("user show ", ["alice", "bob", "carol", "house"]),
        ("user show AL", ["alice"]),
        ("game show octr", ["octrix"]),
        ("game replace octex 101 alice c", ["carol"]),
        ("game list --state pa", ["paused"]),
        ("mail log --user b", ["bob"]),
        ("tournament start s", ["spring"]),
    ],
)
def test_completion(club, mod, line, offered):
    mod("tournament create spring octex")
    assert complete(f"--home {club.home} {line}") == offered


def test_completion_makes_no_home(tmp_path):
    assert complete(f"--home {tmp_path / 'absent'} user show a") == []
    assert not list(tmp_path.iterdir())


def test_progress_is_drawn_on_a_terminal_only(club, mod):
    mod("game start octex alice bob")
    assert mod.run("check").stderr == ""
    ours, theirs = pty.openpty()
    command = [*PBM, "--home", str(club.home), "check"]
    env, drawn = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        with os.fdopen(ours, "rb", 0) as screen, suppress(OSError):  # how Linux ends a pty
            while chunk := screen.read(4096):
                drawn += chunk
        assert process.stdout.read() == b"All is well: 1 game checked.\n"
    assert b"Replaying" in drawn
