"""`pbm doctor`, and the secrets that it and the daemon log in with."""

import pytest
from click.testing import CliRunner

from pbm._errors import Refusal
from pbm._mail.transport import credentials
from pbm._settings import ImapSettings, RelaySettings
from pbm.commands._cli import main
from tests.daemon.harness import mail
from tests.peers.dovecot import PASSWORD
from tests.peers.players import ALICE
from tests.peers.programs import free_port


def doctor(home, settings=None):
    """Its exit code, and what it printed as one line."""
    if settings is not None:
        (home / "pbm.toml").write_text(settings)
    result = CliRunner().invoke(main, ["doctor", "--home", str(home)], catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def live(port):
    return f'address = "pbm@pbm.test"\n[relay]\nhost = "127.0.0.1"\nport = {port}\n'


def test_a_new_home_is_healthy_and_is_not_made(tmp_path):
    code, said = doctor(tmp_path / "new")
    assert code == 0
    assert "Maildir" in said
    assert not (tmp_path / "new").exists()


def test_a_good_mailbox_is_described_and_left_as_it_was(home, dovecot, relay):
    dovecot.start().put(mail(ALICE, "help"))
    dovecot.put(folder="Spam")
    imap = dovecot.settings(port=dovecot.tls_port, security="tls", ca_file=dovecot.ca_file)
    code, said = doctor(home, live(relay.port) + imap)
    assert code == 0, said
    assert "over TLS. INBOX holds 1 mail; new mail is noticed by IDLE" in said
    assert "rescued from Spam" in said
    assert dovecot.contents() == [("help", set())]
    with dovecot.client() as client:
        assert {name for *_, name in client.list_folders()} == {"INBOX", "Spam"}
    assert relay.received == []


def test_each_fault_of_a_mailbox_names_its_setting(home, dovecot, relay):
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
        ({"security": "tls", "ca_file": home / "pbm.toml"}, "no PEM certificate"),
        ({"folder": "Games"}, "Check imap.folder"),
        ({"junk_folder": "Bin"}, "Check imap.junk_folder"),
        ({"done_folder": "inbox"}, "must all differ"),
    ]:
        code, said = doctor(home, live(relay.port) + dovecot.settings(**changes))
        assert code == 1
        assert advice in said.partition("FIX mailbox")[2]
        assert "sesame" not in said


def test_a_password_may_hold_any_letter(home, dovecot, relay):
    password = f"{PASSWORD}-größe"
    dovecot.start(password=password)
    assert doctor(home, live(relay.port) + dovecot.settings(password=password))[0] == 0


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
def test_settings_that_cannot_work(home, settings, advice):
    code, said = doctor(home, settings.format(port=free_port()))
    assert code == 1
    assert advice in said


def test_an_exposed_key_and_a_damaged_database(home):
    home.chmod(0o755)
    (home / "pbm.key").chmod(0o644)
    (home / "pbm.sqlite3").write_bytes(b"not a database" * 100)
    code, said = doctor(home)
    assert code == 1
    assert f"chmod 600 {home / 'pbm.key'}" in said
    assert "pbm restore" in said


def test_a_secret_is_the_first_line_and_is_read_anew(tmp_path):
    given = RelaySettings(password_file=str(tmp_path / "secret"))
    for content, secret in [(b"\xef\xbb\xbfone two\r\n", "one two"), (b"new\nnotes", "new")]:
        (tmp_path / "secret").write_bytes(content)
        assert credentials.secret(given) == secret


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"password": "sesame", "token_file": "x"}, "Keep only one"),
        ({"token_command": "echo sesame; exit 3"}, "imap.token_command ended with status 3"),
        ({"password_command": "true"}, "gave nothing"),
        ({"password_command": r"printf 'sesame\377'"}, "UTF-8"),
    ],
)
def test_a_secret_that_cannot_be_had(given, advice):
    with pytest.raises(Refusal, match=advice) as refusal:
        credentials.secret(ImapSettings(**given))
    assert "sesame" not in str(refusal.value)


def test_a_command_that_hangs_is_ended(monkeypatch):
    monkeypatch.setattr(credentials, "COMMAND_SECONDS", 0.1)
    with pytest.raises(Refusal, match="finish without asking"):
        credentials.secret(ImapSettings(token_command="sleep 600 | cat"))


@pytest.mark.parametrize(
    ("host", "port", "security"),
    [
        ("localhost", 0, "none"),
        ("::1", 25, "none"),
        ("mail.test", 465, "tls"),
        ("mail.test", 0, "starttls"),
    ],
)
def test_auto_is_plain_only_on_loopback(host, port, security):
    assert credentials.security(RelaySettings(host, port), "starttls") == security
