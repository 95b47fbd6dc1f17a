"""The letters that wait to go out."""

import json
import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pbm._address_syntax import blank_out
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import Letter
from pbm._mail.mail_log import Direction
from pbm._mail.outbound.drafts import Draft
from pbm._store.rows import Page
from pbm._views import blocks, text
from pbm._views.blocks import Block, Quote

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


class Envelope(NamedTuple):
    """What a draft needs in order to go to one address."""

    address: str
    reference: str
    message_id: str
    reply_to: str
    in_reply_to: str
    html: bool
    picture: str | None
    next_try: float


@dataclass(frozen=True)
class Delivery:
    """A letter in the outbox."""

    id: int
    letter: Letter
    blocks: Sequence[Block]
    match_id: int | None
    picture: str | None
    tells: Sequence[str]
    secret: bool
    anonymous: bool
    attempts: int
    next_try: float
    error: str


def add(home: Home, envelope: Envelope, draft: Draft, footer: Sequence[Block]) -> None:
    home.db.run(
        f"INSERT INTO outbox ({', '.join(envelope._fields)}, subject, blocks, attachment_name, "
        "attachment, match_id, urgent, secret, anonymous, tells, written) "
        f"VALUES ({'?, ' * len(envelope)}?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(*envelope, draft.subject, blocks.to_json([*draft.blocks, *footer])),
        *(draft.attachment_name, draft.attachment, draft.match_id, draft.urgent, draft.secret),
        *(draft.anonymous, ",".join(draft.tells) or None, home.now()),
    )


@contextmanager
def copies(home: Home, into: list[Letter]) -> Iterator[None]:
    """Within a transaction: add to the list every letter that the block leaves in the outbox."""
    last = home.db.value("SELECT max(id) FROM outbox") or 0
    yield
    rows = home.db.all("SELECT * FROM outbox WHERE id > ? ORDER BY id", last)
    into += (_delivery(row).letter for row in rows)


def next_due(
    home: Home, busy: Collection[str], done: Collection[int], *, urgent_only: bool
) -> Delivery | None:
    """The letter to send now, leaving out the `busy` addresses and the rows that are `done`."""
    row = home.db.one(_NEXT, home.now(), urgent_only, json.dumps(done), json.dumps(busy))
    return _delivery(row) if row else None


def find(home: Home, number: int | str) -> Delivery | None:
    row = home.db.one("SELECT * FROM outbox WHERE id = ?", number)
    return _delivery(row) if row else None


def oldest_first(home: Home, page: Page) -> list[Delivery]:
    sql = "SELECT * FROM outbox ORDER BY id LIMIT ? OFFSET ?"
    return [_delivery(row) for row in home.db.all(sql, page.limit, page.offset)]


def holds(home: Home, reference: str) -> bool:
    return bool(home.db.value("SELECT 1 FROM outbox WHERE reference = ?", reference))


def holds_tag(home: Home, tag: str) -> bool:
    sql = "SELECT 1 FROM outbox WHERE instr(',' || tells || ',', ?)"
    return bool(home.db.value(sql, f",{tag},"))


def count(home: Home) -> int:
    return home.db.table("outbox").count


def count_put_off(home: Home, written_before: float) -> int:
    return home.db.table("outbox").count_where("attempts > 0 AND written < ?", [written_before])


def oldest(home: Home) -> float | None:
    moment: float | None = home.db.value("SELECT min(written) FROM outbox")
    return moment


def untried_since(home: Home, *, urgent_only: bool) -> float | None:
    """When the letter became due that has waited longest for its first try."""
    sql = "SELECT min(next_try) FROM outbox WHERE attempts = 0 AND urgent >= ?"
    moment: float | None = home.db.value(sql, urgent_only)
    return moment


def remove(home: Home, delivery: Delivery) -> bool:
    """False if it has been dropped or erased meanwhile, or a restore has reused its id."""
    sql = "DELETE FROM outbox WHERE id = ? AND reference = ?"
    return home.db.run(sql, delivery.id, delivery.letter.reference).rowcount > 0


def put_off(home: Home, delivery: Delivery, until: float, reason: str) -> None:
    """The letters behind it share the failure: they neither overtake it nor look forgotten."""
    home.db.run(
        "UPDATE outbox SET attempts = attempts + 1, next_try = ?, error = ? "
        "WHERE address = ? AND id >= ? AND (attempts OR next_try <= ?)",
        *(until, reason, delivery.letter.to, delivery.id, home.now()),
    )


def make_due(home: Home, delivery: Delivery) -> None:
    home.db.table("outbox").update(delivery.id, {"next_try": home.now()})


def retry_put_off(home: Home) -> int:
    """Make due all that the relay put off. What waits for its address's ration keeps waiting."""
    return home.db.run("UPDATE outbox SET next_try = ? WHERE attempts > 0", home.now()).rowcount


def release(home: Home, address: str) -> None:
    """Let go what was held back while the address was unconfirmed."""
    sql = "UPDATE outbox SET next_try = ? WHERE address = ? AND attempts = 0"
    home.db.run(sql, home.now(), address)


def drop(home: Home, why: str, *, address: str | None = None, number: int | None = None) -> None:
    """Take out one address's letters, one letter, or all. Each leaves a line in the log."""
    where, values = "coalesce(?, address) = address AND coalesce(?, id) = id", (address, number)
    sql = f"SELECT address, subject, match_id FROM outbox WHERE {where} AND NOT anonymous"
    for to, subject, match_id in home.db.all(f"{sql} ORDER BY id", *values):
        mail_log.note(home, Direction.OUT, to, subject, f"not sent: {why}", match_id)
    home.db.table("outbox").delete_where(where, values)


def forget(home: Home, address: str) -> None:
    """Drop the letters to this address without a trace."""
    home.db.table("outbox").delete_where("address = ?", [address])


def erase_words(home: Home, name: str) -> None:
    """Blank what this player wrote in the letters that are still here."""
    erased = Quote(name, "(erased)")
    for number, stored in home.db.all("SELECT id, blocks FROM outbox WHERE instr(blocks, ?)", name):
        kept = [
            erased if isinstance(block, Quote) and block.name == name else block
            for block in blocks.from_json(stored)
        ]
        home.db.table("outbox").update(number, {"blocks": blocks.to_json(kept)})


def erase_mentions(home: Home, address: str) -> None:
    edit = partial(blank_out, address)
    sql = "SELECT id, blocks, error FROM outbox WHERE instr(lower(blocks || error), ?)"
    for number, stored, error in home.db.all(sql, address):
        blanked = {"blocks": blocks.edit_json(stored, edit), "error": edit(error)}
        home.db.table("outbox").update(number, blanked)


def _delivery(row: sqlite3.Row) -> Delivery:
    content = blocks.from_json(row["blocks"])
    letter = Letter(
        to=row["address"],
        subject=row["subject"],
        text=text.render(content) + "\n",
        reference=row["reference"],
        message_id=row["message_id"],
        written=row["written"],
        in_reply_to=row["in_reply_to"],
        reply_to=row["reply_to"],
        html=bool(row["html"]),
        attachment_name=row["attachment_name"],
        attachment=row["attachment"],
    )
    return Delivery(
        *(row["id"], letter, content, row["match_id"], row["picture"]),
        row["tells"].split(",") if row["tells"] else (),
        *(bool(row["secret"]), bool(row["anonymous"])),
        *(row["attempts"], row["next_try"], row["error"]),
    )
