"""`pbm init`. Each provider's hosts are replaced by addresses on loopback."""

import os
import pty
import re
import shlex
import shutil
import socket
import subprocess
from random import Random

import pytest
from aiosmtpd.smtp import AuthResult

from pbm._accounts import users
from pbm._mail.transport import credentials
from pbm._providers import PROVIDERS, of_address
from pbm._reactions import open_home
from pbm._settings import load_settings
from tests.support.cli import PBM, pbm
from tests.support.dovecot import PASSWORD, USER
from tests.support.mails import mail
from tests.support.paths import ROOT
from tests.support.peers import free_port
from tests.support.relay import Relay
from tests.support.waiting import eventually

LOCAL = "--address games@club.test --imap 127.0.0.1:1143 --relay 127.0.0.1:1587"
ANN = "--moderator Ann --moderator-address ann@example.org"


@pytest.fixture(autouse=True)
def providers_on_loopback(monkeypatch):
    for number, (name, each) in enumerate(list(PROVIDERS.items()), 1):
        if each.imap:
            assert each.imap.endswith(":993") and each.relay.endswith((":465", ":587"))
            local = each._replace(imap=f"127.0.1.{number}:1993", relay=f"127.0.2.{number}:1587")
            monkeypatch.setitem(PROVIDERS, name, local)


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def init(home, monkeypatch):
    """Writes the settings, and fails the test if it so much as looks up a host."""

    def forbidden(*_, **__):
        pytest.fail("it tried to connect")

    monkeypatch.setattr(socket, "getaddrinfo", forbidden)
    monkeypatch.setattr(socket.socket, "connect", forbidden)

    def init(line="", *more, stdin="sesame\n", **options):
        return pbm(home, "init", "--no-doctor", *line.split(), *more, stdin=stdin, **options)

    return init


def test_from_nothing_to_a_game_by_the_lines_that_it_prints(home, dovecot, tmp_path):
    def log_in(server, session, envelope, mechanism, given):
        right = (given.login, given.password) == (USER.encode(), PASSWORD.encode())
        return AuthResult(success=right, handled=False)

    dovecot.start()
    with Relay(authenticator=log_in, auth_require_tls=False) as relay:
        servers = [f"127.0.0.1:{dovecot.port}", f"127.0.0.1:{relay.port}"]
        answers = ["games@club.test", "", *servers, "wrong-sesame", "Octagon Club"]
        answers += ["Ann", "ann@example.org", ""]
        flags = ["--user", USER, "--welcome", "Tea at five."]
        first = pbm(
            home, "init", *flags, stdin="\n".join([*answers, ""]), status=1, reason="see FIX"
        )
        assert "FIX relay" in first.words and "FIX mailbox" in first.words
        run = pbm(home, "init", "--yes", "--address", "games@club.test", stdin=PASSWORD)
        assert "takes the login" in run.words and "Ann moderates, from ann@example.org" in run.words
        assert "sesame" not in first.words + run.words + (home / "pbm.toml").read_text()
        assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}

        start = shlex.split(re.search("^To try it, run: (.*)", run.stdout, re.MULTILINE)[1])
        with (tmp_path / "log").open("w") as log, subprocess.Popen(start, stderr=log) as daemon:
            try:
                eventually(lambda: "mailbox: reading" in (tmp_path / "log").read_text())
                password = re.search(r"shown only now, is (\w+)", first.stdout)[1]
                for subject in ("help", f"vacation Ann {password} 2", "octex challenge Ann house"):
                    dovecot.put(mail("ann@example.org", subject, to="games@club.test"))
                letters = [relay.next_for("ann@example.org") for _ in range(3)]
            finally:
                daemon.terminate()
    assert {str(each.message["From"]) for each in letters} == {"Octagon Club <games@club.test>"}
    assert "Tea at five." in letters[0].text and "Octex Board 101" in letters[2].subject
    assert "Error" not in letters[1].subject


@pytest.mark.parametrize("name", [name for name, each in PROVIDERS.items() if each.domains])
def test_a_provider_is_known_by_its_address(home, init, name):
    provider = PROVIDERS[name]
    address = f"Games@{provider.domains[-1].upper()}"
    init(f"--address {address}", *["--token-command", "echo sesame"] * provider.needs_token)
    settings = load_settings(home)
    for login, place in [(settings.imap, provider.imap), (settings.relay, provider.relay)]:
        assert (f"{login.host}:{login.port}", login.user) == (place, address)
        assert credentials.secret(login) == "sesame" and not login.password
    assert (settings.mail.default, settings.clock.auto_vacation) == ("turns", True)
    assert settings.mail.trusted_server == provider.trusted_server and not settings.listen.enabled
    quota = settings.relay.daily_quota
    assert re.search(rf"`{name}` .*\| {quota:,} \|", (ROOT / "docs/init.md").read_text())


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("games@gmail.com", "myaccount.google.com/apppasswords"),
        ("games@fastmail.com", "cheapest plan has no IMAP"),
        ("games@yahoo.de", "after some days"),
        ("games@me.com", "two-factor"),
        ("games@hotmail.fr", "use another provider"),
    ],
)
def test_the_first_obstacle_is_named_before_a_secret_is_asked_for(home, init, address, words):
    provider = PROVIDERS[of_address(address)]
    hosts = f"--imap {provider.imap} --relay {provider.relay}"
    for line, typed in [("", address), (hosts, "games@club.test")]:
        said = init(line, stdin=f"{typed}\n", status=1, reason="Nothing was changed").words
        assert words in said and not home.exists()


