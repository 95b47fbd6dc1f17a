"""What the site's lists show."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import catalogue, queries
from pbm._matches.match import Match, State
from pbm._store.rows import Page
from pbm._text import day
from pbm._views import lists
from pbm.boards._registry import key_named

BOARDS_A_PAGE = 200

_UNFINISHED = {State.PLAYING: "in play", State.SHELVED: "unfinished"}


class Entry(NamedTuple):
    """A game in a list. games.js reads these as arrays."""

    game: str
    board: int
    #: Who plays whom, as the list says it.
    versus: str
    state: State
    outcome: str
    #: Such as "30 turns".
    length: str
    date: str
    #: For the filter: everyone who has had a seat.
    players: list[str]


def entries(matches: Iterable[Match]) -> Iterator[Entry]:
    for match in matches:
        names, at = [seat.name for seat in match.seats], match.ended or match.started
        if (first := match.players.split()) != names:
            names = list(dict.fromkeys([*names, *first, *catalogue.replacements(match)]))
        outcome, date = _UNFINISHED.get(match.state, match.verdict), day(at) if at else ""
        yield Entry(
            *(match.game, match.board, versus(match), match.state, outcome),
            *(lists.length(match), date, names),
        )


def page_from(home: Home, game: str, start: int) -> Iterator[Entry]:
    """Empty unless a page starts at that board. Fixed ranges keep old pages from changing."""
    if start % BOARDS_A_PAGE != 1:
        return iter(())
    return entries(catalogue.between(home, game, start, start + BOARDS_A_PAGE - 1))


def versus(match: Match) -> str:
    """Such as "alice & carol v bob & dave"."""
    names = [seat.name for seat in match.seats]
    if len(names) > 2:
        with suppress(Refusal):  # the plugin is missing
            start = match.setup.start()
            name_of = dict(zip(start.sides, names, strict=True))
            names = [" & ".join(name_of[side] for side in team) for team in start.teams()]
    return " v ".join(names)


def cover_match(home: Home, game: str) -> Match | None:
    """The board to put on a game's cover: of the last few to end, the longest."""
    latest = queries.finished(home, game, None, Page(5))[:5]
    latest = [match for match in latest if match.game_key == key_named(game)]
    return max(latest, key=lambda match: match.turn, default=None)
