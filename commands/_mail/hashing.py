"""Finding a mail's passwords before it runs, so that the daemon can hash them off its loop."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pbm._accounts import passwords, users
from pbm._errors import Refusal
from pbm._mail.inbound import address_claims, login, rate_limits
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tokens
from pbm.commands._mail import first_line, grammar, multiple
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.table import Call

Work = Callable[[], object]


def slow_work(request: Request) -> Iterator[Work]:
    """The hashes that the mail needs. They end at its first refusal, so a mail gets one guess."""
    with suppress(Refusal):
        first = _first_command(request)
        lines = multiple.lines_in(request) if first.verb.name == "multiple" else None
        calls = [first] if lines is None else (grammar.parse(request, line) for line in lines)
        chosen: dict[str, str] = {}  # by userid, the passwords that earlier lines set
        for call in calls:
            if call.passwords:
                grammar.check_shape(call)
                yield from _work_for(call, chosen)


def _first_command(request: Request) -> Call:
    try:
        return grammar.parse(request, request.mail.subject)
    except grammar.NoCommand:
        token = tokens.token_in(request.home, request.mail)
        if call := (token and command_of(request, token)) or first_line.command_in(request):
            return call
        raise


def _work_for(call: Call, chosen: dict[str, str]) -> Iterator[Work]:
    name, typed, new = call.slots["USER"], call.passwords[0], call.slots.get("NEW")
    if call.verb.name == "signup":
        users.require_free_name(call.home, name)
        address_claims.require_room_for_account(call.request, call.words)
        if not chosen and (reason := rate_limits.why_spent(call.request)):
            raise Refusal(reason)
        new = typed
    elif name.lower() not in chosen:
        yield from _check(call, users.named(call.home, name), typed)
    elif chosen[name.lower()] != typed:
        raise Refusal("An earlier line has set another password.")
    if new:
        passwords.require_fit(new, name)
        chosen[name.lower()] = new
        yield partial(passwords.prepare, new, name)


def _check(call: Call, user: users.User, typed: str) -> Iterator[Work]:
    if call.verb.password_only and login.is_reset_code(call.home, user, typed):
        return
    if not passwords.was_checked(typed, user.password_hash):
        if login.is_throttled(call.request, user):
            raise Refusal("There have been too many guesses.")
        yield partial(passwords.is_right, typed, user.password_hash)
    if not passwords.is_right(typed, user.password_hash):
        raise Refusal("The password is wrong.")
