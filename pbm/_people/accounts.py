"""Accounts, and who will not hear from whom."""

import re

from pbm._errors import Refusal
from pbm._server import Server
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


def by_id(server: Server, user_id: int) -> User:
    return User(server.db.all("SELECT * FROM users WHERE id = ?", user_id)[0])


def find(server: Server, name: str) -> User | None:
    row = server.db.one("SELECT * FROM users WHERE name = ?", name)
    return User(row) if row else None


def named(server: Server, name: str, which: str = "That userid") -> User:
    """The account, whatever its status. An unknown word is not repeated: it may be a password."""
    if user := find(server, name):
        return user
    sql = "SELECT lower(name) FROM users WHERE name >= ? AND status = 'active' ORDER BY name"
    alike = server.db.column(f"{sql} LIMIT 500", name[:1])
    raise Refusal(f"{which} is not that of any player here.{suggestion(name, alike)}")


def active(server: Server, name: str, which: str = "That userid") -> User:
    user = named(server, name, which)
    if user.status != "active":
        raise Refusal(f"{user.name} no longer plays here.")
    return user


def create(server: Server, name: str, password: str) -> User:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]{1,19}", name):
        raise Refusal('A userid is a letter, then 1 to 19 letters, digits or "_".')
    if _RESERVED.fullmatch(name.lower()):
        raise Refusal("That userid is a word that commands use. Choose another.")
    if find(server, name):
        raise Refusal("That userid is taken, or was once. Choose another.")
    hashed = server.passwords.hash(password, name)
    user_id = server.db.insert("users", name=name, password_hash=hashed, joined=server.now())
    return by_id(server, user_id)


def set_password(server: Server, user: User, password: str) -> None:
    user.password_hash = server.passwords.hash(password, user.name)
    user.reset_mark = user.reset_until = None
    user.save(server.db)


def everyone(server: Server) -> list[User]:
    rows = server.db.all("SELECT * FROM users WHERE status = 'active' AND id <> ?", HOUSE)
    return [User(row) for row in rows]


def blocks(server: Server, user_id: int, other_id: int | None) -> bool:
    sql = "SELECT 1 FROM blocks WHERE user_id = ? AND blocked_id = ?"
    return bool(server.db.value(sql, user_id, other_id))


def blocked_names(server: Server, user: User) -> list[str]:
    sql = "SELECT name FROM blocks JOIN users ON id = blocked_id WHERE user_id = ? ORDER BY name"
    return server.db.column(sql, user.id)


def block(server: Server, user: User, other: User) -> None:
    if other.id in (user.id, HOUSE):
        raise Refusal("You can block only another person.")
    if len(blocked_names(server, user)) >= MAX_BLOCKS:
        raise Refusal(f"You can block {MAX_BLOCKS} players at most.")
    server.db.run("INSERT OR IGNORE INTO blocks VALUES (?, ?)", user.id, other.id)


def unblock(server: Server, user: User, other: User) -> None:
    server.db.run("DELETE FROM blocks WHERE user_id = ? AND blocked_id = ?", user.id, other.id)
