"""When to keep quiet: rations for each sender and for strangers, and an end to mail loops."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pbm._accounts import addresses, rations, shared_rations, users
from pbm._accounts.rations import Ration
from pbm._address_syntax import mailbox_of
from pbm._errors import TryLater
from pbm._mail.inbound import quota_share
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import outbox
from pbm._text import DAY, HOUR

REFUSALS_IN_A_ROW = 10
#: Replies of just "help" that are answered when the hour's answers are spent.
HELPS_PER_HOUR = 3

_HOUR_IS_SPENT = (
    "You have had all the answers that one sender gets in an hour. Until it is over, moves and "
    'other changes wait, and questions get no answer. Replying "help" still works.'
)
_LAST_REFUSAL = (
    f"That makes {REFUSALS_IN_A_ROW} mails in a row that did nothing, so a program may be sending "
    'them. More such mails get no answer until one works. Replying "help" always does.'
)


class Silence(Exception):
    """The mail gets no answer. The message says why, for the log."""


def why_spent(request: Request) -> str:
    """Why the sender, as far as they have been vouched for, can be given nothing now; or ""."""
    home = request.home
    if not home.settings.limits.mails_per_hour:
        return ""
    stranger = not addresses.owners(home, request.sender)
    for each in (*_hourly(request, stranger), *quota_share.rations_of(request)):
        if rations.is_spent(home, each.key, each.most):
            return each.reason
    return ""


def require_room(request: Request, *, changes: bool) -> None:
    """To be called before a command's work, once it is known who asks."""
    if reason := why_spent(request):
        raise _stop(reason, changes)


@contextmanager
def rationed(request: Request) -> Iterator[None]:
    """Charge for the letters that the block writes. Raising takes them back, and the command."""
    home = request.home
    if not home.settings.limits.mails_per_hour:
        yield
        return
    owners = addresses.owners(home, request.sender)
    request.crowded, waiting = quota_share.open_room(home) <= 0, outbox.count(home)
    if request.token and request.token.user_id in owners:
        # A reply may be a move, whatever its Subject.
        player = users.by_id(home, request.token.user_id)
        require_room(replace(request, user=player), changes=True)
    yield
    if request.outcome is Outcome.IGNORED:
        return
    _end_loops(request)
    written = outbox.count(home) - waiting
    answers, letters = max(1, request.answers), max(1, written)
    # A mailbox whose answers are being withheld must not spend those of all other strangers.
    charges = [(each, answers) for each in _hourly(request, not owners and written > 0)]
    charges += [(each, letters) for each in quota_share.rations_of(request)]
    for each, amount in charges:
        if not rations.allow(home, each.key, each.most, each.period, amount):
            raise _stop(each.reason, request.outcome is Outcome.DONE)
    if any(rations.is_spent(home, each.key, each.most) for each in _hourly(request, False)):
        _warn(request, _HOUR_IS_SPENT)


def _warn(request: Request, remark: str) -> None:
    """Add it to the last answer, since a letter of its own would exceed the ration."""
    if request.answers:
        outbox.add_remark(request.home, request.sender, remark)


def _calls_for_help(request: Request) -> bool:
    return bool(request.token) and request.mail.text.lower().strip(" \n.?!") == "help"


def _stop(reason: str, changes: bool) -> Exception:
    """What would have changed something waits with the sender's mail server instead."""
    return TryLater(reason) if changes else Silence(reason)


def _hourly(request: Request, stranger: bool) -> Iterator[Ration]:
    home, limits, user = request.home, request.home.settings.limits, request.user
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    payers = shared_rations.payers(home, user) if user else [f"from {mailbox_of(request.sender)}"]
    for payer in payers:
        reason = "this sender has had its answers for the hour"
        hour = Ration(f"hour {payer}", limits.mails_per_hour, HOUR, reason)
        if user and _calls_for_help(request) and rations.is_spent(home, hour.key, hour.most):
            hour = Ration(f"help {payer}", HELPS_PER_HOUR, HOUR, reason)
        yield hour
    if stranger and not user:
        reason = "strangers have had their answers for the hour"
        yield Ration("hour strangers", limits.strangers_per_hour, HOUR, reason)


def _end_loops(request: Request) -> None:
    home, mailbox = request.home, mailbox_of(request.sender)
    claimed, vouched = (f"refusals {kind} {mailbox}" for kind in ("claimed", "vouched"))
    if request.outcome is not Outcome.REFUSED:
        rations.clear(home, claimed)
        rations.clear(home, vouched)
        return
    refusals = rations.add(home, vouched if request.user else claimed, 365 * DAY)
    if refusals > REFUSALS_IN_A_ROW:
        raise Silence(f"{REFUSALS_IN_A_ROW} refusals in a row")
    if refusals == REFUSALS_IN_A_ROW:
        _warn(request, _LAST_REFUSAL)
