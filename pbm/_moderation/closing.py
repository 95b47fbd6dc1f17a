"""Closing an account. Its finished games stay, and its userid is never given out again."""

from pbm._accounts import addresses, blocking, invitations
from pbm._accounts.users import Status, User
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.inbound import overtaking
from pbm._mail.outbound import bounces, broadcasts, held_news, memos, outbox, shown_boards
from pbm._matches import lobby, notes, queries, turns, watchers
from pbm._matches.actors import Player
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._tournaments import tournaments


def leave_all_games(home: Home, user: User) -> None:
    tournaments.withdraw_from_unstarted(home, user)
    invitations.forget(home, user)
    for match in queries.active_of(home, user.id):
        if match.state is State.OPEN:
            perform(match, Player(user), lobby.Withdraw())
        elif match.is_in(match.seat_of(user)):
            perform(match, Player(user), turns.Resign())


def sign_off(home: Home, user: User) -> None:
    """Resign the player's games, and forget their addresses and all that was set up for them."""
    user.status, user.password_hash = Status.GONE, ""
    user.reset_mark = user.vacation_until = None
    user.save(home.db)
    leave_all_games(home, user)
    theirs = addresses.states(home, user.id)
    addresses.assign(home, user, {})
    for forget in (
        blocking.forget,
        memos.forget,
        broadcasts.forget,
        held_news.forget,
        shown_boards.forget,
        notes.forget,
        overtaking.forget,
        watchers.forget,
    ):
        forget(home, user)
    for address in theirs:
        if not addresses.owners(home, address):
            forget_address(home, address)


def forget_address(home: Home, address: str) -> None:
    outbox.forget(home, address)
    bounces.forgive(home, address)
    mail_log.forget(home, address)
