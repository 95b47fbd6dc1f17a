"""A move alone on its line is played only if the lines around it leave it alone."""

import pytest

from tests.support.cases import for_each
from tests.support.letters import taken_back, told
from tests.support.played_once import played_once

MARKING = "c1,d1,c2,d2,c3,d3,c4,d4,c5,d5,e3,a3,pass,pass"
#: The game with its options, and the moves so far.
BOARDS = {
    "opening": ("chess", "e4,e5,Nf3,Nc6"),
    "promotion": ('chess -fen="8/1P6/8/8/8/8/k7/4K3 w - - 0 1"', ""),
    "marking": ("go -size=5", MARKING),
    "marked": ("go -size=5", f"{MARKING},dead a3"),
    "three-one": ("backgammon", ""),
    "checkers": ("checkers", ""),
    "octex": ("octex", ""),
}
#: Each reply with the move that its question offers. " / " is a line break.
ASKED = {
    "marked": {
        "agree / only if e3 is dead as well": "agree",
        "agree / but e3 is dead too": "agree",
        "Agree / Except that e3 is dead": "agree",
        "agree / if e3 is dead": "agree",
    },
    "marking": {
        "dead a3 / and e3 too": "dead a3 e3",
        "dead a3 / Also the stone on e3": "dead a3 e3",
        "dead a3 / and the other one too": "dead a3",
    },
    "three-one": {"8/4 / 6/5": "8/4", "8/4 / and 6/5": "8/4"},
    "promotion": {
        "b8=Q / actually a rook": "b8=R",
        "b8=Q / make that a knight": "b8=N",
        "b8=Q / no wait, make it a rook": "b8=R",
        "b8=Q / Nice game. / A bishop instead": "b8=B",
    },
    "opening": {
        "My friend suggested /  / Nxe5 /  / but I need to think.": "Nxe5",
        "I nearly played / Nxe5": "Nxe5",
        "Sorry, I nearly played / Nxe5": "Nxe5",
        "Last time you beat me with / Bc4": "Bc4",
        "The book gives: / Bb5": "Bb5",
        "Nxe5 / would lose a piece, so I need to think.": "Nxe5",
        "Don't play this yet. / Bb5": "Bb5",
        "Bb5 / sorry, wrong square": "",
        "Bb5 / Oops, wrong game!": "",
        "Bb5 / no, the other one": "",
    },
    "checkers": {"Free tomorrow? / 10-14": "10-14"},
    "octex": {"e5x/ / unless you object": "e5x/", "I almost chose / e5x/": "e5x/"},
}
COMMENTS = [
    "Sorry for the wait",
    "Nice move, but I'm not worried",
    "Actually that was a good game",
    "Thanks for the game",
    "How was your holiday?",
    "Good luck :)",
]
BELOW = [
    "And good luck to you too",
    "No hurry",
    "Sorry, busy week",
    "Oops, I missed that",
    "Would you like another game after this?",
    "If you like, we can meet at 7pm",
    "I meant to say, happy birthday",
    "Better luck next time",
]
ABOVE = ["My move is", "Hi Bob,", "Sorry for the wait, my move:", "Here goes", "I'll play"]


def last_move(club, game, board=101):
    return [event.text for event in club.match(game, board).events()][-1:]


def at_board(make_club, name):
    """The club, the game, who is to move, and their letter."""
    club = make_club(seed=23)
    (game, _, options), moves = BOARDS[name][0].partition(" "), BOARDS[name][1]
    post = club.mail("alice", f"{game} challenge alice bob {options}")
    for move in [*filter(None, moves.split(",")), None]:
        position = club.match(game).position
        mover = position.names[position.to_move[0]]
        if move:
            post = club.mail(mover, f"{game} move 101 $ME {move}")
    return club, game, mover, post.to(mover)


@pytest.mark.parametrize("name", ASKED)
def test_a_move_that_does_not_stand_alone_brings_one_question(make_club, name):
    club, game, mover, letter = at_board(make_club, name)
    before = club.match(game).turn
    for words, offered in ASKED[name].items():
        with taken_back(club):
            post = club.reply(letter, words.replace(" / ", "\n"))
            assert club.match(game).turn == before, words
            assert post.only.subject.endswith("question"), words
            if not offered:
                assert "Did you mean" not in post.only.text, words
                continue
            assert f"Did you mean {offered}?" in told(post, mover), words
            club.reply(post.only, "yes")
            assert club.match(game).turn > before, words


def test_a_move_that_only_tempts_is_previewed(make_club):
    club, game, _, letter = at_board(make_club, "opening")
    post = club.reply(letter, "I was tempted by\nNxe5\nbut it loses a piece.")
    assert post.only.subject.endswith("preview") and last_move(club, game) == ["Nc6"]


def test_ordinary_comments_go_with_the_move(make_club):
    club, game, _, letter = at_board(make_club, "opening")
    below = [f"Bb5\n{words}" for words in COMMENTS + BELOW]
    for words in below + [f"{words}\nBb5" for words in COMMENTS + ABOVE]:
        with taken_back(club):
            post = club.reply(letter, words)
            assert last_move(club, game) == ["Bb5"], words
            assert words not in below or words[4:] in told(post, "bob")


@pytest.fixture
@played_once
def waiting(club):
    for rival in ("bob", "carol"):
        club.mail("alice", f"chess challenge alice {rival}")
    return club.mail("alice", "waiting").only


@for_each(
    ("words", "offered"),
    [
        ("sorry, 101 should be c4", "c4"),
        ("chess 101 no wait, c4", "c4"),
        ("Oops, make the first one c4", "c4"),
        ("ignore 101", "e4"),
    ],
)
def test_a_later_line_corrects_the_board_that_it_names(club, waiting, words, offered):
    post = club.reply(waiting, f"chess 101 e4\nchess 102 d4\n{words}")
    assert [last_move(club, "chess", board) for board in (101, 102)] == [[], ["d4"]]
    (question,) = [each for each in post if each.subject.endswith("question")]
    assert words not in told(post, "carol")
    club.reply(question, "yes")
    assert last_move(club, "chess") == [offered]


@pytest.mark.parametrize("words", ["but only if it is safe", "sorry, wrong square"])
def test_a_line_for_a_board_must_stand_alone_too(club, waiting, words):
    club.reply(waiting, f"chess 101 e4\n{words}\nchess 102 d4\nSorry for the wait")
    assert [last_move(club, "chess", board) for board in (101, 102)] == [[], ["d4"]]


def test_a_move_with_another_number_or_side_is_not_played(make_club):
    club, game, _, letter = at_board(make_club, "opening")
    for move in ("3...d4", "2. d4", "17. Bc4", "...d4", "3\u2026d4"):
        for post in club.reply(letter, move), club.mail("alice", f"chess move 101 $ME {move}"):
            assert "White's move 3" in told(post, "alice"), move
        assert last_move(club, game) == ["Nc6"]
    letter = club.reply(letter, "3. d4").to("bob")
    assert "Black's move 3" in told(club.reply(letter, "3. d5"), "bob")
    club.reply(letter, "3... d5")
    assert last_move(club, game) == ["d5"]
