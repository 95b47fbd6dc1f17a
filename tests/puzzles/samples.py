"""Games that hold a puzzle."""

from pbm._house.driver import do_owed
from pbm._puzzles import puzzles
from pbm._reviews.jobs import HOUSE_JOBS
from pbm._text import HOUR

#: After all of these, X wins in two with a3x\.
OPENING = ["g5o/", "c3x\\", "a9o\\", "a5x/", "g1o\\", "c5x\\", "e1o/"]


def play(club, moves, board=101):
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    for number, move in enumerate(moves):
        name = ("alice", "bob")[number % 2]
        club.mail(name, f"octex move {board} $ME {move}").assert_accepted()


def finish_a_game(club, board=101):
    """Bob resigns with a win in hand."""
    play(club, OPENING, board)
    club.mail("bob", f"octex resign {board} $ME").assert_accepted()


def search(club):
    """The numbers of the Octex puzzles that the server has then found."""
    club.now += HOUR
    assert do_owed(club.home, HOUSE_JOBS) == []
    return [each for each in puzzles.numbers(club.home, "octex") if each >= puzzles.FIRST_FOUND]
