"""`pbm serve` reading a mailbox on a real Dovecot."""

import re
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from pbm._mail.format.limits import MAX_MAIL_BYTES
from tests.support.dovecot import PASSWORD
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, CHALLENGE, MOVES, letter_for, move, played, reply
from tests.support.waiting import eventually

#: With this, only IDLE can bring a mail in before a test gives up.
NEVER = 3600
DONE = "pbm-done"


def test_a_whole_game_by_replying_over_tls(dovecot, serve, relay):
    dovecot.start()
    # Dovecot takes half a second to announce a mail in IDLE.
    daemon = serve(port=dovecot.tls_port, security="tls", ca_file=dovecot.ca_file, poll_seconds=0.1)
    dovecot.put(mail(ALICE, CHALLENGE))
    letter = letter_for(relay, ALICE, "New Octex Board 101 alice")
    for turn in range(1, len(MOVES)):
        dovecot.put(reply(turn, letter))
        letter = letter_for(relay, BOB if turn % 2 else ALICE, f"#{turn + 1}")
    dovecot.put(reply(len(MOVES), letter))
    letter_for(relay, ALICE, "Octex Board 101")
    assert played(daemon) == MOVES
    eventually(lambda: len(dovecot.subjects(DONE)) == len(MOVES) + 1)
    eventually(lambda: dovecot.subjects() == [])  # a move copies first, and then removes
    assert ", TLS," in dovecot.log
    assert "Trying again" not in daemon.log


def test_old_mail_stays_and_new_mail_is_taken_even_if_read(dovecot, serve, relay):
    dovecot.start().put(mail(ALICE, CHALLENGE))
    dovecot.put(mail(ALICE, "list"), flags=[r"\Seen"])
    before = dovecot.contents()
    daemon = serve(security="starttls", ca_file=dovecot.ca_file, poll_seconds=NEVER)
    dovecot.put(mail(BOB, "help"), flags=[r"\Seen"])
    eventually(lambda: dovecot.subjects(DONE) == ["help"])
    assert daemon.stop() == 0
    dovecot.put(mail(BOB, "list"))  # while no daemon runs
    daemon.start()
    eventually(lambda: dovecot.subjects(DONE) == ["help", "list"])
    daemon.wait_until_sent()
    assert {each.to for each in relay.received} == {BOB}
    eventually(lambda: dovecot.contents() == before)
    assert daemon.query("SELECT 1 FROM state WHERE key = 'mailbox worked'")


def test_only_vouched_mail_is_rescued_from_junk(dovecot, serve, relay):
    dovecot.start().put(move(1), folder="Junk")  # from before set-up
    daemon = serve(poll_seconds=0.1)
    dovecot.put(mail(ALICE, CHALLENGE))
    letter = letter_for(relay, ALICE, "New Octex Board 101 alice")
    spam = ["Cheap watches", "help", "octex move 101 alice guess a1o/"]
    dovecot.put(*(mail(ALICE, subject) for subject in spam), reply(1, letter), folder="Junk")
    eventually(lambda: len(dovecot.subjects(DONE)) == 2)
    counted = "SELECT * FROM counters WHERE key LIKE '%guess%'"
    guesses = daemon.query(counted)
    daemon.stop()
    dovecot.put(move(2), folder="Junk")
    daemon.start()
    eventually(lambda: len(dovecot.subjects(DONE)) == 3)
    assert played(daemon) == MOVES[:2]
    eventually(lambda: dovecot.contents("Junk")[1:] == [(subject, set()) for subject in spam])
    assert guesses == daemon.query(counted) != []  # the wrong password was tried only once
    daemon.wait_until_sent()
    assert all("Octex Board 101" in each.subject for each in relay.received)
    assert not any("Error" in each.subject for each in relay.received)


def test_a_junk_folder_that_appears_later_is_found_by_its_flag(dovecot, serve):
    folders = "namespace inbox {\ninbox = yes\nprefix = INBOX.\nmailbox Unerwünscht {\n"
    dovecot.start(folders + "special_use = \\Junk\n}\n}")
    daemon = serve(poll_seconds=0.1)
    dovecot.put(mail(ALICE, CHALLENGE))
    eventually(lambda: dovecot.subjects(f"INBOX.{DONE}"))
    dovecot.put(move(1), folder="INBOX.Unerwünscht")
    eventually(lambda: played(daemon) == MOVES[:1])


