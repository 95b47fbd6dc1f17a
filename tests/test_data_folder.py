"""Where the program looks for its home when it is told of none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "fixtures/version-1/home"
MAC = "Library/Application Support/pbm"
#: Python's own build data is named after the platform, so it is loaded before the pretence.
PROGRAM = """
import asyncio, sys, sysconfig
sysconfig.get_config_vars()
sys.platform = sys.argv.pop(1)
from pbm.commands._cli import main
main()
"""


def users(tmp_path, platform, **variables):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("XDG", "PBM"))}
    folders = {name: str(tmp_path / folder) for name, folder in variables.items()}
    return subprocess.check_output(
        [sys.executable, "-c", PROGRAM, platform, "user", "list"],
        env=kept | folders | {"HOME": str(tmp_path)},
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("platform", "variables", "folder"),
    [
        ("linux", {}, ".local/share/pbm"),
        ("linux", {"XDG_DATA_HOME": "data"}, "data/pbm"),
        ("linux", {"XDG_DATA_HOME": "data", "PBM_HOME": "club"}, "club"),
        ("darwin", {}, MAC),
        ("darwin", {"XDG_DATA_HOME": "data"}, MAC),
    ],
)
def test_a_home_of_the_released_version_is_found(tmp_path, platform, variables, folder):
    shutil.copytree(RELEASED, tmp_path / folder)
    assert "alice" in users(tmp_path, platform, **variables)


@pytest.mark.parametrize(("platform", "folder"), [("linux", ".local/share/pbm"), ("darwin", MAC)])
def test_a_new_home_is_private_and_where_the_platform_keeps_data(tmp_path, platform, folder):
    users(tmp_path, platform)
    assert list(tmp_path.rglob("pbm.sqlite3")) == [tmp_path / folder / "pbm.sqlite3"]
    assert (tmp_path / folder).stat().st_mode & 0o777 == 0o700
