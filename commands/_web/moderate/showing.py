"""What every page of a moderator's has: who may read it, and the values that its parts need."""

from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime

from aiohttp import web

from pbm import _dates
from pbm._accounts import addresses
from pbm._requests.caller import Proof
from pbm._store.rows import Page
from pbm._text import duration
from pbm.commands._web.moderate.deeds import DEEDS, require_moderator
from pbm.commands._web.visit import Visit

Values = Mapping[str, object]
_Build = Callable[[Visit], Values]
ROWS = 50


def shown_in(template: str) -> Callable[[_Build], Callable[[Visit], Awaitable[web.Response]]]:
    """Make a page's handler of a function that gives its values."""

    def make(build: _Build) -> Callable[[Visit], Awaitable[web.Response]]:
        async def handle(visit: Visit) -> web.Response:
            def render() -> web.Response:
                require_moderator(visit)
                return visit.page(template, {**shared_values(visit), **build(visit)})

            return await visit.reading(render)

        return handle

    return make


def shared_values(visit: Visit) -> Values:
    def said(moment: float | str) -> str:
        """A report has its times as text."""
        at = datetime.fromisoformat(moment).timestamp() if isinstance(moment, str) else moment
        return _dates.said(at, visit.player.zone)

    return {
        "gets_codes": not addresses.is_web_only(visit.home, visit.player.id),
        "here": visit.request.rel_url.raw_path_qs[1:],
        "query": dict(visit.request.query),
        "page": page_of(visit),
        "needs_password": lambda name: DEEDS[name].proof is Proof.PASSWORD,
        "said": said,
        "said_day": lambda moment: _dates.said_day(moment, visit.player.zone),
        "duration": duration,
    }


def page_of(visit: Visit) -> Page:
    """Which part of a long list the address asks for."""
    typed = visit.request.query.get("page", "")
    return Page(ROWS, max(1, int(typed)) if typed.isdecimal() and len(typed) < 7 else 1)
