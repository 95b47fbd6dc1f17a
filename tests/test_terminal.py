"""`pbm demo`, `pbm play`, and a game from a separate package, through the real program."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbm.commands._cli import COMMANDS, main

ROOT = Path(__file__).parents[1]


@pytest.fixture
def pbm(tmp_path):
    def run(*arguments, typed="", status=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "pbm", *arguments],
            input=typed,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env=os.environ | {"PBM_HOME": str(tmp_path / "home")} | environment,
        )
        assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_demo_plays_to_a_win_and_leaves_nothing_behind(pbm, tmp_path):
    shown = pbm("demo", TMPDIR=str(tmp_path))
    assert "Subject: New Octex Board 101 alice" in shown and shown.count("did not work") == 1
    assert "The game is over: bob won." in shown and shown.rstrip().endswith("play octex")
    assert not list(tmp_path.iterdir())


def test_a_person_plays_the_house(pbm, tmp_path):
    typed = "nonsense\nmoves\nc3x/\nundo\nc3o/\nresign\n"
    shown = pbm("play", "octex", "-size=3", "--seconds", "0.01", typed=typed)
    assert "did not work" in shown and "Moves for player" in shown
    assert "house played" in shown and "2 turns were taken back" in shown
    assert "The game is over: house won." in shown and not (tmp_path / "home").exists()


def test_the_house_takes_several_seats(pbm):
    shown = pbm("play", "octrix", "-teams", "--second", "--seconds", "0.01", typed="show\n")
    assert "house (P1)  player (P2)  house2 (P3)  house3 (P4)" in shown
    assert "Subject: Octrix Board 101 player #1" in shown


def test_a_games_option_is_not_taken_for_help(pbm):
    assert "Options: -branch=4" in pbm("play", "octago", "-branch=4")


def test_a_mistyped_home_is_not_backed_up(pbm, tmp_path):
    assert "no server in" in pbm("backup", "--yes", "--home", "typo", "backup.zip", status=1)
    assert not list(tmp_path.iterdir())


def test_a_mistyped_game_is_one_clear_line(pbm):
    assert re.fullmatch(r'Error: .*"octex".*\n', pbm("play", "octx", status=1))


def test_a_game_in_its_own_package_is_installed_and_played_by_mail(pbm, tmp_path):
    source = shutil.copytree(ROOT / "docs/example-game", tmp_path / "source")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--no-index", "--target", tmp_path / "site", source], check=True)

    def send(name, subject):
        sender = f"{name}@example.org"
        return pbm("send", "--from", sender, subject, PYTHONPATH=str(tmp_path / "site"))

    for name in ("alice", "bob"):
        pbm("user", "add", name, f"{name}@example.org", "--password", "open-sesame")
    assert "New Nim Board 101 alice" in send("alice", "nim challenge alice bob -heaps=2")
    send("alice", "nim move 101 alice open-sesame a3")
    assert "bob won" in send("bob", "nim move 101 bob open-sesame b4")
    assert "needs the game nim" in pbm("export", status=1)
    assert len((source / "pbm_nim.py").read_text().splitlines()) < 100


def test_every_command_loads_and_is_in_the_docs():
    manual = " ".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for name in COMMANDS:
        assert "--home" in CliRunner().invoke(main, [name, "--help"]).output
        assert f"pbm {name}" in manual
