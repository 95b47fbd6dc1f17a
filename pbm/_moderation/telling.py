"""Mail from the moderator to players."""

from pbm._people import accounts
from pbm._people.accounts import User
from pbm._play.announcing import BoardMail
from pbm._play.match import Match, Seat, select
from pbm._post import outbox
from pbm._server import Server
from pbm._text import wrap


def notify(server: Server, user: User, topic: str, text: str) -> None:
    outbox.tell(server, user, outbox.Draft(f"PBM {topic}", wrap(text)))


def send_board(match: Match, seats: list[Seat], notice: str) -> None:
    """Each of these players' own view, and nothing for the watchers."""
    match.notices.append(notice)
    mail = BoardMail(match)
    for seat in seats:
        if seat.is_person:
            user = accounts.by_id(match.server, seat.user_id or 0)
            outbox.tell(match.server, user, mail.for_player(seat))


def send_waiting_boards(server: Server, user: User) -> None:
    """For a player whose mail may have gone astray: every board that waits for their move."""
    for match in select(
        server, "JOIN seats ON match_id = matches.id WHERE user_id = ? AND due", user.id
    ):
        send_board(match, [match.seat_of(user)], "Here is this board again, in case it was lost.")
