"""Signing in on the web: one-use codes, and the sessions that a code or a password starts."""

import secrets

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._text import DAY

#: Browsers keep no cookie for longer.
DAYS = 400
MOST_BROWSERS = 20
CODE_SECONDS = DAY
#: In hexadecimal: too many to guess, so that wrong tries need not void a code.
CODE_LENGTH = 12


def begin(home: Home, user: User, secret: str = "") -> str:
    """Returns the secret for the cookie."""
    secret = secret or secrets.token_urlsafe(32)
    row = (home.sign("session", secret), user.id, _account_mark(home, user), home.now())
    home.db.run("INSERT INTO sessions VALUES (?, ?, ?, ?)", *row)
    oldest = "SELECT mark FROM sessions WHERE user_id = ? ORDER BY began DESC LIMIT -1 OFFSET ?"
    home.db.run(f"DELETE FROM sessions WHERE mark IN ({oldest})", user.id, MOST_BROWSERS)
    users.note_heard(home, user, "web")
    return secret


def user_of(home: Home, secret: str, longest: float = DAYS * DAY) -> User | None:
    row = home.db.one("SELECT * FROM sessions WHERE mark = ?", home.sign("session", secret))
    if not row or abs(home.now() - row["began"]) > longest:
        return None
    user = users.by_id(home, row["user_id"])
    return user if user.is_active and row["account"] == _account_mark(home, user) else None


def end(home: Home, secret: str) -> None:
    home.db.run("DELETE FROM sessions WHERE mark = ?", home.sign("session", secret))


def end_all(home: Home, user: User) -> None:
    home.db.run("DELETE FROM sessions WHERE user_id = ?", user.id)
    home.db.run("DELETE FROM sign_in_codes WHERE user_id = ?", user.id)


def new_code(home: Home, user: User) -> str:
    code = secrets.token_hex(CODE_LENGTH // 2)
    row = (user.id, home.sign("sign in", code), _account_mark(home, user), home.now())
    home.db.run("INSERT INTO sign_in_codes VALUES (?, ?, ?, ?)", *row)
    return code


def working_codes(home: Home, user: User) -> list[bytes]:
    """The keyed hashes of the user's codes that still work."""
    sql = "SELECT mark FROM sign_in_codes WHERE user_id = ? AND account = ? AND abs(? - made) < ?"
    return home.db.column(sql, user.id, _account_mark(home, user), home.now(), CODE_SECONDS)


def is_code(home: Home, user: User, code: str) -> bool:
    return home.sign("sign in", code) in working_codes(home, user)


def take_code(home: Home, user: User, code: str) -> bool:
    """Whether it is one of the user's. If so, they are all used up."""
    if is_right := is_code(home, user, code):
        home.db.run("DELETE FROM sign_in_codes WHERE user_id = ?", user.id)
    return is_right


def expire(home: Home) -> None:
    home.db.run("DELETE FROM sessions WHERE began < ?", home.now() - DAYS * DAY)
    home.db.run("DELETE FROM sign_in_codes WHERE made < ?", home.now() - CODE_SECONDS)


def _account_mark(home: Home, user: User) -> bytes:
    return home.sign("browser", *addresses.credentials(home, user.id))
