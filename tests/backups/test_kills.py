"""A backup or a restore that is killed leaves no copy of the database behind."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.cli import pbm
from tests.support.waiting import eventually

#: `pbm`, which stops for good at its first fsync: by then it has made its copy.
STALLING = """
import os, time
from pbm.commands._cli import main
os.fsync = lambda _: (print(flush=True), time.sleep(60))
main()
"""


@contextmanager
def stalled(folder, *words):
    command = [sys.executable, "-c", STALLING, "--home", folder, *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"\n"
            yield process
        finally:
            process.kill()


def copies(tmp_path):
    found = (Path(place) for place, _, names in os.walk(tmp_path) if "pbm.sqlite3" in names)
    return [place for place in found if place != tmp_path / "home"]


@pytest.fixture(params=["backup", "daily", "restore"])
def words(request, folder, tmp_path):
    pbm(folder, "backup", tmp_path / "monday")
    return {
        "backup": ["backup", tmp_path / "tuesday"],
        "daily": ["backup"],
        "restore": ["restore", "--yes", tmp_path / "monday"],
    }[request.param]


@pytest.mark.slow
def test_after_sigkill_nothing_more_need_run(folder, tmp_path, words):
    with stalled(folder, *words):
        assert copies(tmp_path)
    eventually(lambda: not copies(tmp_path))
    pbm(folder, "check")


@pytest.mark.slow
def test_after_a_power_cut_the_next_run_clears_up(folder, tmp_path, words):
    with stalled(folder, *words) as process:
        before = copies(tmp_path)
        pbm(folder, "tick")
        pbm(folder, "backup", tmp_path / "wednesday")
        assert copies(tmp_path) == before, "work under way is left alone"
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        for child in children.read_text().split():
            os.kill(int(child), signal.SIGKILL)
    assert copies(tmp_path) == before != []
    pbm(folder, *(words if "tuesday" in str(words) else ["tick"]))
    assert not copies(tmp_path)


def test_what_earlier_releases_left_goes_too_but_nobodys_own_folder(folder, tmp_path):
    left = [folder / ".restore-ab12_d34", tmp_path / ".pbm-ab12_d34"]
    for place in [*left, own := tmp_path / ".pbm-testhome"]:
        place.mkdir()
        (place / "pbm.sqlite3").touch()
    (own / "pbm.key").touch()
    pbm(folder, "tick")
    pbm(folder, "backup", tmp_path / "monday")
    assert copies(tmp_path) == [own]


@pytest.mark.slow
def test_a_killed_daily_backup_is_made_again_at_once_but_not_in_a_loop(folder):
    def kill():
        with stalled(folder, "backup"):
            pass

    kill()
    pbm(folder, "tick")
    (made,) = (folder / "backups").glob("*.zip")
    made.unlink()
    kill(), kill()
    pbm(folder, "tick")
    assert not made.exists()
    pbm(folder, "status", status=1, reason="The daily backup was cut short")
