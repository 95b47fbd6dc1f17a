"""`pbm doctor`."""

import os

import pytest

from tests.support.cli import pbm
from tests.support.dovecot import PASSWORD
from tests.support.mails import mail
from tests.support.peers import free_port
from tests.support.players import ALICE


def doctor(folder, settings=None, advice=""):
    """What it printed, as one line. It must fail with the advice, or pass if there is none."""
    if settings is not None:
        (folder / "pbm.toml").write_text(settings)
    return pbm(folder, "doctor", status=1 if advice else 0, reason=advice).words


def live(port):
    return f'address = "pbm@pbm.test"\n[relay]\nhost = "127.0.0.1"\nport = {port}\n'


def test_a_new_home_is_healthy_and_is_not_made(tmp_path):
    said = doctor(tmp_path / "new")
    assert "Maildir" in said
    assert not (tmp_path / "new").exists()


def test_a_good_mailbox_is_described_and_left_as_it_was(folder, dovecot, relay):
    dovecot.start().put(mail(ALICE, "help"))
    dovecot.put(folder="Spam")
    imap = dovecot.settings(port=dovecot.tls_port, security="tls", ca_file=dovecot.ca_file)
    said = doctor(folder, live(relay.port) + imap)
    assert "over TLS. INBOX holds 1 mail; new mail is noticed by IDLE" in said
    assert "rescued from Spam" in said
    assert dovecot.contents() == [("help", set())]
    with dovecot.client() as client:
        assert {name for *_, name in client.list_folders()} == {"INBOX", "Spam"}
    assert relay.received == []


def test_each_fault_of_a_mailbox_names_its_setting(folder, dovecot, relay):
    dovecot.start()
    for changes, advice in [
        ({"password": "wrong-sesame"}, "Check imap.user and the password"),
        ({"password": None, "token_command": "echo old-sesame"}, "token is fresh"),
        ({"password": None}, "it needs password"),
        ({"port": free_port()}, "Check imap.host, imap.port"),
        ({"security": "tls"}, "Check imap.security"),
        ({"security": "starttls"}, "is not trusted"),
        ({"security": "tls", "port": dovecot.tls_port}, "imap.ca_file"),
        ({"security": "starttls", "ca_file": dovecot.ca_file, "host": "localhost"}, "mismatch"),
        ({"security": "tls", "ca_file": folder / "pbm.toml"}, "no PEM certificate"),
        ({"folder": "Games"}, "Check imap.folder"),
        ({"junk_folder": "Bin"}, "Check imap.junk_folder"),
        ({"done_folder": "inbox"}, "must all differ"),
    ]:
        said = doctor(folder, live(relay.port) + dovecot.settings(**changes), advice)
        assert advice in said.partition("FIX mailbox")[2]
        assert "sesame" not in said


def test_a_password_may_hold_any_letter(folder, dovecot, relay):
    password = f"{PASSWORD}-größe"
    dovecot.start(password=password)
    doctor(folder, live(relay.port) + dovecot.settings(password=password))


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ("adress = 1", 'Did you mean "address"?'),
        ("[clock]\nprobe = true", "clock.probe needs relay.host"),
        ('[imap]\nuser = "pbm"', "until you set imap.host"),
        ('[relay]\nhost = "127.0.0.1"\nport = {port}', "Set address"),
        (live("{port}"), "Check relay.host, relay.port"),
        (live("{port}") + 'password = "x"', "until you set relay.user"),
        (live("{port}") + 'user = "x"\npassword_file = "none"', "Give the full path"),
        (live("{port}") + "[listen]\nport = {port}", "pbm's own listener"),
    ],
)
def test_settings_that_cannot_work(folder, settings, advice):
    doctor(folder, settings.format(port=free_port()), advice)


def test_a_moderator_is_shown_with_their_address_or_must_be_made(folder):
    said = doctor(folder, '[club]\nmoderators = ["Alice", "zoe"]', "pbm user add zoe ADDRESS")
    assert "Alice moderates, from alice@example.org" in said


def test_a_lost_database_is_not_taken_for_a_moderator_with_no_account(folder):
    (folder / "pbm.sqlite3").unlink()
    said = doctor(folder, '[club]\nmoderators = ["alice"]', "pbm.sqlite3 is missing")
    assert said.count("FIX") == 1


def test_the_trouble_of_a_relay_is_said_once_and_on_its_own_line(folder, relay):
    (folder / "pbm.toml").write_text(live(relay.port))
    relay.stop()
    pbm(folder, "deliver", stdin=mail(ALICE, "help"))
    pbm(folder, "tick")
    said = doctor(folder, advice="cannot be reached (Connection refused). Check")
    assert said.count("cannot be reached") == 1 and "clocks stand still" in said
    assert "FIX relay" in said and "FIX database It is sound" not in said
    relay.start()
    doctor(folder, advice="FIX relay 127.0.0.1 answers, but the last try to send failed")
    pbm(folder, "tick")
    doctor(folder)


def test_an_exposed_key_and_a_damaged_database(folder):
    folder.chmod(0o755)
    (folder / "pbm.key").chmod(0o644)
    (folder / "pbm.sqlite3").write_bytes(b"not a database" * 100)
    said = doctor(folder, advice="pbm restore")
    assert f"chmod 600 {folder / 'pbm.key'}" in said


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_a_lock_that_root_left_in_another_users_home_is_named(folder):
    pbm(folder, "tick")
    for path in [folder, *folder.rglob("*")]:
        os.chown(path, 65534, -1)
    doctor(folder)
    os.chown(folder / "sending.lock", 0, -1)
    doctor(folder, advice=f"chown -R 65534 {folder / 'sending.lock'}")
