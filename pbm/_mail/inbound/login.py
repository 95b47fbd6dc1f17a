"""Proving who is asking, by password or by a reset code, with a brake on guessing."""

import secrets

from pbm._accounts import addresses, rations, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.outbox import Draft, send
from pbm._text import DAY, wrap

GUESSES_PER_HOUR = 10
RESETS_PER_DAY = 3
RESET_DAYS = 2


def log_in(request: Request, name: str, password: str, *, or_code: bool = False) -> User:
    home = request.home
    user = users.named(home, name)
    # Counted apart, so that a stranger's guesses do not stop the owner's password from working.
    at_home = request.sender in addresses.own(home, user.id)
    guesses = f"guesses {user.id} {'home' if at_home else 'away'}"
    if rations.count(home, guesses) >= GUESSES_PER_HOUR:
        raise Refusal(
            f"There have been too many wrong passwords for {user.name}. Try again in an hour. "
            "Playing by replying to a board mail still works."
        )
    by_code = or_code and _is_reset_code(home, user, password)
    if not (by_code or home.passwords.is_right(password, user.password_hash)):
        request.wrong_guess = guesses
        raise Refusal(
            f"That is not the password of {user.name}. Capitals matter in a password. "
            f'If it is lost, send "reset {user.name}".'
        )
    request.act_as(user)
    return user


def mail_reset_code(home: Home, user: User) -> None:
    confirmed = [a for a, state in addresses.states(home, user.id).items() if state == "confirmed"]
    if not confirmed:
        raise Refusal(
            f"{user.name} has no confirmed address. If this address is that account's, reply to "
            "this mail to confirm it, and ask again. Otherwise the moderator can help."
        )
    if not rations.allow(home, f"resets {user.id}", RESETS_PER_DAY, DAY):
        raise Refusal(f"{RESETS_PER_DAY} codes were sent today already. The newest one works.")
    code = secrets.token_hex(8)
    user.reset_mark, user.reset_until = home.sign(code), home.now() + RESET_DAYS * DAY
    user.save(home.db)
    text = (
        f"To choose a new password, send this Subject within {RESET_DAYS} days. It works once.\n\n"
        f"  change password {user.name} {code} NEWPASSWORD\n\n"
        "If you did not ask for this, do nothing: your password still works."
    )
    for address in confirmed:
        send(home, address, Draft("PBM Password reset", wrap(text), secret=True), user)


def forget_guesses(home: Home, user: User) -> None:
    for key in (f"guesses {user.id} home", f"guesses {user.id} away", f"resets {user.id}"):
        rations.clear(home, key)


def _is_reset_code(home: Home, user: User, typed: str) -> bool:
    return home.now() < (user.reset_until or 0) and secrets.compare_digest(
        home.sign(typed.lower()), user.reset_mark or b""
    )
