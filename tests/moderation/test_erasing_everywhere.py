"""After an erasure or a signoff, no table and no file has the address. Nothing here lists them."""

import asyncio
import email
import email.policy
import json
from contextlib import suppress
from email.message import EmailMessage
from random import Random

import pytest

from pbm._mail import flow
from pbm._mail.inbound import parked
from pbm._mail.outbound import broadcasts
from pbm._mail.transport.courier import send_waiting
from pbm._moderation import erasing, scrubbing
from pbm._store.database import Database
from tests.support.club import NO_CAPS, Post, in_maildir, password_of
from tests.support.daemon import QUICK, Daemon
from tests.support.games import begin, legal, play
from tests.support.returns import report
from tests.support.waiting import eventually

ADDRESS = "alice@example.org"
#: In JSON, a letter of an escape stands just before each of these.
WORDS = "She is at\nAlice@Example.org, or “alice@example.org”"


@pytest.fixture
def club(make_club):
    settings = f'{NO_CAPS}[web]\nlisten = "127.0.0.1:0"\n[mail]\npictures = false\n'
    return make_club(settings, players=("alice", "bob", "carol", "dave"))


def columns_with(db, text):
    return {
        f"{table}.{column}"
        for table in db.utils.table_names()
        for row in db.table(table).rows
        for column, value in row.items()
        if text in str(value).lower()
    }


def files_with(folder, text):
    """Mail is searched as it is read too, since an encoding hides an address from a search."""
    found = set()
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        readings = [path.read_bytes()]
        if path.parent != folder:
            for part in email.message_from_bytes(readings[0], policy=email.policy.default).walk():
                readings += [part.get_payload(decode=True) or b"", str(part["Subject"]).encode()]
        if path.parent.name != "backups" and any(text.encode() in r.lower() for r in readings):
            found.add(str(path.relative_to(folder)))
    return found


def encoded_mail(sender):
    mail = EmailMessage()
    mail["From"], mail["To"] = sender, "pbm@localhost"
    mail.set_content(f"e5x/\n{WORDS}", cte="base64")
    return b"Subject: =?utf-8?b?YXNrIGFsaWNlQGV4YW1wbGUub3Jn?=\n" + mail.as_bytes()


def plant(club, mod, monkeypatch):
    def say(name, subject):
        return club.mail(name, subject, WORDS).assert_accepted()

    board = begin(club, "bob", "carol", "-publiccomments").to("bob")
    club.reply(board, f"Would {legal(club, 'bob')} be wise?\n{WORDS}")
    say("carol", "octex note 101 $ME")
    club.mail("dave", "set $ME mail daily").assert_accepted()
    begin(club, "bob", "dave", "-publiccomments", board=102)
    play(club, "bob", board=102, comment=WORDS)
    say("dave", f"octex submit 102 $ME {legal(club, 'dave', board=102)}")
    club.mail("bob", "octrix challenge bob carol")
    play(club, "bob", "octrix", comment=WORDS)
    say("bob", "invite $ME tom@example.org")
    club.mail("carol", f"change address $ME carol@example.org {ADDRESS}")
    begin(club, "alice", "bob", board=103)
    club.deliver(report(club, club.mail("alice", "help").only))
    mod("game cancel octex 103 --yes --reason", WORDS)
    club.mail("alice", "octex review 103")

    club.collect = Post  # from here on, letters reach the Maildir or wait in the outbox
    mod("mail announce", f"Ask {ADDRESS}", "--body", WORDS, "--yes")
    asyncio.run(send_waiting(club.home))
    mod("mail announce", f"Ask {ADDRESS}", "--body", WORDS, "--yes")
    monkeypatch.setattr(broadcasts, "BATCH", 1)
    club.mail("carol", "broadcast $ME", WORDS)
    flow.report_relay(club.home, f"550 <{ADDRESS}> is unknown")
    parked.park(club.home, "hers", club.write("alice", "help"), ADDRESS, "a fault")
    parked.park(club.home, "his", encoded_mail("bob@example.org"), "bob@example.org", "a fault")
    (club.folder / "parked" / ".left-by-a-kill").write_bytes(club.write("alice", "help"))
    club.db.run("CREATE TABLE later (mail TEXT PRIMARY KEY, raw BLOB, data) WITHOUT ROWID")
    nested = json.dumps({ADDRESS: json.dumps([WORDS])})
    for key in (ADDRESS, ADDRESS.upper()):
        club.db.run("INSERT INTO later VALUES (?, ?, ?)", key, WORDS.encode(), nested)


