"""A club's settings outlive its pbm.toml, and come back with a backup."""

from zipfile import ZipFile

import pytest

from pbm._backups import daily, kept_settings
from pbm._settings import Settings, load_settings
from tests.support.cli import ANY
from tests.support.club import NO_CAPS

CLUB = '[club]\nname = "Tuesday Club"\nsignup = "closed"\nmoderators = ["alice"]\n'
SECRETS = """[imap]
host = "127.0.0.1"
port = 1
user = "club"
password = "hunter-one"
[backup]
command = "true hunter-two"
"""


@pytest.fixture
def club(make_club):
    return make_club(NO_CAPS + CLUB)


def test_a_backup_brings_the_settings_but_no_way_into_the_mailbox(club, mod, tmp_path):
    (club.folder / "pbm.toml").write_text(CLUB + SECRETS)
    mod("backup")
    (file,) = daily.kept(club.home)
    with ZipFile(file) as archive:
        assert not any(b"hunter-" in archive.read(name) for name in archive.namelist())
    said = mod("restore", file, "--home", tmp_path / "new")
    settings = load_settings(tmp_path / "new")
    assert settings.club == club.home.settings.club and not settings.club.is_public
    assert (settings.imap.user, settings.imap.password) == ("club", "")
    assert "imap.password and backup.command" in said and "runs nowhere else" in said
    assert '"pbm init" asks for' in said


def test_a_home_keeps_its_own_settings_but_is_asked_if_the_clubs_differ(club, mod, tmp_path):
    mod("backup", file := tmp_path / "backup")
    (new := tmp_path / "new").mkdir()
    (new / "pbm.toml").write_text(own := '[club]\nname = "Tuesday Club"\n')
    mod.assert_refused("restore", file, "--home", new, reason="Answer y")
    assert not (new / "pbm.sqlite3").exists()
    assert "club.signup and club.moderators" in mod("restore", file, "--yes", "--home", new)
    assert (new / "pbm.toml").read_text() == own


@pytest.mark.parametrize("command", ["user list", "doctor", "tick"])
def test_a_lost_file_is_put_back(club, mod, command):
    mod("tick")
    (club.folder / "pbm.toml").unlink()
    mod(command, status=ANY)
    assert load_settings(club.folder).club == club.home.settings.club


def test_a_home_that_never_had_a_file_keeps_the_defaults(club, mod, tmp_path):
    (club.folder / "pbm.toml").unlink()
    mod("backup", file := tmp_path / "backup")
    mod("restore", file, "--home", tmp_path / "new")
    for folder in (club.folder, tmp_path / "new"):
        mod("user list --home", folder)
        assert load_settings(folder) == Settings()


def test_an_older_backup_says_what_it_lacks_and_leaves_the_club_closed(mod, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(kept_settings, "keep", lambda _: None)
        mod("backup", file := tmp_path / "backup")
    assert "holds no settings" in mod("restore", file, "--home", tmp_path / "new")
    assert not load_settings(tmp_path / "new").club.is_public


def test_boards_that_wait_for_the_first_start_after_a_restore_are_no_fault(club, mod, tmp_path):
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    mod("backup", file := tmp_path / "backup")
    mod("restore", file, "--home", tmp_path / "new")
    said = " ".join(mod("doctor", "--home", tmp_path / "new", status=ANY).split())
    assert "note database No daemon is running" in said
