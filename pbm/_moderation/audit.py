"""The log of what moderators have done. No password, address or face-down card is written to it."""

import getpass
import os

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.queries import Page
from pbm._moderation.reports import Facts, when
from pbm._text import plain, printable

MAX_REASON = 500


def record(home: Home, action: str, detail: str = "") -> None:
    with home.db.transaction():
        now, moderator, detail = home.now(), _moderator(), printable(detail)
        home.db.insert("audit", at=now, moderator=moderator, action=action, detail=detail)


def entries(home: Home, page: Page) -> list[Facts]:
    sql = f"SELECT at, moderator, action, detail FROM audit ORDER BY id DESC {page.sql}"
    return [dict(row) | {"at": when(row["at"])} for row in home.db.all(sql)]


def tidy_reason(reason: str) -> str:
    if not (reason := plain(reason)):
        raise Refusal("Give a reason: the players are told it.")
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason may have {MAX_REASON} characters at most.")
    return reason


def _moderator() -> str:
    try:
        return plain(os.environ.get("SUDO_USER") or getpass.getuser())
    except (KeyError, OSError):  # a container's user may have no name
        return f"uid {os.getuid()}"
