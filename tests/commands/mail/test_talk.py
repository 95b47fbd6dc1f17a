"""Words in a reply: passed on, or asked about, but never played."""

from random import Random

import pytest

from pbm._accounts.limits import TALK_IN_A_ROW
from pbm._mail.expiry import sweep
from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.club import password_of
from tests.support.played_once import played_once
from tests.support.readers import prose

PASSWORD = password_of("alice")


@pytest.fixture
@played_once
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club):
    return [event.text for event in club.match().events()]


def asked(post, words):
    """The one letter, which goes to the sender and is a question."""
    assert post.only.subject.endswith(" question") and words in prose(post.only)
    return post.only


@for_each(
    "words",
    [
        "Good luck!",
        "Help me out here",
        "Show me what you have got",
        "Help, I am losing",
        "Pass the salt",
        "Challenge accepted!",
        "Open to a draw?",
        "Set your alarm",
        "Move along",
        "Alice here, sorry for the wait",
        "Back on the 14th\nAlice Smith",
        "yes",
    ],
)
def test_words_reach_the_opponent_and_the_mover_is_told(club, board, words):
    post = club.reply(board, words)
    assert f"alice writes:\n  {words.splitlines()[0]}\n" in post.to("bob").text
    assert "still your turn" in prose(post.all_to("alice")[0])
    assert "still your turn" not in prose(post.to("bob")) and moves(club) == []


def test_the_mover_is_told_even_with_no_echo(club, board):
    club.mail("alice", "set $ME mail turns")
    assert "still your turn" in prose(club.reply(board, "Thinking...").to("alice"))


def test_words_pass_off_turn_from_an_old_mail_and_after_the_game(club, board):
    bobs = club.reply(board, "e5x/").to("bob")
    assert "Take your time" in club.reply(board, "Take your time").to("bob").text
    assert "bold" in club.reply(bobs, "Your e5x/ was bold").to("alice").text
    end = club.reply(bobs, "resign").to("alice")
    words = "Good game! I feared c3x/ and thought I would resign"
    assert words in club.reply(end, words).assert_accepted().to("bob").text
    club.reply(end, "c3x/").assert_refused("game is over")


@for_each("typed", ["chat try c3x/", "Chat: try c3x/", "chat\ntry c3x/"])
def test_chat_sends_words_as_they_are(club, board, typed):
    assert "alice writes:\n  try c3x/\n" in club.reply(board, typed).to("bob").text
    assert moves(club) == []


@for_each(
    ("typed", "comment"),
    [
        ("c3x/ good luck", "good luck"),
        ("C3-3, good luck!", "good luck!"),
        ('I will try "c3 x /" this time', None),
        ("My move is c3x/. Beat that!", "Beat that!"),
        ("c3x/!", None),
    ],
)
def test_a_move_among_words_is_played_only_after_a_yes(club, board, typed, comment):
    question = asked(club.reply(board, typed), "Did you mean c3x/?")
    assert moves(club) == []
    text = club.reply(question, "Yes!").to("bob").text
    assert moves(club) == ["c3x/"]
    assert f"alice writes:\n  {comment}\n\n" in text if comment else "writes" not in text
    club.reply(question, "yes").assert_refused("replied to an old mail")


def test_a_move_as_the_subject_is_asked_about(club, board):
    for subject in ("resign", "c3x/"):
        post = club.mail("alice", subject, In_Reply_To=board.message_id)
        question = asked(post, f"Did you mean {subject}?")
    club.reply(question, "yes")
    assert moves(club) == ["c3x/"]


def test_chat_answers_a_question_once_and_plays_nothing(club, board):
    question = asked(club.reply(board, "I might resign"), "Did you mean resign?")
    again = asked(club.reply(question, "What do you mean?"), "Did you mean resign?")
    assert "  I might resign\n" in club.reply(again, "chat").to("bob").text
    club.reply(question, "chat").assert_refused("nothing to pass on")
    club.reply(question, "yes").assert_refused("named no move")
    club.reply(question, "e5x/")
    assert moves(club) == ["e5x/"]


def test_a_command_with_words_after_it_is_not_guessed(club, board):
    asked(club.reply(board, "Resign now"), "Did you mean resign?")
    notice = club.mail("alice", "help").only
    club.reply(notice, "e5x/").assert_refused("To move or to talk, reply to a board")
    assert moves(club) == []


def test_words_for_the_house_are_not_said_to_be_passed_on(club):
    board = club.mail("alice", "octex challenge alice house").to("alice")
    club.reply(board, "Nice one").assert_refused("the house reads no mail")
    asked(club.reply(board, "c3x/ then"), "Did you mean c3x/?")


def test_a_wish_that_is_told_to_the_house_learns_its_command(club):
    board = club.mail("alice", "octex challenge alice house").to("alice")
    assert "invitation?" in club.reply(board, "You might invite sue@home.test").only.subject
    club.reply(board, "sue@home.test").assert_refused('reply with "invite"')
    club.reply(board, "Something else entirely").assert_refused('"help commands"')


