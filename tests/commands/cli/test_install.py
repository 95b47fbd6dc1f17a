"""`pbm init --install`, always with --root: no test may install on the machine that runs it."""

import os
import pwd
import re
import shlex
import shutil
import stat
import subprocess
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

from pbm._backups import moving
from pbm._errors import Refusal
from pbm._mail.transport import credentials
from pbm._runtime.locks import DAEMON, Lock
from pbm._settings import load_settings
from pbm.commands._cli import init_machine
from tests.support.cli import pbm
from tests.support.peers import free_port
from tests.support.waiting import eventually

pytestmark = pytest.mark.skipif(not shutil.which("systemd-sysusers"), reason="needs systemd")

MAILBOX = "--address games@club.test --imap 127.0.0.1:1143 --relay 127.0.0.1:1587 --no-doctor"
ANN = "--moderator Ann --moderator-address ann@example.org"
HOME, UNIT = "var/lib/pbm", "etc/systemd/system/pbm.service"


@pytest.fixture
def root(tmp_path):
    return tmp_path / "the root"


@pytest.fixture(autouse=True)
def systemctl(tmp_path, monkeypatch):
    """The file in which a stand-in for systemctl notes its calls."""
    (script := tmp_path / "bin/systemctl").parent.mkdir()
    script.write_text(f'#!/bin/sh\necho "$@" >>{tmp_path}/calls\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}:{os.environ['PATH']}")
    return tmp_path / "calls"


@pytest.fixture
def install(root, systemctl):
    def install(line="", source=None, stdin="sesame\n", **options):
        words = ["init", "--install", "--root", root, *line.split()]
        run = pbm(source or root / HOME, *words, stdin=stdin, **options)
        assert not systemctl.exists()
        return run

    return install


@pytest.fixture
def begun(tmp_path):
    home = tmp_path / "begun"
    pbm(home, "init", *f"{MAILBOX} {ANN}".split(), stdin="sesame\n")
    pbm(home, "user", "add", "bob", "bob@example.org", "--password", "secret99")
    pbm(home, "send", "--from", "bob@example.org", "octex challenge bob house")
    return home


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_with_no_mailbox_the_service_serves_the_link_that_was_printed(root, install):
    run = install(f"--web 127.0.0.1:{free_port()}", stdin="\ny\n")
    home, unit = root / HOME, root / UNIT
    assert run.stdout.index("- make the user pbm") < run.stdout.index("Wrote")
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}
    if os.geteuid() == 0:
        uid = int(re.search(r"^pbm:x:(\d+)", (root / "etc/passwd").read_text(), re.MULTILINE)[1])
        assert {path.stat().st_uid for path in [home, *home.iterdir()]} == {uid}
        assert uid not in {each.pw_uid for each in pwd.getpwall()}
    verified = subprocess.run(["systemd-analyze", "verify", "--man=no", unit], capture_output=True)
    assert (verified.returncode, verified.stderr) == (0, b"") and "User=pbm\n" in unit.read_text()
    subprocess.run(["sh", "-n", root / "usr/local/bin/pbm"], check=True)

    def page():
        try:
            return (
                build_opener(ProxyHandler({}))
                .open(re.search(r"http\S+/setup/\w+", run.stdout)[0])
                .read()
            )
        except URLError:
            return None

    start = shlex.split(re.search("^ExecStart=(.*)", unit.read_text(), re.MULTILINE)[1])
    with subprocess.Popen(start) as daemon:
        try:
            eventually(page)
            assert b'type="password"' in page()
        finally:
            daemon.terminate()


def test_nothing_is_done_without_a_yes(root, install):
    install(stdin="\nn\n", status=1, reason="Nothing was changed")
    install(MAILBOX, stdin="y\n", status=1, reason="Give --yes")
    assert not root.exists()


def test_a_second_run_changes_nothing_and_an_edit_is_not_lost_in_silence(root, install):
    install(f"--yes {MAILBOX} {ANN}")
    with (root / HOME / "pbm.toml").open("a") as file:
        file.write("# my note\n")
    before = contents(root)
    install(f"--yes {MAILBOX} {ANN}")
    install("--no-doctor", stdin="y\n")
    assert contents(root) == before
    (root / UNIT).write_text(edited := (root / UNIT).read_text() + "Alias=games.service\n")
    install("--no-doctor", stdin="n\n", status=1, reason="REPLACE the service")
    assert (root / UNIT).read_text() == edited
    install("--no-doctor --yes", reason="kept in pbm.service.old")
    assert (root / f"{UNIT}.old").read_text() == edited


