"""The one path of an incoming mail: its seen-mark, its effects and its replies commit together."""

import logging
from collections.abc import Callable

from pbm._accounts import addresses, rations
from pbm._accounts.passwords import HashNeeded
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import Mail
from pbm._mail.inbound import parked, rate_limits, seen
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import bounces, outbox, tokens
from pbm._text import DAY, HOUR, wrap

log = logging.getLogger("pbm")

#: Runs the mail's command and writes the replies. It turns a refusal into a reply itself.
Answerer = Callable[[Request], None]

TRIES_BEFORE_PARKING = 3


class NotVouchedFor(Exception):
    """Mail from a junk folder with no right password or token. It was left as it is."""


def take(home: Home, mail: Mail, raw: bytes, answerer: Answerer, *, junk: bool = False) -> str:
    """Handle a mail and return its outcome: "done", "refused: ...", "parked" and so on.

    Once this returns, the mail may be acknowledged. On TryLater it must be offered again.
    """
    request = Request(home, mail)
    mark = home.sign("mail", mail.identity)
    try:
        outcome = _commit(request, mark, answerer, junk)
    except (HashNeeded, TryLater):
        raise
    except NotVouchedFor:
        if request.wrong_guess:
            with home.db.transaction():
                rations.add(home, request.wrong_guess, HOUR)
        raise
    except Exception as error:
        if junk and not request.user:
            raise NotVouchedFor from None
        outcome = _retry_or_park(request, mark, raw, error)
    log.info("from %s: %s: %s", mail.sender or "nobody", request.what, outcome)
    return outcome


def _commit(request: Request, mark: bytes, answerer: Answerer, junk: bool) -> str:
    home, mail = request.home, request.mail
    with home.db.transaction():
        if seen.is_seen(home, mark):
            request.what, outcome = "a second copy", "ignored: already handled"
        else:
            outcome = _screen(request) or _answer(request, answerer)
            if junk and not (request.user or mail.bounce):
                raise NotVouchedFor
            # With neither header, asking the same question twice looks like one mail.
            if mail.message_id or mail.dated or request.outcome == "done":
                seen.mark_seen(home, mark)
        address = "" if request.anonymous else mail.sender
        mail_log.note(home, "in", address, request.what, outcome, request.match_id)
    return outcome


def _screen(request: Request) -> str:
    """The outcome for mail that no person sent, or that cannot be answered."""
    home, mail = request.home, request.mail
    if mail.bounce:
        request.what = "a bounce"
        return bounces.attribute(home, mail.bounce)
    if mail.automatic or home.settings.is_own(mail.sender):
        request.what = mail.automatic or "our own mail"
        return "ignored: no person sent it"
    return "" if mail.sender else "ignored: it has no From address to answer"


def _answer(request: Request, answerer: Answerer) -> str:
    home = request.home
    request.ticket = ticket = tokens.ticket_in(home, request.mail)
    if ticket and ticket.sealed and addresses.confirm(home, request.sender, ticket.user_id):
        request.confirmed = True
        outbox.release(home, request.sender)
    stranger = not addresses.owners(home, request.sender)
    try:
        with home.db.transaction():
            bounces.forgive(home, request.sender)
            answerer(request)
            rate_limits.ration(request, stranger)
        unanswered = ""
    except rate_limits.Silence as silence:
        unanswered = f" (not answered: {silence})"
    if request.wrong_guess:
        rations.add(home, request.wrong_guess, HOUR)
    forged = " (its From failed authentication)" if request.mail.distrusted else ""
    return ": ".join(filter(None, [request.outcome, request.reason])) + unanswered + forged


def _retry_or_park(request: Request, mark: bytes, raw: bytes, error: Exception) -> str:
    home, fault = request.home, where_raised(error)
    with home.db.transaction():
        again = rations.add(home, f"faults {mark.hex()}", 7 * DAY) < TRIES_BEFORE_PARKING
        outcome = "put off: an internal error" if again else "parked"
        mail_log.note(home, "in", request.mail.sender, request.what, outcome, request.match_id)
        if not again:
            _park(request, mark, raw, fault)
    if again:
        raise TryLater(f"An internal error: {fault}") from None
    request.what += f" ({fault})"
    return outcome


def _park(request: Request, mark: bytes, raw: bytes, fault: str) -> None:
    home = request.home
    try:
        new = parked.park(home, mark.hex()[:12], raw, request.mail.sender, fault)
    except OSError as error:
        raise TryLater(f"The mail cannot be parked: {error.strerror}.") from None
    person = not request.mail.automatic and addresses.owners(home, request.sender)
    if new and person and rations.allow(home, f"apology {request.sender}", 3, 30 * DAY):
        text = (
            "A fault in the server stopped your mail from being handled, and nothing was changed. "
            "The mail has been kept for the moderator, who can run it once the fault is mended."
        )
        request.answer(outbox.Draft("PBM Server Error", wrap(text)))
