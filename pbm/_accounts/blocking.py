"""Who will not hear from whom. The blocked player is never told."""

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home

MAX_BLOCKS = 100


def blocks(home: Home, user_id: int | None, other_id: int | None) -> bool:
    sql = "SELECT 1 FROM blocks WHERE user_id = ? AND blocked_id = ?"
    return bool(home.db.value(sql, user_id, other_id))


def blocked_names(home: Home, user: User) -> list[str]:
    blocked = home.db.column("SELECT blocked_id FROM blocks WHERE user_id = ?", user.id)
    return sorted((users.by_id(home, other).name for other in blocked), key=str.lower)


def block(home: Home, user: User, other: User) -> None:
    if other.id in (user.id, HOUSE):
        raise Refusal("You can block only another person.")
    if home.db.table("blocks").count_where("user_id = ?", [user.id]) >= MAX_BLOCKS:
        raise Refusal(f"You can block {MAX_BLOCKS} players at most.")
    home.db.table("blocks").insert({"user_id": user.id, "blocked_id": other.id}, replace=True)


def unblock(home: Home, user: User, other: User) -> None:
    home.db.table("blocks").delete_where("user_id = ? AND blocked_id = ?", (user.id, other.id))


def forget(home: Home, user: User) -> None:
    home.db.table("blocks").delete_where("user_id = ?", [user.id])
