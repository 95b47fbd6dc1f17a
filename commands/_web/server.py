"""The web board's paths, and serving them on the daemon's loop."""

import asyncio
import logging
import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from pbm._archive.pages import STATIC, Pages
from pbm._errors import Refusal, TryLater, describe
from pbm._home import Home
from pbm._matches.refusals import MatchChanged
from pbm._moderation.mail import Answerer
from pbm._requests.screening import CommandFilter
from pbm._settings import host_and_port
from pbm.boards import IllegalMove
from pbm.commands._web import (
    address_page,
    board_actions,
    by_link,
    downloads,
    game_page,
    guards,
    import_page,
    join,
    moderate,
    my,
    new_game,
    open_board,
    people,
    settings_page,
    setup,
    signin,
    trying,
    unsubscribe,
)
from pbm.commands._web.list_pages import ListPages
from pbm.commands._web.visit import FOLDER, TEMPLATES, NotSignedIn, Site, TurnedAway, Visit

log = logging.getLogger("pbm")

_BOARD = r"/{game:[^/]+}/{board:[0-9]{1,9}}"
_QUESTION = "/my/questions/{match:[0-9]{1,9}}/{key:[0-9a-f]{8}}"
_INVITATION = "/my/invitations/{guest:[0-9]{1,9}}"
#: They are no secret. A player or a tournament may be called "learn" too.
_LESSONS = r"/{path:(?!players/|tournaments/)[^/]+/learn\.html}"
_Page = Callable[[Visit], Awaitable[web.StreamResponse]]
#: A GET changes nothing. A POST needs JSON from a page of our own. A FORM is a POST from anywhere,
#: which its handler reads, so it must not act on the strength of the cookie unless it calls
#: `require_own_page` itself.
_Route = tuple[str, str, _Page]
#: All that a visitor can reach in a club that is not public, besides _LESSONS and static files.
_OPEN_ROUTES: tuple[_Route, ...] = (
    ("GET", "/signin", signin.page),
    ("POST", "/signin/password", signin.by_password),
    ("POST", "/signin/ask", signin.ask_for_code),
    ("POST", "/signin/code", signin.by_code),
    ("POST", "/signout", signin.sign_out),
    ("GET", "/join", join.page),
    ("POST", "/join/ask", join.ask_for_code),
    ("POST", "/join/code", join.by_code),
    *by_link.ROUTES,
    ("GET", "/setup", setup.page),
    ("GET", "/setup/{code}", setup.page),
    ("FORM", "/setup/{code}", setup.finish),
    # These end the session that asks, which must still learn of that if the answer is lost.
    ("POST", "/settings/password", settings_page.change_password),
    ("POST", "/settings/addresses", settings_page.change_addresses),
    ("POST", "/address/code", address_page.by_code),
    ("POST", "/settings/resign", settings_page.resign_all),
    ("POST", "/settings/delete", settings_page.delete_account),
    ("GET", unsubscribe.PATH, unsubscribe.page),
    ("FORM", unsubscribe.PATH, unsubscribe.one_click),
)
_ROUTES: tuple[_Route, ...] = (
    ("GET", "/my", my.page),
    ("POST", "/my/new", new_game.start),
    ("POST", "/my/moderators", my.write_to_moderators),
    ("POST", _QUESTION, my.answer_question),
    ("POST", _INVITATION, my.answer_invitation),
    ("POST", "/my/notices/{notice:[0-9]{1,15}}", my.dismiss_notice),
    ("GET", "/address", address_page.page),
    ("POST", "/address/ask", address_page.ask_for_code),
    ("GET", "/next", my.next_board),
    ("GET", "/new", new_game.page),
    ("GET", "/settings", settings_page.page),
    ("GET", "/settings/data.json", settings_page.download_data),
    ("POST", "/settings/code", settings_page.ask_for_code),
    ("POST", "/settings/zone", settings_page.set_zone),
    ("POST", "/my/preferences", settings_page.set_preferences),
    ("POST", "/my/vacation", settings_page.set_vacation),
    ("POST", "/my/block", settings_page.set_block),
    ("GET", f"{_BOARD}.html", open_board.page_of_any_board),
    ("GET", f"{_BOARD}/small.svg", my.picture),
    ("GET", f"{_BOARD}.{{form:(?!html$)[a-z0-9]+}}", downloads.record),
    ("POST", f"{_BOARD}/news", game_page.news),
    ("POST", f"{_BOARD}/position", trying.position),
    ("POST", f"{_BOARD}/act", board_actions.act),
    *people.ROUTES,
    *moderate.ROUTES,
    *import_page.ROUTES,
)


