"""Replies as people write them who know the classics from clubs and other servers."""

import pytest

from pbm._matches import queues
from tests.support.cases import for_each
from tests.support.letters import taken_back, told

KNIGHT_ON_D4 = "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Nd4 c3 Bc5"


def board_after(club, game, moves="", options=""):
    """The letter of the player to move."""
    post = club.mail("alice", f"{game} challenge alice bob {options}")
    for move in moves.split(";" if ";" in moves else None):
        post = club.reply(movers(post), move).assert_accepted()
    return movers(post)


def movers(post):
    return [letter for letter in post if "To move, reply" in letter.text][-1]


def outcome(club, letter, words):
    """What its writer is told."""
    with taken_back(club):
        return told(club.reply(letter, words), letter.to)


@for_each(
    ("game", "moves", "words", "played"),
    [
        ("connect4", "", "1. d", "d"),
        ("connect4", "", "1.d", "d"),
        ("connect4", "d", "2) 3", "c"),
        ("hex", "c3", "2. d4", "d4"),
        ("go", "", "1. Q16\nHave a good game", "q16"),
        ("reversi", "", "1. f5", "f5"),
        ("octex", "", "1. e5x/", "e5x/"),
        ("chess", "e4 e5", "2) Nf3", "Nf3"),
        ("checkers", "", "1. 11-15", "11-15"),
        ("checkers", "11-15", "1... 22-18", "22-18"),
        ("checkers", "11-15", "1 ...22-18", "22-18"),
    ],
)
def test_a_move_may_have_the_number_that_the_list_would_give_it(club, game, moves, words, played):
    assert f"played {played}." in outcome(club, board_after(club, game, moves), words)


@pytest.mark.parametrize(("game", "words"), [("connect4", "5. d"), ("checkers", "5. 11-15")])
def test_another_number_plays_nothing(club, game, words):
    said = outcome(club, board_after(club, game), words)
    assert "marked as number 5, and the next move is number 1. If you mean it" in said
    assert "alice played" not in said


def test_a_turns_mark_is_explained_where_moves_are_numbered_otherwise(club):
    post = club.reply(board_after(club, "chess", "e4 e5"), "Nf3#2")
    post.assert_refused('"#" counts the turns of both players, so this one is #3')


def test_a_conditional_line_needs_no_then(club):
    letter = board_after(club, "chess", "e4 e5")
    for line, moves in {
        "if 2...Nc6 3.Bb5": "Nc6 Bb5",
        "If Nc6, Bb5": "Nc6 Bb5",
        "if Nc6: Bb5": "Nc6 Bb5",
        "if 2... Nc6 3. Bb5 a6 4. Ba4": "Nc6 Bb5 a6 Ba4",
        "If 2... Nc6, then 3. Bb5 a6 4. Ba4": "Nc6 Bb5 a6 Ba4",
    }.items():
        with taken_back(club):
            post = club.reply(letter, f"2. Nf3\n{line}").assert_accepted()
            (queued,) = queues.lines_of(club.match("chess").seats[0])
            assert queued.moves == moves.split()
            assert "Bb5" not in post.to("bob").text
    for line, reason in {
        "if Nc6 Bb5 a6": "must end with a move of yours",
        "if Nc6 Bb6": "Move 2 of the line, for White: No bishop",
        "if Nc6 Bb5, if d6 d4": 'reads "if THEIRS then MINE"',
    }.items():
        with taken_back(club):
            club.reply(letter, f"2. Nf3\n{line}").assert_refused(reason)
            assert not club.match("chess").seats[0].queue


def test_chess_in_words(club):
    letter = board_after(club, "chess", KNIGHT_ON_D4)
    for words, answer in {
        "pawn takes knight": "played cxd4.",
        "Pawn takes knight on d4": "played cxd4.",
        "PxN": "played cxd4.",
        "cxd": "played cxd4.",
        "knight takes the pawn": "played Nxe5.",
        "queen takes knight": "No such capture",
        "pawn takes queen on d4": "No such capture",
        "I think pawn takes knight": "Did you mean cxd4?",
        "Kt-g5": "played Ng5.",
        "short castle": "played O-O.",
        "OO": "Did you mean O-O?",
        "00": "Did you mean O-O?",
        "Ooo": "Your words were passed on",
    }.items():
        assert answer in outcome(club, letter, words), words


def test_a_capture_in_words_that_fits_two_moves_names_them(club):
    letter = board_after(club, "chess", "e4 d5 e5 a6 c4 f5")
    club.reply(letter, "pawn takes pawn").assert_refused("Write cxd5 or exf6.")
    assert "played exf6." in outcome(club, letter, "en passant")


def test_a_swap_in_other_words_is_asked_about(club):
    letter = board_after(club, "hex", "c3")
    for words in "swap sides", "swap-pieces", "Swap colours":
        said = outcome(club, letter, words)
        assert "Did you mean swap?" in said
        assert "No comment will go with it" in said


