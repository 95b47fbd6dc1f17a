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
from pbm._views.blocks import Command

GUESSES_PER_HOUR = 10
RESETS_PER_DAY = 3
RESET_DAYS = 2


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
        request.wrong_guess = _guesses(request, user)
        raise Refusal(
            f"That is not the password of {user.name}. Capitals matter in a password. "
            f'If it is lost, send "reset {user.name}".'
        )
    request.act_as(user)
    return user


def is_throttled(request: Request, user: User) -> bool:
    return rations.count(request.home, _guesses(request, user)) >= GUESSES_PER_HOUR


def _guesses(request: Request, user: User) -> str:
    """Counted apart, so that a stranger's guesses do not stop the owner's password from working."""
    at_home = request.sender in addresses.own(request.home, user.id)
    return f"guesses {user.id} {'home' if at_home else 'away'}"


def mail_reset_code(home: Home, user: User) -> None:
    if not (confirmed := addresses.confirmed(home, user.id)):
        raise Refusal(
            f"{user.name} has no confirmed address. If this address is that account's, reply to "
            "this mail to confirm it, and ask again. Otherwise the moderator can help."
        )
    if not rations.allow(home, f"resets {user.id}", RESETS_PER_DAY, DAY):
        raise Refusal(f"{RESETS_PER_DAY} codes were sent today already. The newest one works.")
    code = secrets.token_hex(8)
    user.reset_mark, user.reset_until = home.sign(code), home.now() + RESET_DAYS * DAY
    user.save(home.db)
    draft = notice(
        "Password reset",
        f"To choose a new password, send this Subject within {RESET_DAYS} days. It works once.",
        Command(f"change password {user.name} {code} NEWPASSWORD"),
        "If you did not ask for this, do nothing: your password still works.",
    )
    for address in confirmed:
        letters.send(home, address, replace(draft, secret=True), user)


def forget_guesses(home: Home, user: User) -> None:
    for key in (f"guesses {user.id} home", f"guesses {user.id} away", f"resets {user.id}"):
        rations.clear(home, key)


def is_reset_code(home: Home, user: User, typed: str) -> bool:
    return home.now() < (user.reset_until or 0) and secrets.compare_digest(
        home.sign(typed.lower()), user.reset_mark or b""
    )
