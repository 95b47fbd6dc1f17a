"""The word "stop", in reply to each kind of letter and to none."""

import pytest

from pbm._text import DAY
from tests.commands.mail.stopping import letters
from tests.commands.mail.stopping.letters import ANSWERS, UNASKED, board, is_off
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.pages import button, buttons_of, tap
from tests.support.readers import prose

SOME_MAIL = [letters.broadcast, letters.tournament_invitation, letters.announcement]


@pytest.mark.parametrize("kind", [*UNASKED, *ANSWERS])
def test_stop_in_reply_to_a_letter_ends_all_mail(club, mod, kind):
    last = club.reply((UNASKED | ANSWERS)[kind](club, mod), "STOP").only
    assert last.to == "bob@example.org" and "Your mail has stopped, bob" in prose(last)
    assert is_off(club)


@for_each(
    "words",
    ["unsubscribe", "Stop.", '"STOP"', "Please stop!", "Hi Alice,\n\nunsubscribe me, thanks\nBob"],
)
def test_the_word_may_be_typed_in_any_usual_way(club, words):
    assert club.reply(board(club), words).only.subject == "PBM Mail stopped"


def test_it_may_be_the_subject_of_a_reply(club):
    assert club.reply(board(club), "", Subject="Unsubscribe").only.subject == "PBM Mail stopped"


def test_the_letter_may_be_of_any_age(club):
    letter = board(club)
    club.mail("bob", "change password $ME An0ther-one")
    club.now += 400 * DAY
    assert club.reply(letter, "stop").only.subject == "PBM Mail stopped"


def test_set_mail_off_is_answered_with_the_last_letter(club):
    assert club.mail("bob", "set $ME mail off").only.subject == "PBM Mail stopped"
    assert is_off(club)
    shown = prose(club.mail("bob", "set $ME").only)
    assert "mail off" in shown and 'Your mail is off. To turn it on, reply "start".' in shown


@pytest.mark.parametrize("days", [0, 100])
@pytest.mark.parametrize("make", SOME_MAIL)
def test_stop_to_a_broadcast_ends_only_those(club, mod, make, days):
    letter = make(club, mod)
    club.now += days * DAY
    club.wait(0.1)
    last = club.reply(letter, "stop", Subject="Re: something else").only
    assert "no more broadcasts" in prose(last) and not is_off(club)
    assert not club.mail("alice", "broadcast $ME", "Hello").all_to("bob")
    tap(club, "bob", button(last, "Stop all mail"))
    assert is_off(club)


def test_a_broadcast_can_still_be_answered_with_a_command(club):
    letter = letters.broadcast(club)
    assert club.reply(letter, "help").only.subject == "PBM Help"
    assert not club.reply(letter, "Thanks!")


def test_stop_to_a_watched_board_ends_the_watching(club):
    last = club.reply(letters.watched_board(club), "unsubscribe").only
    assert "You no longer watch every board of octex" in prose(last)
    assert not club.mail("alice", "octex move 101 $ME e5x/").all_to("bob")
    assert not is_off(club)


def test_so_it_does_to_the_letter_that_names_the_word(club):
    last = club.reply(club.mail("bob", "octex subscribe all $ME").only, "unsubscribe").only
    assert "You no longer watch" in prose(last) and not is_off(club)


def test_a_watcher_of_every_board_stops_all_mail_at_their_own(club):
    club.mail("bob", "octex subscribe all $ME")
    assert club.reply(board(club), "unsubscribe").only.subject == "PBM Mail stopped"


def test_unsubscribing_from_ones_own_board_is_not_said_to_have_worked(club):
    board(club)
    answer = prose(club.mail("bob", "octex unsubscribe 101 $ME").only)
    assert "You do not watch Octex Board 101" in answer and 'reply "stop"' in answer


def test_a_member_can_stop_by_the_welcome_that_they_once_had(club):
    welcome = club.mail("tom", "hi").only
    club.reply(welcome, "tom")
    assert club.reply(welcome, "stop").only.subject == "PBM Mail stopped"


def test_a_member_who_stops_invitations_is_told_of_the_other_mail(club):
    invitation = club.mail("alice", "invite $ME bob@example.org").to("bob")
    last = club.reply(invitation, "stop").only
    assert "no invitation from us again" in prose(last) and not is_off(club)
    club.reply(last, "stop")
    assert is_off(club)


@pytest.mark.parametrize("words", ["stop", "Please stop emailing me"])
def test_stop_does_not_confirm_an_address_that_somebody_else_named(club, words):
    request = club.mail("alice", "change address $ME tom@example.org").to("tom")
    assert "no invitation from us again" in prose(club.reply(request, words).only)
    assert club.mail("bob", "octex challenge alice bob").all_to("alice")
    assert not club.mail("bob", "change address $ME tom@example.org").all_to("tom")


