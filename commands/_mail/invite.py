"""Inviting friends by address."""

from itertools import takewhile

from pbm._accounts import addresses, users
from pbm._accounts.users import HOUSE, User
from pbm._matches import on_offer
from pbm._records.setup import game_named
from pbm._requests import starting
from pbm._vocabulary import games_in
from pbm.boards._registry import find_game, game_name
from pbm.commands._mail.table import Call, WrongShape, verb


@verb(
    "Getting started",
    "invite USER PASSWORD ADDRESS [GAME] [-OPTION...]",
    "invite alice s3cret friend@example.org",
    "invite alice s3cret friend@example.org octago",
    changes=True,
)
def invite(call: Call) -> None:
    """Ask a friend to a game: the one that newcomers start with, unless you name another.

    They get one mail, which names you and the game. When they reply with a name for themselves,
    the game starts and they move first. The body of your mail is a comment on their first board.
    The invitation shows it too, if it has 200 characters at most and no link, address or sum.

    An address among the players of a "challenge" does the same, for any order of seats.
    """
    typed = [word.strip("()\"'") for word in call.words if "@" in word]
    found = [address for word in typed for address in addresses.tidy(call.home, [word])]
    others = [word.strip(",") for word in call.words if "@" not in word]
    if len(set(found)) != 1:
        raise WrongShape('Give one address, such as friend@example.org. "challenge" takes more.')
    # Other words may be the friend's name, or "to play". After the address comes the game.
    after = list(takewhile(lambda word: "@" not in word, reversed(call.words)))
    named = games_in(" ".join(["invite", *others])).values()
    game = call.game_named or next(map(find_game, named), None)
    if not game and after:
        if after[1:] and game_name(after[0]):  # as in "to have a go"
            raise WrongShape("Put the game's name straight after the address, or leave it out.")
        game = game_named(after[0], on_offer.names(call.home))
    game = game or on_offer.first_game(call.home)
    house = [users.by_id(call.home, HOUSE)] * (min(game.player_counts) - 2)
    players: list[User | str] = [found[0], call.user, *house]
    starting.challenge(call.caller, game, players, call.options, call.comment)
    done = starting.invited(game, players)
    call.answer(done.topic, done.text)
