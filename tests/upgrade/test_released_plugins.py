"""Games that were written for a release, and begun under it."""

import runpy
import sys
from functools import partial

import pytest

from pbm.boards.conformance import check_game, setups
from tests.support.cli import pbm
from tests.support.club import address_of, password_of
from tests.support.plugins import installed_from
from tests.upgrade.releases import RELEASES, Release


def run_with_plugin(release, folder, *words):
    with installed_from(release.folder / "plugin"):
        try:
            return pbm(folder, *words).stdout
        finally:
            sys.modules.pop("pbm_subhunt", None)  # each release has its own


@pytest.mark.slow
def test_a_game_of_1_0_is_finished_and_the_house_plays_another(tmp_path):
    def run(*words):
        env = {"PYTHONPATH": str(release.folder / "plugin")}
        return pbm(tmp_path, *words, env=env, own_process=True).stdout

    release = Release("1.0.0")
    send = partial(run, "send", "--from", address_of("bob"))
    release.unpack("plugin-home.zip", tmp_path)
    with (tmp_path / "pbm.toml").open("a") as settings:
        settings.write("[house]\nseconds = 0.01\n")
    move = f"nim move 101 bob {password_of('bob')}"
    assert "There are no sticks in heap a." in send(f"{move} a1#2")
    end = send(f"{move} b4#2")
    assert "bob took the last stick." in end and "bob won" in end
    assert "Subject: Nim Board 102 bob #2" in send("nim challenge house bob")
    assert "2 games checked" in run("check")


@pytest.mark.parametrize("version", RELEASES[1:])
def test_a_game_with_secrets_keeps_them_and_moves_to_another_home(tmp_path, version):
    release, home, other = Release(version), tmp_path / "home", tmp_path / "other"
    release.unpack("plugin-home.zip", home)
    revealed = release.folder / "revealed.pbm"
    assert "a1 a2 a3" in revealed.read_text()
    assert run_with_plugin(release, home, "export", "--reveal") == revealed.read_text()
    run_with_plugin(release, other, "import", revealed)
    for folder in (home, other):
        masked = run_with_plugin(release, folder, "export")
        assert masked == (release.folder / "masked.pbm").read_text() and "a2" not in masked


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "name"), [("1.0.0", "Nim"), *((each, "Subhunt") for each in RELEASES[1:])]
)
def test_it_still_keeps_the_contract(version, name):
    game = runpy.run_path(str(Release(version).folder / f"plugin/pbm_{name.lower()}.py"))[name]
    for players, options in setups(game):
        check_game(game, players, options, games=5)