def test_a_junk_folder_that_cannot_be_opened_stops_nothing(dovecot, serve):
    dovecot.start("mail_plugins = acl\nplugin {\nacl = vfile\n}").put(folder="Junk")
    (dovecot.folder / "mail/Maildir/.Junk/dovecot-acl").write_text("owner lr\n")
    daemon = serve()
    dovecot.put(mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: played(daemon))
    eventually(lambda: '"Junk" cannot be opened (it is read-only)' in daemon.log)


def test_new_uidvalidity_loses_nothing_and_wakes_nothing_old(dovecot, serve, relay):
    dovecot.start().put(mail(BOB, "help"))
    daemon = serve()
    dovecot.put(mail(ALICE, CHALLENGE), first := move(1), move(2))
    eventually(lambda: len(dovecot.subjects(DONE)) == 3)
    daemon.stop()
    dovecot.put(first, move(3))  # as if the first had been handled, and not put away
    dovecot.stop()
    dovecot.renumber()
    dovecot.start()
    daemon.start()
    eventually(lambda: dovecot.subjects() == ["help"])
    assert "new UIDVALIDITY" in daemon.log
    assert played(daemon) == MOVES[:3]
    daemon.wait_until_sent()
    assert all(re.search(r"Board 101 (alice|bob)", each.subject) for each in relay.received)


def test_dovecot_restarts_and_the_oauth2_token_has_changed(dovecot, serve, tmp_path):
    token = tmp_path / "token"
    token.write_text(f"{PASSWORD}\n")
    dovecot.start()
    daemon = serve(password=None, token_command=f"cat {token}", poll_seconds=NEVER)
    dovecot.put(mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: played(daemon))
    dovecot.stop()
    dovecot.start(password="fresh-token").put(move(2))
    eventually(lambda: "Login refused" in daemon.log)
    token.write_text("fresh-token")
    eventually(lambda: played(daemon) == MOVES[:2])
    assert "method=XOAUTH2" in dovecot.log
    assert PASSWORD not in daemon.log


@pytest.mark.parametrize("uidplus", ["UIDPLUS", ""])
def test_a_server_without_idle_or_move(dovecot, serve, uidplus):
    dovecot.start(f"imap_capability = IMAP4rev1 {uidplus}")
    dovecot.put(mail(BOB, "binned by the owner"), flags=[r"\Deleted"])
    daemon = serve(poll_seconds=0.1)
    dovecot.put(mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: played(daemon))
    left = [{rb"\Deleted"}] * (1 if uidplus else 3)
    eventually(lambda: [flags for _, flags in dovecot.contents()] == left)
    assert dovecot.subjects()[0] == "binned by the owner"
    assert len(dovecot.subjects(DONE)) == 2


def test_play_goes_on_when_mail_cannot_be_put_away(dovecot, serve):
    dovecot.start()
    daemon = serve(done_folder="no/such..name")
    dovecot.put(mail(ALICE, CHALLENGE), move(1))
    eventually(lambda: "cannot be moved" in daemon.log)
    dovecot.put(move(2))
    eventually(lambda: played(daemon) == MOVES[:2])
    assert "second copy" not in daemon.log
    daemon.stop()
    serve()
    eventually(lambda: len(dovecot.subjects(DONE)) == 3)


def test_a_mail_that_is_put_off_stays_and_holds_up_no_other(dovecot, serve, relay):
    dovecot.start()
    daemon = serve(others="[limits]\nmails_per_hour = 1\n", poll_seconds=NEVER)
    dovecot.put(mail(ALICE, "help"), mail(ALICE, CHALLENGE), mail(BOB, "list"))
    eventually(lambda: dovecot.subjects(DONE) == ["help", "list"])
    eventually(lambda: dovecot.subjects() == [CHALLENGE])
    daemon.query("DELETE FROM counters")  # the hour is over
    letter_for(relay, BOB, "New Octex Board 101 alice")
    eventually(lambda: dovecot.subjects() == [])


