"""Playing as a newcomer does: by replies alone."""

from random import Random

from pbm._matches.actors import House
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._matches.turns import Move
from tests.support.club import address_of


def join(club, name):
    """Write "hi" from NAME@example.org and answer with the name. Returns the first board."""
    return club.reply(club.mail(name.lower(), "hi").only, name).only


def play_out(club, game="octex", board=101):
    """Each person answers the newest mail that they have, until the game is over."""
    rng = Random(0)
    while (match := club.match(game, board)).state is State.PLAYING:
        seat = next(seat for seat in match.seats if seat.due)
        move = rng.choice(list(match.position.game.legal_moves(match.side_of(seat))))
        if seat.is_person:
            inbox = [mail for mail in club.everything if mail.to == address_of(seat.name.lower())]
            club.reply(inbox[-1], move)
        else:
            perform(match, House(seat.number), Move(move))
            club.collect()
        assert club.match(game, board).digest != match.digest, club.outcome
