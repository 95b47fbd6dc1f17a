"""Who may have a hint, which hints have been asked for, and those that are worked out."""

from typing import NamedTuple

from pbm._accounts import limits
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.coaching import why_no_hint
from pbm._matches.match import Match
from pbm._reviews.model import Hint

_CURRENT = "match_id = ? AND user_id = ? AND digest = ?"


class HintRequest(NamedTuple):
    """A hint that has yet to be worked out."""

    match_id: int
    user_id: int
    digest: bytes


def require_allowed(match: Match, user: User) -> None:
    seat = match.seat_of(user)
    match.require_in_play(seat)
    if reason := why_no_hint(match, seat):
        raise Refusal(reason)
    match.require_unpaused()
    if match.side_of(seat) not in match.position.to_move:
        raise Refusal("It is not your turn. Ask for a hint when it is.")


def may_ask(match: Match, user: User) -> bool:
    try:
        require_allowed(match, user)
    except Refusal:
        return False
    return True


def ask(match: Match, user: User, asked_in: str | None = None) -> None:
    """Have it worked out, unless that is in hand or done.

    With `asked_in`, the Message-ID of a mail, it is sent in answer to that once it is ready.
    """
    require_allowed(match, user)
    home, hint = match.home, of(match, user)
    with home.db.transaction():
        if is_waiting(match, user):
            sql = f"UPDATE hints SET asked_in = coalesce(?, asked_in) WHERE {_CURRENT}"
            home.db.run(sql, asked_in, match.id, user.id, match.digest)
        elif not (hint and hint.move):
            if not limits.HINTS.take(home, user):
                most = limits.HINTS.most(home)
                raise Refusal(f"You can have {most} hints in a day. Ask again tomorrow.")
            sql = "INSERT OR REPLACE INTO hints (match_id, user_id, digest, asked_in) VALUES "
            home.db.run(sql + "(?, ?, ?, ?)", match.id, user.id, match.digest, asked_in)


def of(match: Match, user: User) -> Hint | None:
    """The player's finished hint for the position as it now stands."""
    sql = f"SELECT move, why FROM hints WHERE {_CURRENT} AND why NOT NULL"
    row = match.home.db.one(sql, match.id, user.id, match.digest)
    return Hint(*row) if row else None


def is_waiting(match: Match, user: User) -> bool:
    sql = f"SELECT 1 FROM hints WHERE {_CURRENT} AND why IS NULL"
    return bool(match.home.db.value(sql, match.id, user.id, match.digest))


def waiting(home: Home) -> list[HintRequest]:
    rows = home.db.all("SELECT match_id, user_id, digest FROM hints WHERE why IS NULL ORDER BY id")
    return [HintRequest(*row) for row in rows]


def keep(home: Home, request: HintRequest, hint: Hint) -> str | None:
    """Returns the Message-ID to answer, if the hint is to be mailed."""
    asked_in: str | None = home.db.value(f"SELECT asked_in FROM hints WHERE {_CURRENT}", *request)
    sql = f"UPDATE hints SET move = ?, why = ?, asked_in = NULL WHERE {_CURRENT}"
    home.db.run(sql, *hint, *request)
    return asked_in


def drop(home: Home, request: HintRequest) -> None:
    home.db.run(f"DELETE FROM hints WHERE {_CURRENT}", *request)


def after_rename(before: Match, after: Match) -> None:
    sql = "UPDATE hints SET digest = ? WHERE match_id = ? AND digest = ?"
    after.home.db.run(sql, after.digest, after.id, before.digest)