def test_a_photo_is_fine_and_a_huge_mail_is_refused_unread(dovecot, serve, relay):
    dovecot.start()
    daemon = serve()
    head = "--cut\n\nNice view!\n--cut\nContent-Type: image/jpeg\n\n"
    line = "A" * 76 + "\n"
    kind = {"Content_Type": "multipart/mixed; boundary=cut"}
    dovecot.put(
        mail(ALICE, CHALLENGE, head + line * 10_000 + "--cut--", **kind),
        mail(BOB, "help", head + line * (MAX_MAIL_BYTES // 76), **kind),
    )
    assert "Nice view!" in letter_for(relay, ALICE, "Send your words?").text
    assert f"{MAX_MAIL_BYTES:,} bytes" in letter_for(relay, BOB, "Error").text
    eventually(lambda: dovecot.subjects() == [])
    daemon.stop()
    sent = eventually(lambda: re.findall(r"Connection closed.* out=(\d+)", dovecot.log))
    assert 10_000 * 76 < int(sent[0]) < MAX_MAIL_BYTES / 10


def test_the_heartbeat_waits_out_a_brief_lock(dovecot, serve):
    def logins():
        return dovecot.log.count("Login: user=")

    dovecot.start()
    daemon = serve(poll_seconds=NEVER)
    eventually(logins)  # or the line would die with the process that writes the log
    dovecot.stop()  # a new connection begins with a heartbeat
    with closing(sqlite3.connect(daemon.folder / "pbm.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        dovecot.start()
        eventually(lambda: logins() == 2)
        time.sleep(2)  # a heartbeat that waits gives no sign of it
    eventually(lambda: daemon.log.count("mailbox: reading") == 2)
    assert logins() == 2, daemon.log


def test_a_move_that_waits_while_the_settings_change_is_played(dovecot, serve, relay):
    dovecot.start()
    with dovecot.client() as client:
        client.append("INBOX", move(2), msg_time=datetime.now(UTC) - timedelta(days=30))
    daemon = serve(poll_seconds=0.1)
    dovecot.put(mail(ALICE, CHALLENGE))
    letter = letter_for(relay, ALICE, "New Octex Board 101 alice")
    eventually(lambda: dovecot.subjects(DONE))
    daemon.stop()
    dovecot.put(reply(1, letter), mail(BOB, "Lunch?"))
    old, _, lunch = dovecot.contents()
    daemon = serve(poll_seconds=0.1, host="localhost")
    dovecot.put(mail("tom@example.org", "help"))
    eventually(lambda: "help" in dovecot.subjects(DONE))
    assert played(daemon) == MOVES[:1]
    eventually(lambda: dovecot.contents() == [old, lunch])


@pytest.mark.parametrize("days", [None, 0])
def test_a_members_handled_mail_is_deleted_in_time_and_no_other(dovecot, serve, days):
    long_ago = datetime.now(UTC) - timedelta(days=16)
    dovecot.start()
    daemon = serve(poll_seconds=0.1)
    dovecot.put(mail(BOB, "list"))
    with dovecot.client() as client:
        client.append("INBOX", mail(ALICE, CHALLENGE), msg_time=long_ago)
        client.append("INBOX", mail("bank@example.net", "Your bill"), msg_time=long_ago)
        eventually(lambda: len(dovecot.subjects(DONE)) == 3)
        client.append(DONE, mail(ALICE, "Filed earlier"), [r"\Deleted"], long_ago)
    daemon.stop()
    if days is not None:
        with (daemon.folder / "pbm.toml").open("a") as settings:
            settings.write(f"done_days = {days}\n")
    daemon.start()
    dovecot.put(mail(BOB, "help"))
    eventually(lambda: "help" in dovecot.subjects(DONE))
    assert CHALLENGE in dovecot.subjects(DONE), "the system's clock has yet to prove steady"
    with closing(sqlite3.connect(daemon.folder / "pbm.sqlite3", timeout=30)) as db, db:
        db.execute("DELETE FROM state WHERE key IN ('interrupted', 'settled')")
    dovecot.put(mail(BOB, "games"))
    eventually(lambda: "games" in dovecot.subjects(DONE))
    dovecot.put(mail(BOB, "help list"))  # by then a whole round is over
    eventually(lambda: "help list" in dovecot.subjects(DONE))
    kept = {"list", "Your bill", "Filed earlier", "help", "games", "help list"}
    assert set(dovecot.subjects(DONE)) == kept | ({CHALLENGE} if days == 0 else set())
