"""The form that starts a game: against the house, named players or whoever joins."""

from aiohttp import web

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._records.options import option_word
from pbm._records.setup import (
    LEVEL_OPTION,
    SERVER_OPTIONS,
    game_named,
    has_levels,
    require_player_count,
)
from pbm._requests import starting
from pbm._text import plain
from pbm.boards import Game, Option
from pbm.commands._web.board_actions import page_of
from pbm.commands._web.visit import Answer, Visit


def options_of(game: type[Game]) -> list[Option]:
    return [*game.options, *(option for option in SERVER_OPTIONS if option is not LEVEL_OPTION)]


async def start(visit: Visit) -> web.Response:
    return await visit.change(lambda: _start(visit))


def _start(visit: Visit) -> Answer:
    home, user, game = visit.home, visit.player, game_named(visit.text("game"))
    options, against = _chosen_options(visit, game), visit.text("against")
    others: list[User | str]
    if against == "anyone":
        match = starting.open_board(visit.caller, game, visit.number("seats"), options)
        return {"notice": f"{match.title} is open, and waits for players.", "go": "my"}
    if against == "house":
        require_player_count(game, seats := visit.number("seats"))
        others = [users.by_id(home, HOUSE)] * (seats - 1)
        if others and has_levels(game):
            options.append(f"{LEVEL_OPTION.name}={visit.number('level')}")
    else:
        others = _named(visit, game)
    players = [*others, user] if visit.text("first") == "they" else [user, *others]
    if started := starting.challenge(visit.caller, game, players, options, visit.words()).match:
        return {"go": page_of(started)}
    return {"notice": "Your invitation is made. The game starts when it is accepted.", "go": "my"}


def _named(visit: Visit, game: type[Game]) -> list[User | str]:
    home, names = visit.home, plain(visit.text("players")).replace(",", " ").split()
    names = [name for name in names if name.lower() != visit.player.name.lower()]
    if not names:
        raise Refusal("Say whom you want to play: a userid, or a friend's address.")
    if len(names) >= max(game.player_counts):
        raise Refusal(f"{game.title} seats {max(game.player_counts)} at most, counting you.")
    which = "Name {}" if len(names) > 1 else "That userid"
    return [starting.player_named(home, name, which.format(n)) for n, name in enumerate(names, 1)]


def _chosen_options(visit: Visit, game: type[Game]) -> list[str]:
    """The options that differ from their defaults, as they would be typed in a challenge."""
    words = []
    for option in options_of(game):
        field = f"option {option.name}"
        if option.is_switch:
            words += [option.name] * visit.flag(field)
        elif (value := plain(visit.text(field))) not in ("", str(option.default)):
            words.append(
                option_word(option.name, value) if option.is_text else f"{option.name}={value}"
            )
    return words
