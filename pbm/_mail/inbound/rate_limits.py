"""When to keep quiet: limits for each sender and for strangers, and an end to mail loops."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pbm._accounts import addresses, counters, limits, users
from pbm._accounts.counters import Limit
from pbm._address_syntax import mailbox_of
from pbm._errors import TryLater
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import outbox, quota_share

#: A limit on answers, and whose count of it is meant.
_Hourly = tuple[Limit, list[str]]

_SENDER_SPENT = "this sender has had its answers for the hour"
_STRANGERS_SPENT = "strangers have had their answers for the hour"
_QUOTA_SPENT = "the rest of the day's quota is kept for established players"
_HOUR_IS_SPENT = (
    "You have had all the answers that one sender gets in an hour. Until it is over, moves and "
    'other changes wait, and questions get no answer. Replying "help" still works.'
)
_LAST_REFUSAL = (
    f"That makes {limits.REFUSALS_IN_A_ROW.size} mails in a row that did nothing, so a program may "
    'be sending them. More such mails get no answer until one works. Replying "help" always does.'
)


class Silence(Exception):
    """The mail gets no answer. The message says why, for the log."""


def require_room(request: Request, *, changes: bool) -> None:
    """To be called before a command's work, once it is known who asks."""
    home = request.home
    if home.settings.limits.mails_per_hour:
        stranger = not addresses.owners(home, request.sender)
        _require_room(request, _hourly(request, stranger), _quota_payers(request), changes)


def _require_room(
    request: Request, hourly: list[_Hourly], payers: list[str], changes: bool
) -> None:
    """What would have changed something waits with the sender's mail server instead."""
    home, stop = request.home, TryLater if changes else Silence
    for limit, whose in hourly:
        if limit.is_spent(home, *whose):
            raise stop(_SENDER_SPENT if whose else _STRANGERS_SPENT)
    if request.crowded and any(limits.QUOTA_SHARE.is_spent(home, payer) for payer in payers):
        raise stop(_QUOTA_SPENT)


@contextmanager
def charging_letters(request: Request) -> Iterator[None]:
    """Count the block's letters against the limits. Past a limit it raises, which undoes all."""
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
    # A mailbox whose answers are being withheld must not spend those of all other strangers.
    hourly, payers = _hourly(request, not owners and written > 0), _quota_payers(request)
    _require_room(request, hourly, payers, request.outcome is Outcome.DONE)
    for limit, whose in hourly:
        limit.add(home, *whose, amount=max(1, request.answers))
    for payer in payers:
        limits.QUOTA_SHARE.add(home, payer, amount=max(1, written))
    if any(limit.is_spent(home, *whose) for limit, whose in _hourly(request, False)):
        _warn(request, _HOUR_IS_SPENT)


def _warn(request: Request, remark: str) -> None:
    """Add the warning to the last answer, since a letter of its own would exceed the limit."""
    if request.answers:
        outbox.add_remark(request.home, request.sender, remark)


def _calls_for_help(request: Request) -> bool:
    return bool(request.token) and request.mail.text.lower().strip(" \n.?!") == "help"


def _hourly(request: Request, stranger: bool) -> list[_Hourly]:
    home, user = request.home, request.user
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    if not user:
        own: _Hourly = limits.ANSWERS, ["from", mailbox_of(request.sender)]
        return [own, (limits.ALL_STRANGERS_ANSWERS, [])] if stranger else [own]
    found: list[_Hourly] = []
    for payer in counters.payers(home, user):
        only_help = _calls_for_help(request) and limits.ANSWERS.is_spent(home, payer)
        found.append((limits.HELP_PAST_ANSWERS if only_help else limits.ANSWERS, [payer]))
    return found


def _quota_payers(request: Request) -> list[str]:
    user, vouched = request.user or next(iter(request.accounts()), None), bool(request.user)
    return quota_share.payers(
        request.home, user, request.sender, vouched=vouched, crowded=request.crowded
    )


def _end_loops(request: Request) -> None:
    home, mailbox, limit = request.home, mailbox_of(request.sender), limits.REFUSALS_IN_A_ROW
    if request.outcome is not Outcome.REFUSED:
        limit.clear(home, "claimed", mailbox)
        limit.clear(home, "vouched", mailbox)
        return
    refusals = limit.add(home, "vouched" if request.user else "claimed", mailbox)
    if refusals > limit.most(home):
        raise Silence(f"{limit.size} refusals in a row")
    if refusals == limit.most(home):
        _warn(request, _LAST_REFUSAL)
