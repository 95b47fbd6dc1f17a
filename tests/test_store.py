"""Opening databases: new ones, released ones, and ones from the future."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from pbm._errors import Refusal
from pbm._home import DATABASE, Home
from pbm._store import database
from pbm.commands._cli import main
from tests.club import Club

#: Written by the release that had version 1 of both formats. Never regenerate these.
RELEASED = Path(__file__).parent / "fixtures" / "version-1"
RECORDS = (RELEASED / "games.pbm").read_text("utf-8")


def pbm(home, *arguments):
    result = CliRunner().invoke(main, ["--home", str(home), *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(RELEASED / "home", tmp_path / "home")


def test_a_new_home_is_private_and_durable(tmp_path):
    with Home(tmp_path / "home") as server:
        assert server.db.value("PRAGMA journal_mode") == "wal"
        assert server.db.value("PRAGMA synchronous") == 2
        assert not any(path.stat().st_mode & 0o077 for path in tmp_path.rglob("*"))


def test_several_first_uses_at_once_make_one_home(tmp_path):
    def sign(home):
        with Home(home) as server:
            return server.sign("same"), server.db.value("SELECT count(*) FROM users")

    with ThreadPoolExecutor(6) as pool:
        for attempt in range(10):
            assert len(set(pool.map(sign, [tmp_path / str(attempt)] * 6))) == 1


def test_a_released_database_opens_whole(home):
    pbm(home, "check")
    assert pbm(home, "export") == RECORDS
    club = Club(home)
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
    assert pbm(tmp_path, "export") == RECORDS


def test_a_failed_migration_changes_nothing(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, database.MIGRATIONS[0]))
        with pytest.raises(sqlite3.OperationalError, match="already exists"):
            Home(home)
    assert pbm(home, "export") == RECORDS


def test_a_newer_database_is_refused_untouched(home):
    with closing(sqlite3.connect(home / DATABASE)) as connection:
        connection.execute(f"PRAGMA user_version = {len(database.MIGRATIONS) + 1}")
    before = (home / DATABASE).read_bytes()
    with pytest.raises(Refusal, match="written by a newer pbm"):
        Home(home)
    assert (home / DATABASE).read_bytes() == before
