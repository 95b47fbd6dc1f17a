"""The link in a letter's List-Unsubscribe header (RFC 8058). Its code stands for a sign-in."""

import asyncio

from aiohttp import web

from pbm._mail.outbound import stopping, unsubscribing
from pbm._mail.outbound.unsubscribing import Unsubscription
from pbm.commands._web.guards import IDLE_SECONDS
from pbm.commands._web.visit import TurnedAway, Visit

PATH = "/unsubscribe/{code}"


async def page(visit: Visit) -> web.Response:
    """Scanners open links and press buttons, so the form has a box to tick."""
    return await visit.reading(lambda: _page(visit, _wanted(visit), done=False))


async def one_click(visit: Visit) -> web.Response:
    try:
        async with asyncio.timeout(IDLE_SECONDS):
            ticked = (await visit.request.post()).get("List-Unsubscribe") == "One-Click"
    except Exception:  # aiohttp has no one error for a malformed form
        ticked = False
    if not ticked:
        raise TurnedAway(400, "Nothing was changed. Tick the box, and then press the button.")

    def stop() -> web.Response:
        stopping.unsubscribe(visit.home, wanted := _wanted(visit), int(visit.home.now()))
        return _page(visit, wanted, done=True)

    return await visit.writing(stop)


def _wanted(visit: Visit) -> Unsubscription:
    if wanted := unsubscribing.read(visit.home, visit.request.match_info["code"]):
        return wanted
    raise TurnedAway(404, 'That link no longer works. Reply "stop" to any mail from us instead.')


def _page(visit: Visit, wanted: Unsubscription, *, done: bool) -> web.Response:
    values = {"what": wanted.kind.words, "done": done}
    return visit.page("unsubscribe.html", values)