@pytest.mark.slow
@pytest.mark.parametrize("by_herself", [False, True])
def test_the_address_is_nowhere_afterwards(club, mod, monkeypatch, by_herself):
    plant(club, mod, monkeypatch)
    planted = columns_with(club.db, ADDRESS)
    assert len(planted) >= 20 and len(files_with(club.folder, ADDRESS)) >= 9
    assert {"invitations.comment", "seats.face_down_comment", "seats.submitted"} < planted

    if by_herself:
        club.mail("alice", "signoff $ME")
        mod("tick")
    else:
        mod("user erase alice --yes")

    assert not columns_with(club.db, ADDRESS) and not files_with(club.folder, ADDRESS)
    mod("check")
    mod("tick")
    told = [letter for letter in in_maildir(club.folder) if "Ask (erased)" in letter.subject]
    assert len(told) == 6 and all("at\n(erased), or “(erased)”" in each.text for each in told)
    (kept,) = parked.all_parked(club.home)
    mail = email.message_from_bytes(kept.path.read_bytes(), policy=email.policy.default)
    assert mail.get_content().startswith("e5x/\nShe is at\n(erased)"), "his move is not lost"


def test_no_byte_stays_in_the_unused_parts_of_pages(club, mod):
    """SQLite's secure_delete misses the copies that it leaves when it moves rows between pages."""
    club.db.run("CREATE TABLE later (id INT PRIMARY KEY, words TEXT) WITHOUT ROWID")
    dice = Random(1)
    with club.db.transaction():
        for _ in range(4000):
            words = f"{ADDRESS} {'x' * dice.randrange(300)}"
            club.db.run("INSERT OR REPLACE INTO later VALUES (?, ?)", dice.randrange(900), words)
            club.db.run("DELETE FROM later WHERE id = ?", dice.randrange(2000))
        club.db.run("UPDATE later SET words = upper(replace(words, '@', '#'))")
    club.db.run("PRAGMA wal_checkpoint(TRUNCATE)")
    assert club.on_disk().count(ADDRESS.encode()) > 2, "more than her address and its index"
    mod("user erase alice --yes")
    assert not files_with(club.folder, ADDRESS)


def test_a_mention_that_moves_during_the_search_is_found_again(club, monkeypatch):
    club.mail("bob", "octrix challenge bob carol -publiccomments")
    play(club, "bob", "octrix", comment=WORDS)
    club.mail("alice", "signoff $ME")
    search = scrubbing.search_tables

    def while_the_trick_turns(*arguments):
        monkeypatch.undo()
        edits = search(*arguments)
        play(club, "carol", "octrix")
        assert "events.comment" in columns_with(club.db, ADDRESS)
        return edits

    monkeypatch.setattr(scrubbing, "search_tables", while_the_trick_turns)
    erasing.finish(club.home)
    assert not files_with(club.folder, ADDRESS)


def test_the_goodbye_leaves_first_but_is_not_waited_for_for_ever(club):
    club.collect = Post
    club.mail("alice", "signoff $ME")
    erasing.finish(club.home)
    assert club.db.column("SELECT subject FROM outbox") == ["PBM Goodbye"]
    club.now += 2 * 24 * 3600
    erasing.finish(club.home)
    assert not files_with(club.folder, ADDRESS)


def test_whoever_signs_up_again_at_once_keeps_their_address(club, mod):
    club.mail("alice", "signoff $ME")
    mod("user add alicia alice@example.org --password pw")
    mod("tick")
    assert mod.json("user show alicia")["addresses"][0]["address"] == ADDRESS


def test_a_reader_only_puts_the_wiping_off(club, mod, monkeypatch):
    monkeypatch.setattr("pbm._store.health._READER_WAIT", 0)
    reader = Database(club.folder / "pbm.sqlite3")
    with reader.snapshot():
        reader.value("SELECT count(*) FROM users")
        mod("user erase alice --yes", status=1, reason="old pages")
    mod("tick")
    assert not files_with(club.folder, ADDRESS)
    reader.close()


