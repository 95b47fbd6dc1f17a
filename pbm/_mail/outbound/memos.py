"""What a letter asked or showed, kept so that a reply can be read as the answer to that letter.

The letter's token names its memo in place of a board's state. A memo is deleted once that token can
no longer act for the account, after `tokens.ACCOUNT_DAYS`.
"""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import get_args

from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound.tokens import ACCOUNT_DAYS, Token
from pbm._text import DAY

#: In place of a player's id in a Conversation.
MODERATORS = 0


@dataclass(frozen=True)
class Aside:
    """A letter about a board that shows none, such as its list of moves."""

    #: The match's state when the player last saw it.
    seen: str


@dataclass(frozen=True)
class Question:
    """Words for a board, held until their writer says what they meant."""

    seen: str
    #: What "chat" passes on.
    words: str = ""
    #: What "yes" plays, and the words without it.
    move: str = ""
    comment: str = ""


@dataclass(frozen=True)
class Preview:
    seen: str
    #: The command that makes this preview again.
    command: str
    #: What "play" plays: the reader's first move in it, if they may make it now.
    move: str = ""


@dataclass(frozen=True)
class Conversation:
    """Words in a reply are a message to this player."""

    other_id: int
    #: Held words, which "chat" passes on.
    words: str = ""


@dataclass(frozen=True)
class Plea(Conversation):
    """A message or a report to the moderators. Words in a reply are their answer."""

    #: As in an Alert.
    remedies: Sequence[str] = ()
    meant: str = ""


@dataclass(frozen=True)
class Alert:
    """A letter to the moderators. See `_moderation/remedies.py`."""

    remedies: Sequence[str]
    #: The order that "yes" stands for. If it ends in a colon, the reply is its reason.
    meant: str = ""


@dataclass(frozen=True)
class Proposal:
    """A moderator's command, held until they answer its question."""

    words: Sequence[str]
    body: str
    question: str


@dataclass(frozen=True)
class HeldWords:
    """Words for a board that came with no password or token, held until their writer's "yes"."""

    match_id: int
    words: str


@dataclass(frozen=True)
class HeldInvitation:
    """A challenge to an address, held in the same way."""

    game: str
    #: Userids and addresses, in seat order.
    players: Sequence[str]
    options: Sequence[str]
    words: str


@dataclass(frozen=True)
class Offer:
    """To stop the mail, or to leave. "yes" takes it up."""

    #: A `Wish`, and the `MailKind` of mail that it would stop.
    wish: str
    kind: int
    made: float
    #: The token by which any other reply is read. It names the memo of any words that are held.
    match_id: int = 0
    state: str = ""


Memo = (
    Aside | Question | Preview | Conversation | Plea | Alert | Proposal
    | HeldWords | HeldInvitation | Offer
)  # fmt: skip

#: Memos are stored under these names, with their fields in order.
_KINDS = {kind.__name__: kind for kind in get_args(Memo)}


def keep(home: Home, user: User, match_id: int | None, memo: Memo) -> str:
    """Returns the `state` for the letter's draft."""
    # With the era, since a restore gives ids out again.
    state = home.sign("memo", user.id, match_id, memo, home.era).hex()[:8]
    row = (user.id, match_id or 0, state, _stored(memo), home.now())
    home.db.run("INSERT OR REPLACE INTO memos VALUES (?, ?, ?, ?, ?)", *row)
    return state


def recall(home: Home, token: Token) -> Memo | None:
    sql = "SELECT memo FROM memos WHERE user_id = ? AND match_id = ? AND state = ?"
    stored = home.db.value(sql, token.user_id, token.match_id, token.state)
    return _read(stored) if stored else None


def drop(home: Home, token: Token) -> None:
    where = "user_id = ? AND match_id = ? AND state = ?"
    home.db.table("memos").delete_where(where, (token.user_id, token.match_id, token.state))


def settle(home: Home, user: User, match_id: int | None) -> None:
    """End the player's questions at a board, or on messages, and drop the words that they held."""
    where, values = "user_id = ? AND match_id = ?", (user.id, match_id or 0)
    for state, stored in home.db.all(f"SELECT state, memo FROM memos WHERE {where}", *values):
        match _read(stored):
            case Question(seen):
                bare: Memo = Aside(seen)
            case Conversation(_, words) as held if words:
                bare = replace(held, words="")
            case _:
                continue
        sql = f"UPDATE memos SET memo = ? WHERE {where} AND state = ?"
        home.db.run(sql, _stored(bare), *values, state)


def forget(home: Home, user: User) -> None:
    home.db.table("memos").delete_where("user_id = ?", [user.id])


def expire(home: Home) -> None:
    home.db.table("memos").delete_where("written < ?", [home.now() - (ACCOUNT_DAYS + 1) * DAY])


def _stored(memo: Memo) -> str:
    return json.dumps([type(memo).__name__, *astuple(memo)])


def _read(stored: str) -> Memo:
    kind, *fields = json.loads(stored)
    memo: Memo = _KINDS[kind](*fields)
    return memo
