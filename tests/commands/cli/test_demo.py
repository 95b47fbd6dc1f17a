"""`pbm demo`."""

import os
import re
import subprocess
import tempfile

import pytest

from tests.support.cli import PBM, pbm
from tests.support.waiting import eventually
from tests.support.web import Client


@pytest.mark.slow
def test_the_demo_plays_to_a_win_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    shown = pbm(tmp_path / "home", "demo").stdout
    assert "Subject: PBM Welcome" in shown and "bob invites you" in shown
    assert "Subject: New Octex Board 102 alice" in shown and shown.count("did not work") == 1
    assert "The game is over: bob won." in shown and "pbm play octex" in shown
    assert shown.rstrip().endswith("demo --web")
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_web_demo_has_games_to_read_and_a_house_that_answers(tmp_path):
    command, where = [*PBM, "demo", "--web"], os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=where) as demo:
        try:
            said = "".join(demo.stdout.readline() for _ in range(3))
            port, password = re.search(
                r"(?s):(\d+)/.*as guest, with the password (\w+)", said
            ).groups()
            guest = Client(int(port))
            assert "Game over" in guest.get("octrix/104.html").text
            for path in ("index.html", "signin", "octex/index.html"):
                assert "mailto:" not in guest.get(path).assert_ok().text
            guest.sign_in("guest", password).assert_ok()
            guest.act("move", "octex/104", move="e5x/").assert_ok()
            eventually(lambda: "\nX " in guest.get("octex/104.pbm").text)
        finally:
            demo.terminate()
    assert demo.returncode == 0 and not list(tmp_path.glob("pbm-demo-*"))
