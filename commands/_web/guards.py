"""What is asked of every web request, and what every answer carries. The limits: docs/limits.md."""

import asyncio
import ipaddress
import json
import time
from collections import OrderedDict
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web

from pbm._home import Home
from pbm._mail.transport.credentials import is_loopback
from pbm._settings import Settings
from pbm.commands._web.visit import TurnedAway

MOST_BYTES = 64 * 1024
MOST_CONNECTIONS = 400
IDLE_SECONDS = 15
REQUESTS_PER_SECOND = 10
REQUESTS_AT_ONCE = 200
_MOST_CLIENTS = 10_000

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    # Not "no-referrer", with which a browser would hide the Origin of our own requests.
    "Referrer-Policy": "same-origin",
    "Server": "pbm",
}


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


def require_own_page(settings: Settings, request: web.Request) -> None:
    """A browser names the page that sends a POST, and lets no other site's page send JSON."""
    origin = request.headers.get("Origin", "").lower()
    ours = "{0.scheme}://{0.netloc}".format(urlsplit(settings.web.url.lower()))
    if origin != ours and origin.partition("://")[2] != request.host.lower():
        # An honest visitor gets here by another name of the host, or through a proxy.
        advice = (
            f"Its address is {settings.web.url}"
            if settings.web.url
            else "Behind a proxy, the moderator must set `url` under [web]."
        )
        raise TurnedAway(
            403, f"That did not come from a page of this site, so nothing was done. {advice}"
        )
    if request.content_type != "application/json":
        by_mail = " Without it, play by replying to our mails." * settings.has_mail
        raise TurnedAway(415, f"This needs JavaScript.{by_mail}")


async def read_fields(request: web.Request, most: int = MOST_BYTES) -> dict[str, Any]:
    try:
        if (request.content_length or 0) > most:
            raise web.HTTPRequestEntityTooLarge(most, request.content_length or 0)
        async with asyncio.timeout(IDLE_SECONDS):
            fields = json.loads(await request.clone(client_max_size=most).read())
    except web.HTTPRequestEntityTooLarge:
        raise TurnedAway(413, f"That is too long: {most // 1024} KiB is the most.") from None
    except (ValueError, RecursionError, OSError, web.RequestPayloadError):
        fields = None
    if not isinstance(fields, dict):
        raise TurnedAway(400, "The request did not arrive as one whole JSON object.")
    return fields


def client_of(request: web.Request) -> str:
    """Only a proxy on this machine is believed. An IPv6 client has a whole network to itself."""
    client = request.remote or ""
    if is_loopback(client):
        forwarded = ",".join(request.headers.getall("X-Forwarded-For", []))
        client = forwarded.rpartition(",")[2].strip() or client
    with suppress(ValueError):
        address = ipaddress.IPv6Address(client)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((address.packed, 64), False))
    return client[:64]


class Rates:
    def __init__(self, home: Home) -> None:
        self._capped = bool(home.settings.limits.mails_per_hour)
        #: When each client will have its whole allowance again.
        self._rested: OrderedDict[str, float] = OrderedDict()

    def take(self, request: web.Request) -> None:
        client, now = client_of(request), time.monotonic()
        owed = max(0, self._rested.get(client, now) - now) + 1 / REQUESTS_PER_SECOND
        if self._capped and owed > REQUESTS_AT_ONCE / REQUESTS_PER_SECOND:
            raise TurnedAway(429, "That was too many requests at once. Wait a few seconds.")
        self._rested[client] = now + owed
        self._rested.move_to_end(client)
        if len(self._rested) > _MOST_CLIENTS:
            self._rested.popitem(last=False)


async def listen(server: web.Server, host: str, port: int) -> asyncio.Server:
    """Browsers must not use up the files that the daemon can open, or mail would stop too."""

    def connection() -> asyncio.Protocol:
        return server() if len(server.connections) < MOST_CONNECTIONS else _HangUp()

    return await asyncio.get_running_loop().create_server(connection, host, port)


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
