"""What became of each mail, in and out."""

import json
import re
import sqlite3
from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import NamedTuple

from pbm._home import Home
from pbm._mail.format import tags
from pbm._store.rows import Page
from pbm._text import DAY

_SENT = "sent"
_BOUNCED = "bounced"
_RETURNED = "returned as not sent"
#: The outcome after a notice that anyone could have forged. It is neither failure nor success.
_GUESSED = "returned, it seems"
_FAILED = (
    f"direction = 'out' AND (outcome = '{_RETURNED}' OR outcome LIKE '{_BOUNCED}%' "
    "OR outcome LIKE 'refused%' OR outcome LIKE 'given up%')"
)
_THROUGH = f"direction = 'out' AND outcome = '{_SENT}'"


class Direction(StrEnum):
    IN = "in"
    OUT = "out"


class Sent(NamedTuple):
    id: int
    address: str
    tells: Sequence[str]


class Lost(NamedTuple):
    address: str
    game: str | None
    board: int | None


class Failure(NamedTuple):
    id: int
    at: float


class Run(NamedTuple):
    """Letters that failed with no success between them."""

    addresses: list[str]
    #: The id of the success that followed.
    end: int


def note(
    home: Home,
    direction: Direction,
    address: str,
    what: str,
    outcome: str,
    match_id: int | None = None,
    reference: str | None = None,
    tells: Sequence[str] = (),
) -> None:
    """`what` and `outcome` must be our own words: an incoming Subject may hold a password."""
    home.db.run(
        "INSERT INTO mail_log (at, direction, address, what, outcome, match_id, reference, tells) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(home.now(), direction, address, what, tags.blot(outcome), match_id, reference),
        ",".join(tells) or None,
    )


def last_mail_in(home: Home) -> float | None:
    sql = "SELECT at FROM mail_log WHERE direction = ? ORDER BY id DESC LIMIT 1"
    moment: float | None = home.db.value(sql, Direction.IN)
    return moment


def letter_with(home: Home, reference: str) -> Sent | None:
    sql = "SELECT id, address, tells FROM mail_log WHERE reference = ? ORDER BY id DESC"
    row = home.db.one(sql, reference)
    return _sent(row) if row else None


def sent_since(home: Home, moment: float, subject: str = "") -> list[Sent]:
    """Letters that a bounce may be about: those with its Subject first, then turn mails."""
    rows = home.db.all(
        "SELECT id, address, tells FROM (SELECT * FROM mail_log ORDER BY id DESC LIMIT 2000) "
        "WHERE direction = ? AND outcome = ? AND at >= ? "
        "ORDER BY instr(? || ' ', what || ' ') > 0 DESC, tells IS NULL, id DESC",
        *(Direction.OUT, _SENT, moment, subject),
    )
    return [_sent(row) for row in rows]


def _sent(row: sqlite3.Row) -> Sent:
    return Sent(row["id"], row["address"], row["tells"].split(",") if row["tells"] else ())


def mark_returned(home: Home, letter: Sent, *, hard: bool, guessed: bool = False) -> bool:
    """False if that was known already."""
    sql = "UPDATE mail_log SET outcome = ? WHERE id = ? AND outcome = ?"
    outcome = _GUESSED if guessed else _BOUNCED if hard else _RETURNED
    return home.db.run(sql, outcome, letter.id, _SENT).rowcount > 0


def last_life(home: Home, address: str) -> int:
    """The id of the last mail from this address, or of the last letter that reached it; or 0."""
    sql = f"SELECT max(id) FROM mail_log WHERE address = ? AND (direction = ? OR {_THROUGH})"
    return home.db.value(sql, address, Direction.IN) or 0


def failures_since_life(home: Home, address: str, most: int) -> list[Failure]:
    """The latest letters to this address that have failed for good, the oldest first."""
    sql = f"SELECT id, at FROM mail_log WHERE address = ? AND id > ? AND {_FAILED}"
    rows = home.db.all(f"{sql} ORDER BY id DESC LIMIT ?", address, last_life(home, address), most)
    return [Failure(*row) for row in reversed(rows)]


