"""Accounts, and who will not hear from whom."""

import re

from pbm._errors import Refusal
from pbm._home import Home
from pbm._store.database import Stored
from pbm._text import suggestion

HOUSE = 1
MAX_BLOCKS = 100
_RESERVED = re.compile(
    r"house\d*|all|active|inactive|next|new|open|on|off|if|then|end|password|address|moderator|pbm"
)


class User(Stored):
    table = "users"
    name: str
    password_hash: str
    joined: float
    status: str
    pictures: int | None
    html: int
    broadcasts: int
    challenges: int
    vacation_until: float | None
    vacation_year: int
    vacation_used: int
    vacation_charged: int
    reset_mark: bytes | None
    reset_until: float | None


def by_id(home: Home, user_id: int) -> User:
    return User(home.db.all("SELECT * FROM users WHERE id = ?", user_id)[0])


def find(home: Home, name: str) -> User | None:
    row = home.db.one("SELECT * FROM users WHERE name = ?", name)
    return User(row) if row else None


def named(home: Home, name: str, which: str = "That userid") -> User:
    """The account, whatever its status. An unknown word is not repeated: it may be a password."""
    if user := find(home, name):
        return user
    sql = "SELECT lower(name) FROM users WHERE name >= ? AND status = 'active' ORDER BY name"
    alike = home.db.column(f"{sql} LIMIT 500", name[:1])
    raise Refusal(f"{which} is not that of any player here.{suggestion(name, alike)}")


def active(home: Home, name: str, which: str = "That userid") -> User:
    user = named(home, name, which)
    if user.status != "active":
        raise Refusal(f"{user.name} no longer plays here.")
    return user


def create(home: Home, name: str, password: str) -> User:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{1,19}", name):
        raise Refusal('A userid is a letter, then 1 to 19 letters, digits or "_".')
    if _RESERVED.fullmatch(name.lower()):
        raise Refusal("That userid is a word that commands use. Choose another.")
    if find(home, name):
        raise Refusal("That userid is taken, or was once. Choose another.")
    hashed = home.passwords.hash(password, name)
    user_id = home.db.insert("users", name=name, password_hash=hashed, joined=home.now())
    return by_id(home, user_id)


def set_password(home: Home, user: User, password: str) -> None:
    user.password_hash = home.passwords.hash(password, user.name)
    user.reset_mark = user.reset_until = None
    user.save(home.db)


def everyone(home: Home) -> list[User]:
    rows = home.db.all("SELECT * FROM users WHERE status = 'active' AND id <> ?", HOUSE)
    return [User(row) for row in rows]


def blocks(home: Home, user_id: int, other_id: int | None) -> bool:
    sql = "SELECT 1 FROM blocks WHERE user_id = ? AND blocked_id = ?"
    return bool(home.db.value(sql, user_id, other_id))


def blocked_names(home: Home, user: User) -> list[str]:
    sql = "SELECT name FROM blocks JOIN users ON id = blocked_id WHERE user_id = ? ORDER BY name"
    return home.db.column(sql, user.id)


def block(home: Home, user: User, other: User) -> None:
    if other.id in (user.id, HOUSE):
        raise Refusal("You can block only another person.")
    if len(blocked_names(home, user)) >= MAX_BLOCKS:
        raise Refusal(f"You can block {MAX_BLOCKS} players at most.")
    home.db.run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", user.id, other.id)


def unblock(home: Home, user: User, other: User) -> None:
    home.db.run("DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?", user.id, other.id)
