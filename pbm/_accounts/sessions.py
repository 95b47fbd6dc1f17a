"""Signing in on the web: one-use codes, and the sessions that a code or a password starts."""

import hmac
import secrets

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._text import DAY, HOUR

#: Browsers keep no cookie for longer.
DAYS = 400
MOST_BROWSERS = 20
CODE_SECONDS = HOUR
CODE_DIGITS = 8
CODE_TRIES = 5


def begin(home: Home, user: User) -> str:
    """Returns the secret for the cookie."""
    secret = secrets.token_urlsafe(32)
    row = (home.sign("session", secret), user.id, _account_mark(home, user), home.now())
    home.db.run("INSERT INTO sessions VALUES (?, ?, ?, ?)", *row)
    oldest = "SELECT mark FROM sessions WHERE user_id = ? ORDER BY began DESC LIMIT -1 OFFSET ?"
    home.db.run(f"DELETE FROM sessions WHERE mark IN ({oldest})", user.id, MOST_BROWSERS)
    return secret


def user_of(home: Home, secret: str) -> User | None:
    row = home.db.one("SELECT * FROM sessions WHERE mark = ?", home.sign("session", secret))
    if not row or abs(home.now() - row["began"]) > DAYS * DAY:
        return None
    user = users.by_id(home, row["user_id"])
    return user if user.is_active and row["account"] == _account_mark(home, user) else None


def end(home: Home, secret: str) -> None:
    home.db.run("DELETE FROM sessions WHERE mark = ?", home.sign("session", secret))


def end_all(home: Home, user: User) -> None:
    home.db.run("DELETE FROM sessions WHERE user_id = ?", user.id)
    home.db.run("DELETE FROM sign_in_codes WHERE user_id = ?", user.id)


def new_code(home: Home, user: User, ticket: str) -> str:
    """It works only with this ticket, so nobody else's guesses can hit it or use it up."""
    code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
    row = (home.sign("ticket", ticket), user.id, _code_mark(home, user, code), home.now())
    home.db.run("INSERT INTO sign_in_codes VALUES (?, ?, ?, ?, 0)", *row)
    return code


def take_code(home: Home, ticket: str, code: str) -> User | None:
    """Whose code it is. A wrong one is counted, so the transaction must be committed either way."""
    mark = home.sign("ticket", ticket)
    sql = "UPDATE sign_in_codes SET tries = tries + 1 WHERE ticket = ? AND tries < ? RETURNING *"
    for row in home.db.all(sql, mark, CODE_TRIES):
        user = users.by_id(home, row["user_id"])
        fresh = abs(home.now() - row["made"]) < CODE_SECONDS
        if (
            fresh
            and user.is_active
            and hmac.compare_digest(row["mark"], _code_mark(home, user, code))
        ):
            home.db.run("DELETE FROM sign_in_codes WHERE ticket = ?", mark)
            return user
    return None


def expire(home: Home) -> None:
    home.db.run("DELETE FROM sessions WHERE began < ?", home.now() - DAYS * DAY)
    home.db.run("DELETE FROM sign_in_codes WHERE made < ?", home.now() - CODE_SECONDS)


def _code_mark(home: Home, user: User, code: str) -> bytes:
    return home.sign("sign in", user.id, code, _account_mark(home, user))


def _account_mark(home: Home, user: User) -> bytes:
    return home.sign("browser", *addresses.credentials(home, user.id))
