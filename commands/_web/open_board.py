"""The page of a board that waits for players. Its game's page takes over at the same address."""

from aiohttp import web

from pbm._matches import open_boards
from pbm._matches.match import State
from pbm.commands._web import game_options, game_page
from pbm.commands._web.visit import TurnedAway, Visit


async def page_of_any_board(visit: Visit) -> web.StreamResponse:
    try:
        return await game_page.page(visit)
    except TurnedAway as error:
        if error.status != 404:
            raise
    return await visit.reading(lambda: _page(visit)) or await game_page.page(visit)


def _page(visit: Visit) -> web.Response | None:
    """None if the game has started just now."""
    if (match := visit.match(started=False)).has_started:
        return None
    values = {
        "match": match,
        "is_open": match.state is State.OPEN,
        "can_be_joined": open_boards.can_be_joined(match),
        "seat": visit.viewer(match).seat,
        "terms": game_options.terms_of(match),
        "lapse_days": open_boards.LAPSE_DAYS,
    }
    return visit.page("open_board.html", values)
