"""Words that are no talk are held, and what is offered for them is what they asked for."""

import pytest

from pbm._accounts import blocking, users
from pbm._accounts.users import Mailing
from pbm._matches import offers, queues
from pbm._matches.match import State
from pbm.commands._mail.replies.finding_moves import Legal, Spot, without
from pbm.commands._mail.replies.moderator_actions import is_order
from tests.support import letters
from tests.support.cases import for_each
from tests.support.readers import prose


@pytest.fixture
def club(make_club):
    return make_club(letters.SETTINGS)  # in which alice moderates


def start(club, other="carol", board=101):
    club.mail("bob", f"octex challenge {other} bob")
    return club.mail(other, f"octex move {board} $ME a1o/").to("bob")


def moves(club):
    return [event.text for event in club.match().events()][1:]


def user(club, name="bob"):
    return users.find(club.home, name)


def test_a_move_that_is_taken_back_is_not_played(club):
    board = start(club)
    for words in ("actually scratch that, let me sleep on it", "Hmm, on second thoughts no"):
        assert "take its move back" in prose(club.reply(board, f"c3o/\n\n{words}").only)
    assert not moves(club)


def test_words_for_the_server_are_held_and_answered(club):
    board = start(club)
    for words, answer in {
        "x on g5, forward slash": "Did you mean g5x/",
        "I'm changing jobs, please use bob.new@example.org": "sent to bob.new@example.org?",
        "How do I change my email?": 'reply "reset"',
        "Thank you for your email. I am out of the office until 14 March.": "automatic answer",
        "Moderator: I think she has help. Don't tell her.": 'Reply "report"',
        "Can you remind me about this on Saturday?": "cannot remind you",
        "note that she is weak on the left": "like a private note",
        "lol I should just resign now. c3o/": "Did you mean c3o/?",
        "c3o/ no wait, g5x/": "Did you mean g5x/?",
        "g5x/ instead of c3o/": "They name g5x/ and c3o/",
    }.items():
        letter = club.reply(board, words).only
        assert letter.to == "bob@example.org" and answer in prose(letter), words


def test_a_word_for_the_moderator_below_a_move_goes_to_them_alone(club):
    post = club.reply(start(club), "c3o/\nModerator: she is using a computer")
    assert moves(club) == ["c3o/"] and "computer" not in post.to("carol").text
    post = club.reply(next(each for each in post if each.subject.endswith("question")), "report")
    assert "using a computer" in post.to("alice").text and not post.all_to("carol")


def test_an_address_in_a_signature_brings_no_question(club):
    assert len(club.reply(start(club), "c3o/\nBob Ray | Ray & Co | bob@example.org")) == 2


def test_a_wish_for_other_mail_is_not_one_for_none(club):
    board = start(club)
    club.reply(club.reply(board, "Too many emails!! Could I just get one a day please").only, "yes")
    assert user(club).mail is Mailing.DAILY
    club.reply(club.reply(board, "can I go back to getting each move as it happens").only, "yes")
    assert user(club).mail is Mailing.ALL
    club.reply(club.reply(board, "The picture isnt loading, can I have plain text").only, "yes")
    assert user(club).html == 0


@pytest.mark.parametrize("answer", ["yes", "report"])
def test_a_rude_player_can_be_blocked_or_reported(club, answer):
    offer = club.reply(start(club), "I don't want any more messages from her, she's rude").only
    post = club.reply(offer, answer)
    assert blocking.blocks(club.home, user(club).id, user(club, "carol").id) == (answer == "yes")
    assert bool(post.all_to("alice")) == (answer == "report") and not post.all_to("carol")


def test_a_move_and_a_plan_in_one_sentence_are_both_offered(club):
    post = club.reply(club.reply(start(club), "c3o/ and if g3x/ then I play g5x/").only, "yes")
    assert moves(club) == ["c3o/"] and "g5x/" not in post.to("carol").text
    (line,) = queues.lines_of(club.match().seat_of(user(club)))
    assert list(line.moves) == ["g3x/", "g5x/"]


def test_a_refusal_in_words_is_offered_as_reject(club):
    start(club)
    asked = club.mail("carol", "octex move 101 $ME undo").to("bob")
    club.reply(club.reply(asked, "Sorry mate, a move's a move").only, "yes")
    assert not offers.open_offer(club.match()) and len(club.match().events()) == 1


def test_prose_about_two_boards_gets_a_question_for_each(club):
    start(club), start(club, "alice", 102)
    waiting = club.mail("bob", "waiting bob").only
    first, second = club.reply(waiting, "c3o/ against Carol and g5x/ against Alice")
    assert "Did you mean c3o/?" in prose(first) and "Did you mean g5x/?" in prose(second)
    resign, play = club.reply(waiting, "resign 102, and in 101 play c3o/")
    assert resign.subject == "Octex Board 102 question" and "mean resign?" in prose(resign)
    club.reply(play, "yes")
    assert moves(club) == ["c3o/"] and club.match().state is State.PLAYING


def test_a_vacation_for_later_is_booked(club):
    offer = prose(club.mail("bob", "Hello", "I'm away from 1 April to 10 April").only)
    assert "book a vacation of 10 days, from 1 April 2030 to 10 April" in offer


def test_a_moderators_order_does_not_reach_the_reporter(club):
    report = club.reply(start(club), "report She is rude").to("alice")
    assert club.reply(report, "Suspend Carol for a week please").only.to == "alice@example.org"
    for words in ("Please mute carol", "Carol should be thrown out", "OK, kick her out"):
        assert is_order(words, ["carol"]), words
    for words in ("I'll have a word with Carol", "Thanks. Carol is new here", "We know Carol"):
        assert not is_order(words, ["carol"]), words


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("I'll play the 7S. Beat that Bob!", "Beat that Bob!"),
        ("Hi. I go 7S and hope! Your turn.", "Hi. Your turn."),
        ("Hi Bob,\nmy card is 7S\nCheers", "Hi Bob,\nCheers"),
        ("7S, good luck", "good luck"),
        ("7S is my card", ""),
    ],
)
def test_no_piece_of_a_sentence_is_left_as_a_comment(text, comment):
    at = text.index("7S")
    assert without(Spot(at, at + 2, Legal("7S")), text) == comment


@pytest.mark.parametrize("text", ["I am out of the office.", "Please write to desk@example.org"])
def test_an_auto_responder_whose_words_are_held_falls_silent(make_club, text):
    club = make_club("")
    waiting, count = [start(club, "alice")], 0
    while waiting:
        count += 1
        waiting += club.reply(waiting.pop(0), text)
        assert count <= 12 and all(each.to == "bob@example.org" for each in waiting)


@pytest.mark.usefixtures("begun")
@for_each(
    ("comment", "is_passed_on"),
    [
        ("Greetings from the hospital, where the tea is dreadful", True),
        ("On the hospital ward with my phone", True),
        ("Mum's in hospital. Can you pause it?", False),
        ("In hospital for two weeks", False),
        ("Having surgery, so I'll be offline", False),
    ],
)
def test_private_news_beside_a_move_is_held_only_as_a_requests_reason(club, comment, is_passed_on):
    letter = club.mail("alice", "octex show 101").only
    post = club.reply(letter, f"c3o/\n{comment}")
    assert club.match().turn == 4
    assert (comment in post.to("bob").text) == is_passed_on
