"""Pushing a game's page to the browsers that have it open.

The state is the page itself, as this viewer may see it, and its version is a keyed hash of that.
A page sends the version that it has, and its request is held until there is another. That is plain
HTTP, so a proxy needs no setting for it.
"""

import asyncio
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from aiohttp import web

from pbm._matches.match import Match
from pbm.commands._web import board_watch, guards
from pbm.commands._web.board_watch import Stamp
from pbm.commands._web.visit import Site, Visit

Render = Callable[[Visit, Match], str]

#: A page is made again after this long even if its board is as it was, since its clocks run.
FRESH_SECONDS = 120
#: How often a page asks while there is no room to hold its request.
CROWDED_SECONDS = 5
_MOST_KEPT = 2 * board_watch.MOST_HELD
_VERSION_TAG = '<meta name="version" content="{}">'


class _State(NamedTuple):
    stamp: Stamp
    made: float
    version: str
    packed_html: bytes

    @property
    def html(self) -> str:
        return zlib.decompress(self.packed_html).decode()


#: The latest state, by the ids of the match and the viewer. Visitors who watch a game share one.
_kept = WeakKeyDictionary[Site, OrderedDict[tuple[int, int | None], _State]]()


async def page(visit: Visit, render: Render) -> web.Response:
    state = await visit.reading(lambda: _state(visit, render, anew=True))
    html = state.html.replace(_VERSION_TAG.format(""), _VERSION_TAG.format(state.version), 1)
    return web.Response(text=html, content_type="text/html")


async def news(visit: Visit, render: Render) -> web.Response:
    """The state, unless it has the `version` given. With `hold`, the answer waits for another."""
    known, hold = visit.text("version"), visit.flag("hold")
    watch, client = visit.site.board_watch, guards.client_of(visit.request)

    def has_left() -> bool:
        return visit.request.transport is None

    state = await visit.reading(lambda: _state(visit, render, anew=not hold))
    with suppress(TimeoutError):
        async with asyncio.timeout(board_watch.HOLD_SECONDS):
            # What this viewer may not see wakes us too, and must not end the request.
            while hold and state.version == known and not has_left():
                if not watch.has_room(client):
                    answer = web.json_response({"version": known, "pause": CROWDED_SECONDS})
                    answer.force_close()
                    return answer
                await watch.wait(state.stamp, client, has_left)
                state = await visit.reading(lambda: _state(visit, render, anew=False))
    news = {} if state.version == known else {"html": state.html}
    return web.json_response({"version": state.version} | news)


def _state(visit: Visit, render: Render, *, anew: bool) -> _State:
    match, kept = visit.match(), _kept.setdefault(visit.site, OrderedDict())
    key, now = (match.id, visit.user.id if visit.user else None), time.monotonic()
    stamp, state = visit.site.board_watch.stamp(match.id), kept.get(key)
    if anew or not state or state.stamp != stamp or now > state.made + FRESH_SECONDS:
        html = render(visit, match)
        version = visit.home.sign("version", html).hex()
        state = kept[key] = _State(stamp, now, version, zlib.compress(html.encode(), 1))
    kept.move_to_end(key)
    if len(kept) > _MOST_KEPT:
        kept.popitem(last=False)
    return state
