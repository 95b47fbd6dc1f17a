"""The one path of an incoming mail: its seen-mark, its effects and its replies commit together."""

import logging
import traceback
from collections.abc import Callable
from pathlib import Path

from pbm._errors import TryLater
from pbm._mail.model import Mail
from pbm._passwords import HashNeeded
from pbm._people import addresses
from pbm._post import bounces, counters, mail_log, manners, outbox, parked, seen, tickets
from pbm._post.request import Request
from pbm._server import Server
from pbm._text import DAY, HOUR, wrap

log = logging.getLogger("pbm")

#: Runs the mail's command and writes the replies. It turns a refusal into a reply itself.
Answerer = Callable[[Request], None]

TRIES_BEFORE_PARKING = 3


class NotVouchedFor(Exception):
    """Mail from a junk folder with no right password or token. It was left as it is."""


def take(server: Server, mail: Mail, raw: bytes, answerer: Answerer, *, junk: bool = False) -> str:
    """Handle a mail and return its outcome: "done", "refused: ...", "parked" and so on.

    Once this returns, the mail may be acknowledged. On TryLater it must be offered again.
    """
    request = Request(server, mail)
    mark = server.sign("mail", mail.identity)
    try:
        outcome = _commit(request, mark, answerer, junk)
    except (HashNeeded, TryLater):
        raise
    except NotVouchedFor:
        if request.wrong_guess:
            with server.db.transaction():
                counters.add(server, request.wrong_guess, HOUR)
        raise
    except Exception as error:
        if junk and not request.user:
            raise NotVouchedFor from None
        outcome = _retry_or_park(request, mark, raw, error)
    log.info("from %s: %s: %s", mail.sender or "nobody", request.what, outcome)
    return outcome


def where_raised(error: BaseException) -> str:
    """An exception's type and place. Its message is left out: it may quote a password."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = (f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames)
    return f"{type(error).__name__} at {' > '.join(places)}"


def _commit(request: Request, mark: bytes, answerer: Answerer, junk: bool) -> str:
    server, mail = request.server, request.mail
    with server.db.transaction():
        if seen.is_seen(server, mark):
            request.what, outcome = "a second copy", "ignored: already handled"
        else:
            outcome = _screen(request) or _answer(request, answerer)
            if junk and not (request.user or mail.bounce):
                raise NotVouchedFor
            # With neither header, asking the same question twice looks like one mail.
            if mail.message_id or mail.dated or request.outcome == "done":
                seen.mark_seen(server, mark)
        address = "" if request.anonymous else mail.sender
        mail_log.note(server, "in", address, request.what, outcome, request.match_id)
    return outcome


def _screen(request: Request) -> str:
    """The outcome for mail that no person sent, or that cannot be answered."""
    server, mail = request.server, request.mail
    if mail.bounce:
        request.what = "a bounce"
        return bounces.attribute(server, mail.bounce)
    if mail.automatic or server.settings.is_own(mail.sender):
        request.what = mail.automatic or "our own mail"
        return "ignored: no person sent it"
    return "" if mail.sender else "ignored: it has no From address to answer"


def _answer(request: Request, answerer: Answerer) -> str:
    server = request.server
    request.ticket = ticket = tickets.ticket_in(server, request.mail)
    if ticket and ticket.sealed and addresses.confirm(server, request.sender, ticket.user_id):
        request.confirmed = True
        outbox.release(server, request.sender)
    stranger = not addresses.owners(server, request.sender)
    try:
        with server.db.transaction():
            bounces.forgive(server, request.sender)
            answerer(request)
            manners.ration(request, stranger)
        unanswered = ""
    except manners.Silence as silence:
        unanswered = f" (not answered: {silence})"
    if request.wrong_guess:
        counters.add(server, request.wrong_guess, HOUR)
    forged = " (its From failed authentication)" if request.mail.distrusted else ""
    return ": ".join(filter(None, [request.outcome, request.reason])) + unanswered + forged


def _retry_or_park(request: Request, mark: bytes, raw: bytes, error: Exception) -> str:
    server, fault = request.server, where_raised(error)
    with server.db.transaction():
        again = counters.add(server, f"faults {mark.hex()}", 7 * DAY) < TRIES_BEFORE_PARKING
        outcome = "put off: an internal error" if again else "parked"
        mail_log.note(server, "in", request.mail.sender, request.what, outcome, request.match_id)
        if not again:
            _park(request, mark, raw, fault)
    if again:
        raise TryLater(f"An internal error: {fault}") from None
    request.what += f" ({fault})"
    return outcome


def _park(request: Request, mark: bytes, raw: bytes, fault: str) -> None:
    server = request.server
    try:
        new = parked.park(server, mark.hex()[:12], raw, request.mail.sender, fault)
    except OSError as error:
        raise TryLater(f"The mail cannot be parked: {error.strerror}.") from None
    person = not request.mail.automatic and addresses.owners(server, request.sender)
    if new and person and counters.allow(server, f"apology {request.sender}", 3, 30 * DAY):
        text = (
            "A fault in the server stopped your mail from being handled, and nothing was changed. "
            "The mail has been kept for the moderator, who can run it once the fault is mended."
        )
        request.answer(outbox.Draft("PBM Server Error", wrap(text)))