def run_around(home: Home, failure: Failure, ended_before: float, most: int) -> Run | None:
    """With no more than `most` of its addresses. None if no success had ended it by that time."""
    through = f"SELECT id, at FROM mail_log WHERE {_THROUGH}"
    end = home.db.one(f"{through} AND id > ? ORDER BY id LIMIT 1", failure.id)
    if not end or end["at"] > ended_before:
        return None
    start = home.db.value(f"{through} AND id < ? ORDER BY id DESC LIMIT 1", failure.id) or 0
    sql = f"SELECT DISTINCT +address FROM mail_log WHERE id BETWEEN ? AND ? AND {_FAILED} LIMIT ?"
    return Run(home.db.column(sql, start, end["id"], most), end["id"])


def has_told(home: Home, tag: str) -> bool:
    """Whether a letter with this clock's tag has left, and has not come back."""
    sql = "SELECT 1 FROM mail_log WHERE instr(',' || tells || ',', ?) AND outcome = ?"
    return bool(home.db.value(sql, f",{tag},", _SENT))


def lost_lately(home: Home) -> list[Lost]:
    """The last day's letters that did not arrive, though their address is not known to be dead."""
    sql = (
        "SELECT address, game, board FROM (SELECT * FROM mail_log ORDER BY id DESC LIMIT 10000) "
        "LEFT JOIN matches ON matches.id = match_id "
        "WHERE direction = ? AND at BETWEEN ? AND ? "
        "AND (outcome LIKE 'returned%' OR outcome LIKE 'refused%' OR outcome LIKE 'given up%')"
    )
    return [Lost(*row) for row in home.db.all(sql, Direction.OUT, home.now() - DAY, home.now())]


def story(
    home: Home,
    page: Page,
    addresses: Collection[str] | None,
    address_part: str | None,
    game: str | None,
    board: int | None,
) -> list[sqlite3.Row]:
    """The newest first. A letter that still waits has no line yet, but is part of the story."""
    filters = {
        "address IN (SELECT value FROM json_each(?))": (
            None if addresses is None else json.dumps(list(addresses))
        ),
        "instr(address, ?)": address_part,
        "game = ?": game,
        "board = ?": board,
    }
    chosen = {clause: value for clause, value in filters.items() if value}
    return home.db.all(
        f"""
        SELECT at, direction, address, game, board, what, outcome FROM (
            SELECT at, direction, address, what, outcome, match_id, 0 AS waiting, id FROM mail_log
            UNION ALL SELECT written, '{Direction.OUT}', address, subject,
                'waiting in the outbox as ' || id || iif(error = '', '', ': ' || error),
                match_id, 1, id
            FROM outbox
        ) AS story LEFT JOIN matches ON matches.id = match_id
        WHERE {" AND ".join(chosen) or "TRUE"}
        ORDER BY at DESC, waiting DESC, story.id DESC LIMIT ? OFFSET ?
        """,
        *(*chosen.values(), page.limit, page.offset),
    )


def forget(home: Home, address: str) -> None:
    """Keep the lines, without the address."""
    home.db.run("UPDATE mail_log SET address = '' WHERE address = ?", address)


def replace_name(home: Home, erased: str, name: str) -> None:
    for number, what in home.db.all("SELECT id, what FROM mail_log WHERE instr(what, ?)", erased):
        what = re.sub(rf"\b{erased}\b", name, what)
        home.db.run("UPDATE mail_log SET what = ? WHERE id = ?", what, number)


def expire(home: Home, before: float, most: int) -> None:
    # The log is in order of time, so its first row says whether there is anything to do.
    first = home.db.one("SELECT id, at FROM mail_log ORDER BY id")
    if first and first["at"] < before:
        home.db.table("mail_log").delete_where("id < ? AND at < ?", (first["id"] + most, before))
