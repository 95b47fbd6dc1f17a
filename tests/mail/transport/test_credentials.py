"""The secrets that the relay and the mailbox are logged in to with."""

import pytest

from pbm._errors import Refusal
from pbm._mail.transport import credentials
from pbm._settings import ImapSettings, RelaySettings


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
