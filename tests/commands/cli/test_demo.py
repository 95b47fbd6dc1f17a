"""`pbm demo`."""

import tempfile

from tests.support.cli import pbm


def test_the_demo_plays_to_a_win_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    shown = pbm(tmp_path / "home", "demo").stdout
    assert "Subject: PBM Welcome" in shown and "bob invites you" in shown
    assert "Subject: New Octex Board 102 alice" in shown and shown.count("did not work") == 1
    assert "The game is over: bob won." in shown and shown.rstrip().endswith("play octex")
    assert not list(tmp_path.iterdir())
