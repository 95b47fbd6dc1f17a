import shutil

import pytest

from tests.support.cli import pbm
from tests.support.club import Club
from tests.support.paths import ROOT

#: Written by the release that had version 1 of both formats. Never regenerate these.
RELEASED = ROOT / "tests/fixtures/version-1"
RECORDS = (RELEASED / "games.pbm").read_text("utf-8")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "home", tmp_path / "home")


def test_a_released_database_opens_whole(folder):
    pbm(folder, "check")
    assert pbm(folder, "export").stdout == RECORDS
    club = Club(folder)
    club.now += 1000
    try:
        waiting = club.collect().to("alice")
        assert "bob played g7x/" in club.reply(waiting, "c3x/").to("carol").text
        assert "face-down move is 2C" in club.mail("bob", "octrix showas $ME").only.text
        assert "1303?" in club.mail("carol", "octex standings").only.text
    finally:
        club.db.close()


def test_a_released_record_file_opens_whole(tmp_path):
    pbm(tmp_path, "import", RELEASED / "games.pbm")
    assert pbm(tmp_path, "export").stdout == RECORDS
