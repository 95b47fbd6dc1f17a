"""The log of what moderators have done. No password, address or face-down card is written to it."""

import getpass
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation.reports import Report, when
from pbm._store.rows import Page
from pbm._text import plain, printable

MAX_REASON = 500
_COLUMNS = "at, moderator, action, detail"
_acting: ContextVar[str] = ContextVar("acting moderator", default="")


@contextmanager
def acting(moderator: User, way: Literal["mail", "web"]) -> Iterator[None]:
    """What is recorded meanwhile is this player's doing, and not that of the server's login."""
    before = _acting.set(f"{moderator.name} ({way})")
    try:
        yield
    finally:
        _acting.reset(before)


def record(home: Home, action: str, detail: str = "") -> None:
    with home.db.transaction():
        home.db.table("audit").insert(
            {
                "at": home.now(),
                "moderator": _acting.get() or _login(),
                "action": action,
                "detail": printable(detail),
            }
        )


def entries(home: Home, page: Page) -> list[Report]:
    rows = home.db.table("audit").rows_where(
        select=_COLUMNS, order_by="id DESC", limit=page.limit, offset=page.offset
    )
    return [row | {"at": when(row["at"])} for row in rows]


def latest_times(home: Home, action: str, most: int) -> list[float]:
    sql = "SELECT at FROM audit WHERE action = ? AND at <= ? ORDER BY at DESC LIMIT ?"
    return home.db.column(sql, action, home.now(), most)


def counts_since(home: Home, moment: float) -> list[tuple[str, str, int]]:
    """Who did what, and how often."""
    sql = "SELECT moderator, action, count(*) FROM audit WHERE at >= ? GROUP BY 1, 2"
    return list(map(tuple, home.db.run(sql, moment)))


def carry_over(home: Home, restored: Home) -> None:
    """Copy the entries that a backup lacks, so that a restore cannot hide what a moderator did."""
    known = set(map(tuple, restored.db.run(f"SELECT {_COLUMNS} FROM audit")))
    rows = home.db.table("audit").rows_where(select=_COLUMNS, order_by="id")
    with restored.db.transaction():
        restored.db.table("audit").insert_all(row for row in rows if (*row.values(),) not in known)


def replace_name(home: Home, erased: str, name: str) -> None:
    word = re.compile(rf"\b{re.escape(erased)}\b")
    sql = "SELECT id, moderator, detail FROM audit WHERE instr(moderator || ' ' || detail, ?)"
    for number, moderator, detail in home.db.all(sql, erased):
        # With nothing after it, it is a login in the shell, which may be somebody else's.
        by = moderator if moderator == erased else word.sub(name, moderator)
        home.db.table("audit").update(number, {"moderator": by, "detail": word.sub(name, detail)})


def tidy_reason(reason: str) -> str:
    if not (reason := plain(reason)):
        raise Refusal("Give a reason: the players are told it.")
    if len(reason) > MAX_REASON:
        raise Refusal(f"A reason may have {MAX_REASON} characters at most.")
    return reason


def _login() -> str:
    try:
        return plain(os.environ.get("SUDO_USER") or getpass.getuser())
    except (KeyError, OSError):  # a container's user may have no name
        return f"uid {os.getuid()}"
