"""Words for every player, or a tournament's announcement.

In a large club the letters are written a batch at a time, as there is room for bulk mail.
"""

from dataclasses import replace

from pbm._accounts import blocking, users
from pbm._accounts.users import HOUSE, User
from pbm._home import Home
from pbm._mail.outbound import letters, quota, tournament_mail
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._tournaments import tournaments
from pbm._views.blocks import Quote

BATCH = 100


def begin(home: Home, sender: User, words: str) -> None:
    home.db.table("broadcasts").insert({"user_id": sender.id, "words": words})
    carry_on(home)


def announce(home: Home, tournament_id: int) -> None:
    home.db.table("broadcasts").insert(
        {"user_id": HOUSE, "words": "", "tournament_id": tournament_id}
    )
    carry_on(home)


def carry_on(home: Home) -> bool:
    """Write the next batch of the oldest broadcast. True if there may be more to do at once."""
    if not home.db.value("SELECT 1 FROM broadcasts"):
        return False
    if not (most := quota.bulk_to_write(home, BATCH, quota.IN_TURN)):
        return False
    with home.db.transaction():
        # A tournament has a date, so its announcement goes first.
        for row in home.db.all(
            "SELECT * FROM broadcasts ORDER BY tournament_id ISNULL, id LIMIT 1"
        ):
            sender = users.by_id(home, row["user_id"])
            readers = users.everyone(home, row["last_reader"], most) if sender.is_active else []
            willing = [user for user in readers if user.broadcasts and not user.mail_is_off]
            if row["tournament_id"]:
                event = tournaments.by_id(home, row["tournament_id"])
                tournament_mail.announce(home, event, willing)
            else:
                _write(home, sender, row["words"], willing)
            if len(readers) < most:
                home.db.table("broadcasts").delete(row["id"])
            else:
                home.db.table("broadcasts").update(row["id"], {"last_reader": readers[-1].id})
    return most == BATCH


def _write(home: Home, sender: User, words: str, readers: list[User]) -> None:
    draft = notice(f"Broadcast from {sender.name}", Quote(sender.name, words))
    for user in readers:
        if user.id != sender.id and not blocking.blocks(home, user.id, sender.id):
            letters.tell(home, user, replace(draft, bulk=True), kind=MailKind.BROADCASTS)


def forget(home: Home, user: User) -> None:
    home.db.table("broadcasts").delete_where("user_id = ?", [user.id])


def drop_all(home: Home) -> None:
    home.db.table("broadcasts").delete_where()
