"""Looking at mail: what became of it, what still waits, and which addresses bounce."""

import re
import sqlite3

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._mail.inbound.parked import Parked, all_parked
from pbm._matches.queries import Page
from pbm._moderation import accounts, audit, mail
from pbm._moderation.reports import MASK, Facts, masked, when

#: What `announcing.quoted` makes of a player's words.
_WORDS = re.compile(r"^(\w+ writes:)(?:\n+[ \t].*)+", re.MULTILINE)

#: A letter that still waits has no line in the log yet, but it is part of the story.
_STORY = """
    SELECT at, direction, address, what, outcome, match_id, 0 AS waiting, id FROM mail_log
    UNION ALL SELECT written, 'out', address, subject,
        'waiting in the outbox as ' || id || iif(error = '', '', ': ' || error), match_id, 1, id
    FROM outbox
"""


def log(
    home: Home,
    page: Page,
    name: str | None = None,
    address: str | None = None,
    game: str | None = None,
    board: int | None = None,
) -> list[Facts]:
    """The newest first."""
    filters = {
        "address IN (SELECT address FROM addresses WHERE user_id = ?)": (
            name and accounts.person(home, name).id
        ),
        "instr(address, ?)": address and address.lower().strip("<>"),
        "game = ?": game,
        "board = ?": board,
    }
    chosen = {clause: value for clause, value in filters.items() if value}
    rows = home.db.all(
        "SELECT at, direction, address, game, board, what, outcome "
        f"FROM ({_STORY}) AS story LEFT JOIN matches ON matches.id = match_id "
        f"WHERE {' AND '.join(chosen) or 'TRUE'} "
        f"ORDER BY at DESC, waiting DESC, story.id DESC {page.sql}",
        *chosen.values(),
    )
    return [dict(row) | {"at": when(row["at"])} for row in rows]


def outgoing(home: Home, page: Page) -> list[Facts]:
    return [_letter(row) for row in home.db.all(f"SELECT * FROM outbox ORDER BY id {page.sql}")]


def parked(home: Home, page: Page) -> list[Facts]:
    skip = (page.number - 1) * page.size
    return [_parked(each) for each in all_parked(home)[skip : skip + page.size + 1]]


def bouncing(home: Home, page: Page) -> list[Facts]:
    rows = home.db.all(f"SELECT * FROM bouncing ORDER BY paused DESC, latest DESC {page.sql}")
    return [
        {
            "address": row["address"],
            "players": [
                users.by_id(home, owner).name for owner in addresses.owners(home, row["address"])
            ],
            "bounces": row["bounces"],
            "latest": when(row["latest"]),
            "paused": bool(row["paused"]),
        }
        for row in rows
    ]


def details(home: Home, name: str, reveal: bool) -> Facts:
    found = mail.find(home, name)
    if reveal:
        audit.record(home, "reveal", f"mail {name}")
    if isinstance(found, Parked):  # even its Subject may hold a password
        text = found.path.read_text("utf-8", "replace")
        return _parked(found) | {"text": masked(text, reveal)}
    text = found["text"]
    if not reveal:
        text = MASK if found["secret"] else _WORDS.sub(rf"\1 {MASK}", text)
    return _letter(found) | {
        # Whoever has these can move in the player's name.
        "message_id": masked(found["message_id"], reveal),
        "reply_to": masked(found["reply_to"] or None, reveal),
        "attachment": found["attachment_name"] or None,
        "text": text,
    }


def _letter(row: sqlite3.Row) -> Facts:
    return {
        "id": row["id"],
        "written": when(row["written"]),
        "to": row["address"],
        "subject": row["subject"],
        "attempts": row["attempts"],
        "next_try": when(row["next_try"]),
        "error": row["error"] or None,
    }


def _parked(found: Parked) -> Facts:
    return {"id": found.name, "at": when(found.at), "from": found.sender, "fault": found.fault}
