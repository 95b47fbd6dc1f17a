"""Writing to the moderators, and reporting another player's words."""

from dataclasses import replace

import pytest

from pbm._accounts import limits, users
from pbm._errors import Refusal
from pbm._requests import reports
from pbm._requests.caller import Caller
from tests.support.cases import for_each
from tests.support.games import legal
from tests.support.moderator import MODERATED
from tests.support.played_once import played_once
from tests.support.readers import prose

RUDE = "You play like a turnip, and everyone in this club has known it for many years now."


@pytest.fixture
def club(make_club):
    return make_club(MODERATED + 'signup = "approve"\n')


@pytest.fixture
@played_once
def board(club):
    """Bob's mail with carol's words, and with his own face-down card."""
    club.mail("bob", "octrix challenge bob carol")
    club.mail("bob", f"octrix move 101 $ME {legal(club, 'bob', 'octrix')}")
    club.mail("bob", "octrix note 101 $ME", "my cunning plan")
    return club.mail("carol", "octrix chat 101 $ME", RUDE).to("bob")


def test_a_member_and_the_moderators_talk_by_replying(club, mod):
    club.mail("alice", "block $ME bob")
    club.mail("bob", "block $ME alice")
    asked = club.mail("bob", "message $ME Moderator", "When is the next event?").to("alice")
    assert "When is the next event?" in asked.text and "bob@" not in asked.text
    answer = club.reply(asked, "In spring, I hope.").to("bob")
    assert answer.subject == "PBM Message from the moderator" and "In spring" in answer.text
    assert "Thank you" in club.reply(answer, "Thank you!").to("alice").text
    assert mod.actions() == ["message"]
    assert "acts only on what its mail" in club.reply(asked, "ban: asks too much").only.text
    club.mail("bob", "message $ME moderator carol", "Hi").assert_refused("a mail of its own")


def test_an_applicant_writes_and_is_answered_or_let_in(club):
    club.mail("dave", "signup $ME")
    asked = club.mail("dave", "message $ME moderator", "I am Carol's brother").to("alice")
    assert "dave waits to be let in" in asked.text
    answer = club.reply(asked, "Which Carol?").to("dave")
    assert "The tall one" in club.reply(answer, "The tall one").to("alice").text
    assert club.mail("alice", "message $ME dave", "One moment").to("dave")
    assert not club.reply(asked, "aprove").all_to("dave")
    assert "let you in" in club.reply(asked, "approve").to("dave").text


def test_a_player_called_moderator_keeps_their_mail(club):
    club.db.run("UPDATE users SET name = 'Moderator' WHERE name = 'carol'")
    post = club.mail("bob", "message $ME moderator", "Hello")
    assert post.to("carol") and not post.all_to("alice")
    assert club.mail("bob", "message $ME moderators", "Hello").to("alice")


def test_with_no_moderator_nothing_is_lost_in_silence(make_club):
    club = make_club()
    club.mail("bob", "message $ME moderator", "Hello").assert_refused("has no moderator")
    letter = club.mail("bob", "octex challenge bob carol").to("bob")
    assert not club.reply(letter, "Report her, she is rude").all_to("carol")


def test_mail_to_the_moderators_is_rationed_and_two_robots_fall_silent(make_club):
    club = make_club('[club]\nmoderators = ["alice"]\n')
    post, count = club.mail("bob", "message $ME moderator", "Hello"), 0
    while post and count < 100:
        count += len(post)
        post = [new for each in post for new in club.reply(each, f"I am away, says {each.to[0]}")]
    assert count < 20
    for _ in range(limits.MODERATOR_MESSAGES.size):
        club.mail("carol", "message $ME moderator", "Hello").assert_accepted()
    club.mail("carol", "message $ME moderator", "Hello").assert_refused("10 times a day")


@for_each("words", ["report", "Report: not nice", "report this, it is not nice!"])
def test_a_report_carries_the_words_and_nothing_else_of_the_mail(club, board, words):
    card = club.match("octrix").seats[0].face_down
    own = club.reply(board, "showas").only.text
    assert card in own and "cunning" in own
    post = club.reply(replace(board, text=board.text + own), words).assert_accepted()
    told = prose(post.to("alice"))
    assert f"carol writes: {RUDE}" in told and ("not nice" in told) == ("not nice" in words)
    assert card not in told and "cunning" not in told
    assert not post.all_to("carol") and "with the words of carol" in prose(post.to("bob"))
    club.db.run("DELETE FROM remarks")  # the players' own last lines
    assert b"turnip" not in club.db.conn.serialize()


def test_words_that_were_never_said_are_not_confirmed(club, board):
    board.text = board.text.replace("turnip", "swine")
    club.reply(board, "report").assert_refused("nothing to report yet")
    told = club.reply(board, "report\nShe called me names").to("alice").text
    assert "quotes no words that the server can confirm" in told and "swine" not in told


def test_the_moderator_answers_the_reporter_or_bans_the_reported(club, mod, board):
    told = club.mail("bob", "octrix report 101 $ME", f"She wrote: {RUDE}").to("alice")
    assert "confirms that these words" in told.text
    assert "see to it" in club.reply(told, "Thanks, I will see to it for you").to("bob").text
    club.reply(told, "ban bob: no").assert_refused("which is carol")
    club.reply(club.reply(told, "ban: Abuse").only, "yes").assert_accepted()
    assert mod.json("user show carol")["status"] == "banned"


def test_a_message_and_words_in_a_list_of_boards_can_be_reported(club):
    message = club.mail("carol", "message $ME bob", RUDE).to("bob")
    post = club.reply(message, "report")
    assert RUDE in prose(post.to("alice")) and not post.all_to("carol")
    club.mail("bob", "set $ME mail daily")
    for _ in range(2):
        club.mail("carol", "octex challenge bob carol")
    club.mail("carol", "octex chat 102 $ME", "Hurry up, snail")
    digest = club.wait(1).to("bob")
    assert "Hurry up, snail" in club.reply(digest, "octex 102 report").to("alice").text


def test_a_reported_moderator_hears_of_it_only_if_there_is_no_other(make_club):
    club = make_club('[club]\nmoderators = ["alice", "Carol", "nobody"]\n')
    club.mail("bob", "octex challenge bob carol")
    post = club.reply(club.mail("carol", "octex chat 101 $ME", RUDE).to("bob"), "report")
    assert post.to("alice") and not post.all_to("carol")


def test_a_page_can_report_too_but_only_for_a_player_of_that_board(club, board):
    bob, alice = (users.named(club.home, name) for name in ("bob", "alice"))
    reports.report(Caller.signed_in(club.home, bob), club.match("octrix"), "", RUDE)
    assert RUDE in prose(club.collect().to("alice"))
    with pytest.raises(Refusal):
        reports.report(Caller.signed_in(club.home, alice), club.match("octrix"), "", RUDE)