@pytest.mark.slow
def test_a_daemon_finishes_a_signoff(club, relay):
    begin(club, "bob", "carol", "-publiccomments")
    play(club, "bob", comment=WORDS)
    club.mail("alice", "signoff $ME")
    club.db.close()

    def is_erased():
        with suppress(FileNotFoundError):  # the daemon has removed a file just now
            return not files_with(club.folder, ADDRESS)

    with Daemon(club.folder, relay, f"{QUICK}[backup]\nkeep = 0\n"):
        eventually(is_erased)


def test_a_made_up_address_erases_no_move(club, mod):
    """A plugin may write a move as N@f3, and anyone can sign up from that."""
    begin(club, "bob", "carol")
    club.mail("bob", "octex note 101 $ME", "N@f3 wins")
    club.mail("n@f3", "signup mallory secret").assert_accepted()
    club.mail("n@f3", "signoff mallory secret").assert_accepted()
    erasing.finish(club.home)
    assert columns_with(club.db, "n@f3") == {"notes.text"}


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("<mailto:ann@x.org>.", "<mailto:(erased)>."),
        ("well...ANN@x.org - _ann@x.org_", "well...(erased) - _(erased)_"),
        ("请写ann@x.org谢谢", "请写(erased)谢谢"),
        ("?to=ann%40x.org&a", "?to=(erased)&a"),
        ("[ann@x.org", "[(erased)"),
        ("joann@x.org jo.ann@x.org o'ann@x.org ann@x.org.uk ann@x.org-a.net ann@x.organ", None),
        (r'["\bann@x.org", "jo\u0061nn@x.org"]', r'["\b(erased)", "joann@x.org"]'),
    ],
)
def test_what_counts_as_a_mention(text, left):
    assert scrubbing.blanked(scrubbing.Target("ann@x.org"), text) == (left or text)


@pytest.mark.parametrize("by_herself", [False, True])
def test_an_address_that_she_had_earlier_goes_too(club, mod, by_herself):
    begin(club, "bob", "alice", "-publiccomments")
    play(club, "bob", comment=WORDS)
    for address in ("second@example.org", "bob@example.org", "third@example.org"):
        mod(f"user address alice {address} --yes")
        club.collect()
    if by_herself:
        club.mail("third@example.org", f"signoff alice {password_of('alice')}")
        mod("tick")
    else:
        mod("user erase alice --yes")
    for address in (ADDRESS, "second@example.org", "third@example.org"):
        assert not columns_with(club.db, address) and not files_with(club.folder, address)
    assert "former_addresses.address" not in columns_with(club.db, "bob@example.org")
    assert "addresses.address" in columns_with(club.db, "bob@example.org")


@pytest.mark.parametrize("shared", [False, True])
def test_every_spelling_of_the_mailbox_goes_unless_another_account_has_it(club, mod, shared):
    spellings = "ZeldaQuux@googlemail.com zelda.quux+pbm@gmail.com z.eldaquux%2Bx%40gmail.com"
    others = "zelda_quux@gmail.com zelda.quux2@gmail.com zelda.quux@gmail.com.au"
    mod("user add zelda zelda.quux@gmail.com --password pw")
    if shared:
        mod("user add kid zelda.quux+kid@gmail.com --password pw")
    begin(club, "bob", "carol")
    club.mail("bob", "octex note 101 $ME", f"zelda.quux@gmail.com {spellings} {others}")
    club.mail("zeldaquux@googlemail.com", "help")
    mod("user erase zelda --yes")
    left = spellings if shared else "(erased) (erased) (erased)"
    assert club.db.value("SELECT text FROM notes") == f"(erased) {left} {others}"
    assert bool(files_with(club.folder, "zeldaquux@")) == shared
    assert bool(columns_with(club.db, "zelda.quux+kid@")) == shared


def test_a_goodbye_to_another_spelling_leaves_first(club):
    club.collect = Post
    club.mail("alice+x@example.org", f"signoff alice {password_of('alice')}")
    erasing.finish(club.home)
    assert "alice+x@example.org" in club.db.column("SELECT address FROM outbox")


def test_a_tick_after_a_deletion_by_mail_leaves_nothing_in_the_write_ahead_log(club, mod):
    letter = begin(club).to("alice")
    club.reply(club.reply(letter, "Please delete my account").only, "yes")
    assert "pbm.sqlite3-wal" in files_with(club.folder, ADDRESS)
    mod("tick")  # while the club's connection stays open, as a daemon's would
    assert not files_with(club.folder, ADDRESS)
