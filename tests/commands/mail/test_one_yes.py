"""The same words agree to every kind of question, and a question is answered once."""

import pytest

from tests.support import letters
from tests.support.cases import for_each
from tests.support.letters import LETTERS, SETTINGS, after_board, report, taken_back, told

YES = [
    *("yes", "YES!", "y", "ok", "Okay, thanks", "Sure", "Yes please", "Yep.", "go ahead", "do it"),
    *("confirm", "Of course", "oui", "*Yes*", "Hi Alice,\n\nYes, please do.\n\nBest wishes"),
]
NOT_YES = [
    *(
        "ok?",
        "yes?",
        "yes but wait",
        "good game",
        "no",
        "not ok",
        "yes and no",
        "I said yes before",
    ),
    *("Yes, if you must", "Thanks", "I am not sure", "Please don't do it", ""),
    *("No thanks, I'm fine", "I'm OK, thanks", "Ok, no thanks", "Good morning"),
]
#: These ask nothing, so "ok" may only say that they have come. It brings the question.
ACKNOWLEDGED = {"a hint": ("ok", "Okay, thanks"), "a preview": ("ok", "Okay, thanks")}
ACKNOWLEDGED |= dict.fromkeys(["resigning all", "deleting", "a proposed name"], ("Okay, thanks",))


def announcement(club, _):
    return club.mail("alice", "moderate $ME mail announce Picnic", "Bring a board").only


def guessed_action(club, _):
    return club.reply(report(club, _), "I am pausing the game").only


def guessed_verdict(club, _):
    return club.reply(letters.alert(club, _), "Let him in").only


def start_question(club, _):
    club.reply(letters.board(club), "stop")
    return club.mail("bob", "start").only


def partner_request(club, mod):
    mod("tournament create Pairs octrix -teams --format swiss --quiet")
    return club.mail("carol", "enter $ME Pairs with bob").to("bob")


def held_back(subject):
    def letter(club, _):
        post = club.mail("bob", subject, "Shall we play").all_to("bob")
        return next(each for each in post if each.subject.endswith("?"))

    return letter


#: Each with somebody who is mailed after a yes, and words that only that mail has.
QUESTIONS = {
    "a move": (LETTERS["a question about a move"], "carol", "bob played e7o/"),
    "a hint": (letters.hint, "bob", "bob played"),
    "a preview": (LETTERS["a preview"], "carol", "bob played e7o/"),
    "a moderator's command": (announcement, "bob", "Bring a board"),
    "an alert's question": (guessed_verdict, "dave", "has let you in"),
    "a report's question": (guessed_action, "carol", "paused"),
    "stopping": (after_board("Please stop emailing me"), "bob", "PBM Mail stopped"),
    "starting": (start_question, "bob", "Your mail is on"),
    "resigning all": (after_board("resign all"), "bob", "You have given up all"),
    "deleting": (after_board("delete my account"), "bob", "The account bob is closed"),
    "sending words": (held_back("octex challenge bob carol"), "carol", "Shall we play"),
    "inviting": (held_back("octex challenge bob erin@example.org"), "erin", "bob invites you"),
    "a proposed name": (LETTERS["a proposed name"], "erin", "New Octex Board 101 Erin"),
    "a member's invitation": (LETTERS["a member's invitation"], "carol", "New Octex Board"),
    "an import's invitation": (letters.imported, "erin", "New Octex Board"),
    "a tournament's invitation": (letters.tournament_invitation, "bob", "You are entered"),
    "a partner's request": (partner_request, "carol", "bob is your partner"),
}


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_same_words_agree_to_each_question(club, mod, kind):
    ask, reader, news = QUESTIONS[kind]
    question, agreed = ask(club, mod), []
    for words in (*YES, *NOT_YES):
        with taken_back(club):
            agreed += [words] * (news in told(club.reply(question, words), reader))
    assert set(agreed) == set(YES) - set(ACKNOWLEDGED.get(kind, ()))


def test_a_tournaments_invitation_is_known_whatever_its_subject_has_become(club, mod):
    mod("tournament create Autumn octex --quiet")
    invitation = letters.tournament_invitation(club, mod)
    subjects = [
        *("", "Re:", "Hello", "About the tournament", "AW: [Club] PBM Tourn...", "Octex Board 101"),
        *("Re: PBM Tournament Autumn invitation", "Tournamnet", "Entering", "From Bob"),
    ]
    for subject in subjects:
        for words in ("Count me in", "yes"):
            with taken_back(club):
                post = club.mail("bob", subject, words, In_Reply_To=invitation.message_id)
                assert "Tournament Cup You are entered" in told(post, "bob"), (subject, words)


@pytest.mark.parametrize("first", ["yes", "no"])
def test_a_second_answer_sends_no_announcement(club, first):
    question = announcement(club, None)
    assert len(club.reply(question, first).all_to("bob")) == (first == "yes")
    assert not club.reply(question, "yes").all_to("bob")


@pytest.mark.parametrize("first", ["yes", "no"])
def test_a_second_answer_sends_no_warning(club, first):
    question = club.reply(report(club, None), "I am warning her: Be kind").only
    assert ("Be kind" in told(club.reply(question, first), "carol")) == (first == "yes")
    assert [letter.to for letter in club.reply(question, "yes")] == ["alice@example.org"]


HELD = {
    "a message": (LETTERS["a held message"], "carol", "Is Alice a moderator?"),
    "a question for a person": (
        lambda club, _: club.mail("bob", "Who runs this club, is it you?").only,
        *("alice", "Who runs this club"),
    ),
    "a moderator's answer": (
        lambda club, _: club.reply(report(club, _), "Approve of it I do not").only,
        *("bob", "Approve of it I do not"),
    ),
}


@for_each("kind", HELD)
def test_an_answer_about_held_words_is_never_passed_on_in_their_place(club, kind):
    hold, reader, words = HELD[kind]
    question = hold(club, None)
    with taken_back(club):
        assert "Nothing was passed on" in club.reply(question, "No thanks").only.text
        club.reply(question, "chat").assert_refused("nothing to pass on")
    again = club.reply(question, "yes").only
    assert words in club.reply(again, "chat").to(reader).text


def test_a_yes_far_below_a_greeting_does_not_fault(club):
    question = LETTERS["a question about a move"](club, None)
    for greetings in (8, 9, 10):
        with taken_back(club):
            assert club.reply(question, "Hello\n" * greetings + "yes\nthanks").all_to("bob")
