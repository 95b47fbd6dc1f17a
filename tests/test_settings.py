from dataclasses import fields, is_dataclass

import pytest

from pbm._errors import Refusal
from pbm._settings import Settings, host_and_port, load_settings, parse_settings
from tests.support.paths import ROOT


def test_a_file_saved_on_windows_is_read(tmp_path):
    text = 'address = "games@example.org"\r\n[house]\r\nseconds = 2\r\n'
    (tmp_path / "pbm.toml").write_bytes(text.encode("utf-8-sig"))
    settings = load_settings(tmp_path)
    assert settings.house.seconds == 2 and settings.mail.pictures
    assert settings.is_own("Games+1-2@Example.org") and not settings.is_own("games@example.com")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[mail]\npicturs = true", "no setting 'mail.picturs'. Did you mean \"pictures\""),
        ("[zzz]", "no setting 'zzz'"),
        ('[mail]\npictures = "no"', "mail.pictures must be true or false"),
        ("[limits]\nmails_per_hour = -1", "limits.mails_per_hour must be a whole number"),
        ("[listen]\nport = 70000", "from 0 to 65535"),
        ('[relay]\nsecurity = "ssl"', '"starttls" or "none"'),
        ('relay = "mail.example.org"', "relay is a section"),
        ('address = "games"', "plain mail address"),
        ("address = ", "line 1"),
        (f'[club]\nname = "{"x" * 61}"', "club.name may have 60 characters"),
        (f'[club]\nwelcome = "{"x" * 2001}"', "club.welcome may have 2,000 characters"),
        ('[club]\nmoderators = "alice"', "must be a list"),
        ('[web]\nlisten = "localhost"', "web.listen must be HOST:PORT"),
        ('[web]\nlisten = "localhost:65536"', "web.listen must be HOST:PORT"),
        *(
            (f"[web]\nurl = '{url}'", "web.url must be a web address")
            for url in [
                *("games.example.org", "ftp://example.org", "https://", "https://[::1"),
                *("https://example.org:port", "https://example.org/?a=1", "https://a@example.org"),
                *('https://example.org/"', "https://example.org/a b"),
            ]
        ),
    ],
)
def test_a_mistake_is_named(tmp_path, text, reason):
    (tmp_path / "pbm.toml").write_text(text + "\n")
    with pytest.raises(Refusal) as refusal:
        load_settings(tmp_path)
    assert reason in str(refusal.value) and "pbm.toml" in str(refusal.value)


def test_a_clubs_words_and_address_are_tidied():
    settings = parse_settings(
        '[club]\nname = " Octagon\\r\\n\\u001bClub "\nwelcome = """\nHello.\n\nJoin us.\n"""\n'
        '[web]\nurl = " HTTPS://Games.example.org/Club/ "'
    )
    assert (settings.club.name, settings.club.welcome) == ("Octagon Club", "Hello.\n\nJoin us.")
    assert settings.web.url == "https://games.example.org/Club"


def test_a_place_to_listen_may_leave_out_its_host():
    assert host_and_port("8080") == host_and_port(":8080") == ("127.0.0.1", 8080)
    assert host_and_port("[::1]:0") == ("::1", 0)


def test_every_setting_is_in_the_docs():
    page = (ROOT / "docs/settings.md").read_text()
    for section in fields(Settings):
        for setting in fields(section.type) if is_dataclass(section.type) else [section]:
            assert f"`{setting.name}`" in page


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://Games.example.org:443/club/", "https://games.example.org/club"),
        ("http://games.example.org:80", "http://games.example.org"),
        ("https://[::1]:443", "https://[::1]"),
        ("https://games.example.org:", "https://games.example.org"),
        ("http://games.example.org:443", "http://games.example.org:443"),
        ("https://games.example.org:8443", "https://games.example.org:8443"),
    ],
)
def test_a_url_loses_the_port_that_a_browser_leaves_out_of_its_origin(typed, kept):
    assert parse_settings(f'[web]\nurl = "{typed}"').web.url == kept


def test_an_alias_must_be_an_address():
    with pytest.raises(Refusal, match=r"Each of club\.aliases must be a plain mail address"):
        parse_settings('[club]\naliases = ["games at club.example"]')
