"""`pbm user list`, real names, and whom a stranger is told to ask."""

import json

import pytest

from pbm._mail.outbound import bounces, deliveries, outbox
from pbm._text import day
from tests.moderation.test_import import FOLDER, configure
from tests.support.readers import prose
from tests.support.returns import report
from tests.support.web import SETTINGS, WEB, WebBoard


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


def roster(mod, *options):
    return {row["user"]: row for row in mod.json("user list", *options)}


def test_from_the_import_to_the_first_answer(club, mod):
    mod("user import", FOLDER / "members.csv")
    assert roster(mod)["Zoe"]["notes"] == ["not-invited"]
    mod("user import --invite", FOLDER / "members.csv")
    post = club.collect()
    club.reply(post.to("ann"), "help")
    club.reply(post.to("a.jones"), "I am away.", Auto_Submitted="auto-replied")
    with club.db.transaction():
        bounces.count_hard(club.home, "sean@example.com")
    club.mail("bob", "set $ME mail off")
    rows, today = roster(mod), day(club.now)
    assert rows["Ann"] == {
        "user": "Ann",
        "status": "active",
        "joined": today,
        "playing": 0,
        "addresses": ["ann@example.org"],
        "real_name": "Ann Smith",
        "invited": today,
        "last_heard": today,
        "heard_by": "mail",
        "notes": [],
    }
    assert rows["AnnJ"]["notes"] == ["never-answered"] and rows["AnnJ"]["last_heard"] is None
    assert rows["Sean"]["notes"] == ["never-answered", "bouncing"]
    assert list(roster(mod, "--only", "mail-off")) == ["bob"]
    assert list(roster(mod, "MÜLLER")) == list(roster(mod, "muller")) == ["Zoe"]
    assert list(roster(mod, "--only", "never-answered", "--limit", "1", "--page", "2")) == ["AnnJ"]


def test_reading_a_page_counts_as_being_heard_from(club, mod):
    with WebBoard(club) as web:
        browser = web.client("alice")
        assert roster(mod)["alice"]["notes"] == [], "signing in is enough"
        club.now += 3 * 86400
        browser.get("my")
    row = roster(mod)["alice"]
    assert (row["last_heard"], row["heard_by"]) == (day(club.now), "web")


def test_a_real_name_is_for_moderators_and_its_owner(club, mod, begun):
    mod("user real-name alice Alice Quillfeather")
    assert json.loads(mod("user export alice"))["account"][0]["real_name"] == "Alice Quillfeather"
    assert "Quillfeather" in mod("user show alice")
    assert "Quillfeather" not in mod("user export bob") + mod("export") + mod("audit")
    with WebBoard(club) as web:
        page = web.client("bob").get("players/alice.html").text
    assert "alice" in page and "Quillfeather" not in page
    mod("user erase alice --yes")
    assert b"Quillfeather" not in club.on_disk()
    mod.assert_refused("user real-name alice Al", reason="has left")


def test_an_import_fills_only_the_real_names_that_are_missing(mod, tmp_path):
    mod("user real-name bob Robert Ash")
    (path := tmp_path / "list.csv").write_text("Al Fir,alice@example.org\nB,bob@example.org")
    mod("user import", path)
    assert [row["real_name"] for row in roster(mod).values()] == ["Al Fir", "Robert Ash", None]


@pytest.mark.parametrize(
    ("setting", "told"),
    [("", "ask any member"), ('contact = "Ring Jo & Al."', "How to join: Ring Jo & Al.")],
)
def test_a_stranger_to_a_closed_club_is_told_whom_to_ask(club, setting, told):
    configure(club, f'{WEB}[club]\nsignup = "closed"\nmoderators = ["alice"]\n{setting}')
    letters = [club.mail("dan", subject, "May I join?").only for subject in ("Hello", "help")]
    assert all(told in prose(each) and "alice" not in each.text for each in letters)
    assert not club.mail("dan", "Hello again", "May I join?")
    with WebBoard(club) as web:
        pages = [web.client().get(path).text for path in ("signin", "join")]
    assert all(told.replace("&", "&amp;") in page and "alice" not in page for page in pages)


def notes_on_bob(mod):
    return set(roster(mod)["bob"]["notes"]) - {"never-answered"}


@pytest.mark.parametrize(
    ("reply", "notes"),
    [
        ("452 4.2.2 Mailbox full", {"bouncing"}),
        ("552 5.2.2 Over quota", {"bouncing"}),
        ("451 4.3.0 Try again later", set()),
    ],
)
def test_a_mailbox_that_the_relay_finds_full_is_marked_until_it_takes_mail(club, mod, reply, notes):
    mod("user password bob --mail")
    with club.db.transaction():
        letter = outbox.next_due(club.home, [], [])
        deliveries.record(club.home, deliveries.Attempt(letter, deliveries.Fate.DEFERRED, reply))
    assert notes_on_bob(mod) == notes
    club.wait(0.1).to("bob")
    assert not notes_on_bob(mod)


def test_a_full_mailbox_that_returns_mail_is_marked_until_its_owner_writes(club, mod):
    mod("user password bob --mail")
    club.deliver(report(club, club.collect().to("bob"), status="5.2.2"))
    assert list(roster(mod, "--only", "bouncing")) == ["bob"]
    club.mail("bob", "help")
    assert not notes_on_bob(mod)
