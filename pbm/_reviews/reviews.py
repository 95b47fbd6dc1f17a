"""Which reviews have been asked for, who waits for them, and those that are worked out."""

from typing import NamedTuple

from pbm._accounts import addresses, rations, shared_rations
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.coaching import why_no_review
from pbm._matches.match import Match, State, by_id
from pbm._reviews.model import Review, from_json, to_json
from pbm._text import DAY

#: New reviews in a day: for one asker, and for all the askers together who have no account.
PER_DAY = 10
PER_DAY_FOR_STRANGERS = 30
MOST_WAITING = 50

_COUNT_WAITING = "SELECT count(*) FROM reviews WHERE review IS NULL"


class Reader(NamedTuple):
    address: str
    user_id: int | None
    in_reply_to: str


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
    with home.db.transaction():
        if not is_asked_for(match):
            if home.db.value(_COUNT_WAITING) >= MOST_WAITING:
                raise Refusal("The house has too many games to review. Ask again in an hour.")
            _take_ration(home, asker)
            sql = "INSERT OR REPLACE INTO reviews (match_id, digest) VALUES (?, ?)"
            home.db.run(sql, match.id, match.digest)


def is_asked_for(match: Match) -> bool:
    sql = "SELECT 1 FROM reviews WHERE match_id = ? AND digest = ?"
    return bool(match.home.db.value(sql, match.id, match.digest))


def _take_ration(home: Home, asker: User | str) -> None:
    if isinstance(asker, User):
        allowed = shared_rations.allow(home, asker, "reviews", PER_DAY, DAY)
    else:
        allowed = rations.allow(home, f"reviews {mailbox_of(asker)}", PER_DAY, DAY)
        stranger = allowed and not addresses.owners(home, asker)
        if stranger and not rations.allow(home, "reviews strangers", PER_DAY_FOR_STRANGERS, DAY):
            raise Refusal("For the rest of today, only players here can have a new game reviewed.")
    if not allowed:
        raise Refusal(f"You can have {PER_DAY} games reviewed in a day. Ask again tomorrow.")


def count_ahead_of(match: Match) -> int:
    sql = f"{_COUNT_WAITING} AND id < (SELECT id FROM reviews WHERE match_id = ?)"
    return int(match.home.db.value(sql, match.id))


def next_waiting(home: Home) -> Match | None:
    """If `is_waiting` says no to it, a ruling has changed the game since it was asked for."""
    match_id = home.db.value("SELECT match_id FROM reviews WHERE review IS NULL ORDER BY id")
    return by_id(home, match_id) if match_id else None


def keep(match: Match, review: Review) -> None:
    sql = "INSERT OR REPLACE INTO reviews (match_id, digest, review) VALUES (?, ?, ?)"
    match.home.db.run(sql, match.id, match.digest, to_json(review))


def drop(match: Match) -> None:
    """Give up on a review that was asked for, and on mailing it."""
    match.home.db.run("DELETE FROM reviews WHERE match_id = ? AND review IS NULL", match.id)
    take_readers(match)


def add_reader(match: Match, reader: Reader) -> None:
    sql = "INSERT OR REPLACE INTO review_readers VALUES (?, ?, ?, ?)"
    match.home.db.run(sql, match.id, *reader)


def take_readers(match: Match) -> list[Reader]:
    sql = "DELETE FROM review_readers WHERE match_id = ? RETURNING address, user_id, in_reply_to"
    return [Reader(*row) for row in match.home.db.all(sql, match.id)]


def forget_reader(home: Home, address: str) -> None:
    home.db.run("DELETE FROM review_readers WHERE address = ?", address)