def test_a_subject_with_no_password_is_shown_a_reply_that_needs_none(club):
    refusal = club.mail("alice", "message bob", "Shall we play?").only
    assert "with no password:\n  message TO..." in refusal.text
    assert "Shall we play?" in club.reply(refusal, "message bob\nShall we play?").to("bob").text


def test_no_drops_a_question(club, board):
    question = club.reply(board, "Maybe c3x/").only
    assert "Nothing was played" in club.reply(question, "No").only.text
    club.reply(question, "yes").assert_refused("named no move")
    assert moves(club) == []


@pytest.mark.parametrize("answer", ["yes", "chat"])
def test_a_question_lasts_only_while_the_position_does(club, board, answer):
    question = club.reply(board, "Maybe c3x/").only
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1x/")
    post = club.reply(question, answer)
    post.assert_refused("replied to an old mail")
    assert len(post) == 1 and moves(club) == ["e5x/", "a1x/"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("c3x/ or c3o/?", "They name c3x/ and c3o/"),
        ("z9x/ good luck", "seem to hold a move"),
        ("word " * 700 + "c3x/", "too long"),
    ],
    ids=["two", "illegal", "long"],
)
def test_without_one_legal_move_there_is_no_yes(club, board, typed, reason):
    question = asked(club.reply(board, typed), reason)
    club.reply(question, "yes").assert_refused("named no move")
    assert typed[:12] in club.reply(question, "chat").to("bob").text and moves(club) == []


def test_a_move_out_of_turn_or_for_an_old_board_is_not_given_away(club, board):
    bobs = club.reply(board, "e5x/")
    asked(club.reply(bobs.to("alice"), "I play c3x/"), "not your turn")
    club.reply(bobs.to("bob"), "a1x/")
    question = asked(club.reply(board, "Play c3x/"), "replied to an old mail")
    club.reply(question, "yes").assert_refused("named no move")


def test_an_offer_is_not_answered_by_a_guess(club, board):
    club.reply(club.reply(board, "e5x/").to("bob"), "a1x/")
    offer = club.mail("bob", "octex move 101 $ME draw").to("alice")
    asked(club.reply(offer, "No way"), "Did you mean reject?")
    question = asked(club.reply(offer, "I accept, well played"), "Did you mean accept?")
    assert "game is over" in club.reply(question, "yes").to("bob").text


def test_words_below_the_quote_or_under_a_new_subject_wait_for_chat(club, board):
    body = f"> {board.text.splitlines()[0]}\n\nHave fun"
    post = club.mail("alice", f"Re: {board.subject}", body, In_Reply_To=board.message_id)
    assert "Have fun" in club.reply(asked(post, "below the quote"), "chat").to("bob").text
    for subject in ("Away until Monday", f"Away until Monday (was: {board.subject})"):
        post = club.mail("alice", subject, "I am away.", In_Reply_To=board.message_id)
        asked(post, "Subject of its own")
    assert club.mail("alice", board.subject, "No prefix", In_Reply_To=board.message_id).to("bob")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (f"alice {PASSWORD} e5x/", "may hold a password"),
        (f"Hello\n101 alice {PASSWORD} e5x/", "may hold a password"),
        (f"alice {PASSWORD}", "may hold a password"),
        (f"Is my password {PASSWORD}?", "may hold a password"),
        (f"Hello\noctex move 101 alice {PASSWORD} e5x/", "may hold a password"),
        (f"octex mvoe 101 alice {PASSWORD} e5x/", "may hold a password"),
        (f"queue alice {PASSWORD} e5x/", "leave out your userid"),
        (f"chat alice {PASSWORD}\nhello", "leave out your userid"),
        (f"vacation {PASSWORD} 5", "whole number of days"),
        ("message carol I fear the corner", "Your words were not passed on"),
        ("set mail weekly", '"turns", "daily" or "off"'),
    ],
)
def test_what_may_be_secret_is_neither_passed_on_nor_kept(club, board, typed, reason):
    post = club.reply(board, typed)
    assert PASSWORD not in post.assert_refused(reason).text and len(post) == 1
    assert PASSWORD.encode() not in club.on_disk()


RANKS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]
SUITS = {"C": ("clubs", "♣"), "D": ("diamonds", "♦"), "H": ("hearts", "♥"), "S": ("spades", "♠")}


def spellings_of(card):
    rank, (suit, sign) = card[0], SUITS[card[1]]
    word = "ace" if rank == "A" else RANKS[int(rank) - 1]
    return [card, card.lower(), card[::-1], f"{rank}{sign}\ufe0f", f"{word} of\n{suit}"]


