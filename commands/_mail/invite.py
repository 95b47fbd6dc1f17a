"""Inviting friends by address."""

from collections.abc import Sequence

from pbm._accounts import addresses, users
from pbm._accounts.invitations import OPEN_DAYS
from pbm._accounts.users import HOUSE, User
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import inviting
from pbm._mail.outbound.drafts import notice
from pbm._records.setup import game_named
from pbm._text import listed
from pbm.boards import Game
from pbm.boards._registry import find_game
from pbm.boards.octex import Octex
from pbm.commands._mail.table import Call, WrongShape, verb


@verb(
    "Getting started",
    "invite USER PASSWORD ADDRESS [GAME] [-OPTION...]",
    "invite alice s3cret friend@example.org",
    "invite alice s3cret friend@example.org octago",
    changes=True,
)
def invite(call: Call) -> None:
    """Ask a friend to a game, of Octex unless you name another.

    They get one mail, which names you and the game. When they reply with a name for themselves,
    the game starts and they move first. The body of your mail is a comment on their first board.

    An address among the players of a "challenge" does the same, for any order of seats.
    """
    found = [address for word in call.words for address in addresses_in_word(call, word)]
    others = [word.strip(",") for word in call.words if "@" not in word]
    if len(set(found)) != 1:
        raise WrongShape('Give one address, such as friend@example.org. "challenge" takes more.')
    # Other words may be the friend's name, or "to play". After the address comes the game.
    game = call.game_named or next(filter(None, map(find_game, others)), None)
    if not game and "@" not in call.words[-1]:
        game = game_named(call.words[-1])
    game = game or Octex
    house = [users.by_id(call.home, HOUSE)] * (min(game.player_counts) - 2)
    players: list[User | str] = [found[0], call.user, *house]
    send_invitations(call.request, call.user, game, players, call.options, call.comment)


def addresses_in_word(call: Call, word: str) -> list[str]:
    return addresses.tidy(call.home, [word.strip("()\"'")]) if "@" in word else []


def send_invitations(
    request: Request,
    inviter: User,
    game: type[Game],
    players: Sequence[User | str],
    options: Sequence[str],
    words: str,
) -> None:
    inviting.invite(request.home, inviter, game, players, options, words)
    guests = [player for player in players if isinstance(player, str)]
    draft = notice(
        "Invitation sent",
        f"You have invited {listed(guests)} to {game.title}. The board comes when "
        f"{'they have all' if guests[1:] else 'your friend has'} accepted. An invitation lasts "
        f"{OPEN_DAYS} days.",
        "Nothing is sent to an address that has asked for no invitations.",
    )
    request.answer(draft)
