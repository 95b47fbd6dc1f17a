"""Proving who is asking, by password or by a reset code, with a brake on guessing."""

from pbm._accounts import limits, passwords, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import reset_codes


def log_in(request: Request, name: str, password: str, *, or_code: bool = False) -> User:
    home = request.home
    user = users.named(home, name)
    # Counted apart, so that a stranger's guesses do not stop the owner's password from working.
    whose = f"{user.id} {'home' if request.is_from(user.id) else 'away'}"
    if limits.GUESSES.is_spent(home, whose):
        raise Refusal(
            f"There have been too many wrong passwords for {user.name}. Try again in an hour. "
            "Playing by replying to a board mail still works."
        )
    by_code = or_code and reset_codes.take(home, user, password)
    if not (by_code or passwords.is_right(password, user.password_hash)):
        request.wrong_guess = whose
        raise Refusal(_why_not(request, user))
    request.act_as(user)
    request.learn_zone_of(user)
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


def forget_guesses(home: Home, user: User) -> None:
    for place in ("home", "away"):
        limits.GUESSES.clear(home, user.id, place)
