import os
import pty
import subprocess
from contextlib import suppress

import click
import pytest

from pbm.commands._cli import COMMANDS, main
from tests.support.cli import PBM, pbm
from tests.support.paths import ROOT

MODULES = ("status", "users", "games", "mail", "tournaments", "upkeep")


def command_lines():
    for name, (module, _) in COMMANDS.items():
        if module in MODULES:
            command = main.get_command(click.Context(main), name)
            children = getattr(command, "commands", [""])
            yield from (f"pbm {name} {child}".strip() for child in children)


def test_the_manual_has_every_command():
    pages = ("moderating", "members", "events", "backups")
    manual = " ".join((ROOT / f"docs/{page}.md").read_text() for page in pages)
    lines = list(command_lines())
    assert "pbm game undo" in lines
    assert not [line for line in lines if f"{line} " not in manual and f"{line}`" not in manual]


def complete(folder, line):
    words = f"pbm --home {folder} {line}"
    env = {
        "_PBM_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(len(words.split(" ")) - 1),
    }
    output = pbm(folder, env=env).stdout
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
    assert complete(club.folder, line) == offered


def test_completion_makes_no_home(tmp_path):
    assert complete(tmp_path / "absent", "user show a") == []
    assert not list(tmp_path.iterdir())


def test_progress_is_drawn_on_a_terminal_only(club, mod):
    mod("game start octex alice bob")
    assert mod.run("check").stderr == ""
    ours, theirs = pty.openpty()
    command = [*PBM, "--home", str(club.folder), "check"]
    env, drawn = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        with os.fdopen(ours, "rb", 0) as screen, suppress(OSError):  # how Linux ends a pty
            while chunk := screen.read(4096):
                drawn += chunk
        assert process.stdout.read() == b"All is well: 1 game checked.\n"
    assert b"Replaying" in drawn


def test_every_command_loads_and_is_in_the_docs(tmp_path):
    manual = " ".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for name in COMMANDS:
        assert "--home" in pbm(tmp_path, name, "--help").stdout
        assert f"pbm {name}" in manual
