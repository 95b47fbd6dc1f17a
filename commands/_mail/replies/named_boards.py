"""The boards that a member's words name. Nothing is offered for any other."""

import re

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches import queries
from pbm._matches.match import FIRST_BOARD, Match, State
from pbm._store.rows import Page
from pbm._vocabulary import is_a, words_in
from pbm.boards._registry import game_name


def named_in(home: Home, user: User, words: str) -> list[Match] | None:
    """As "102", "my octi game" and "the game with Carol" do. None if the words name no board.

    The list is empty if they name one that is not the member's.
    """
    said = ["", "", *words_in(words.lower()), ""]
    numbers: dict[int, str] = {}
    games, players = set[str](), set[str]()
    for lead, before, word, after in zip(said, said[1:], said[2:], said[3:], strict=False):
        if re.fullmatch("[0-9]{3,9}", word) and int(word) >= FIRST_BOARD:
            numbers[int(word)] = lead if game_name(lead) and before == "board" else before
        elif is_a(after, "a board") and is_a(before, "a certain") and (game := game_name(word)):
            games.add(game)
        elif is_a(lead, "a board") and is_a(before, "versus"):
            players.add(word)
    if not (numbers or games or players):
        return None
    own = queries.of_players(home, None, [user], queries.Filter(list(State)), Page(200))
    found = [m for m in own if m.board in numbers and _is_of(m, numbers[m.board])]
    if found or any(game_name(word) or is_a(word, "before a board") for word in numbers.values()):
        return found
    players.discard(user.name.lower())
    against = [m for m in own if any(seat.name.lower() in players for seat in m.seats)]
    return [m for m in against or own if m.game in games] if games else against or None


def _is_of(match: Match, word: str) -> bool:
    game = game_name(word)
    return not game or game == match.game
