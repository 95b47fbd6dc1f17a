"""Players who know only what their mail tells them, and who answer it by reply."""

import re

from pbm._accounts import users
from pbm._mail.format import tags
from pbm._matches import queries
from pbm._matches.actors import House
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from pbm._matches.turns import Move


def prose(letter):
    """Its text on one line, as a sentence may be folded, and without its random token, in which
    any short string turns up now and then."""
    return " ".join(tags.remove(letter.text).split())


def boards_in(letter):
    """The game and the board of each row of a "PBM Waiting", in order."""
    table = letter.text.partition("Time left")[2].partition("\n\n")[0]
    return [(game, int(board)) for game, board in re.findall(r"^(\w+) (\d+) ", table, re.M)]


def some_move(match, name, rng):
    seat = match.seat_of(users.named(match.home, name))
    side = match.side_of(seat)
    return rng.choice(list(match.position.seen_by(side).game.legal_moves(side))[:50])


def let_the_house_play(club, rng):
    """At random and at once, without its search."""
    while owed := queries.owed_by_house(club.home):
        match = by_id(club.home, owed[0][0])
        side = match.side_of(match.seats[owed[0][1]])
        perform(
            match, House(owed[0][1]), Move(rng.choice(list(match.position.game.legal_moves(side))))
        )
    return club.collect()
