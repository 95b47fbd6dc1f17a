"""Boards that wait for players: which to show, and closing those whose owner has gone."""

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import game_time, lobby, queries
from pbm._matches.actors import Server
from pbm._matches.change import Action, Change
from pbm._matches.match import Match, State
from pbm._matches.perform import perform
from pbm._text import DAY

LAPSE_DAYS = 30
_AT_ONCE = 20


def can_be_joined(match: Match) -> bool:
    is_off = (users.mail_is_off(match.home, seat.user_id) for seat in match.seats)
    return match.state is State.OPEN and not any(is_off)


def shown_to(home: Home, user: User, most: int) -> list[Match]:
    """Those where the player has a seat, and then the newest that can be joined."""
    own = [match for match in queries.active_of(home, user.id) if match.state is State.OPEN]
    newest = queries.open_boards(home, most)
    boards = {match.id: match for match in (*own, *filter(can_be_joined, newest))}
    return [match for match in boards.values() if match.has_its_game]


@frozen
class _LookForOwner(Action):
    def apply(self, change: Change) -> None:
        home, match = change.home, change.match
        owner = match.user_at(match.seats[0])
        # A board of an earlier release has no time yet. An owner on vacation will be back.
        is_about = match.owner_seen is None or owner.vacation_until
        seen = home.now() if is_about else max(owner.mail_heard_at or 0, owner.web_heard_at or 0)
        if seen > home.now() - LAPSE_DAYS * DAY:
            match.owner_seen = seen
        else:
            lobby.close(change)


def lapse(home: Home) -> bool:
    """Look for the owners who have not been seen for long. True if there are more."""
    if not game_time.is_settled(home):
        return False
    since = home.now() - LAPSE_DAYS * DAY
    due = [m for m in queries.open_boards(home) if (m.owner_seen or 0) <= since and m.has_its_game]
    for match in due[:_AT_ONCE]:
        perform(match, Server(), _LookForOwner())
    return len(due) > _AT_ONCE
