"""Mail can arrive out of order. The sender's own Date headers say which came first."""

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home


def require_in_order(
    home: Home, user: User, topic: str, dated: float, *, harmless: bool = False
) -> None:
    """A `harmless` command runs even if it is late, and still stands in the way of older ones."""
    sql = "SELECT dated FROM newest WHERE user_id = ? AND topic = ?"
    newest = home.db.value(sql, user.id, topic) or 0
    if dated < newest and not harmless:
        raise Refusal(
            "This mail was held up on its way: you wrote it before another command of the "
            "same kind that has already run. Send it again if you still mean it."
        )
    newest = min(max(dated, newest), home.now())
    home.db.run("INSERT OR REPLACE INTO newest VALUES (?, ?, ?)", user.id, topic, newest)


def forget(home: Home, user: User) -> None:
    home.db.table("newest").delete_where("user_id = ?", [user.id])
