"""Which positions each "PBM Waiting" showed.

A token has room for the state of one board only, so this letter's holds the key of a row here.
"""

import json
import secrets
from collections.abc import Mapping
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.outbound.tokens import Token


class Shown(NamedTuple):
    #: By match id, what `tokens.state_of` gave; "" if the mail told news, but had no board to play.
    states: Mapping[int, str]
    #: It was a daily mail that left out no board, so a reply with no fault needs no answer.
    quiet: bool


def remember(home: Home, user: User, shown: Shown) -> str:
    """Returns the `state` for the draft. It is random: a restore would give a number out twice."""
    mark, states = secrets.token_hex(4), json.dumps(list(shown.states.items()))
    sql = "INSERT INTO shown_boards VALUES (?, ?, ?, ?, ?)"
    home.db.run(sql, user.id, mark, states, shown.quiet, home.now())
    return mark


def recall(home: Home, token: Token) -> Shown | None:
    """None for the token of a board mail or a plain answer. A forgotten mail showed nothing."""
    if token.match_id or not (token.state and token.user_id):
        return None
    sql = "SELECT states, quiet FROM shown_boards WHERE user_id = ? AND mark = ?"
    states, quiet = home.db.one(sql, token.user_id, token.state) or ("[]", False)
    return Shown(dict(json.loads(states)), bool(quiet))


def forget(home: Home, user: User) -> None:
    home.db.run("DELETE FROM shown_boards WHERE user_id = ?", user.id)


def expire(home: Home, before: float, most: int) -> None:
    old = "rowid IN (SELECT rowid FROM shown_boards WHERE at < ? LIMIT ?)"
    home.db.table("shown_boards").delete_where(old, (before, most))
