"""Short ways to get a club's games going."""

from random import Random


def legal(club, name, game="octex", board=101):
    match = club.match(game, board)
    side = next(side for side, player in match.position.names.items() if player == name)
    return next(match.position.game.legal_moves(side))


def play(club, name, game="octex", board=101, comment=""):
    post = club.mail(name, f"{game} move {board} $ME {legal(club, name, game, board)}", comment)
    return post.assert_accepted()


def challenge(club, name, command, words=""):
    """As a reply, which lets its words and invitations go at once."""
    return club.reply(club.mail(name, "help").only, f"{command}\n{words}")


def begin(club, first="alice", second="bob", options="", board=101):
    """An Octex game in which both have moved. Returns the latest mails."""
    club.mail(first, f"octex challenge {first} {second} {options}")
    play(club, first, board=board)
    return play(club, second, board=board)


def play_at_random(club, game, until):
    rng = Random(1)
    while not until(match := club.match(game)):
        seat = next(seat for seat in match.seats if seat.due)
        move = rng.choice(list(match.position.game.legal_moves(match.side_of(seat))))
        club.mail(seat.name, f"{game} move 101 $ME {move}").assert_accepted()
    return match
