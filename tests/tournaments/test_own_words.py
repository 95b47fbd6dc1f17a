"""Replies to a tournament's letters, as people write them."""

import pytest

from pbm.commands._mail.replies.to_tournament import wishes_in
from tests.support.moderator import MODERATED
from tests.support.readers import prose
from tests.tournaments.harness import Contest

WISHES = {
    "enter": "Count me in|I\u2019m in!|Sign me up|I'd like to enter|Please add me to it"
    "|Hi,\n\nI'll play.\n\nBob|What a treat, I'm in|put me down|join",
    "withdraw": "Please withdraw me|I have to drop out, sorry|Take me out|I need to leave"
    "|Withdraw me, work is too busy|Dear Alice,\n\nI'm afraid I must pull out of the league",
    None: "Leave me in|I am on leave|Can I withdraw|Should I enter?|I don't want to withdraw"
    "|Withdraw me\nif nobody else enters|No need to withdraw me|I'm in Spain|I'm out"
    "|Good luck in the tournament|Count me in next year|Bob wants to withdraw|Nice play bob",
}


@pytest.mark.parametrize("wish", WISHES)
def test_only_a_plain_wish_is_one(wish):
    for words in WISHES[wish].split("|"):
        found = wishes_in(words, ["bob"] * words.endswith("bob"))
        assert found - {"challenge" if wish else None} == {wish} - {None}, words


def test_a_member_asks_enters_and_leaves(make_club, mod):
    mod.club = club = make_club(MODERATED)
    Contest(club, mod, "--quiet", name="Autumn")
    cup = Contest(club, mod, "carol --format swiss -forfeittime=7")
    invitation = cup.invitations.to("bob")
    for words in ("How long do I get?", "No thanks", "decline", "Yes, but later", "I'm in, Autumn"):
        answer = prose(club.reply(invitation, words).assert_accepted().only)
        assert "changed nothing: you are not entered" in answer and "7 days for each" in answer
        assert '"message moderator"' in answer
    letter = club.reply(invitation, "Sounds fun, count me in!").only
    assert cup.order == ["carol", "bob"]
    cup.start()
    assert "you are still entered" in prose(club.reply(letter, "I can't make it").only)
    answer = prose(club.reply(invitation, "When is my next game?").only)
    assert "you are still entered" in answer and "To stay out" not in answer
    table = prose(club.reply(letter, "Show me the table").only)
    assert "carol v bob" in table and "changed nothing" not in table
    assert club.reply(letter, "message moderator\nPlease withdraw me").all_to("alice")
    assert not cup.report["withdrawn"]
    club.reply(letter, "Sorry, I have to drop out")
    assert cup.report["withdrawn"] == ["bob"]
    assert club.reply(letter, "rules").only.subject == "PBM Help on octex"
    assert "no more broadcasts" in prose(club.reply(invitation, "Unsubscribe").only)


def test_a_partner_is_taken_only_when_named_as_one(club, mod):
    cup = Contest(club, mod, "-teams --format swiss", "octrix")
    club.reply(cup.invitations.to("alice"), "Yes. Carol told me of it")
    assert cup.report["players"] == 0
    question = club.reply(cup.invitations.to("alice"), "I'd like to play with Bob").to("bob")
    club.reply(question, "Sure, thanks Alice!")
    assert cup.order == ["alice+bob"]


def test_a_challenge(club, mod):
    cup = Contest(club, mod, "alice bob carol --format ladder")
    letter = cup.start().to("carol")
    for words in ("Can I challenge alice?", "Good challenge, bob", "I will not challenge bob"):
        assert "changed nothing" in club.reply(letter, words).only.text
    club.reply(letter, "I'd like to challenge Alice, please")
    assert cup.in_play() == {101: {"alice", "carol"}}


def test_a_bare_word_in_reply_to_another_mail_is_told_the_name(club, mod):
    notice = Contest(club, mod, "alice").invitations.to("alice")
    club.reply(notice, "withdraw").assert_refused('as in "withdraw Cup"')
