"""One web request while it is answered: who sent it, what it says, and its turn on the loop."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from aiohttp import web

from pbm._accounts import addresses, limits, seen, sessions, users
from pbm._accounts.users import User
from pbm._archive.pages import Pages
from pbm._errors import Refusal, TryLater
from pbm._home import Home
from pbm._mail.outbound import outbox, quota_share
from pbm._matches.match import Match, find_board
from pbm._moderation.mail import Answerer
from pbm._requests import screening
from pbm._requests.caller import Caller
from pbm._requests.screening import CommandFilter
from pbm._runtime.time_slicer import TimeSlicer
from pbm._text import printable
from pbm._views.matches import Viewer
from pbm.commands._web.board_watch import BoardWatch

T = TypeVar("T")
Answer = Mapping[str, object]

FOLDER = Path(str(files("pbm.commands._web")))
TEMPLATES = (FOLDER / "templates", FOLDER / "moderate" / "templates")
#: The longest pause after a request. A longer one would noticeably delay the next tap.
_LONGEST_REST = 0.02
_MOST_WAITING = 200
_MOST_ANSWERS = 1000
_SPENT = (
    "The server has done all that it may for you just now, so nothing was changed. Try again later."
)


class TurnedAway(Exception):
    """A request that is turned away with this HTTP status."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class NotSignedIn(TurnedAway):
    def __init__(self) -> None:
        super().__init__(401, "You are not signed in, or no longer. Nothing was changed.")


class Site:
    """What all requests share."""

    def __init__(
        self, home: Home, pages: Pages, command_filter: CommandFilter, answerer: Answerer
    ) -> None:
        #: Only for a moderator's retry of a parked mail.
        self.answerer = answerer
        self.home, self.pages, self.command_filter = home, pages, command_filter
        self.hashing = ThreadPoolExecutor(1, "web hashing")
        self.board_watch = BoardWatch(home)
        #: The latest, by request. They are not stored, since one may name a face-down move.
        self.answers: dict[bytes, Answer] = {}
        #: Each is awaited once the set-up page has changed `home.settings`.
        self.followers: list[Callable[[], Awaitable[None]]] = []
        self._slicer, self._turn = TimeSlicer(), asyncio.Lock()
        self._rest_until, self._waiting = 0.0, 0

    @property
    def is_secure(self) -> bool:
        return self.home.settings.web.url.lower().startswith("https:")

    @property
    def cookie(self) -> str:
        """With the prefix, a browser takes the cookie from no other host and no plain page."""
        return "__Host-pbm" if self.is_secure else "pbm"

    async def run(self, work: Callable[[], T]) -> T:
        """After each request the web pauses for as long as it took, so that mail gets its turn."""
        if self._waiting >= _MOST_WAITING:
            raise TryLater("The server is very busy.")

        def timed() -> T:
            began = time.monotonic()
            try:
                return work()
            finally:
                ended = time.monotonic()
                self._rest_until = ended + min(ended - began, _LONGEST_REST)

        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(max(0, self._rest_until - time.monotonic()))
            return await self._slicer.run(timed)
        finally:
            self._waiting -= 1