@for_each(("subject", "body"), [("stop", ""), ("", "Unsubscribe"), ("unsubscribe bob", "")])
def test_a_from_line_alone_only_asks(club, subject, body):
    question = club.mail("bob", subject, body).only
    assert question.subject == "PBM Stop your mail?" and not is_off(club)
    assert tap(club, "bob", button(question, "Yes, stop")).only.subject == "PBM Mail stopped"


def test_no_leaves_the_mail_on_and_ends_the_offer(club):
    question = club.mail("bob", "stop").only
    assert "Nothing was changed" in prose(club.reply(question, "No thanks").only)
    club.reply(question, "yes")
    assert not is_off(club)


def test_whoever_was_forwarded_a_letter_cannot_stop_its_players_mail(club):
    post = club.reply(board(club), "stop", sender="bob@elsewhere.example")
    assert "we have asked there" in prose(post.to("bob@elsewhere.example")) and not is_off(club)
    club.reply(post.to("bob"), "yes", sender="bob@elsewhere.example")
    assert is_off(club), "somebody who reads their mail through a forwarder can"


def test_a_forger_causes_few_questions_and_cannot_use_up_the_members(make_club):
    club = make_club("")
    letter = board(club)
    assert sum(len(club.mail("bob", "stop")) for _ in range(9)) == 5
    assert club.reply(letter, "Delete my account").only.subject == "PBM Delete your account?"


def test_several_stops_get_one_last_letter(make_club):
    club = make_club("")
    letter = board(club)
    assert [len(club.reply(letter, "stop")) for _ in range(3)] == [1, 0, 0]


def test_at_a_shared_mailbox_only_the_letters_account_stops(club, mod):
    mod("user add kid bob@example.org --password pw")
    club.reply(board(club), "stop")
    assert club.mail("alice", "message $ME kid", "Hello").to("bob")
    questions = club.mail("bob", "stop")
    assert ["This mail is for kid." in each.text for each in questions] == [False, True]


def test_a_stranger_is_told_that_there_is_nothing_to_stop(club):
    assert "No account here has this address" in prose(club.mail("tom", "unsubscribe").only)
    assert not club.mail("eve", "Offer", "To opt out, please unsubscribe", To="all@example.net")


def test_a_closed_club_heeds_it_too(make_club):
    club = make_club(f'{NO_CAPS}[club]\nsignup = "closed"')
    letter = board(club)
    assert club.reply(letter, "stop", sender="bob@elsewhere.example").to("bob")
    assert club.reply(letter, "stop").only.subject == "PBM Mail stopped"


def test_the_last_letter_lists_the_games_and_has_its_buttons(club):
    letter = board(club)
    club.mail("carol", "octi challenge carol bob")
    last = club.reply(letter, "stop").only
    assert "octex 101 alice your turn, 21 days left" in prose(last)
    assert "octi 101 carol runs from your next turn" in prose(last)
    assert [each.label for each in buttons_of(last)] == [
        *("A daily digest instead", "Take a vacation", "Resign them all", "Delete my account"),
        "Start again",
    ]
    assert "clocks are stopped" in prose(
        tap(club, "bob", button(last, "Take a vacation")).to("bob")
    )
    assert is_off(club)
    tap(club, "bob", button(last, "A daily digest instead"))
    club.mail("bob", "vacation $ME off")
    assert club.wait(1).to("bob").subject == "PBM Waiting"


def test_resigning_them_all_is_confirmed_first(club, mod):
    letter = board(club)
    letters.tournament_news(club, mod)
    last = club.reply(letter, "stop").only
    assert "still entered in Cup" in prose(last)
    question = tap(club, "bob", button(last, "Resign them all")).only
    assert "octex 101" in prose(question) and not club.match().position.over
    post = club.reply(question, "yes")
    assert "alice won" in prose(post.to("alice")) and post.to("bob").subject == "PBM Games resigned"
    assert mod.json("tournament show Cup")["withdrawn"] == ["bob"] and is_off(club)


def test_announcements_end_only_for_whoever_has_unsubscribed_from_one(club, mod, tmp_path):
    def announced():
        mod("mail announce --yes --body Soon. Picnic")
        return club.collect().all_to("bob")

    mod("backup", tmp_path / "before")
    club.reply(letters.broadcast(club), "unsubscribe")
    (letter,) = announced()
    assert "no more announcements" in prose(club.reply(letter, "unsubscribe").only)
    assert not announced() and board(club) and not is_off(club)
    mod("restore --yes", tmp_path / "before")
    club.restart()
    assert not announced()
    club.mail("bob", "set $ME broadcasts on").assert_accepted()
    assert announced()
