"""Games to review, and a way to have the house catch up."""

from pbm._house.driver import do_owed
from pbm._house.moves import MoveJob
from pbm._matches.actors import House
from pbm._matches.perform import perform
from pbm._matches.turns import Move
from pbm._records.model import Event
from pbm._reviews.jobs import HOUSE_JOBS, HintJob, ReviewJob
from tests.records.samples import played
from tests.support.paths import ROOT


def seed(game, events, *then):
    """The start of a whole game from seeds/, followed by these lines of a record."""
    ((setup, whole),) = played((ROOT / f"seeds/{game}-whole-game.pbm").read_text())
    return setup, [*whole[:events], *(Event(*line.split(" ", 1)) for line in then)]


def lose_at_octex(club, board=101):
    """On turn 6 bob lets alice win at once, and she does."""
    club.mail("alice", "octex challenge alice bob")
    for number, event in enumerate(seed("octex", 5, "X c3o\\", "O d4o/")[1]):
        name = ("alice", "bob")[number % 2]
        post = club.mail(name, f"octex move {board} $ME {event.text}").assert_accepted()
    return post


def house_plays(club, move):
    """In the second seat of Octex Board 101."""
    with club.db.transaction():
        perform(club.match(), House(1), Move(move))
    return club.collect()


def play_owed(home):
    return do_owed(home, [MoveJob])


def caught_up(club):
    return do_owed(club.home, HOUSE_JOBS)


def coached(club):
    do_owed(club.home, [HintJob, ReviewJob])
    return club.collect()
