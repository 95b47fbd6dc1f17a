"""A member's mail whose From line fails the checks of `mail.trusted_server`."""

import re

import pytest

from tests.support.club import NO_CAPS
from tests.support.games import begin, legal

TRUSTING = f'{NO_CAPS}[mail]\ntrusted_server = "mx.example.org"\n'
FAILED = {"Authentication_Results": "mx.example.org; spf=softfail smtp.mailfrom=example.org"}


@pytest.fixture
def club(make_club):
    return make_club(TRUSTING)


def test_a_player_hears_that_their_reply_was_not_played(club):
    board = begin(club).to("alice")
    letter = club.reply(board, legal(club, "alice"), **FAILED).assert_refused("could not confirm")
    assert letter.to == "alice@example.org" and "move BOARD alice PASSWORD" in letter.text
    assert club.match().event_count == 2


@pytest.mark.parametrize("signup", ["open", "approve", "closed"])
def test_a_player_with_no_password_is_given_a_way_to_move(make_club, signup):
    club = make_club(f'{TRUSTING}[club]\nsignup = "{signup}"\n')
    board = begin(club).to("alice")
    club.db.run("UPDATE users SET password_hash = '' WHERE name = 'alice'")
    letters = club.reply(board, legal(club, "alice"), **FAILED)
    (command,) = re.findall("change password alice .*", "".join(each.text for each in letters))
    club.mail("alice", command.replace("NEWPASSWORD", "n3w-one"), **FAILED)
    club.mail("alice", f"octex move 101 alice n3w-one {legal(club, 'alice')}", **FAILED)
    assert club.match().event_count == 3


def test_a_reply_in_the_junk_folder_is_answered_too(club):
    board = begin(club).to("alice")
    raw = club.write("alice", "Re: Board", "resign", In_Reply_To=board.message_id, **FAILED)
    club.deliver(raw, junk=True).assert_refused("could not confirm")


def test_a_from_line_or_another_readers_letter_causes_no_mail(club):
    post = begin(club)
    assert not club.mail("alice", "octex move 101 alice guess e5x/", **FAILED)
    assert not club.reply(post.to("bob"), legal(club, "alice"), "alice", **FAILED)
    assert not club.reply(post.to("alice"), legal(club, "alice"), "tom", **FAILED)


def test_whoever_has_a_forwarded_letter_can_cause_only_a_few(club):
    board = begin(club).to("alice")
    assert sum(len(club.reply(board, "resign", **FAILED)) for _ in range(6)) == 3


def test_a_player_hears_that_a_command_with_their_password_was_refused(club):
    begin(club)
    club.mail("alice", "octex move 101 $ME nonsense", **FAILED).assert_refused("An Octex move")
