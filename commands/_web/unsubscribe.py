"""The link in a letter's List-Unsubscribe header (RFC 8058). Its code stands for a sign-in."""

import asyncio

from aiohttp import web

from pbm._accounts import invitations
from pbm._mail.outbound import stopping, unsubscribing
from pbm._mail.outbound.unsubscribing import MailKind, Unsubscription
from pbm._views import stopped
from pbm.commands._web.guards import IDLE_SECONDS
from pbm.commands._web.visit import TurnedAway, Visit

PATH = "/unsubscribe/{code}"
_TO_START = {
    MailKind.ALL: "start",
    MailKind.BROADCASTS: "set broadcasts on",
    MailKind.ANNOUNCEMENTS: "set broadcasts on",
    MailKind.WATCHED: "GAME subscribe BOARD",
}


async def page(visit: Visit) -> web.Response:
    """Scanners open links and press buttons, so the form has a box to tick."""
    return await visit.reading(lambda: _page(visit))


async def one_click(visit: Visit) -> web.Response:
    try:
        async with asyncio.timeout(IDLE_SECONDS):
            ticked = (await visit.request.post()).get("List-Unsubscribe") == "One-Click"
    except Exception:  # aiohttp has no one error for a malformed form
        ticked = False
    if not ticked:
        raise TurnedAway(400, "Nothing was changed. Tick the box, and then press the button.")

    def stop() -> web.Response:
        stopping.unsubscribe(visit.home, _wanted(visit), int(visit.home.now()))
        return _page(visit)

    return await visit.writing(stop)


def _wanted(visit: Visit) -> Unsubscription:
    if wanted := unsubscribing.read(visit.home, visit.request.match_info["code"]):
        return wanted
    raise TurnedAway(404, 'That link no longer works. Reply "stop" to any mail from us instead.')


def _page(visit: Visit) -> web.Response:
    home, (user, kind, mailbox) = visit.home, _wanted(visit)
    is_all = kind is MailKind.ALL
    values = {
        "what": kind.words + (f", for {user.name}" if user else ""),
        "done": stopping.is_stopped(home, user, kind)
        if user
        else invitations.is_mark_refused(home, mailbox),
        "is_all": is_all,
        "again": _TO_START.get(kind),
        "as_moderator": stopped.as_moderator(home, user) if user and is_all else "",
    }
    return visit.page("unsubscribe.html", values)
