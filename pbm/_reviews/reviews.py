"""Which reviews have been asked for, who waits for them, and those that are worked out."""

from typing import NamedTuple

from pbm._accounts import addresses, limits, users
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.coaching import why_no_review
from pbm._matches.match import Match, State
from pbm._reviews.model import Review, from_json, to_json


class Reader(NamedTuple):
    address: str
    user_id: int | None
    in_reply_to: str


class ReviewRequest(NamedTuple):
    """A review that has yet to be worked out."""

    match_id: int
    #: None for a stranger.
    user_id: int | None
    digest: bytes


def of(match: Match) -> Review | None:
    """The finished review of the game as it now stands."""
    sql = "SELECT review FROM reviews WHERE match_id = ? AND digest = ?"
    stored = match.state is State.OVER and match.home.db.value(sql, match.id, match.digest)
    return from_json(stored) if stored else None


def is_waiting(match: Match) -> bool:
    sql = "SELECT 1 FROM reviews WHERE match_id = ? AND digest = ? AND review IS NULL"
    return bool(match.home.db.value(sql, match.id, match.digest))


def ask(match: Match, asker: User | str) -> None:
    """Have it worked out, unless that is in hand or done. `asker` is an account, or an address."""
    if reason := why_no_review(match):
        raise Refusal(reason)
    home = match.home
    member = asker if isinstance(asker, User) else _member_at(home, asker)
    with home.db.transaction():
        if not is_asked_for(match):
            _take_limits(home, asker, member)
            sql = "INSERT OR REPLACE INTO reviews (match_id, digest) VALUES (?, ?)"
            home.db.run(sql, match.id, match.digest)
        if is_waiting(match):
            sql = "INSERT OR IGNORE INTO review_askers VALUES (?, ?)"
            home.db.run(sql, match.id, member.id if member else None)


def after_rename(before: Match, after: Match) -> None:
    """A review names the players, even in its pictures, so it is worked out again."""
    if is_asked_for(before):
        sql = "UPDATE reviews SET digest = ?, review = NULL WHERE match_id = ?"
        after.home.db.run(sql, after.digest, after.id)
        after.home.db.run("INSERT OR IGNORE INTO review_askers VALUES (?, NULL)", after.id)


def _member_at(home: Home, address: str) -> User | None:
    owners = addresses.owners(home, address) or addresses.mailbox_owners(home, address)
    return users.by_id(home, min(owners)) if owners else None


def is_asked_for(match: Match) -> bool:
    sql = "SELECT 1 FROM reviews WHERE match_id = ? AND digest = ?"
    return bool(match.home.db.value(sql, match.id, match.digest))


def _take_limits(home: Home, asker: User | str, member: User | None) -> None:
    if isinstance(asker, User):
        allowed = limits.REVIEWS.take(home, asker)
    elif member:  # counted apart, so that a forged From line cannot use up the member's own
        allowed = limits.UNPROVED_REVIEWS.take(home, member)
    else:
        allowed = limits.REVIEWS.take(home, mailbox_of(asker))
        if allowed and not limits.ALL_STRANGERS_REVIEWS.take(home):
            raise Refusal("For the rest of today, only players here can have a new game reviewed.")
    if not allowed:
        most = limits.REVIEWS.most(home)
        raise Refusal(f"You can have {most} games reviewed in a day. Ask again tomorrow.")


def waiting(home: Home) -> list[ReviewRequest]:
    """Oldest first, and once for each who asked."""
    rows = home.db.all(
        "SELECT match_id, user_id, digest FROM review_askers CROSS JOIN reviews USING (match_id) "
        "ORDER BY review_askers.rowid"
    )
    return [ReviewRequest(*row) for row in rows]


def count_ahead_of(match: Match) -> int:
    """About how many go before a waiting review, as the askers take turns."""
    queues: dict[int | None, list[int]] = {}
    for request in waiting(match.home):
        queues.setdefault(request.user_id, []).append(request.match_id)
    rounds = 1 + min(queue.index(match.id) for queue in queues.values() if match.id in queue)
    return len({match_id for queue in queues.values() for match_id in queue[:rounds]}) - 1


def keep(match: Match, review: Review) -> None:
    """The row that this replaces takes its askers with it."""
    sql = "INSERT OR REPLACE INTO reviews (match_id, digest, review) VALUES (?, ?, ?)"
    match.home.db.run(sql, match.id, match.digest, to_json(review))


def drop(home: Home, match_id: int) -> None:
    """Give up on a review that was asked for, and on mailing it."""
    home.db.run("DELETE FROM reviews WHERE match_id = ? AND review IS NULL", match_id)
    take_readers(home, match_id)


def add_reader(match: Match, reader: Reader) -> None:
    sql = "INSERT OR REPLACE INTO review_readers VALUES (?, ?, ?, ?)"
    match.home.db.run(sql, match.id, *reader)


def take_readers(home: Home, match_id: int) -> list[Reader]:
    sql = "DELETE FROM review_readers WHERE match_id = ? RETURNING address, user_id, in_reply_to"
    return [Reader(*row) for row in home.db.all(sql, match_id)]


def forget_reader(home: Home, address: str) -> None:
    home.db.run("DELETE FROM review_readers WHERE address = ?", address)
