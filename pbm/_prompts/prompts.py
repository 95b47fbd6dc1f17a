"""The table of prompts. A letter's token holds the key of its row.

A prompt belongs to an account, or to none (0), and is about a match, or about none (0).
"""

import json
from dataclasses import asdict
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._home import Home
from pbm._prompts.kinds import (
    KINDS,
    Announcement,
    AskName,
    Broadcast,
    Notice,
    Prompt,
    ShownBoard,
    Waiting,
    WatchedBoard,
)
from pbm._text import DAY

_ROW = "user_id = ? AND match_id = ? AND key = ?"
_NOTICES = {each.in_token: each for each in (Notice(), Broadcast(), WatchedBoard(), Announcement())}


class Key(NamedTuple):
    user_id: int
    match_id: int
    key: str


def keep(home: Home, user_id: int, match_id: int, prompt: Prompt) -> Key:
    if prompt.in_token is not None:
        return Key(user_id, match_id, prompt.in_token)
    # With the restore id, since a restore gives ids out again.
    signed = home.sign("prompt", user_id, match_id, *_stored(prompt), home.restore_id)
    key, expires = Key(user_id, match_id, signed.hex()[:8]), home.now() + prompt.days * DAY
    home.db.run(
        "INSERT OR REPLACE INTO prompts VALUES (?, ?, ?, ?, ?, ?)", *key, *_stored(prompt), expires
    )
    return key


def recall(home: Home, key: Key) -> Prompt:
    """One that has been answered or has expired comes back as a letter that showed nothing."""
    if not key.match_id and key.key in _NOTICES:
        return _NOTICES[key.key]
    # Release 1.1 kept its welcomes and invitations under no account.
    sql = "SELECT kind, data FROM prompts WHERE user_id IN (?, 0) AND match_id = ? AND key = ?"
    if row := home.db.one(sql, *key):
        return _read(*row)
    return ShownBoard(key.key) if key.match_id else Waiting() if key.user_id else AskName()


def of(home: Home, user: User) -> dict[Key, Prompt]:
    """All that are kept for this account, those that last longest first."""
    sql = "SELECT match_id, key, kind, data FROM prompts WHERE user_id = ? ORDER BY expires DESC"
    return {Key(user.id, *row[:2]): _read(*row[2:]) for row in home.db.all(sql, user.id)}


def has_final(home: Home, user_id: int) -> bool:
    """Whether the account has a question open whose yes may be beyond undoing."""
    kinds = home.db.column("SELECT DISTINCT kind FROM prompts WHERE user_id = ?", user_id)
    return any(KINDS.get(kind, Prompt).may_be_final for kind in kinds)


def drop(home: Home, key: Key) -> None:
    home.db.run(f"DELETE FROM prompts WHERE {_ROW}", *key)


def settle(home: Home, user: User, match_id: int) -> None:
    """End the player's questions at a board, or on messages, and drop the words that they held."""
    sql = "SELECT key, kind, data FROM prompts WHERE user_id = ? AND match_id = ?"
    for key, kind, data in home.db.all(sql, user.id, match_id):
        if (left := (prompt := _read(kind, data)).settled()) != prompt:
            sql = f"UPDATE prompts SET kind = ?, data = ? WHERE {_ROW}"
            home.db.run(sql, *_stored(left), user.id, match_id, key)


def withdraw_name(home: Home, name: str) -> None:
    """It has been given out, so no "yes" may agree to it any more."""
    home.db.run(
        "UPDATE prompts SET data = json_set(data, '$.proposed', '') "
        "WHERE kind = ? AND json_extract(data, '$.proposed') = ? COLLATE NOCASE",
        *(AskName.kind, name),
    )


def forget(home: Home, user: User) -> None:
    home.db.run("DELETE FROM prompts WHERE user_id = ?", user.id)


def expire(home: Home, most: int) -> None:
    old = "SELECT user_id, match_id, key FROM prompts WHERE expires < ? LIMIT ?"
    home.db.run(f"DELETE FROM prompts WHERE (user_id, match_id, key) IN ({old})", home.now(), most)


def _stored(prompt: Prompt) -> tuple[str, str]:
    return prompt.kind, json.dumps(asdict(prompt))


def _read(kind: str, data: str) -> Prompt:
    """A kind that a later release has dropped reads as a letter that asked nothing."""
    return KINDS[kind](**json.loads(data)) if kind in KINDS else Notice()
