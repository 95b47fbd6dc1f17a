"""Mail from the moderator to players."""

from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import board_mail, letters
from pbm._mail.outbound.drafts import notice
from pbm._matches import queries


def notify(home: Home, user: User, topic: str, text: str) -> None:
    letters.tell(home, user, notice(topic, text))


def send_waiting_boards(home: Home, user: User) -> None:
    """For a player whose mail may have gone astray: every board that waits for their move."""
    for match in queries.waiting_on(home, user.id):
        remark = "Here is this board again, in case it was lost."
        board_mail.send_again(match, [match.seat_of(user)], remark)
