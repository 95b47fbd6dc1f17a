"""The letters that wait to go out. `deliveries.py` explains strikes and retests."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pbm._accounts import addresses
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import Letter
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import outbox_order, tokens
from pbm._mail.outbound.drafts import Draft
from pbm._mail.outbound.outbox_order import DUE, SET_ASIDE, Rank
from pbm._matches import queries
from pbm._store.rows import Page
from pbm._text import HOUR
from pbm._views import blocks, text
from pbm._views.blocks import Block, Quote

#: A retest shows something only while the other letter's success is fresh.
_RETEST_SECONDS = 300


class Envelope(NamedTuple):
    """What a draft needs in order to go to one address."""

    address: str
    reference: str
    message_id: str
    reply_to: str
    in_reply_to: str
    html: bool
    next_try: float
    #: The value of List-Unsubscribe, for a letter that its reader did not ask for.
    unsubscribe: str = ""


@frozen
class Delivery:
    """A letter in the outbox."""

    id: int
    letter: Letter
    tells: Sequence[str]
    secret: bool
    anonymous: bool
    bulk: bool
    attempts: int
    strikes: int
    next_try: float
    error: str


def add(home: Home, envelope: Envelope, draft: Draft, footer: Sequence[Block]) -> None:
    home.db.run(
        f"INSERT INTO outbox ({', '.join(envelope._fields)}, subject, blocks, attachment_name, "
        "attachment, match_id, urgent, secret, anonymous, tells, written) "
        f"VALUES ({'?, ' * len(envelope)}?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        *(*envelope, draft.subject, blocks.to_json([*draft.blocks, *footer])),
        *(draft.attachment_name, draft.attachment, draft.match_id),
        *(_rank(home, envelope.address, draft), draft.secret),
        *(draft.anonymous, ",".join(draft.tells) or None, home.now()),
    )


def _rank(home: Home, address: str, draft: Draft) -> Rank:
    if draft.alert:
        return Rank.ALERT
    if draft.asked and not draft.news:
        # A refusal is among these, and its reader may take silence to mean that the move is played.
        owners = addresses.owners(home, address)
        if draft.secret or any(queries.waiting_on(home, owner) for owner in owners):
            return Rank.ANSWER
    if draft.urgent:
        return Rank.TURN
    return Rank.BULK if draft.bulk and not draft.asked else Rank.NEWS


def add_remark(home: Home, address: str, remark: str) -> None:
    """Put a paragraph into the newest letter to this address, below the block that opens it."""
    sql = "SELECT id, blocks FROM outbox WHERE address = ? AND urgent > ? ORDER BY id DESC LIMIT 1"
    if row := home.db.one(sql, address, Rank.BULK):
        opening, *rest = blocks.from_json(row["blocks"])
        stored = blocks.to_json(blocks.paragraphs(opening, remark, *rest))
        home.db.table("outbox").update(row["id"], {"blocks": stored})


@contextmanager
def copies(home: Home, into: list[Letter] | None) -> Iterator[None]:
    """Within a transaction: add to the list, if any, each letter that the block leaves to send."""
    if into is None:
        yield
        return
    last = home.db.value("SELECT max(id) FROM outbox") or 0
    yield
    rows = home.db.all("SELECT * FROM outbox WHERE id > ? ORDER BY id", last)
    into += (_delivery(row).letter for row in rows)


def next_due(
    home: Home,
    busy: Collection[str],
    done: Collection[int],
    lowest: Rank = Rank.BULK,
    *,
    probing: bool = False,
) -> Delivery | None:
    """The letter to send now, leaving out the `busy` addresses and the rows that are `done`."""
    row = outbox_order.next_row(home, busy, done, lowest, probing=probing)
    found = _delivery(row) if row else None
    if found and found.bulk:  # dated days ago, it would be sorted out of its reader's sight
        return replace(found, letter=replace(found.letter, written=home.now()))
    return found


def find(home: Home, number: int | str) -> Delivery | None:
    row = home.db.one("SELECT * FROM outbox WHERE id = ?", number)
    return _delivery(row) if row else None


def oldest_first(home: Home, page: Page) -> list[Delivery]:
    sql = "SELECT * FROM outbox ORDER BY id LIMIT ? OFFSET ?"
    return [_delivery(row) for row in home.db.all(sql, page.limit, page.offset)]


def holds(home: Home, reference: str) -> bool:
    return bool(home.db.value("SELECT 1 FROM outbox WHERE reference = ?", reference))


def awaiting_tag(home: Home, tag: str) -> set[str]:
    """The addresses to which a letter with this tag has yet to leave."""
    sql = f"SELECT address FROM outbox WHERE instr(',' || tells || ',', ?) AND NOT {SET_ASIDE}"
    return set(home.db.column(sql, f",{tag},"))


def holds_alert(home: Home) -> bool:
    """Whether one can go now."""
    sql = "SELECT 1 FROM outbox_queues CROSS JOIN outbox USING (address, urgent)"
    return bool(home.db.value(f"{sql} WHERE urgent = {Rank.ALERT} AND {DUE}", home.now()))


def boards_for(home: Home, address: str) -> set[int]:
    """The matches about which a letter is on its way to this address."""
    return set(home.db.column("SELECT match_id FROM outbox WHERE address = ?", address))


def recipients(home: Home) -> list[str]:
    return home.db.column("SELECT DISTINCT address FROM outbox")


def count(home: Home, lowest: Rank = Rank.BULK) -> int:
    return home.db.count("FROM outbox WHERE urgent >= ?", lowest)


def count_put_off(home: Home, written_before: float) -> int:
    """Without bulk letters, which may have waited for days on purpose."""
    rows = "FROM outbox WHERE attempts > 0 AND written < ? AND urgent > ?"
    return home.db.count(rows, written_before, Rank.BULK)


def refusals(home: Home) -> list[tuple[str, str]]:
    """The address and the relay's words, for each letter that is refused for good but waits."""
    rows = home.db.all("SELECT address, error FROM outbox WHERE attempts > 0 AND error LIKE '5%'")
    return [(address, error) for address, error in rows]