@for_each(
    ("game", "moves", "yes", "no"),
    [
        ("backgammon", "24/14;double", "take", "drop"),
        ("backgammon", "24/14;concede single", "agree", "refuse"),
        ("go", "c3 pass pass dead", "agree", "resume"),
    ],
)
def test_yes_and_no_answer_what_the_game_asks(club, game, moves, yes, no):
    letter = board_after(club, game, moves)
    for words, answer in {
        "accept": f"played {yes}.",
        "reject": f"played {no}.",
        "decline": f"played {no}.",
        "yes": f"Did you mean {yes}?",
        "I accept": f"Did you mean {yes}?",
        "no": f"Did you mean {no}?",
        f"accept\nno wait, {no}": f"Did you mean {no}?",
        f"decline\nactually {yes}": f"Did you mean {yes}?",
    }.items():
        assert answer in outcome(club, letter, words), words
    with taken_back(club):
        question = club.reply(letter, "yes").only
        assert f"played {yes}." in told(club.reply(question, "yes"), letter.to)
    # A command may have been written for a draw that the last move cancelled.
    post = club.mail(letter.to.partition("@")[0], f"{game} accept 101 $ME")
    post.assert_refused(f'play "{yes}" or "{no}"')


def test_accept_means_the_draw_while_one_is_on_offer(club):
    letter = board_after(club, "backgammon", "24/14;double\npropose")
    assert "The players agreed a draw" in outcome(club, letter, "accept")


def test_a_second_pass_in_words_is_asked_about(club):
    assert "Did you mean pass?" in outcome(club, board_after(club, "go", "pass"), "I pass too")


def test_go_is_counted_in_plain_words(club):
    letter = board_after(club, "go", "c3 pass pass")
    letter = club.reply(letter, "Nothing is dead").assert_accepted().to("alice")
    assert "played resume." in outcome(club, letter, "play on")


def test_a_face_beside_a_move_stays_whole(club):
    assert "alice writes: :)" in outcome(club, board_after(club, "chess"), "e4 :)")


def test_starting_this_game_over_is_no_question_about_the_rules(club):
    said = outcome(club, board_after(club, "chess", "e4 e5"), "can we start this game over")
    assert "Would you like to offer a draw" in said


@pytest.mark.parametrize("deed", ["resign", "accept"])
def test_an_ending_that_the_reply_takes_back_is_asked_about(club, deed):
    letter = board_after(club, "chess", "e4;e5;d4\npropose")
    for below, answer in {
        "no wait, exd4": "Did you mean exd4?",
        "actually no": f"Did you mean {deed}?",
        "Hang on, let me sleep on it": f"Did you mean {deed}?",
        "just kidding": f"Did you mean {deed}?",
        "Sorry, I have no time this month": "The game is over",
        "No way out. Well played!": "The game is over",
    }.items():
        assert answer in outcome(club, letter, f"{deed}\n{below}"), below


@for_each(
    ("game", "moves", "words", "answer"),
    [
        ("chess", "e4 e5 Nf3 Nc6 Bc4 Bc5", "Kg1", "played O-O."),
        ("chess", "e4 e5 Nf3 Nc6 Bc4 Bc5", "Kc1", "the squares between your king and that rook"),
        ("chess", "e4", "1. e4 e5", "played e5."),
        ("chess", "e4 e5 Nf3", "2.Nf3 Nc6", "played Nc6."),
        ("chess", "e4 e5", "1... e5 2. Nf3", "played Nf3."),
        ("chess", "e4 e5 Nf3", "2. Nc3 Nc6", "Did you mean Nc6?"),
        ("connect4", "", "middle", "played d."),
        ("connect4", "", "The centre column", "played d."),
        ("connect4", "", "far right", "played g."),
        ("connect4", "", "3rd column", "played c."),
        ("connect4", "", "Sorry, I was in the middle of dinner", "Your words were passed on"),
        ("go", "c3 pass pass", "None", "played dead."),
        ("go", "c3", "None", "Your words were passed on"),
    ],
)
def test_a_move_as_its_players_say_it(club, game, moves, words, answer):
    assert answer in outcome(club, board_after(club, game, moves), words)


def test_entering_from_the_bar_is_no_entry_to_a_tournament(club):
    letter = board_after(club, "backgammon", "24/14;roll")
    said = outcome(club, letter, "enter 21")
    assert "no checker on the bar" in said and "tournament" not in said


def test_a_refusal_of_the_draw_may_stand_above_the_move(club):
    letter = board_after(club, "chess", "e4;e5;Nf3\npropose")
    for words in "No thanks\nNc6", "No thanks.\n\nNc6":
        assert "played Nc6." in outcome(club, letter, words)
    for words in "No thanks. Nc6", "no draw\nNc6":
        assert "Did you mean Nc6?" in outcome(club, letter, words)
    assert "Which did you mean?" in outcome(club, letter, "Yes please\nNc6")


@pytest.mark.parametrize(("options", "is_told"), [("", True), ("-noswap", False)])
def test_how_to_play_has_the_swap_where_it_applies(club, options, is_told):
    assert ("may `swap`" in board_after(club, "hex", options=options).text) == is_told