@pytest.fixture
def table(club):
    letter = club.mail("alice", "octrix challenge alice bob").to("alice")
    match = club.match("octrix")
    return letter, list(match.position.game.legal_moves(match.side_of(match.seats[0])))


@pytest.mark.slow
def test_no_card_in_hand_is_passed_on_unasked(club, table):
    (letter, hand), rng = table, Random(1)
    frames = [
        "Play {}",
        "{}!",
        "Hi, I lay\n{} now\nbye",
        "({})",
        "so...{}-good luck",
        "{}😀",
        "I say *{}*, ok",
    ]
    for card in hand[:8]:
        club.now += 3600  # only so many lone words an hour are checked for being the password
        for spelling in spellings_of(card):
            asked(club.reply(letter, rng.choice(frames).format(spelling)), f"Did you mean {card}?")
    assert not club.match("octrix").seats[0].face_down


def test_half_a_card_is_not_passed_on(club, table):
    letter, hand = table
    rank, suit = next(card for card in hand[:8] if card[0] != "A")
    suit_name = {"C": "club", "D": "diamond", "H": "heart", "S": "spade"}[suit]
    for words in (rank, f"I play my {rank}", f"{rank}-{suit} good luck", f"Leading a {suit_name}"):
        assert club.reply(letter, words).only.to.startswith("alice")


def test_words_on_the_line_of_a_message_are_told_where_to_go(club, board):
    assert "below the line of names" in prose(club.reply(board, "message bob hello there").only)


def test_the_words_of_a_face_down_card_wait_with_it(club, table):
    letter, (card, *_) = table
    laid = club.reply(club.reply(letter, f"{card} take that").only, "yes").only
    assert club.match("octrix").seats[0].face_down == card
    asked(club.reply(laid, f"I hope that {card} was right"), "Did you mean")
    assert "It's a fine day" in club.reply(laid, "chat It's a fine day").to("bob").text


def test_a_message_is_answered_by_reply_but_gives_no_card_away(club, table):
    letter = club.mail("bob", "message $ME alice", "Tea?").to("alice")
    answer = club.reply(letter, "Gladly").to("bob")
    assert answer.subject == "PBM Message from alice" and "  Gladly\n" in answer.text
    assert "Good" in club.reply(answer, "Good").to("alice").text
    held = club.reply(letter, table[1][0]).only
    assert "may hold a move for Octrix Board 101" in prose(held)
    assert table[1][0] in club.reply(held, "chat").to("bob").text
    club.mail("bob", "set $ME block alice")
    assert not club.reply(letter, "Hello?").all_to("bob")


def test_the_same_words_pass_once_unless_they_are_marked(club, board):
    assert club.reply(board, "Thanks").to("bob")
    question = asked(club.reply(board, "thanks"), "same words before")
    assert not club.reply(board, "chat Thanks")
    assert club.reply(question, "chat").to("bob")
    other = club.mail("alice", "octex challenge alice carol").to("alice")
    assert club.reply(other, "Thanks").to("carol")


def test_a_player_is_told_before_the_silence_and_can_end_it(club, board):
    for number in range(TALK_IN_A_ROW.size):
        assert club.reply(board, "ho" + "o" * number).to("bob")
    asked(club.reply(board, "one more"), "get no answer")
    assert not club.reply(board, "and another")
    assert club.reply(board, "help").only.subject == "PBM Help"
    asked(club.reply(board, "c3x/ at last"), "Did you mean c3x/?")
    assert club.reply(board, "chat\nI am a person").to("bob")
    assert club.reply(board, "and another").to("bob")


def is_passed_on(letter):
    return ("bob" if letter.to.startswith("alice") else "alice") + " writes:" in new_part(letter)


def new_part(letter):
    return letter.text.partition("Before that:")[0]


@pytest.mark.parametrize(
    "text", ["I am away.", "Ticket no. {}0000 is open", "Chat with us: {}0000"]
)
@pytest.mark.parametrize("start", ["octex challenge alice bob", "message bob"])
def test_two_unmarked_auto_responders_fall_silent(make_club, start, text):
    club = make_club("")
    waiting, count = list(club.reply(club.mail("alice", "help").only, f"{start}\nHello")), 0
    while waiting:
        count += 1
        waiting += club.reply(waiting.pop(0), text.format(count))
        assert count <= (24 if "{}" in text else 12)
    passed_on = [x for x in club.everything if is_passed_on(x) and "Hello" not in new_part(x)]
    assert len(passed_on) == (2 * TALK_IN_A_ROW.size if "{}" in text else 2)


def test_held_words_go_with_the_account_and_with_time(club, board):
    club.reply(board, "c3x/ and a confidence")
    club.now += 32 * DAY
    sweep(club.home)
    assert club.db.table("prompts").count == 0
    club.reply(board, "c3x/ and a confidence")
    club.mail("alice", "signoff $ME")
    assert club.db.table("prompts").count == 0
