"""Accounts that wait for a moderator's approval, and the first game that each has asked for."""

from pbm._accounts import users
from pbm._accounts.users import Status, User
from pbm._frozen import frozen
from pbm._home import Home


@frozen
class Application:
    user: User
    game: str = ""
    #: The seat that an invitation offered.
    guest_id: int | None = None


def add(home: Home, application: Application) -> None:
    user = application.user
    user.status = Status.APPLICANT
    user.save(home.db)
    row = {"user_id": user.id, "game": application.game, "guest_id": application.guest_id}
    home.db.table("applications").insert(row)


def of(home: Home, user: User) -> Application | None:
    row = home.db.one("SELECT game, guest_id FROM applications WHERE user_id = ?", user.id)
    return Application(user, *row) if row else None


def waiting(home: Home) -> list[Application]:
    """The oldest first."""
    rows = home.db.all("SELECT user_id, game, guest_id FROM applications ORDER BY user_id")
    return [Application(users.by_id(home, user_id), *wish) for user_id, *wish in rows]


def forget(home: Home, user: User) -> None:
    home.db.table("applications").delete_where("user_id = ?", [user.id])
