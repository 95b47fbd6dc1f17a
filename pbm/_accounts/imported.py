"""The members who came from the club's spreadsheet, and whether each has had an invitation."""

from enum import StrEnum

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._home import Home


class Invitation(StrEnum):
    NONE = "none"
    #: It waits for room in the day's quota.
    DUE = "due"
    SENT = "sent"


def add(home: Home, user: User) -> None:
    home.db.table("imported_members").insert({"user_id": user.id, "invitation": Invitation.NONE})


def invitation_of(home: Home, user: User) -> Invitation | None:
    """None for an account that was made in another way."""
    state = home.db.value("SELECT invitation FROM imported_members WHERE user_id = ?", user.id)
    return Invitation(state) if state else None


def note(home: Home, user: User, invitation: Invitation) -> None:
    sql = "UPDATE imported_members SET invitation = ?, invited_at = ? WHERE user_id = ?"
    home.db.run(sql, invitation, home.now() if invitation is Invitation.SENT else None, user.id)


def invited_at(home: Home, user: User) -> float | None:
    sql = "SELECT invited_at FROM imported_members WHERE user_id = ?"
    moment: float | None = home.db.value(sql, user.id)
    return moment


def due(home: Home, most: int = -1) -> list[User]:
    """In the order of the spreadsheet."""
    sql = (
        f"SELECT user_id FROM imported_members WHERE invitation = '{Invitation.DUE}' "
        "ORDER BY user_id LIMIT ?"
    )
    return [users.by_id(home, user_id) for user_id in home.db.column(sql, most)]


def forget(home: Home, user: User) -> None:
    home.db.table("imported_members").delete_where("user_id = ?", [user.id])
