"""Closing an account. Its finished games stay, and its userid is never given out again."""

import json
import logging
from collections.abc import Iterable

from pbm._accounts import (
    addresses,
    applications,
    bans,
    blocking,
    imported,
    invitations,
    out_of_order,
    sessions,
    users,
)
from pbm._accounts.addresses import Trust
from pbm._accounts.users import Status, User
from pbm._errors import Refusal, TryLater, where_raised
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import bounces, broadcasts, held_news, outbox, page_notices
from pbm._matches import lobby, notes, queries, remarks, turns, watchers
from pbm._matches.actors import Player
from pbm._matches.match import Match, State, by_id
from pbm._matches.perform import perform
from pbm._moderation import inbox
from pbm._prompts import prompts
from pbm._reviews import reviews
from pbm._tournaments import entries

log = logging.getLogger("pbm")

#: A mail leaves no more games than this in one transaction, so as not to hold up other mail.
GAMES_AT_ONCE = 12
_LEAVING = "leaving"
_TO_ERASE = "addresses to erase"


def leave_all_games(home: Home, user: User, most: int | None = None) -> None:
    """With `most`, any games beyond that number are left to `carry_on`."""
    entries.withdraw_from_all(home, user)
    invitations.forget(home, user)
    theirs = [match.id for match in queries.active_of(home, user.id)]
    for match_id in theirs[:most]:
        _leave(by_id(home, match_id), user)
    if most is not None and theirs[most:]:
        _keep(home, _waiting(home) + [[user.id, match_id] for match_id in theirs[most:]])


def carry_on(home: Home) -> bool:
    """Leave one more game of a closed account. False if there was none."""
    if not _waiting(home):
        return False
    with home.db.transaction():
        waiting = _waiting(home)
        _keep(home, waiting[1:])
        for user_id, match_id in waiting[:1]:
            try:
                _leave(by_id(home, match_id), users.by_id(home, user_id))
            except TryLater:
                raise
            except Refusal:  # the game has ended since, or another player has the seat
                pass
            except Exception as error:  # its clock will end it
                log.error("match %d cannot be resigned: %s", match_id, where_raised(error))
    return True


def _waiting(home: Home) -> list[list[int]]:
    pairs: list[list[int]] = json.loads(home.db.recall(_LEAVING, "[]"))
    return pairs


def _keep(home: Home, waiting: list[list[int]]) -> None:
    home.db.remember(_LEAVING, json.dumps(waiting))


def _leave(match: Match, user: User) -> None:
    if match.state is State.OPEN:
        perform(match, Player(user), lobby.Withdraw())
    elif match.is_in(match.seat_of(user)):
        perform(match, Player(user), turns.Resign())


def sign_off(home: Home, user: User, most_games: int | None = None) -> None:
    """Resign the player's games, and forget their addresses and all that was set up for them.

    Other people's mentions of the addresses, and the files, are left to `erasing.finish`.
    """
    if user.status is Status.BANNED:  # asking to be forgotten must not be a way back in
        bans.keep(home, user, addresses.own(home, user.id))
    user.status, user.password_hash = Status.GONE, ""
    user.reset_mark = user.vacation_until = user.mail_heard_at = user.web_heard_at = None
    user.real_name = user.timezone = ""
    user.utc_offset_at = user.booked_at = None
    user.utc_offset = user.booked_days = 0
    user.save(home.db)
    leave_all_games(home, user, most_games)
    theirs = addresses.with_trust(home, user.id)
    theirs |= dict.fromkeys(addresses.forget(home, user), Trust.CONFIRMED)
    for forget in (
        applications.forget,
        blocking.forget,
        imported.forget,
        inbox.forget,
        prompts.forget,
        broadcasts.forget,
        held_news.forget,
        notes.forget,
        out_of_order.forget,
        page_notices.forget,
        remarks.forget,
        sessions.end_all,
        watchers.forget,
    ):
        forget(home, user)
    for address in theirs:
        if not addresses.owners(home, address):
            forget_address(home, address)
    # A forged address such as n@f3 could be a move in a record, which erasing it would damage.
    real = (a for a in theirs if theirs[a] is Trust.CONFIRMED or "." in a.rpartition("@")[2])
    note_to_erase(home, real)


def to_erase(home: Home) -> dict[str, float]:
    """The addresses that `erasing.finish` has yet to erase, each with when it was given up."""
    noted: dict[str, float] = json.loads(home.db.recall(_TO_ERASE, "{}"))
    return noted


def note_to_erase(home: Home, given_up: Iterable[str]) -> None:
    home.db.remember(_TO_ERASE, json.dumps(to_erase(home) | dict.fromkeys(given_up, home.now())))


def note_erased(home: Home, address: str) -> None:
    left = {each: since for each, since in to_erase(home).items() if each != address}
    home.db.remember(_TO_ERASE, json.dumps(left))


def forget_address(home: Home, address: str) -> None:
    outbox.forget(home, address)
    bounces.forgive(home, address)
    mail_log.forget(home, address)
    reviews.forget_reader(home, address)
