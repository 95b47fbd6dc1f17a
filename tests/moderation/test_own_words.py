"""Moderators and members who write as they would to a person."""

import pytest

from pbm._mail.inbound import parked
from tests.support.club import password_of
from tests.support.moderator import MODERATED
from tests.support.readers import prose

QUESTION = "PBM Moderating: question"


@pytest.fixture
def club(make_club):
    return make_club(MODERATED + 'signup = "approve"\n')


@pytest.fixture
def alert(club):
    club.mail("dave", "signup $ME")
    return club.wait(1 / 24).to("alice")


@pytest.fixture
def insult(club):
    club.mail("bob", "octex challenge bob carol")
    return club.mail("bob", "octex move 101 $ME e5x/", "You are an idiot").to("carol")


@pytest.fixture
def report(club, insult):
    return club.reply(insult, "report").to("alice")


def asked(post):
    assert post.only.subject == QUESTION, post.only.text
    return post.only


def test_courtesy_does_not_spoil_an_order(club, alert):
    assert "let you in" in club.reply(alert, "Please approve him, thanks").to("dave").text


def test_other_words_for_an_order_are_asked_about_first(club, mod, alert):
    for words, meant in [
        ("No", "reject dave"),
        ("Reject, we are full", "reject dave: we are full"),
        ("aprove", "approve dave"),
        ("OK", "approve dave"),
        ("Hi,\nApproved, with thanks", "approve dave"),
        ("Yes, let him in", "approve dave"),
    ]:
        question = asked(club.reply(alert, words))
        assert f"  {meant}\n" in question.text
    assert mod.actions() == []
    club.reply(question, "Yes, go ahead").to("dave")
    assert mod.actions() == ["user approve"]


def test_a_refusal_can_be_answered_but_not_that_of_a_forward(club, mod, alert):
    forward = club.reply(alert, "approve", prefix="Fwd: ").assert_refused("forwarded")
    club.reply(forward, "approve").assert_refused("no command")
    refusal = club.reply(alert, "Who is this?").assert_refused("Nobody reads answers")
    club.reply(refusal, "approve", sender="bob").assert_refused("another address")
    club.reply(refusal, "approve").to("dave")


def test_a_missing_reason_is_asked_for(club, mod, report):
    question = asked(club.reply(asked(club.reply(report, "ban")), "He was abusive"))
    assert "Ban bob" in question.text and mod.actions() == []
    assert "Reason: He was abusive" in club.reply(question, "yes").to("bob").text


def test_what_may_be_an_order_reaches_the_reporter_only_after_chat(club, report):
    for words, meant in [
        ("Carol wins, as bob was rude", "rule octex 101 carol: as bob was rude"),
        ("I will pause the game while I look", "pause octex 101: while I look"),
    ]:
        question = asked(club.reply(report, words))
        assert meant in question.text
    assert "while I look" in club.reply(question, "chat").to("carol").text
    assert not club.match().paused
    for talk in ("Please read the club's rules", "I will not ban him", "I will warn him"):
        assert talk in club.reply(asked(club.reply(report, talk)), "chat").to("carol").text


def test_only_words_that_address_the_reporter_go_unasked(club, report):
    for words in ("Nothing in this, no action needed. Close it", "Carol is making a fuss"):
        asked(club.reply(report, words))
    for words in ("Thanks for telling us", "Hi Carol, all is in hand", "I hear you"):
        assert words in club.reply(report, words).to("carol").text


def test_a_suspension_is_offered_as_a_ban_with_no_end(club, report):
    text = prose(asked(club.reply(report, "Suspend Bob for a week please")))
    assert "for a week" not in text
    assert "until a moderator lifts it" in text and "resign all their games" in text


def test_a_warning_goes_to_the_reported_player_and_a_pause_is_lifted_from_its_answer(club, report):
    warned = club.reply(report, "warn: Be polite")
    assert "Be polite" in warned.to("bob").text and not warned.all_to("carol")
    done = club.reply(report, "pause").to("alice")
    assert club.match().paused
    club.reply(done, "resume").assert_accepted()
    assert not club.match().paused


def test_time_is_given_in_days_or_weeks(club, mod):
    club.wait(1)
    club.mail("bob", "octex challenge bob carol -nagtime=1 -forfeittime=30")
    summary = next(each for each in club.wait(7) if "Weekly" in each.subject)
    club.reply(summary, "extend").assert_refused('Write "extend octex 101 DAYS"')
    club.reply(summary, "Extend by a week").assert_accepted()
    club.reply(asked(club.reply(summary, "Give him two more days")), "yes").assert_accepted()
    second, first = (entry["detail"] for entry in mod.json("audit"))
    assert "gave bob 7 days" in first and "gave bob 2 days" in second


