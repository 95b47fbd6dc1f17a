"""A game that was written for release 1.0.0, and begun under it."""

import runpy
from zipfile import ZipFile

import pytest

from pbm.boards.conformance import check_game, setups
from tests.support.cli import pbm
from tests.support.club import password_of
from tests.support.paths import ROOT

RELEASED = ROOT / "tests/fixtures/release-1.0.0"
Nim = runpy.run_path(str(RELEASED / "plugin/pbm_nim.py"))["Nim"]


def test_its_game_is_finished_and_the_house_plays_another(tmp_path):
    def run(*words):
        # Games are found as the process starts.
        env = {"PYTHONPATH": str(RELEASED / "plugin")}
        return pbm(tmp_path, *words, env=env, own_process=True).stdout

    def send(subject):
        return run("send", "--from", "bob@example.org", subject)

    with ZipFile(RELEASED / "plugin-home.zip") as archive:
        archive.extractall(tmp_path)
    with (tmp_path / "pbm.toml").open("a") as settings:
        settings.write("[house]\nseconds = 0.01\n")
    move = f"nim move 101 bob {password_of('bob')}"
    assert "There are no sticks in heap a." in send(f"{move} a1#2")
    end = send(f"{move} b4#2")
    assert "bob took the last stick." in end and "bob won" in end
    assert "Subject: Nim Board 102 bob #2" in send("nim challenge house bob")
    assert "2 games checked" in run("check")


@pytest.mark.parametrize(("players", "options"), setups(Nim))
def test_it_still_keeps_the_contract(players, options):
    check_game(Nim, players, options, games=5)
