"""Questions on the rules, and words that only look like them. All are model-written."""

import pytest

from pbm._views.blocks import Verbatim
from pbm.boards._registry import find_game, games
from pbm.commands._mail.replies.common_questions import on_rules
from pbm.commands._mail.replies.everyday_wishes import Want, wants_in
from tests.support.cases import for_each

#: A game, a question, and words of the paragraph that answers it.
QUESTIONS = """
backgammon | I got hit, what now? | goes to the bar
backgammon | he doubled me, what happens if I say no? | give this game up
backgammon | how do I type my move? | Write the whole play
checkers | can i skip my turn | You cannot pass
checkers | is jumping compulsory? | If you can capture, you must
checkers | can I jump over my own piece? | cannot jump your own
chess | what's stalemate? | Stalemate: the player to move
chess | what happens if we keep repeating the same moves? | for the third time
chess | how does the horse move? | A knight jumps
connect4 | does a slanted line count as a win? | on a diagonal
connect4 | what happens when a column fills up? | a column that is not full
go | why can't I take back straight away? | cannot take back at once
go | why did my stones disappear? | Fill the last liberty
go | do stones connect diagonally? | not diagonally
hex | can there be a draw? | never give a draw
hex | am I going top to bottom or left to right? | top edge to the bottom
hex | who has the first move? | moves first
octago | why did I lose a bud? | A branch dies when
octago | what happens if my tile doesn't fit anywhere? | is set aside
octago | when am I knocked out? | have none, you are out
octex | what if my move wins for both of us? | the player who laid it loses
octex | what happens if the board fills up | A full pyramid
octrix | When is the game over? | 88 or more
reversi | What if I have nowhere to go? | skips your turn
octex | I have three in a row, why haven't I won? | You need both
octi | What happens if I run out of prongs? | you can add no more
octi | can two pieces be on the same square? | as a stack
octrix | what rank is the ace? | with the ace lowest
octrix | can he see the card I put down? | told only that you have laid one
reversi | what are the dots on the board? | a dark spot
reversi | what happens if we have the same number? | Equal numbers draw
"""


@pytest.mark.slow
@for_each("row", QUESTIONS.strip().splitlines())
def test_a_question_gets_its_paragraph_and_the_way_to_all_the_rules(club, row):
    game, question, answer = row.split(" | ")
    board = club.mail("alice", f"{game} challenge alice house").to("alice")
    text = " ".join(club.reply(board, question).only.text.split())
    assert f'reply "{game} help" for all the rules' in text
    first = next(b for b in on_rules(question, [find_game(game)], is_talk=False) if is_quoted(b))
    assert answer in " ".join(first.text.split())


def is_quoted(block):
    return isinstance(block, Verbatim)


@for_each(
    "talk",
    [
        "Are you at home?",
        "Can I have your number?",
        "How is the new house?",
        "Who is coming?",
        "Can I go now?",
        "Is that fair?",
        "What if we meet for lunch?",
        "When do you get back?",
        "Am I winning?",
        "Is it my turn?",
        "Did my move go through?",
    ],
)
def test_talk_between_people_gets_no_rule(talk):
    assert not [game.name for game in games().values() if on_rules(talk, [game])]


@pytest.mark.parametrize(
    ("words", "want"),
    [
        ("why can't I take back my move?", Want.TAKE_BACK),
        ("can I take it back straight away?", Want.TAKE_BACK),
        ("what if we call it a draw?", Want.DRAW),
        ("can there be a rematch?", Want.REMATCH),
    ],
)
def test_a_request_in_like_words_is_still_one(words, want):
    assert wants_in(words) == [want]


def test_the_way_to_all_the_rules_works_from_a_lesson_too(club):
    told = club.reply(club.mail("alice", "learn octex").only, "What is a bump?").only
    assert "The published rules leave" in club.reply(told, "octex help").only.text