@pytest.mark.parametrize("by_host", [False, True])
def test_doctor_names_the_obstacle_before_it_logs_in(home, by_host):
    home.mkdir()
    host = PROVIDERS["fastmail"].relay.partition(":")[0]
    own_domain = f'address = "games@club.test"\n[relay]\nhost = "{host}"\nport = {free_port()}'
    (home / "pbm.toml").write_text(own_domain if by_host else 'address = "games@fastmail.com"')
    said = pbm(home, "doctor", status=int(by_host), reason="cheapest plan").words
    assert said.index("cheapest plan") < said.index(" relay ")


def test_an_app_password_may_be_pasted_with_its_spaces(home, init):
    pasted = "abcd efgh\xa0ijkl\u202fmnop"
    asked = init(stdin=f"games@gmail.com\n{pasted}\nOctagon\nAnn\nann@example.org\n\n")
    settings = load_settings(home)
    assert {credentials.secret(each) for each in (settings.imap, settings.relay)} == {
        "abcdefghijklmnop"
    }
    assert "Anyone may join" in asked.words and settings.club.moderators == ("Ann",)
    init(f"--yes {LOCAL}", stdin="open sesame\n")
    assert credentials.secret(load_settings(home).imap) == "open sesame"


def test_a_club_with_no_mail_is_given_a_mailbox_and_keeps_the_rest(home, init):
    init("--provider none --name Octagon --signup closed --web 0.0.0.0:8123", reason="/setup/")
    with open_home(home) as opened, opened.db.transaction():
        users.create(opened, "Ann", "secret99")
    toml = (home / "pbm.toml").read_text().replace("[club]", '[club]\nmoderators = ["Ann"]')
    (home / "pbm.toml").write_text(toml)
    before = load_settings(home)
    assert "relay" not in pbm(home, "doctor", reason="Ann moderates.").words
    init(stdin="y\ngames@gmail.com\nsesame\n\n", reason="add an address")
    after = load_settings(home)
    assert (after.address, after.club, after.web) == ("games@gmail.com", before.club, before.web)
    init(f"--yes --address games@gmail.com {ANN}")
    assert "ann@example.org" in pbm(home, "user", "show", "Ann").words
    init("--yes --provider none", status=1, reason="plays by mail")


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        (
            "https://club.test",
            ["Have a proxy with TLS pass https://club.test on to 127.0.0.1:8080."],
        ),
        ("http://127.0.0.1:8080", []),
    ],
)
def test_a_proxy_is_asked_for_only_if_the_address_needs_one(init, url, advice):
    lines = init(f"{LOCAL} {ANN} --url {url}").stdout.splitlines()
    assert [line for line in lines if "a proxy" in line] == advice


def test_a_second_run_asks_first_and_keeps_what_it_does_not_change(home, init):
    init(f"{LOCAL} {ANN} --name Octagon --signup closed --url https://club.test/ --quota 1,000")
    with (home / "pbm.toml").open("a") as file:
        file.write("\n[house]  # slow machine\nseconds = 0.5\n")
    text, before = (home / "pbm.toml").read_text(), load_settings(home)
    assert (before.web.listen, before.relay.daily_quota) == ("127.0.0.1:8080", 1000)
    init("--address games@club.test", stdin="y\n", status=1, reason="Give --yes")
    init(stdin="n\n", status=1, reason="Nothing was changed")
    assert (home / "pbm.toml").read_text() == text
    init(stdin="y" + "\n" * 12)
    assert (home / "pbm.toml").read_text() == text
    assert "pbm.toml.old" in init("--signup approve", stdin="y" + "\n" * 12).words
    init("--signup closed", stdin="y" + "\n" * 12)
    assert load_settings(home) == before and (home / "pbm.toml.old").read_text() == text
    assert (home / "password").read_text() == "sesame\n"
    init("--yes --address games@club.test --provider postfix")
    after = load_settings(home)
    assert (after.club, after.house, after.imap.host) == (before.club, before.house, "")
    assert after.listen.enabled and after.listen.lmtp and not after.relay.user


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--address games", "--address: address must be a plain mail address"),
        ("--address games@club.test", "--imap is needed"),
        ("--address games@club.test --provider pigeon", "Choose gmail"),
        ("--address games@club.test --provider outlook", "--token-command is needed"),
        ("--address games@club.test --provider outlook --password-command x", "only OAuth2"),
        (f"{LOCAL} --provider postfix", "--imap is of no use"),
        (f"{LOCAL} --relay mail.club.test:smtp", "--relay: Write HOST or HOST:PORT"),
        (f"{LOCAL} --quota -1", "whole number"),
        (f"{LOCAL} --password-file absent", "cannot be read"),
        (f"{LOCAL} --password-command a --token-command b", "only one of"),
        (f"{LOCAL} --signup maybe", "open, approve or closed"),
        (f"{LOCAL} --moderator Ann", "--moderator-address is needed"),
        (f"{LOCAL} --moderator house", "Choose another"),
        (f"{LOCAL} --moderator Ann --moderator-address games@club.test", "server's own address"),
        (f"{LOCAL} {ANN} --url club.test", "web.url must be"),
        (f"{LOCAL} --web here", "--web: Write HOST:PORT"),
        ("--print service", "Nothing is set up"),
        ("--root somewhere", "needs --install"),
        (f"{LOCAL} --provider none", "--address is of no use with no mailbox"),
    ],
)
def test_a_bad_answer_is_named_and_nothing_is_made(home, init, line, reason):
    assert "sesame" not in init(line, status=1, reason=reason).words
    assert not home.exists()