def is_refused(home: Home, address: str) -> bool:
    """Whether a letter waits because its mailbox is full, or is refused while others get mail."""
    sql = "SELECT 1 FROM outbox WHERE address = ? AND (strikes OR error LIKE '___ _.2.2 %')"
    return bool(home.db.value(sql, address))


def unexplained_errors(home: Home, most: int) -> list[str]:
    """One for each address that was refused, and that is not known to be at fault itself.

    Bulk letters are left out, since any long list has a few dead addresses.
    """
    return home.db.column(
        f"SELECT error FROM outbox WHERE attempts > 0 AND urgent > {Rank.BULK} "
        "AND address NOT IN (SELECT address FROM bouncing) "
        "GROUP BY address HAVING NOT max(strikes OR on_trial) LIMIT ?",
        most,
    )


def oldest(home: Home) -> float | None:
    moment: float | None = home.db.value("SELECT min(written) FROM outbox")
    return moment


def untried_since(home: Home, lowest: Rank) -> float | None:
    """When the letter became due that has waited longest for its first try."""
    sql = "SELECT min(next_try) FROM outbox WHERE attempts = 0 AND urgent >= ?"
    moment: float | None = home.db.value(sql, lowest)
    return moment


def remove(home: Home, delivery: Delivery) -> bool:
    """False if it has been dropped or erased meanwhile, or a restore has reused its id."""
    sql = "DELETE FROM outbox WHERE id = ? AND reference = ?"
    return home.db.run(sql, delivery.id, delivery.letter.reference).rowcount > 0


def put_off(home: Home, delivery: Delivery, until: float, reason: str) -> None:
    """The letters behind it share the failure: they neither overtake it nor look forgotten."""
    sql = "UPDATE outbox SET attempts = attempts + 1, next_try = ?, error = ? WHERE id = ?"
    home.db.run(sql, until, reason, delivery.id)
    home.db.run(
        "UPDATE outbox SET attempts = attempts + 1, next_try = ?2, error = ?3, "
        "(strikes, struck) = (SELECT strikes, struck FROM outbox WHERE id = ?4) "
        f"WHERE address = ?5 AND id > ?4 AND (attempts OR {DUE}) AND NOT {SET_ASIDE} "
        f"AND (SELECT NOT {SET_ASIDE} FROM outbox WHERE id = ?4) "
        f"AND (urgent = {Rank.BULK} OR NOT ?6) AND (attempts OR urgent <> {Rank.ANSWER})",
        *(home.now(), until, reason, delivery.id, delivery.letter.to, delivery.bulk),
    )