@asynccontextmanager
async def serving(
    home: Home, command_filter: CommandFilter, answerer: Answerer
) -> AsyncIterator[int]:
    """Yields the port. The filter keeps out of players' words any mail command that they paste."""
    async with AsyncExitStack() as stack:
        lists = await stack.enter_async_context(ListPages(home))
        site = Site(home, Pages(home, more_templates=TEMPLATES), command_filter, answerer)
        runner = web.AppRunner(
            _application(site, lists),
            access_log=None,
            logger=_silent_logger(),
            keepalive_timeout=guards.IDLE_SECONDS,
            shutdown_timeout=2,
            auto_decompress=False,
        )
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(site.board_watch.close)
        assert runner.server
        door = _Door(home, runner.server)
        await door.open()
        stack.callback(door.close)
        site.followers += (lists.follow_settings, door.open)
        yield door.port


class _Door:
    """The listening socket, which the set-up page may move."""

    def __init__(self, home: Home, server: web.Server) -> None:
        self._home, self._server, self.port = home, server, 0
        self._open: asyncio.Server | None = None

    async def open(self) -> None:
        settings = self._home.settings
        host, port = host_and_port(settings.web.listen) or ("", 0)
        self.close()
        try:
            self._open = await guards.listen(self._server, host, port)
        except OSError as error:
            raise Refusal(
                f"The web board cannot listen on {settings.web.listen}: {error.strerror}. "
                "Choose another place with --web HOST:PORT."
            ) from None
        self.port = self._open.sockets[0].getsockname()[1]
        # Links must name the port that 0 has picked.
        place = f"{f'[{host}]' if ':' in host else host}:{self.port}"
        self._home.settings = settings = replace(settings, web=replace(settings.web, listen=place))
        log.info("the web board is at http://%s/", place)
        if settings.has_mail and not settings.web.url:
            log.info("mails will link to it once `url` is set under [web] in pbm.toml")

    def close(self) -> None:
        if self._open:
            self._open.close()


def _application(site: Site, lists: ListPages) -> web.Application:
    app = web.Application(client_max_size=guards.MOST_BYTES)
    app.on_response_prepare.append(guards.add_headers)
    for file in (*STATIC.iterdir(), *(FOLDER / "static").iterdir()):
        app.router.add_get(f"/static/{file.name}", _file(file))
    rates = guards.Rates(site.home)
    open_routes = (*_OPEN_ROUTES, ("GET", _LESSONS, lists.page))
    for route in (*open_routes, *_ROUTES, ("GET", "/{path:.*}", lists.page)):
        method, path, page = route
        if route not in open_routes:
            page = _for_members(page)
        add = app.router.add_get if method == "GET" else app.router.add_post
        add(path, _guarded(site, rates, method, page))
    return app


def _file(path: Path) -> Handler:
    body, kind = path.read_bytes(), mimetypes.guess_type(path)[0]
    headers = {"ETag": f'"{sha256(body).hexdigest()[:16]}"', "Cache-Control": "no-cache"}

    async def send(request: web.Request) -> web.Response:
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    return send


def _for_members(page: _Page) -> _Page:
    async def checked(visit: Visit) -> web.StreamResponse:
        if not visit.home.settings.club.is_public:
            await visit.reading(lambda: visit.player)  # refuses anyone else
        return await page(visit)

    return checked


def _guarded(site: Site, rates: guards.Rates, method: str, page: _Page) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        visit = Visit(site, request)
        try:
            rates.take(request)
            if method == "POST":
                guards.require_own_page(site.home.settings, request)
                visit.fields = await guards.read_fields(request)
            return await page(visit)
        except TurnedAway as error:
            if isinstance(error, NotSignedIn) and method == "GET":
                return visit.to_sign_in()
            return visit.error(error.status, str(error))
        except MatchChanged as error:
            return visit.error(409, str(error))
        except (Refusal, IllegalMove) as error:
            return visit.error(400, str(error))
        except TryLater as error:
            return visit.error(503, f"{error} Nothing was changed. Try again in a moment.")
        except Exception as error:
            log.error("a web request failed: %s", describe(error))
            return visit.error(500, "A fault in the server stopped that. Nothing was changed.")

    return handle


def _silent_logger() -> logging.Logger:
    """aiohttp would log a malformed request as it came, and it may hold a password."""
    logger = logging.getLogger("pbm.aiohttp")
    logger.disabled = True
    return logger
