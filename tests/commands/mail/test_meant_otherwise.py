"""Replies that are near a wish, a name or talk, and mean something else."""

import pytest

from pbm._mail.format.model import Mail
from pbm._matches.match import State
from pbm.commands._mail.newcomers.names import Name, Said, read_answer
from tests.support.cases import for_each
from tests.support.moderator import MODERATED
from tests.support.played_once import played_once
from tests.support.readers import prose


@pytest.fixture
def club(make_club):
    return make_club(MODERATED)


@pytest.fixture
@played_once
def board(club):
    """Bob's 101, with carol. His 102 is with alice, and he is to move at both."""
    letter = club.mail("bob", "octex challenge bob carol").to("bob")
    club.mail("bob", "octex challenge bob alice")
    return letter


def offers(post):
    return [each for each in post.all_to("bob") if 'reply "yes"' in prose(each).lower()]


@for_each(
    ("is_list", "words"),
    [
        (True, "octex 101 c3o/\nresign 102"),
        (False, "c3o/\nresign 102"),
        (False, "I give up on board 102"),
        (False, "101 is going well. I resign 102."),
        (False, "I resign my game with Alice"),
    ],
)
def test_an_offer_is_about_the_board_that_is_named(club, board, is_list, words):
    post = club.reply(club.mail("bob", "waiting").only if is_list else board, words)
    assert not any("Line 2, octex 101" in each.text for each in post)
    (offer,) = offers(post)
    club.reply(offer, "yes")
    assert [club.match(board=n).state for n in (101, 102)] == [State.PLAYING, State.OVER]


@for_each("words", ["I resign board 105", "c3o/ is for 102", "c3o/\nresign 105"])
def test_nothing_is_offered_here_for_another_board(club, board, words):
    assert not offers(club.reply(board, words))


def test_a_board_in_an_aside_does_not_displace_the_letters(club, board):
    assert "Board 101" in prose(offers(club.reply(board, "I resign. See you at board 102!"))[0])


def test_a_bare_move_to_a_list_is_offered_where_it_is_legal(club, board):
    _, second = offers(club.reply(club.mail("bob", "waiting").only, "c3o/"))
    club.reply(second, "yes")
    assert [club.match(board=n).turn for n in (101, 102)] == [1, 2]


def answer(text):
    return read_answer(Mail(sender="tb@example.org", text=text))


def test_a_word_within_a_sentence_is_no_name():
    for text in ("Sure, count me in!", "Count me in", "Oui, avec plaisir !"):
        assert answer(text) is Said.YES, text
    for text in ("ok, bring it", "Ja, sehr gern", "yes, hook me in"):
        assert not isinstance(answer(text), Name), text
    for text in ("Bring it!", "Looks good", "Oui, volontiers"):
        assert not getattr(answer(text), "sure", False), text
    assert answer("tom please") == Name("tom", sure=True)


def test_words_about_the_opponent_are_held(club, board):
    for words in (
        "Can you have a word with Carol? I don't like her tone",
        "Carol's been horrid to me",
        "Carol keeps sending me nasty messages, can someone in charge have a word with her",
    ):
        held = club.reply(board, words).only
        assert 'Reply "chat"' in prose(held) and 'Reply "report"' in prose(held)
    assert "nasty" in club.reply(held, "report").to("alice").text
    post = club.reply(board, "c3o/\nCarol hasn't moved in ages, can you give her a poke")
    assert "poke" not in post.to("carol").text
    assert any("The server reminds carol by itself" in prose(each) for each in post.all_to("bob"))


@for_each(
    "words",
    [
        "Nice one, Carol",
        "Thanks Carol, my wife says she likes this opening",
        "Carol is it raining there too",
        "I have to leave the club early on Thursday, dentist",
    ],
)
def test_talk_is_passed_on(club, board, words):
    post = club.reply(board, words)
    assert words in prose(post.to("carol")) and not offers(post)


def test_calling_a_game_off_is_no_take_back(club, board):
    (offer,) = offers(club.reply(board, "can we cancel it and play octi instead"))
    assert "Octi" in offer.text


def test_a_question_about_directions_gets_the_facts(club, board):
    post = club.reply(board, "which letter is which direction again?")
    assert post.to("bob").subject.endswith("answer")


def test_a_vacation_until_the_end_of_the_month(club, board):
    for end in ("the month", "March"):
        (offer,) = offers(club.reply(board, f"On holiday til the end of {end}"))
        assert "end on 31 March" in prose(offer)
