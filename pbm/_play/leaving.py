"""Closing an account. Its finished games stay, and its userid is never given out again."""

from pbm._people import addresses
from pbm._people.accounts import User
from pbm._play import announcing, lobby, turns
from pbm._play.match import select
from pbm._server import Server


def leave_all_games(server: Server, user: User) -> None:
    unstarted = "tournament_id IN (SELECT id FROM tournaments WHERE started IS NULL)"
    server.db.run(f"DELETE FROM entrants WHERE user_id = ? AND {unstarted}", user.id)
    theirs = "id IN (SELECT match_id FROM seats WHERE user_id = ?)"
    for match in select(server, f"WHERE {theirs} AND +state IN ('open', 'playing')", user.id):
        seat = match.seat_of(user)
        if match.state == "open":
            lobby.withdraw(match, seat)
        elif match.is_in(seat):
            turns.leave(match, seat)
            turns.carry_on(match)
            announcing.announce(match)


def sign_off(server: Server, user: User) -> None:
    """Resign the player's games, and forget their addresses and all that was set up for them."""
    db = server.db
    user.status, user.password_hash = "gone", ""
    user.reset_mark = user.vacation_until = None
    user.save(db)
    leave_all_games(server, user)
    theirs = addresses.states(server, user.id)
    for table in ("addresses", "blocks", "newest", "watchers"):
        db.run(f"DELETE FROM {table} WHERE user_id = ?", user.id)
    for address in theirs:
        if not addresses.owners(server, address):
            forget_address(server, address)


def forget_address(server: Server, address: str) -> None:
    for table in ("outbox", "bouncing"):
        server.db.run(f"DELETE FROM {table} WHERE address = ?", address)
    server.db.run("UPDATE mail_log SET address = '' WHERE address = ?", address)
