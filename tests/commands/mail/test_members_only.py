"""In a club that is not public, mail tells an outsider no more than the site does."""

import re

import pytest

from pbm.commands._mail.table import VERBS
from tests.support.club import NO_CAPS, password_of
from tests.support.games import begin
from tests.support.newcomers import join
from tests.support.readers import prose

LINES = [
    *(verb.examples[0] for verb in VERBS.values() if verb.name != "signup"),
    *("player alice", "player alicf", "octex shwo 101", "plyer alice", "games alice", "Show alice"),
    *("octex challenge alice", "set alice wrong", "octex move 101 alice wrong a2x/"),
    *("change password alice wrong new-one", "message alice wrong moderator", "Hello alice"),
]


def settings(lines):
    return f"{NO_CAPS}[club]\n{lines}\n"


@pytest.fixture
def clubs(make_club):
    """One where alice and bob play, and one that has never heard of them."""

    def make(lines):
        busy = make_club(settings(lines))
        begin(busy)
        return busy, make_club(settings(lines), players=("xena", "yuri"))

    return make


def gist(post):
    return [(letter.to, letter.subject, prose(letter)) for letter in post]


@pytest.mark.slow
@pytest.mark.parametrize("lines", ['signup = "approve"', "public = false"])
def test_a_stranger_cannot_tell_who_or_what_is_there(clubs, lines):
    both = clubs(lines)
    for line in LINES:
        for subject, body in ((line, ""), ("Hello", line), ("multiple", line)):
            one, other = (gist(club.mail("eve", subject, body)) for club in both)
            assert one == other, (subject, body)


@pytest.mark.slow
@pytest.mark.parametrize("has_password", [True, False])
def test_nor_can_an_applicant(clubs, has_password):
    both = clubs('signup = "approve"')
    receipts = [
        club.mail("dave", "signup $ME").only if has_password else join(club, "dave")
        for club in both
    ]
    for line in (*LINES, "message $ME moderator alice", "octex subscribe 101 $ME"):
        one, other = (
            gist([*club.mail("dave", line), *club.reply(receipt, line)])
            for club, receipt in zip(both, receipts, strict=True)
        )
        assert one == other, line


def test_an_old_letter_shows_no_board_to_a_banned_member_or_another_reader(club, mod):
    board = begin(club).to("alice")
    (club.folder / "pbm.toml").write_text(settings('signup = "approve"'))
    club.restart()
    posts = [club.reply(board, "c3x/", "eve")]
    mod("user ban alice --yes --reason spam"), club.collect()
    posts += [club.reply(board, "c3x/"), club.mail("alice", "octex show 101")]
    for post in posts:
        assert not re.search("alice|bob", post.assert_refused("members only").text)


def test_newcomers_get_in_and_members_play_from_anywhere(clubs):
    club, _ = clubs('signup = "approve"')
    refusal = club.mail("eve", "octex show 101").assert_refused("members only")
    assert "What name would you like" in prose(club.reply(refusal, "help").only)
    assert "What name would you like" in prose(club.mail("sam", "Show me how to play").only)
    assert club.mail("eve", "octex rules").only.subject == "PBM Help on octex"
    assert join(club, "Tom").subject == "PBM Application received"
    assert "bob" in club.mail("carol", "octex show 101").only.text
    away = f"octex move 101 alice {password_of('alice')}"
    club.mail("alice@work.example", f"{away} z9x/").assert_refused("off the board")
    assert club.mail("alice@work.example", f"{away} c3x/").assert_accepted().all_to("bob")
    assert club.mail(
        "alice@work.example", "Hi", f"set alice {password_of('alice')}"
    ).only.subject == ("PBM Preferences of alice")


def test_a_public_club_answers_strangers(clubs):
    club, _ = clubs('signup = "approve"\npublic = true')
    assert "bob" in club.mail("eve", "octex show 101").only.text
