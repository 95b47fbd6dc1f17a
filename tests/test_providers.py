"""What is known of a provider applies to settings that were written by hand too."""

import pytest

from pbm._providers import PROVIDERS, Provider
from pbm._settings import load_settings, parse_settings
from tests.support.cli import pbm

HOSTS = '[imap]\nhost = "LocalHost"\n[relay]\nhost = "127.0.0.2"\n'


@pytest.fixture(autouse=True)
def local_provider(monkeypatch):
    provider = Provider("localhost:1143", "127.0.0.2:1587", 450, "mx.club.test", ("club.test",))
    monkeypatch.setitem(PROVIDERS, "local", provider)


@pytest.mark.parametrize(
    ("text", "quota", "server"),
    [
        (HOSTS, 450, "mx.club.test"),
        (f'{HOSTS}daily_quota = 0\n[mail]\ntrusted_server = ""\n', 0, ""),
        (f'{HOSTS}daily_quota = 9\n[mail]\ntrusted_server = "mx"\n', 9, "mx"),
        ('[imap]\nhost = "localhost"\n[relay]\nhost = "127.0.0.1"\n', 0, "mx.club.test"),
        ('[relay]\nhost = "127.0.0.2"\n', 450, ""),
        ("", 0, ""),
    ],
)
def test_its_quota_and_its_name_apply_unless_others_are_given(text, quota, server):
    settings = parse_settings(text)
    assert (settings.relay.daily_quota, settings.mail.trusted_server) == (quota, server)


def test_init_can_lift_its_quota(tmp_path):
    flags = "init --no-doctor --address games@club.test --quota 0"
    pbm(tmp_path, *flags.split(), stdin="sesame\n")
    relay = load_settings(tmp_path).relay
    assert (relay.host, relay.daily_quota) == ("127.0.0.2", 0)
