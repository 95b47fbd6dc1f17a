"""The pages that list games or players. They grow with the archive, so a thread makes them."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Self

from aiohttp import web

from pbm._accounts.users import User
from pbm._archive.pages import Pages
from pbm._home import Home
from pbm.commands._web import people
from pbm.commands._web.visit import TEMPLATES, TurnedAway, Visit

#: A page that took longer than this is cached, for a multiple of the time that it took.
_SLOW_SECONDS = 0.02
_KEPT_FOR = 30
_TYPES = {"html": "text/html", "js": "text/javascript", "svg": "image/svg+xml"}


class ListPages:
    def __init__(self, home: Home) -> None:
        self._daemons_home = home
        self._thread = ThreadPoolExecutor(1, "list pages")
        self._kept: dict[tuple[str, bool], tuple[float, bytes]] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.wrap_future(self._thread.submit(lambda: self._home.db.close()))
        self._thread.shutdown()

    @cached_property
    def _home(self) -> Home:
        """The thread's own connection, which only reads."""
        home = Home(self._daemons_home.folder, self._daemons_home.settings, reactions=())
        home.now = self._daemons_home.now
        return home

    @cached_property
    def _pages(self) -> Pages:
        return Pages(self._home, more_templates=TEMPLATES)

    async def follow_settings(self) -> None:
        def follow() -> None:
            self._home.settings, self._kept = self._daemons_home.settings, {}
            self._pages = Pages(self._home, more_templates=TEMPLATES)

        await asyncio.wrap_future(self._thread.submit(follow))

    async def page(self, visit: Visit) -> web.Response:
        path = visit.request.match_info["path"]
        path += "index.html" * (not path or path.endswith("/"))
        user = await visit.reading(lambda: visit.user)
        if (body := await asyncio.wrap_future(self._thread.submit(self._make, path, user))) is None:
            raise TurnedAway(404, "There is no such page.")
        kind = _TYPES[path.rpartition(".")[2]]
        return web.Response(body=body, content_type=kind, charset="utf-8")

    def _make(self, path: str, user: User | None) -> bytes | None:
        with self._home.db.snapshot():
            if user and (own := people.page_for(self._home, user, path)):
                template, values = own
                values = {**values, "signed_in": True, "user": user}
                return "".join(self._pages.render(path, template, values)).encode()
        return self._shared(path, bool(user) and path.endswith(".html"))

    def _shared(self, path: str, signed_in: bool) -> bytes | None:
        """Only a page that is the same for every member may be cached."""
        began = time.monotonic()
        self._kept = {key: kept for key, kept in self._kept.items() if kept[0] > began}
        if kept := self._kept.get((path, signed_in)):
            return kept[1]
        with self._home.db.snapshot():
            if (pieces := self._pages.list_page(path, signed_in)) is None:
                return None
            body = "".join(pieces).encode()
        if (took := time.monotonic() - began) > _SLOW_SECONDS:
            self._kept[path, signed_in] = began + min(_KEPT_FOR * took, 60), body
        return body