def test_a_complaint_in_own_words_does_not_reach_its_subject(club, insult):
    message = club.mail("bob", "message $ME carol", "You are an idiot").to("carol")
    for letter in (insult, message):
        question = club.reply(letter, "I want to report this, he insults me").only
        assert question.to == "carol@example.org"
        post = club.reply(question, "report")
        told = prose(post.to("alice"))
        assert "You are an idiot" in told and "he insults me" in told and not post.all_to("bob")


@pytest.fixture
def stuck(club):
    """The alert about a parked move of bob's."""
    club.mail("bob", "octex challenge bob carol")
    raw = club.write("bob", "octex move 101 $ME e5x/")
    parked.park(club.home, "abc123", raw, "bob@example.org", "a fault")
    return club.wait(1 / 24).to("alice")


def test_parked_mail_is_run_by_a_reply(club, mod, stuck):
    assert "bob played e5x/" in club.reply(stuck, "retry").to("carol").text
    club.wait(1 / 24)
    assert not parked.all_parked(club.home) and mod.actions() == ["mail retry"]


def test_parked_mail_that_fails_again_stays_until_it_is_dropped(club, stuck, monkeypatch):
    monkeypatch.setattr("pbm.commands._mail.move._take_turn", lambda *_: 1 / 0)
    refusal = club.reply(stuck, "retry").assert_refused("failed again, and stays parked")
    question = asked(club.reply(refusal, "drop"))
    club.wait(1 / 24)
    assert parked.all_parked(club.home)
    notice, board = club.reply(question, "yes").all_to("bob")
    assert "send it again" in prose(notice) and "Board 101" in board.subject
    club.wait(1 / 24)
    assert not parked.all_parked(club.home)


def test_outgoing_mail_is_not_dropped_by_mail(club, mod):
    mod("user password bob --mail")
    (letter,) = mod.json("mail outbox")
    drop = f"moderate $ME mail drop {letter['id']} --yes"
    club.mail("alice", drop).assert_refused("only in the server's shell")


def test_a_member_is_added_by_mail_and_invited(club, mod):
    club.mail("alice", "moderate $ME add erin erin@example.org").assert_accepted()
    assert "erin" in club.wait(1 / 24).to("erin").text
    assert mod.json("user show erin")["status"] == "active"
    again = "moderate $ME pbm user add erin2 erin@example.org"
    club.mail("alice", "moderate $ME user add fred bob@example.org").assert_refused("a member")
    club.mail("alice", again).assert_refused("a member already")
    club.mail("alice", "moderate $ME cancel x").assert_refused('"game cancel" or "tournament')


@pytest.mark.parametrize("command", ["cancel spring", "withdraw spring bob --resign"])
def test_ending_a_tournaments_games_by_mail_asks_first(club, command):
    for words in ("create spring octex bob carol", "start spring"):
        club.mail("alice", f"moderate $ME tournament {words}").assert_accepted()
    question = asked(club.mail("alice", f"moderate $ME tournament {command}"))
    assert club.match().state == "playing"
    club.reply(question, "yes").assert_accepted()
    assert club.match().state != "playing"


def test_thanks_get_no_answer_unless_they_say_more(club, alert):
    notice = club.mail("bob", "set $ME mail all").only
    for words in ("Thanks!", "OK, thank you very much.\n\nBob Smith", "\N{THUMBS UP SIGN}"):
        assert not club.reply(notice, words)
    assert not club.mail("bob", "Thanks") and not club.reply(alert, "Thanks")
    for words in ("Thanks\ne5x/", "No thanks", "Thanks. When do we start?"):
        assert club.reply(notice, words).only.to == "bob@example.org"


def test_a_members_question_reaches_the_moderators_after_chat(club):
    notice = club.mail("bob", "set $ME mail all").only
    words = "When does the league start?"
    for write in (
        lambda: club.reply(notice, words),
        lambda: club.mail("bob", "Moderator", words),
        lambda: club.mail("bob", words),
    ):
        post = write()
        assert "Sorry" not in post.only.text and post.only.to == "bob@example.org"
        assert "league start?" in club.reply(post.only, "chat").to("alice").text


def test_an_auto_responder_does_not_reach_the_moderators(club):
    letter, away = club.mail("bob", "set $ME mail all").only, "I will read your mail soon."
    for _ in range(12):
        if post := club.reply(letter, away):
            letter = post.only
            assert letter.to == "bob@example.org"
    assert not post


def test_a_question_with_a_password_is_not_kept(club):
    letter = club.mail("bob", "Help! I cannot get in", f"My password is {password_of('bob')}").only
    assert '"reset"' in letter.text and '"chat"' not in letter.text
    assert password_of("bob").encode() not in club.on_disk()
