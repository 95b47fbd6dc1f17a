"""The log of what moderators have done. No password, address or face-down card is written to it."""

import getpass
import os

from pbm._errors import Refusal
from pbm._moderation.facts import Facts, when
from pbm._play.listing import Page
from pbm._server import Server
from pbm._text import plain, printable

MAX_REASON = 500


def record(server: Server, action: str, detail: str = "") -> None:
    with server.db.transaction():
        now, moderator, detail = server.now(), _moderator(), printable(detail)
        server.db.insert("audit", at=now, moderator=moderator, action=action, detail=detail)


def entries(server: Server, page: Page) -> list[Facts]:
    sql = f"SELECT at, moderator, action, detail FROM audit ORDER BY id DESC {page.sql}"
    return [dict(row) | {"at": when(row["at"])} for row in server.db.all(sql)]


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
