"""Mail from the moderator to players."""

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import outbox
from pbm._mail.outbound.notifications import BoardMail
from pbm._matches.match import Match, Seat, select
from pbm._text import wrap


def notify(home: Home, user: User, topic: str, text: str) -> None:
    outbox.tell(home, user, outbox.Draft(f"PBM {topic}", wrap(text)))


def send_board(match: Match, seats: list[Seat], notice: str) -> None:
    """Each of these players' own view, and nothing for the watchers."""
    match.notices.append(notice)
    mail = BoardMail(match)
    for seat in seats:
        if seat.is_person:
            user = users.by_id(match.home, seat.user_id or 0)
            outbox.tell(match.home, user, mail.for_player(seat))


def send_waiting_boards(home: Home, user: User) -> None:
    """For a player whose mail may have gone astray: every board that waits for their move."""
    for match in select(
        home, "JOIN seats ON match_id = matches.id WHERE user_id = ? AND due", user.id
    ):
        send_board(match, [match.seat_of(user)], "Here is this board again, in case it was lost.")