def begin_retest(home: Home, enough_strikes: int) -> None:
    """Make due what was put off. Strikes are an hour apart, so one outage gives only one.

    Of bulk letters it takes one, or each success in a long list would retry all its failures.
    """
    ready = "attempts > 0 AND strikes < ?2 AND abs(?1 - struck) >= ?3"
    home.db.run(
        f"UPDATE outbox SET next_try = ?1, on_trial = 1 WHERE {ready} AND (urgent > ?4 OR id = ("
        f"SELECT min(id) FROM outbox INDEXED BY outbox_put_off WHERE {ready} AND urgent = ?4))",
        *(home.now(), enough_strikes, HOUR, Rank.BULK),
    )


def end_retest(home: Home, refused: Delivery) -> int:
    """Give the letter a strike if this was its retest, and say how many it has."""
    home.db.run(
        "UPDATE outbox SET strikes = strikes + 1, struck = ?1 "
        "WHERE id = ?2 AND on_trial AND abs(?1 - next_try) < ?3",
        *(home.now(), refused.id, _RETEST_SECONDS),
    )
    home.db.run("UPDATE outbox SET on_trial = 0 WHERE attempts > 0 AND on_trial")
    return home.db.value("SELECT strikes FROM outbox WHERE id = ?", refused.id) or 0


def make_due(home: Home, delivery: Delivery) -> None:
    sql = "UPDATE outbox SET next_try = min(next_try, ?) WHERE id = ?"
    home.db.run(sql, home.now(), delivery.id)


def retry_put_off(home: Home) -> int:
    """Make due all that the relay put off. What waits for its address's limit keeps waiting."""
    return home.db.run("UPDATE outbox SET next_try = ? WHERE attempts > 0", home.now()).rowcount


def release(home: Home, address: str) -> None:
    """Let go what was held back while the address was unconfirmed."""
    sql = "UPDATE outbox SET next_try = min(next_try, ?) WHERE address = ? AND attempts = 0"
    home.db.run(sql, home.now(), address)


def drop(
    home: Home,
    why: str,
    *,
    address: str | None = None,
    number: int | None = None,
    unsubscribe: str | None = None,
) -> None:
    """Take out one address's letters, one letter, or all. Each leaves a line in the log.

    With `unsubscribe`, only those whose List-Unsubscribe has that text in it.
    """
    where = "coalesce(?, address) = address AND coalesce(?, id) = id AND instr(unsubscribe, ?)"
    values = (address, number, unsubscribe or "")
    sql = f"SELECT address, subject, match_id FROM outbox WHERE {where} AND NOT anonymous"
    for to, subject, match_id in home.db.all(f"{sql} ORDER BY id", *values):
        mail_log.note(home, Direction.OUT, to, subject, f"not sent: {why}", match_id)
    home.db.table("outbox").delete_where(where, values)


def forget(home: Home, address: str) -> None:
    """Drop the letters to this address without a trace."""
    home.db.table("outbox").delete_where("address = ?", [address])


def erase_words(home: Home, name: str) -> None:
    """Blank what this player wrote in the letters that are still here."""

    def erased(block: Block) -> Block:
        return Quote(name, "(erased)") if isinstance(block, Quote) and block.name == name else block

    for number, stored in home.db.all("SELECT id, blocks FROM outbox WHERE instr(blocks, ?)", name):
        kept = blocks.changed(blocks.from_json(stored), erased)
        home.db.table("outbox").update(number, {"blocks": blocks.to_json(kept)})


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
        blocks=content,
        link_subject=tokens.link_subject(row["subject"], row["message_id"]),
        match_id=row["match_id"],
        attachment_name=row["attachment_name"],
        attachment=row["attachment"],
        unsubscribe=row["unsubscribe"],
    )
    return Delivery(
        id=row["id"],
        letter=letter,
        tells=row["tells"].split(",") if row["tells"] else (),
        secret=bool(row["secret"]),
        anonymous=bool(row["anonymous"]),
        bulk=row["urgent"] == Rank.BULK,
        attempts=row["attempts"],
        strikes=row["strikes"],
        next_try=row["next_try"],
        error=row["error"],
    )
