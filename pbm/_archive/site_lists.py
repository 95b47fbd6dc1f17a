"""What the site's lists show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbm._home import Home
from pbm._matches import queries
from pbm._matches.match import Match, State
from pbm._store.rows import Page
from pbm._text import day

BOARDS_A_PAGE = 200

_UNFINISHED = {State.PLAYING: "in play", State.SHELVED: "unfinished"}


class Entry(NamedTuple):
    """A game in a list. games.js reads these as arrays."""

    game: str
    board: int
    players: list[str]
    state: State
    outcome: str
    turns: int
    date: str


def entries(matches: Iterable[Match]) -> Iterator[Entry]:
    for match in matches:
        names, at = [seat.name for seat in match.seats], match.ended or match.started
        outcome, date = _UNFINISHED.get(match.state, match.verdict), day(at) if at else ""
        yield Entry(match.game, match.board, names, match.state, outcome, match.turn - 1, date)


def showpiece(home: Home, game: str) -> Match | None:
    """The board to put on a game's cover: of the last few to end, the longest."""
    latest = queries.finished(home, game, None, Page(5))[:5]
    return max(latest, key=lambda match: match.turn, default=None)
