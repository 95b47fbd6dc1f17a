"""Taking letters out of the outbox: which goes next, and what became of it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Literal

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import Letter
from pbm._mail.outbound import bounces
from pbm._matches import clocks
from pbm._text import DAY, HOUR

#: The waits double from two seconds up to an hour, so this many tries take about five days.
#: Time in which no mail at all could leave is thus not counted.
MAX_ATTEMPTS = 130
#: The part of a daily quota that only turn mails may use.
URGENT_SHARE = 0.2

Fate = Literal["sent", "deferred", "refused", "bounced"]

_LETTER_COLUMNS = [field.name for field in fields(Letter) if field.name != "to"]
_READY = "next_try <= ?1 AND urgent >= ?2 AND id NOT IN (SELECT value FROM json_each(?3))"
# The most pressing letter chooses the address, and that address's oldest letter goes.
_NEXT = f"""
    SELECT * FROM outbox WHERE {_READY} AND address = (
        SELECT address FROM outbox AS letter
        WHERE {_READY} AND address NOT IN (SELECT value FROM json_each(?4)) AND NOT EXISTS (
            SELECT 1 FROM outbox
            WHERE address = letter.address AND id < letter.id AND attempts AND next_try > ?1
        )
        ORDER BY urgent DESC, id LIMIT 1
    ) ORDER BY id LIMIT 1
"""


@dataclass(frozen=True)
class Delivery:
    id: int
    letter: Letter
    match_id: int | None
    picture: str | None
    warning: str | None
    attempts: int
    anonymous: bool


@dataclass(frozen=True)
class Outcome:
    delivery: Delivery
    fate: Fate
    reason: str = ""

    @property
    def summary(self) -> str:
        return f"{self.fate}: {self.reason}" if self.reason else self.fate


def next_due(home: Home, busy: list[str], done: list[int], *, urgent_only: bool) -> Delivery | None:
    """The letter to send now, leaving out the `busy` addresses and the rows that are `done`."""
    row = home.db.one(_NEXT, home.now(), urgent_only, json.dumps(done), json.dumps(busy))
    if not row:
        return None
    own = {field.name: row[field.name] for field in fields(Delivery) if field.name != "letter"}
    return Delivery(letter=_letter(row), **own)


def room_in_quota(home: Home, unrecorded: int) -> tuple[bool, bool]:
    """Whether the last day's mail leaves room for any letter, and for an urgent one."""
    relay = home.settings.relay
    if not (relay.host and relay.daily_quota):
        return True, True
    sql = "SELECT total(count) FROM counters WHERE key GLOB 'relayed *' AND +until > ?"
    left = relay.daily_quota - home.db.value(sql, home.now()) - unrecorded
    return left > int(relay.daily_quota * URGENT_SHARE), left > 0


def record(home: Home, outcome: Outcome) -> None:
    delivery, letter = outcome.delivery, outcome.delivery.letter
    if outcome.fate == "deferred" and delivery.attempts + 1 < MAX_ATTEMPTS:
        _defer(home, delivery, outcome.reason)
        return
    if outcome.fate == "sent" and home.settings.relay.daily_quota:
        # A count for each hour, as relays measure over the last 24.
        rations.add(home, f"relayed {home.now() // HOUR:.0f}", DAY + HOUR)
    # Meanwhile it may have been dropped, or erased with its owner; and a restore reuses ids.
    sql = "DELETE FROM outbox WHERE id = ? AND reference = ?"
    if not home.db.run(sql, delivery.id, letter.reference).rowcount or delivery.anonymous:
        return
    summary = f"given up: {outcome.reason}" if outcome.fate == "deferred" else outcome.summary
    mail_log.note(
        home, "out", letter.to, letter.subject, summary, delivery.match_id, letter.reference
    )
    if outcome.fate == "bounced":
        bounces.count_hard(home, letter.to)
    elif outcome.fate == "sent" and delivery.warning:
        clocks.warning_taken(home, delivery.warning)


def _defer(home: Home, delivery: Delivery, reason: str) -> None:
    """The letters behind it share the failure: they neither overtake it nor look forgotten."""
    now = home.now()
    home.db.run(
        "UPDATE outbox SET attempts = attempts + 1, next_try = ?, error = ? "
        "WHERE address = ? AND id >= ? AND (attempts OR next_try <= ?)",
        now + min(2 ** (delivery.attempts + 1), HOUR),
        *(reason, delivery.letter.to, delivery.id, now),
    )


@contextmanager
def copying(home: Home) -> Iterator[list[Letter]]:
    """When the block ends, the list has what it wrote, even if a daemon has sent that already."""
    db, letters = home.db, list[Letter]()
    db.run("CREATE TEMP TABLE copies AS SELECT * FROM outbox WHERE 0")
    db.run(
        "CREATE TEMP TRIGGER copying AFTER INSERT ON outbox "
        "BEGIN INSERT INTO copies SELECT * FROM outbox WHERE id = new.id; END"
    )
    try:
        yield letters
        letters += map(_letter, db.all("SELECT * FROM copies ORDER BY id"))
    finally:
        db.run("DROP TRIGGER temp.copying")
        db.run("DROP TABLE temp.copies")


def _letter(row: sqlite3.Row) -> Letter:
    return Letter(to=row["address"], **{name: row[name] for name in _LETTER_COLUMNS})
