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
    by_code = or_code and take_reset_code(home, user, password)
    if not (by_code or passwords.is_right(password, user.password_hash)):
        request.wrong_guess = guesses_key(request, user)
        raise Refusal(_why_not(request, user))
    request.act_as(user)
    request.logged_in.add(user.id)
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


def mail_reset_code(home: Home, user: User, *, vouched: bool = False) -> None:
    """A new code voids the last. Anyone can ask, so only the `vouched` get one more than daily."""
    if not (confirmed := addresses.confirmed(home, user.id)):
        raise Refusal(
            f"{user.name} has no confirmed address. If this address is that account's, reply to "
            "this mail to confirm it, and ask again. Otherwise the moderator can help."
        )
    if not vouched and _time_left(home, user) > (RESET_DAYS - 1) * DAY:
        raise Refusal(
            f"A code was mailed to {user.name} within the past day, and still works. For a new "
            f'one, reply "reset" to any mail that {user.name} has had from us.'
        )
    code = secrets.token_hex(8)
    user.reset_mark, user.reset_until = home.sign(code), home.now() + RESET_DAYS * DAY
    user.save(home.db)
    on_the_web = " It also signs you in on the web board." * bool(home.settings.web.listen)
    draft = notice(
        "Password reset",
        f"Here is a code that works once, within {RESET_DAYS} days. Use it in a reply to this "
        f"mail, or in a Subject.{on_the_web}",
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
    draft = replace(draft, secret=True, asked=True)
    sent = [letters.send(home, address, draft, user) for address in confirmed]
    if not any(sent):
        raise Refusal(
            f"Mail to {user.name} has bounced, so no code was sent. A reply from the account's "
            "address to any mail of ours starts it again. Otherwise the moderator can help."
        )


def forget_guesses(home: Home, user: User) -> None:
    for at_home in (True, False):
        rations.clear(home, _guesses_key(user, at_home=at_home))


def take_reset_code(home: Home, user: User, typed: str) -> bool:
    """Whether it is the user's code. If so, it is used up."""
    mark = home.sign(typed.lower())
    if not (_time_left(home, user) and secrets.compare_digest(mark, user.reset_mark or b"")):
        return False
    user.reset_mark = user.reset_until = None
    user.save(home.db)
    return True


def _time_left(home: Home, user: User) -> float:
    """For the reset code. One with too much was made while the system's clock was ahead."""
    left = (user.reset_until or 0) - home.now()
    return left if 0 < left < (RESET_DAYS + 1) * DAY else 0
