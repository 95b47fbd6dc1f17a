"""Boards for an address that has just been confirmed, and so may have missed them."""

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._mail.outbound import board_mail, letters, outbox
from pbm._mail.outbound.tokens import Token
from pbm._matches import queries
from pbm._views.matches import Viewer


def send_boards(home: Home, address: str, token: Token) -> None:
    """Send each board that waits for a move, unless it is on its way or was just answered."""
    known = outbox.boards_for(home, address) | {token.match_id}
    for user_id in [token.user_id] if token.user_id else addresses.owners(home, address):
        user = users.by_id(home, user_id)
        for match in queries.waiting_on(home, user_id) if user.is_active else []:
            if match.id not in known and match.has_its_game:
                draft = board_mail.draft(match, Viewer.player(match.seat_of(user)))
                letters.send(home, address, draft, user)
