"""Opening databases: new ones, and ones from the future."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Timer

import pytest

from pbm._errors import Refusal
from pbm._home import DATABASE
from pbm._reactions import open_home
from pbm._store import migrations
from pbm._store.database import VERSION, Database
from tests.support.cli import pbm
from tests.support.paths import ROOT

#: Written by the release that had version 1 of both formats. Never regenerate these.
RELEASED = ROOT / "tests/fixtures/version-1"
RECORDS = (RELEASED / "games.pbm").read_text("utf-8")


@pytest.fixture(autouse=True)
def no_copied_schema(monkeypatch):
    monkeypatch.setattr("pbm._home.Database", Database)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASED / "home", tmp_path / "home")


def test_a_new_home_is_private_and_durable(tmp_path):
    with open_home(tmp_path / "home") as home:
        assert home.db.value("PRAGMA journal_mode") == "wal"
        assert home.db.value("PRAGMA synchronous") == 2
        assert not any(path.stat().st_mode & 0o077 for path in tmp_path.rglob("*"))


@pytest.mark.slow
def test_several_first_uses_at_once_make_one_home(tmp_path):
    def sign(folder):
        with open_home(folder) as home:
            return home.sign("same"), home.db.value("SELECT count(*) FROM users")

    with ThreadPoolExecutor(6) as pool:
        for attempt in range(10):
            assert len(set(pool.map(sign, [tmp_path / str(attempt)] * 6))) == 1


def test_a_new_file_is_waited_for_while_another_process_starts_on_it(tmp_path):
    other = sqlite3.connect(tmp_path / DATABASE, isolation_level=None, check_same_thread=False)
    other.execute("BEGIN IMMEDIATE")
    Timer(0.2, other.close).start()
    with closing(Database(tmp_path / DATABASE)) as db:
        assert db.value("PRAGMA journal_mode") == "wal"


def test_the_version_counts_the_steps(tmp_path):
    with open_home(tmp_path) as home:
        assert home.db.value("PRAGMA user_version") == len(migrations.steps.applied(home.db.utils))


def test_a_failed_migration_changes_nothing(folder, monkeypatch):
    def dump():
        with closing(sqlite3.connect(folder / DATABASE)) as connection:
            return list(connection.iterdump())

    before, apply = dump(), migrations.steps.apply
    with monkeypatch.context() as patch:
        patch.setattr(migrations.steps, "apply", lambda db: (apply(db), db.execute("nonsense")))
        with pytest.raises(sqlite3.OperationalError, match="syntax error"):
            open_home(folder)
    assert dump() == before
    assert pbm(folder, "export").stdout == RECORDS


def test_a_newer_database_is_refused_untouched(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before = (folder / DATABASE).read_bytes()
    with pytest.raises(Refusal, match="written by a newer pbm"):
        open_home(folder)
    assert (folder / DATABASE).read_bytes() == before


def test_an_old_sqlite_is_refused_and_the_database_is_not_blamed(mod, tmp_path, monkeypatch):
    mod("backup", backup := tmp_path / "monday")
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 4))
    reason = "pbm needs SQLite 3.35.5 or later"
    mod.assert_refused("status", reason=reason)
    mod.assert_refused("restore --yes", backup, reason=reason)
    for home in (mod.club.folder, tmp_path / "new"):
        assert "restore" not in mod.run("doctor --home", home, status=1, reason=reason).words
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 35, 5))
    mod("status")


def test_each_nested_transaction_is_undone_by_itself(tmp_path):
    db = open_home(tmp_path).db

    def fail(key):
        with db.transaction():
            db.remember(key, 1)
            with db.transaction():
                db.remember(f"within {key}", 1)
            raise KeyError

    with db.transaction(), db.transaction():
        db.remember("kept", 1)
        with pytest.raises(KeyError):
            fail("lost")
        db.remember("later", 1)
    keys = ("kept", "lost", "within lost", "later")
    assert [db.recall(key) for key in keys] == [1, None, None, 1]
    db.close()
