"""Games that start from a position of another board: `-from=BOARD#N`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import lobby
from pbm._matches.coaching import contest_behind
from pbm._matches.match import Match, NewMatch, Opening, on_board
from pbm._records.model import Act, Event
from pbm._records.setup import read_options
from pbm._text import counted
from pbm.boards import Game

_OPTION = re.compile("-*from(?:=(.*))?", re.IGNORECASE)
_PLACE = re.compile("#?([0-9]{1,9})(?:#([0-9]{1,6}))?")


def new_match(
    home: Home,
    game: type[Game],
    players: Sequence[User],
    option_words: Sequence[str],
    seats: int | None = None,
    also: tuple[str, ...] = (),
) -> NewMatch:
    """As `lobby.new_match`, from options as they were typed, which may include -from."""
    plugins_own = any(option.name == "from" for option in game.options)
    asked = {} if plugins_own else {w: m[1] for w in option_words if (m := _OPTION.fullmatch(w))}
    also = also if plugins_own else (*also, "from")
    options = read_options(game, [word for word in option_words if word not in asked], also)
    if not asked:
        return lobby.new_match(home, game, players, options, seats)
    place, *others = set(asked.values())
    if others or not (found := _PLACE.fullmatch(place or "")):
        raise Refusal("-from takes one board and one turn, as in -from=101#7.")
    source = on_board(home, game, int(found[1]))
    if source.setup.game is not game:
        raise Refusal(f"{source.title} is of the built-in game, and not of this club's own.")
    opening = _opening(source, int(found[2]) if found[2] else source.turn - 1)
    if any(player.id == HOUSE for player in players) and (contest := contest_behind(source)):
        raise Refusal(
            f"{contest.title} is still being played, and the house's moves would be advice in it. "
            "The house plays on from there once that game is over."
        )
    if (seats or len(players)) != source.seat_count:
        raise Refusal(f"{source.title} is a game for {counted(source.seat_count, 'player')}.")
    for option in game.options:
        there = source.setup.options.get(option.name)
        if options.get(option.name) not in (None, option.default if there is None else there):
            raise Refusal(f"-{option.name} must be as it is on {source.title}. Leave it out.")
        if there is not None:
            options[option.name] = there
    new = lobby.new_match(home, game, players, options | {"unrated": True}, seats)
    return from_opening(new, opening, source.rules)


def from_opening(new: NewMatch, opening: Opening, rules: int) -> NewMatch:
    """Its moves were played under those rules, and may be legal under no others."""
    return replace(new, setup=replace(new.setup, rules=rules), opening=opening)


def _opening(source: Match, turn: int) -> Opening:
    """The moves and chance events that lead to the position after that turn, with no words."""
    position = source.position
    if source.has_secrets:
        raise Refusal(f"{source.title} has secrets, so no game can start from it until it is over.")
    if turn >= position.turn:
        raise Refusal(f"{source.title} has had only {counted(position.turn - 1, 'turn')}.")
    events: list[Event] = []
    turns, somebody_left = 0, False
    for step in position.steps:
        turns += step.is_turn
        if turns > turn:
            break
        somebody_left |= step.act in (Act.RESIGN, Act.FORFEIT)
        if not step.act:
            if somebody_left:
                raise Refusal(f"A player had left {source.title} by then. Choose an earlier turn.")
            events += step.events
    if turn == position.turn - 1 and not (somebody_left or position.game.to_move()):
        raise Refusal(f"{source.title} was over after that turn. Choose an earlier one.")
    return Opening(source.board, turn, [(event.side, event.text) for event in events])
