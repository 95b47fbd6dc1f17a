"""Closing an account. Its finished games stay, and its userid is never given out again."""

from pbm._accounts import addresses
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound import notifications
from pbm._matches import lobby, turns
from pbm._matches.match import select


def leave_all_games(home: Home, user: User) -> None:
    unstarted = "tournament_id IN (SELECT id FROM tournaments WHERE started IS NULL)"
    home.db.run(f"DELETE FROM entrants WHERE user_id = ? AND {unstarted}", user.id)
    theirs = "id IN (SELECT match_id FROM seats WHERE user_id = ?)"
    for match in select(home, f"WHERE {theirs} AND +state IN ('open', 'playing')", user.id):
        seat = match.seat_of(user)
        if match.state == "open":
            lobby.withdraw(match, seat)
        elif match.is_in(seat):
            turns.leave(match, seat)
            turns.carry_on(match)
            notifications.announce(match)


def sign_off(home: Home, user: User) -> None:
    """Resign the player's games, and forget their addresses and all that was set up for them."""
    db = home.db
    user.status, user.password_hash = "gone", ""
    user.reset_mark = user.vacation_until = None
    user.save(db)
    leave_all_games(home, user)
    theirs = addresses.states(home, user.id)
    for table in ("addresses", "blocks", "newest", "watchers"):
        db.run(f"DELETE FROM {table} WHERE user_id = ?", user.id)
    for address in theirs:
        if not addresses.owners(home, address):
            forget_address(home, address)


def forget_address(home: Home, address: str) -> None:
    for table in ("outbox", "bouncing"):
        home.db.run(f"DELETE FROM {table} WHERE address = ?", address)
    home.db.run("UPDATE mail_log SET address = '' WHERE address = ?", address)
