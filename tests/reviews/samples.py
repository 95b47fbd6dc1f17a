"""Games to review, and a way to have the house catch up."""

from pbm._matches.actors import House
from pbm._matches.perform import perform
from pbm._matches.turns import Move
from pbm._records.model import Event
from pbm._reviews.driver import coach_owed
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


def coached(club):
    coach_owed(club.home)
    return club.collect()


def prose(letter):
    return " ".join(letter.text.split())