def test_answers_that_run_out_make_nothing(home, init):
    init(LOCAL, stdin="", status=1, reason="password is needed")
    init(stdin="games@club.test\n", status=1, reason="not answered")
    assert not home.exists()


@pytest.mark.slow
def test_any_words_come_back_from_the_settings_as_they_were_typed(home, init):
    rng = Random(1)
    for _ in range(10):
        name, welcome = ("x" + "".join(rng.choices("\"'\\#=[]%é€🎲", k=20)) for _ in range(2))
        init(f"--yes {LOCAL}", "--name", name, "--welcome", f"{welcome}\n\n\t{name}")
        club = load_settings(home).club
        assert (club.name, club.welcome) == (name, f"{welcome}\n\n\t{name}")


def test_on_a_terminal_a_slip_is_asked_again_and_the_password_is_not_shown(home):
    ours, theirs = pty.openpty()
    command = [*PBM, "--home", str(home), "init", "--no-doctor", *LOCAL.split()[2:]]
    ends = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    screen = ""
    with subprocess.Popen(command, start_new_session=True, **ends) as process:
        os.close(theirs)
        for question, answer in [
            *[("write to", "games"), ("write to", "games@club.test"), ("password", "sesame")],
            *[("name", "Octagon"), ("userid", ""), ("web board", "")],
        ]:
            start = len(screen)
            while not re.search(f"{question}.*: $", screen[start:]):
                screen += os.read(ours, 4096).decode()
            os.write(ours, f"{answer}\n".encode())
        while "Once it runs" not in screen:
            screen += os.read(ours, 4096).decode()
    os.close(ours)
    assert process.returncode == 0 and "plain mail address" in screen and "sesame" not in screen
    assert load_settings(home).club.name == "Octagon"
    assert (home / "password").read_text() == "sesame\n"


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_reads_the_service_of_an_awkward_home(tmp_path):
    home = tmp_path / 'Ann\'s "100%" $club'
    flags = ["--provider", "postfix", "--relay", f"127.0.0.1:{free_port()}", "--no-doctor"]
    pbm(home, "init", "--address", "games@club.test", *flags)
    (unit := tmp_path / "pbm.service").write_text(pbm(home, "init", "--print", "service").stdout)
    told = subprocess.run(
        ["systemd-analyze", "verify", "--man=no", unit],
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug"},
    )
    assert f"ReadWritePaths: {home}\n" in told.stdout


def test_an_account_is_made_a_moderator_only_by_its_own_address(home, init):
    init(LOCAL)
    pbm(home, "user", "add", "ann", "stranger@example.org", "--password", "secret99")
    again = f"--yes {LOCAL} --moderator Ann"
    init(again, status=1, reason="--moderator-address is needed")
    init(f"--yes {LOCAL} {ANN}", status=1, reason="may be somebody else's")
    assert not load_settings(home).club.moderators
    init(again, "--moderator-address", "Stranger@example.org")
    init(again)
    assert list(load_settings(home).club.moderators) == ["ann"]


def test_a_moderator_with_no_address_is_told_to_add_one_and_not_to_write(init, home):
    init("--provider none")
    with open_home(home) as club, club.db.transaction():
        users.create(club, "Ann", "Pw-of-ann-9")
    toml = 'address = ""\n[club]\nmoderators = ["Ann"]\n[web]\nlisten = "127.0.0.1:8080"\n'
    (home / "pbm.toml").write_text(toml)
    said = init(f"{LOCAL} --provider other --yes").stdout
    assert "http://127.0.0.1:8080/address" in said and 'write "hi"' not in said