class Visit:
    def __init__(self, site: Site, request: web.Request) -> None:
        self.site, self.home, self.request = site, site.home, request
        self.secret = request.cookies.get(site.cookie, "")
        #: The JSON of a POST.
        self.fields: dict[str, Any] = {}
        #: Known within `reading` and `writing`.
        self.user: User | None = None
        self._words = ""

    async def reading(self, work: Callable[[], T]) -> T:
        return await self._run(self.home.db.snapshot, work)

    async def writing(self, work: Callable[[], T]) -> T:
        """All or nothing. Like a mail's command, `work` may be rolled back and run again."""
        return await self._run(self.home.db.transaction, work)

    async def _run(
        self, within: Callable[[], AbstractContextManager[None]], work: Callable[[], T]
    ) -> T:
        def run() -> T:
            with within():
                self.user = sessions.user_of(self.home, self.secret) if self.secret else None
                result = work()
            if self.user:
                with suppress(TryLater):  # the next request will note it
                    users.note_heard(self.home, self.user, "web")
            return result

        return await self.site.run(run)

    async def change(
        self,
        work: Callable[[], Answer],
        *,
        again: Callable[[], Answer] = lambda: {"notice": "That is done."},
        command_filter: CommandFilter | None = None,
        limited: bool = True,
    ) -> web.Response:
        """For what a player does: it acts once however often it is sent, and is limited.

        A repeat gets the first answer, or that of `again` if the server no longer has it.
        `command_filter` takes the place of the site's for `words`.
        """

        def once() -> Answer:
            answers = self.site.answers
            mark = self.home.sign("web", self.player.id, self.text("once"), self.fields)
            if seen.is_seen(self.home, mark):
                return answers[mark] if mark in answers else again()
            seen.mark_seen(self.home, mark)
            with self._limited() if limited else nullcontext():
                answers[mark] = answer = work()
            while len(answers) > _MOST_ANSWERS:
                del answers[next(iter(answers))]
            return answer

        if self.text("words"):  # apart, or a refusal would take back the count of guesses
            typed, commands = self.text("words").strip(), command_filter or self.site.command_filter
            self._words = await self.writing(
                lambda: screening.from_member(self.home, self.player, typed, commands)
            )
        return web.json_response(await self.writing(once))

    @contextmanager
    def _limited(self) -> Iterator[None]:
        """A tap, and the letters that it causes, count against the same limits as a mail."""
        home, user = self.home, self.player
        crowded, waiting = quota_share.open_room(home) <= 0, outbox.count(home)
        address = next(iter(addresses.own(home, user.id)), "")
        payers = quota_share.payers(home, user, address, vouched=True, crowded=crowded)
        is_spent = crowded and any(limits.QUOTA_SHARE.is_spent(home, payer) for payer in payers)
        if is_spent or not limits.ANSWERS.take(home, user):
            raise TurnedAway(429, _SPENT)
        yield
        for payer in payers:
            limits.QUOTA_SHARE.add(home, payer, amount=max(1, outbox.count(home) - waiting))

    @property
    def caller(self) -> Caller:
        return Caller.signed_in(self.home, self.player)

    @property
    def player(self) -> User:
        if not self.user:
            raise NotSignedIn
        return self.user

    def match(self, *, started: bool = True) -> Match:
        """The one that the path names."""
        named = self.request.match_info
        match = find_board(self.home, named["game"], int(named["board"]))
        if not match or (started and not match.has_started):
            raise TurnedAway(404, "No game with that name and number has started here.")
        return match

    def viewer(self, match: Match) -> Viewer:
        return Viewer.known(match, self.user) if self.user else Viewer()

    def text(self, name: str) -> str:
        return printable(self._field(name, str, ""))

    def texts(self, name: str, most: int) -> list[str]:
        values: list[Any] = self._field(name, list, [])
        if len(values) > most or not all(isinstance(value, str) for value in values):
            raise Refusal(f'"{name}" must be a list of {most} texts at most.')
        return values

    def number(self, name: str) -> int:
        if not (
            (typed := self.text(name).strip()).isascii() and typed.isdigit() and len(typed) < 10
        ):
            raise Refusal(f'"{name}" must be a whole number.')
        return int(typed)

    def flag(self, name: str) -> bool:
        return self._field(name, bool, False)

    def ticked_players(self) -> list[str]:
        boxes = (field for field in self.fields if field.startswith("player "))
        return [field.removeprefix("player ") for field in boxes if self.flag(field)]

    def words(self) -> str:
        """What the player wrote for others, without any command, token or password in it."""
        return self._words

    def required_words(self) -> str:
        if not self._words:
            raise Refusal("There is nothing to pass on. Write your words first.")
        return self._words

    def _field(self, name: str, kind: type[T], default: T) -> T:
        if not isinstance(value := self.fields.get(name, default), kind):
            raise Refusal(f'"{name}" has the wrong kind of value.')
        return value

    def page(self, template: str, values: Mapping[str, object], status: int = 200) -> web.Response:
        text = self.html(self.request.rel_url.raw_path[1:], template, values)
        return web.Response(text=text, content_type="text/html", status=status)

    def html(self, path: str, template: str, values: Mapping[str, object]) -> str:
        values = {**values, "signed_in": bool(self.user), "user": self.user}
        return "".join(self.site.pages.render(path, template, values))

    def to_sign_in(self) -> web.Response:
        """The address is relative, since the site may be served under a path."""
        url = self.request.rel_url
        root, back = "../" * url.raw_path[1:].count("/"), quote(url.raw_path_qs[1:])
        return web.Response(status=303, headers={"Location": f"{root}signin?next={back}"})

    def error(self, status: int, reason: str) -> web.Response:
        if self.request.content_type == "application/json":
            return web.json_response({"error": reason}, status=status)
        return self.page("error.html", {"reason": reason, "status": status}, status)