def test_it_goes_on_after_a_run_that_broke_off(root, install, begun):
    (unfinished := root / "var/lib/.pbm-unfinished").mkdir(parents=True)
    (unfinished / "pbm.sqlite3").write_text("half")
    (root / "usr").write_text("in the way")
    install("--yes --no-doctor", begun, status=1, reason="usr")
    (root / "usr").unlink()
    install("--yes --no-doctor")
    assert os.access(root / "usr/local/bin/pbm", os.X_OK) and not unfinished.exists()
    assert "bob" in pbm(root / HOME, "game", "list").words


def test_a_home_is_taken_over_with_its_games_and_a_trial_leaves_it_as_it_was(root, install, begun):
    with Lock(begun / DAEMON) as lock:
        lock.take()
        install("--yes", begun, status=1, reason="Stop it")
    before = contents(begun)
    install(f"--yes --no-doctor {ANN} --name Octagon", begun, reason="with its games")
    assert contents(begun) == before
    install("--yes --no-doctor", begun, status=1, reason="cannot be merged")
    shutil.rmtree(begun)
    settings = load_settings(root / HOME)
    assert (settings.club.name, credentials.secret(settings.imap)) == ("Octagon", "sesame")
    assert "bob" in pbm(root / HOME, "game", "list").words


def test_a_home_that_was_closed_for_the_move_serves_no_more(root, install, begun):
    moving.close_for(begun, root / "elsewhere")
    install("--yes --no-doctor", begun, status=1, reason="moved elsewhere")
    moving.close_for(begun, root / HOME)
    pbm(begun, "status", status=1, reason="has moved")
    for _ in range(2):
        install("--yes --no-doctor", begun)
    assert "bob" in pbm(root / HOME, "game", "list").words


@pytest.mark.skipif(not shutil.which("postconf"), reason="needs Postfix")
@pytest.mark.parametrize("own", ["", "transport_maps = hash:/etc/postfix/transport\n"])
def test_postfix_gets_the_maps_only_if_it_has_none_of_its_own(root, install, own):
    flags = "--yes --no-doctor --provider postfix --address games@club.test"
    install(flags, status=1, reason="Set Postfix up first")
    (main := root / "etc/postfix/main.cf").parent.mkdir(parents=True)
    main.write_text(before := f"recipient_delimiter = -\n{own}")
    os.utime(main, (1, 1))  # postconf waits while a file is new
    run = install(flags)
    assert main.read_text().startswith(before) and "\nrecipient_delimiter = +" in run.stdout
    assert ("games@club.test=lmtp" in main.read_text()) == (not own)
    assert ("\ntransport_maps = inline" in run.stdout) == bool(own)
    os.utime(main, (1, 1))
    assert "add to /" not in install(flags).stdout


def test_a_service_for_another_home_is_not_replaced_by_an_empty_club(root, install, begun):
    (root / UNIT).parent.mkdir(parents=True)
    (root / UNIT).write_text(pbm(begun, "init", "--print", "service").stdout)
    install("--yes", status=1, reason="give its --home")
    install("--yes --no-doctor", begun, reason="REPLACE the service")


def test_a_trial_cannot_lead_out_of_its_folder(root, install, tmp_path):
    root.mkdir()
    (root / "etc").symlink_to(tmp_path / "bin")
    install("--yes", status=1, reason="A link leads")
    for folder in ("", "/"):
        with pytest.raises(Refusal, match="needs a folder"):
            init_machine.Machine(folder)


def test_what_stands_in_the_way_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    monkeypatch.setattr(init_machine, "_SYSTEMD", tmp_path / "absent")
    monkeypatch.setattr(init_machine, "_PRIVATE", ())
    monkeypatch.setattr("sys.executable", str(tmp_path / "bin/systemctl"))
    tmp_path.chmod(stat.S_IRWXU)
    root, systemd, program = init_machine.obstacles()
    assert "needs root" in root and "not run systemd" in systemd and "could not read" in program
    assert init_machine.closed_to_service(Path("/bin/sh")) is None


def test_a_server_that_does_not_stay_up_is_not_called_running(tmp_path, systemctl, monkeypatch):
    monkeypatch.setattr(init_machine, "SETTLE_SECONDS", 0.01)
    with Lock(tmp_path / DAEMON) as lock:
        lock.take()
        init_machine.start(tmp_path)
    assert systemctl.read_text() == "daemon-reload\nenable pbm\nrestart pbm\n"
    monkeypatch.setattr(init_machine, "START_SECONDS", 0.1)
    with pytest.raises(Refusal, match="journalctl"):
        init_machine.start(tmp_path)
