"""Proving who is asking, by password or by a reset code, with a brake on guessing."""

import secrets
from dataclasses import replace

from pbm._accounts import addresses, passwords, rations, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY
from pbm._views.blocks import Command, group

GUESSES_PER_HOUR = 10
RESETS_PER_DAY = 3
RESET_DAYS = 2
#: Stands for the reader's choice in the mail with a code.
NEW_PASSWORD = "NEWPASSWORD"


def log_in(request: Request, name: str, password: str, *, or_code: bool = False) -> User:
    home = request.home
    user = users.named(home, name)
    if is_throttled(request, user):
        raise Refusal(
            f"There have been too many wrong passwords for {user.name}. Try again in an hour. "
            "Playing by replying to a board mail still works."
        )
    by_code = or_code and is_reset_code(home, user, password)
    if not (by_code or passwords.is_right(password, user.password_hash)):
        request.wrong_guess = guesses_key(request, user)
        raise Refusal(_why_not(request, user))
    request.act_as(user)
    if by_code:
        user.reset_mark = user.reset_until = None
        user.save(home.db)
    return user


def _why_not(request: Request, user: User) -> str:
    if user.password_hash or not request.is_from(user.id):
        return (
            f"That is not the password of {user.name}. Capitals matter in a password. "
            f'If it is lost, send "reset {user.name}".'
        )
    return (
        f"{user.name} has no password. Reply to any mail from us with the command, and leave out "
        f'the userid and the password. For a password, or a fresh code, send "reset {user.name}".'
    )


def is_throttled(request: Request, user: User) -> bool:
    return rations.count(request.home, guesses_key(request, user)) >= GUESSES_PER_HOUR


def guesses_key(request: Request, user: User) -> str:
    """Counted apart, so that a stranger's guesses do not stop the owner's password from working."""
    return _guesses_key(user, at_home=request.is_from(user.id))


def _guesses_key(user: User, *, at_home: bool) -> str:
    return f"guesses {user.id} {'home' if at_home else 'away'}"


def _resets_key(user: User) -> str:
    return f"resets {user.id}"


def mail_reset_code(home: Home, user: User) -> None:
    if not (confirmed := addresses.confirmed(home, user.id)):
        raise Refusal(
            f"{user.name} has no confirmed address. If this address is that account's, reply to "
            "this mail to confirm it, and ask again. Otherwise the moderator can help."
        )
    if not rations.allow(home, _resets_key(user), RESETS_PER_DAY, DAY):
        raise Refusal(f"{RESETS_PER_DAY} codes were sent today already. The newest one works.")
    code = secrets.token_hex(8)
    user.reset_mark, user.reset_until = home.sign(code), home.now() + RESET_DAYS * DAY
    user.save(home.db)
    draft = notice(
        "Password reset",
        f"Here is a code that works once, within {RESET_DAYS} days. Use it in a reply to this "
        "mail, or in a Subject.",
        group(
            f"To choose a password, put yours in place of {NEW_PASSWORD}:",
            Command(f"change password {user.name} {code} {NEW_PASSWORD}"),
        ),
        group(
            "To move to another address, send this from there:",
            Command(f"change address {user.name} {code}"),
        ),
        group("To close your account for good:", Command(f"signoff {user.name} {code}")),
        "If you did not ask for this, do nothing. Nothing has changed.",
    )
    for address in confirmed:
        letters.send(home, address, replace(draft, secret=True, asked=True), user)


def forget_guesses(home: Home, user: User) -> None:
    for at_home in (True, False):
        rations.clear(home, _guesses_key(user, at_home=at_home))
    rations.clear(home, _resets_key(user))


def is_reset_code(home: Home, user: User, typed: str) -> bool:
    # A code with too much time left was made while the system's clock was ahead.
    left = (user.reset_until or 0) - home.now()
    return 0 < left < (RESET_DAYS + 1) * DAY and secrets.compare_digest(
        home.sign(typed.lower()), user.reset_mark or b""
    )
