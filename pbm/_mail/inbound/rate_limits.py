"""When to keep quiet: rations for each sender and for strangers, and an end to mail loops."""

from pbm._accounts import rations
from pbm._errors import TryLater
from pbm._mail.inbound.request import Outcome, Request
from pbm._text import DAY, HOUR

REFUSALS_IN_A_ROW = 10


class Silence(Exception):
    """The mail gets no answer. The message says why, for the log."""


def ration(request: Request, stranger: bool) -> None:
    """Charge for the answers just written. Raising takes them back, with the whole command."""
    home, limits = request.home, request.home.settings.limits
    if request.outcome is Outcome.IGNORED:
        return
    if limits.mails_per_hour:
        _end_loops(request)
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    sender = f"user {request.user.id}" if request.user else f"from {request.sender}"
    answers = max(1, request.answers)
    if not rations.allow(home, f"hour {sender}", limits.mails_per_hour, HOUR, answers):
        reason = "this sender has had its answers for the hour"
    elif (
        stranger
        and not request.user
        and not rations.allow(home, "hour strangers", limits.strangers_per_hour, HOUR, answers)
    ):
        reason = "strangers have had their answers for the hour"
    else:
        return
    # What would have changed something waits with the sender's mail server instead.
    raise TryLater(reason) if request.outcome is Outcome.DONE else Silence(reason)


def _end_loops(request: Request) -> None:
    home = request.home
    claimed, vouched = (f"refusals {kind} {request.sender}" for kind in ("claimed", "vouched"))
    if request.outcome is not Outcome.REFUSED:
        rations.clear(home, claimed)
        rations.clear(home, vouched)
    elif rations.add(home, vouched if request.user else claimed, 365 * DAY) > REFUSALS_IN_A_ROW:
        raise Silence(f"{REFUSALS_IN_A_ROW} refusals in a row")
