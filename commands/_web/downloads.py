"""A game's record as a file."""

from aiohttp import web

from pbm._archive import site_game
from pbm._records.foreign import format_names, writing
from pbm._runtime.time_slicing import computed
from pbm.commands._web.visit import TurnedAway, Visit


async def record(visit: Visit) -> web.Response:
    def text() -> str:
        match, form = visit.match(), visit.request.match_info["form"]
        if form not in format_names(match.setup.game):
            raise TurnedAway(404, "This game has no file of that kind.")
        return computed(match.key(f"file {form}"), writing(site_game.public_record(match), form))

    return web.Response(text=await visit.reading(text))
