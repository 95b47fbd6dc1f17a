"""A home and a backup that each release wrote, against what that release made of them."""

import time
from html import unescape

import pytest

from tests.support.club import in_maildir
from tests.upgrade.releases import RELEASES, Release

COMMENTS = {108: "Larch Lane", 109: "flowerpot"}


@pytest.fixture(params=RELEASES)
def release(request):
    return Release(request.param)


@pytest.fixture
def club(release, tmp_path):
    with release.club("home.zip", tmp_path / "home") as club:
        yield club


def delivered_by(mod, *command):
    """Through the real courier, which draws the pictures."""
    before = in_maildir(mod.club.folder)
    mod(*command)
    return [letter for letter in in_maildir(mod.club.folder) if letter not in before]


def test_the_home_is_whole(release, club, mod):
    assert "9 games checked" in mod("check")
    assert mod("export") == release.seen["records"]
    club.collect()
    club.mail("bob", "octex move 105 bob wrong g7x/").assert_refused("not the password of bob")
    assert "bob played g7x/" in club.mail("bob", "octex move 105 $ME g7x/").to("alice").text


def test_unsent_mail_goes_out_once_and_as_it_was_written(release, mod):
    letters = delivered_by(mod, "tick")
    kept = ("to", "subject", "message_id", "text")
    assert [{name: getattr(each, name) for name in kept} for each in letters] == release.seen[
        "unsent"
    ]
    assert "Grüße from Larch Lane" in unescape(letters[0].part("text/html").decode())
    assert "&lt;b&gt;for all" in letters[0].part("text/html").decode()
    assert delivered_by(mod, "tick") == []


def test_unsent_mail_keeps_its_picture(mod):
    pictures = [letter.part("image/png") for letter in delivered_by(mod, "tick")[:2]]
    fresh = delivered_by(mod, "send --from alice@example.org", "octex show 108 109")
    assert pictures == [letter.part("image/png") for letter in fresh]
    assert pictures[0] != pictures[1]


def test_unsent_mail_keeps_its_attachment(club, mod):
    message = club.collect().to("bob").message
    (part,) = [part for part in message.walk() if part.get_filename() == "octex-101.pbm"]
    record = part.get_payload(decode=True).decode()
    assert record.splitlines() == mod("export octex 101").splitlines()


def test_unsent_mail_can_be_answered(club):
    board = club.collect().all_to("alice")[0]
    assert "alice played a1o/" in club.reply(board, "a1o/").to("carol").text


def test_erasing_takes_a_comment_out_of_the_record(club, mod):
    assert COMMENTS[108] in mod("export octex 108")
    mod("user erase carol --yes")
    assert COMMENTS[108] not in mod("export octex 108")


@pytest.mark.parametrize("board", COMMENTS)
def test_erasing_takes_a_comment_out_of_unsent_mail(club, mod, board):
    mod("user erase carol --yes")
    post = club.collect()
    (letter,) = [
        x for x in post.all_to("alice") if x.subject.startswith(f"Octex Board {board} alice #2")
    ]
    assert "carol played" in letter.text and not post.all_to("carol")
    assert COMMENTS[board] not in letter.text + letter.part("text/html").decode()


@pytest.mark.parametrize(
    ("mail", "answer", "news"),
    [
        ("move", "g7x/", "bob played g7x/"),
        ("offer", "accept", "taken back"),
        ("submitted", "confirm", "bob played a1o/"),
    ],
)
def test_a_board_mail_already_sent_can_be_answered(release, club, mail, answer, news):
    club.collect()
    assert news in club.reply(release.sent(mail), answer).to("alice").text


def test_a_token_gains_no_power(release, club):
    club.collect()
    club.reply(release.sent("stale"), "g7x/").assert_refused("replied to an old mail")
    club.reply(release.sent("move"), "g7x/", sender="carol").assert_refused("at another address")


def test_the_tournament_and_the_ratings_go_on_as_they_would_have(release, club, mod):
    assert mod.json("ratings show octex") == release.seen["ratings before"]
    assert mod.json("tournament show Spring") == release.seen["tournament before"]
    for board in (103, 104):
        club.mail("carol", f"octex resign {board} $ME").assert_accepted()
    assert mod.json("ratings show octex") == release.seen["ratings after"]
    assert mod.json("tournament show Spring") == release.seen["tournament after"]
    mod("ratings rebuild")
    assert mod.json("ratings show octex") == release.seen["ratings after"]


def test_the_backup_is_restored_and_play_goes_on(release, club, mod):
    mod("restore --yes", release.folder / "backup.zip")
    club.restart()
    club.now = max(club.now, time.time())  # a restore dates its mail by the system's clock
    assert "7 games checked" in mod("check")
    assert mod("export") == release.seen["records in the backup"]
    assert mod.json("ratings show octex") == release.seen["ratings before"]
    boards = {letter.subject: letter for letter in club.collect().all_to("bob")}
    club.reply(release.sent("move"), "g7x/").assert_refused("replied to an old mail")
    post = club.reply(boards["Octex Board 105 bob #4"], "g7x/")
    assert "bob played g7x/" in post.to("alice").text
