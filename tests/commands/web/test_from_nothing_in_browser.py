"""From an empty folder to play on the web, and then on by mail, with the real process."""

import re
import subprocess
from contextlib import contextmanager

import pytest
from aiosmtpd.smtp import AuthResult
from playwright.sync_api import expect

from pbm._matches import match as matches
from pbm._reactions import open_home
from pbm._records.setup import game_named
from pbm._text import plain
from tests.commands.web.test_pages_in_browser import assert_accessible
from tests.support import dovecot as mailbox
from tests.support import phone
from tests.support.cli import PBM, pbm
from tests.support.mails import mail
from tests.support.relay import Relay
from tests.support.waiting import eventually

SERVER, BEN = "games@club.example", "ben@example.org"


@pytest.fixture
def relay():
    with Relay(authenticator=lambda *_: AuthResult(success=True), auth_require_tls=False) as relay:
        yield relay


@contextmanager
def serving(folder, *place):
    """Yields a way to read what it has printed, and what it has logged."""
    printed, logged = folder.with_suffix(".out"), folder.with_suffix(".log")
    command = [*PBM, "serve", "--home", str(folder), "--web", *place]
    with printed.open("w") as out, logged.open("w") as log:
        process = subprocess.Popen(command, stdout=out, stderr=log)
    try:
        eventually(lambda: "the web board is at" in logged.read_text() or process.poll())
        assert process.poll() is None, logged.read_text()
        yield printed.read_text, logged.read_text
    finally:
        process.terminate()
        process.wait(30)
    assert "failed" not in logged.read_text()


def join(page, link, name):
    page.goto(link)
    assert_accessible(page)
    page.fill("[name=name]", name)
    page.fill("[name=password]", f"{name}-secret")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"{name}'s games")


def play(page, url, folder, move):
    with open_home(folder) as home:
        match = matches.on_board(home, game_named("octex"), 101)
        (side,) = (match.side_of(seat) for seat in match.seats if seat.due)
        game = match.position.game
    page.goto(f"{url}next")
    phone.play(page, game, side, move)


def letter_with(relay, words):
    return eventually(lambda: [each for each in relay.all_for(BEN) if words in plain(each.text)])[0]


def test_two_friends_play_with_no_mail_and_go_on_by_reply(tmp_path, browser, dovecot, relay):
    folder = tmp_path / "home"
    with phone.open_page(browser) as ann, phone.open_page(browser) as ben:
        with serving(folder, "127.0.0.1:0") as (printed, logged):
            link, url = eventually(lambda: re.search(r"(http\S+/)setup/\w+", printed())).group(0, 1)
            ann.goto(link)
            assert_accessible(ann)
            ann.fill("[name=club]", "Tuesday Club")
            ann.fill("[name=name]", "ann")
            ann.fill("[name=password]", "ann-secret")
            ann.check("[value='as now']")
            ann.get_by_role("button", name="Open the club").tap()
            ann.wait_for_url(f"{url}moderate")
            join(ben, re.search(r"http[^\s\"<]+/join/\w+", ann.content())[0], "ben")
            ann.goto(f"{url}new?opponent=ben")
            ann.tap("#start")
            ann.wait_for_url(f"{url}octex/101.html")
            play(ann, url, folder, "e5x/")
            play(ben, url, folder, "g5o/")
            play(ann, url, folder, "c5x/")
            assert '"problems": []' in pbm(folder, "status", "--json").stdout
            assert "FIX" not in pbm(folder, "doctor").stdout
            assert "setup/" not in logged() and "listening on" not in logged()
        assert not (folder / "Maildir").exists()

        dovecot.start()
        servers = ["--imap", f"127.0.0.1:{dovecot.port}", "--relay", f"127.0.0.1:{relay.port}"]
        answers = ["--address", SERVER, "--provider", "other", "--user", mailbox.USER, *servers]
        pbm(folder, "init", *answers, "--yes", "--no-doctor", stdin=mailbox.PASSWORD)
        with serving(folder) as (printed, _):
            ben.goto(f"{url}my")
            ben.get_by_role("link", name="Add your address").tap()
            ben.fill("#ask [name=address]", BEN)
            phone.submit(ben)
            code = re.search("(?:[0-9a-f]{4} ?){3}", letter_with(relay, "this code").text)[0]
            ben.fill("#code [name=code]", code)
            ben.fill("#code [name=password]", "ben-secret")
            ben.keyboard.press("Enter")
            ben.wait_for_url(f"{url}my")
            board = letter_with(relay, "c5x/")
            assert "Tuesday Club" in board.message["From"]
            reply = mail(BEN, f"Re: {board.subject}", "g7o/", SERVER, In_Reply_To=board.message_id)
            dovecot.put(reply)
            eventually(lambda: "g7o/" in pbm(folder, "export").stdout)
            play(ann, url, folder, "c3x/")
            letter_with(relay, "c3x/")
            assert {each.to for each in relay.received} <= {BEN, SERVER}
            assert "setup" not in printed()
