"""The links that are passed on by hand: to set a club up, to join it, and to set a password.

Each ends in a keyed hash, so the database and its backups hold none of them. Functions return a
path, such as "join/CODE", which `_web_address.link` makes whole.
"""

import re
import secrets

from pbm._accounts import addresses, sessions, users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound import login
from pbm._moderation import accounts, audit, impartiality, moderators
from pbm._moderation.notices import notify
from pbm._text import DAY

PASSWORD_DAYS = 2
_JOIN = "join link"
_DEAD = (
    f"This link does not work. It can be used once, within {PASSWORD_DAYS} days. Ask the moderator "
    "for a new one."
)


def _code(home: Home, *parts: object) -> str:
    """A restore ends every link, or it would bring back one that was withdrawn or used."""
    return home.sign("link", home.restore_id, *parts).hex()[:24]


def leads_to(path: str | None, code: str) -> bool:
    """Whether that is the code at the end of the path. With no path, none is."""
    wanted = path and path.rpartition("/")[2]
    return bool(wanted and secrets.compare_digest(ascii(wanted), ascii(code.lower())))


def setup_path(home: Home) -> str | None:
    """None once the home has had any account."""
    return f"setup/{_code(home, 'setup')}" if users.last_id(home) == HOUSE else None


def join_path(home: Home) -> str | None:
    """None if the club has no join link."""
    salt = home.db.recall(_JOIN)
    return f"join/{_code(home, 'join', salt)}" if salt else None


def renew_join(home: Home) -> str:
    """Make a join link. Any earlier one stops working."""
    with home.db.transaction():
        home.db.remember(_JOIN, secrets.token_hex(8))
        audit.record(home, "join link", "a new one was made")
        return str(join_path(home))


def withdraw_join(home: Home) -> None:
    with home.db.transaction():
        if not join_path(home):
            raise Refusal("The club has no join link to withdraw.")
        home.db.remember(_JOIN, None)
        audit.record(home, "join link", "it was withdrawn")


def password_path(home: Home, name: str, by: User | None) -> str:
    """A link with which the member sets a password. It takes the place of any earlier one.

    `by` is the moderator who asks, or None in the shell, which can read everything anyway.
    """
    with home.db.transaction():
        user = users.active(home, accounts.person(home, name).name)
        if by and by.id == user.id:  # or a stolen cookie would be worth the password
            raise Refusal("Change your own password in your settings.")
        if by and (reason := impartiality.why_not_redirect(home, by, user)):
            raise Refusal(
                f"You cannot make that link here, since {reason}. Another moderator may be able "
                f'to, or run "pbm user password {user.name} --link" on the server.'
            )
        code = f"{user.id}-{by.id if by else 0}-{secrets.token_hex(12)}"
        user.reset_mark = _password_mark(home, user, code)
        user.reset_until = home.now() + PASSWORD_DAYS * DAY
        user.save(home.db)
        text = (
            f"The moderator has made a link that sets a new password for {user.name}. If you did "
            "not ask for it, change your password, which ends the link."
        )
        notify(home, user, "Password link", text)
        audit.record(home, "user password", f"{user.name}: a link was made")
    return f"password/{code}"


def _password_mark(home: Home, user: User, code: str) -> bytes:
    return home.sign("password link", code, *addresses.credentials(home, user.id))


def owner_of_password_link(home: Home, code: str) -> User:
    """It changes nothing, since a messenger's preview opens a link too."""
    if not (found := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})-[0-9a-f]+", code)):
        raise Refusal(_DEAD)
    user_id, by_id = map(int, found.groups())
    user = users.by_id(home, user_id) if 0 < user_id <= users.last_id(home) else None
    if not (
        user
        and user.is_active
        and 0 < (user.reset_until or 0) - home.now() < (PASSWORD_DAYS + 1) * DAY
        and secrets.compare_digest(user.reset_mark or b"", _password_mark(home, user, code))
    ):
        raise Refusal(_DEAD)
    # Asked again, or a moderator could keep a link until there is something to read.
    by = users.by_id(home, by_id) if by_id else None
    if by and (not moderators.includes(home, by) or impartiality.why_not_redirect(home, by, user)):
        raise Refusal(_DEAD)
    return user


def set_password(home: Home, code: str, password: str) -> User:
    """The member cannot miss it: their old password stops working, and they are signed out."""
    user = owner_of_password_link(home, code)
    users.set_password(home, user, password)
    sessions.end_all(home, user)
    login.forget_guesses(home, user)
    text = f"The password of {user.name} was set with the moderator's link."
    notify(home, user, "Password changed", text)
    audit.record(home, "user password", f"{user.name}: the link was used")
    return user
