"""A club's web board on a loopback port, at the club's time, and a client that is no browser."""

import asyncio
import http.client
import json
import re
import threading
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count

from pbm._reactions import open_home
from pbm.commands._mail import answering
from pbm.commands._mail.comments import without_commands
from pbm.commands._web.server import serving
from tests.support.club import NO_CAPS, password_of
from tests.support.waiting import eventually

WEB = '[web]\nlisten = "127.0.0.1:0"\n'
SETTINGS = NO_CAPS + WEB
_numbers = count()


class WebBoard:
    """It has its own connection to the club's database, so the club can take mail meanwhile."""

    def __init__(self, club):
        self.club, self._listen = club, None

    def __enter__(self):
        self.port = 0
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()))
        self._thread.start()
        eventually(lambda: self.port)
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    def restart(self):
        self.__exit__()
        self._listen = f"127.0.0.1:{self.port}"
        self.__enter__()

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        with open_home(self.club.folder, on_loop=True) as home:
            home.now, home.dice = self.club.home.now, self.club.home.dice
            if self._listen:
                web = replace(home.settings.web, listen=self._listen)
                home.settings = replace(home.settings, web=web)
            async with serving(home, without_commands, answering.answer) as self.port:
                await self._stop.wait()

    def client(self, name=None):
        client = Client(self.port)
        if name:
            client.sign_in(name).assert_ok()
        return client


@dataclass
class Response:
    status: int
    headers: http.client.HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    def assert_ok(self):
        assert self.status == 200, self.text
        return self

    def assert_refused(self, status, reason):
        assert (self.status, reason in self.text) == (status, True), (self.status, self.text)


class Client:
    def __init__(self, port):
        self.port, self.cookie = port, ""

    def request(self, method, path, body=None, **headers):
        """A header that is None is left out."""
        usual = {"Cookie": self.cookie or None}
        if method == "POST":
            usual |= {"Origin": f"http://127.0.0.1:{self.port}", "Content_Type": "application/json"}
        sent = {k.replace("_", "-"): v for k, v in (usual | headers).items() if v is not None}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)) as wire:
            wire.request(method, f"/{path}", body, sent)
            answer = wire.getresponse()
            if cookie := answer.headers["Set-Cookie"]:
                self.cookie = cookie.partition(";")[0]
            return Response(answer.status, answer.headers, answer.read().decode())

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def post(self, path, **fields):
        return self.request("POST", path, json.dumps({"once": str(next(_numbers))} | fields))

    def sign_in(self, name, password=None):
        return self.post("signin/password", name=name, password=password or password_of(name))

    @property
    def is_signed_in(self):
        return self.get("my").status == 200

    def state(self, board="octex/101"):
        return re.search('data-state="(.*?)"', self.get(f"{board}.html").assert_ok().text)[1]

    def note_mark(self):
        return re.search('name="was" value="(.*?)"', self.get("octex/101.html").text)[1]

    def act(self, do, board="octex/101", **fields):
        """On the position as a page shows it now, unless `state` is given."""
        fields = fields if "state" in fields else fields | {"state": self.state(board)}
        return self.post(f"{board}/act", do=do, **fields)

    def position(self, purpose, board="octex/101", **fields):
        return self.post(f"{board}/position", **{"for": purpose}, **fields)
