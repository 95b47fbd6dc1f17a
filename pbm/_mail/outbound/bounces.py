"""Addresses that do not work, and are paused until they write to us.

That takes a few hard bounces, or the pattern of failures that `dead_addresses.py` looks for.
"""

import json
from typing import NamedTuple

from pbm._accounts import addresses, limits
from pbm._errors import TryLater
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.format.model import Bounce
from pbm._mail.outbound import dead_addresses, outbox
from pbm._mail.outbound.drafts import Draft
from pbm._matches import turn_notices
from pbm._store.rows import Page
from pbm._text import DAY, HOUR

PAUSE_AFTER = 3
_FORGOTTEN_AFTER = 60 * DAY
_DOUBTED = "letters in doubt"
_MOST_DOUBTED = 200


class Bouncing(NamedTuple):
    address: str
    bounces: int
    latest: float
    paused: int


def attribute(home: Home, bounce: Bounce, subject: str = "") -> str | None:
    """Charge a bounce to the letter that it quotes, if any, and say what came of that."""
    for reference in bounce.references:
        if letter := mail_log.letter_with(home, reference):
            if bounce.delayed:
                return f"mail to {letter.address} met a passing fault"
            if mail_log.mark_returned(home, letter, hard=bounce.hard):  # each letter counts once
                note_failure(home, letter.address, hard=bounce.hard)
                _undo(home, letter, hard=bounce.hard)
            return f"mail to {letter.address} {'bounced' if bounce.hard else 'was not sent'}"
        # A local mail server can bounce a letter faster than the courier records it.
        if outbox.holds(home, reference):
            raise TryLater("The letter that it quotes is not recorded as sent yet.")
    return None if bounce.delayed or bounce.references else _guess(home, bounce, subject)


def _guess(home: Home, bounce: Bounce, subject: str) -> str | None:
    """For a notice that names only the Message-ID that the provider gave our letter.

    Anyone could write one, so it can give a player time, and never counts against an address.
    """
    for letter in mail_log.sent_since(home, home.now() - DAY, subject):
        if letter.address in bounce.named:
            mail_log.mark_returned(home, letter, hard=False, guessed=True)
            _undo(home, letter, hard=False)
            return f"mail to {letter.address} seems not to have been sent"
    if not any(addresses.owners(home, address) for address in bounce.named):
        recent = reversed(mail_log.sent_since(home, home.now() - HOUR))
        doubted = [*in_doubt(home), *((each.id, tag) for each in recent for tag in each.tells)]
        home.db.remember(_DOUBTED, json.dumps([*dict.fromkeys(doubted)][-_MOST_DOUBTED:]))
    return None


def in_doubt(home: Home) -> list[tuple[int, str]]:
    """The turn mails that a notice may have meant, each as its id in the log and its tag."""
    return [(letter, tag) for letter, tag in json.loads(home.db.recall(_DOUBTED, "[]"))]


def _undo(home: Home, letter: mail_log.Sent, *, hard: bool) -> None:
    """Hold again any clock that the letter started, until a new letter has told its player."""
    for tag in letter.tells:
        if not mail_log.has_told(home, tag):
            turn_notices.came_back(home, tag, retry_soon=not hard)


def note_failure(home: Home, address: str, *, hard: bool) -> None:
    """A letter has failed for good, and the mail log says so."""
    if hard:
        count_hard(home, address)
    if not is_paused(home, address) and (
        failures := dead_addresses.failures_that_show_it(home, address)
    ):
        sql = "INSERT OR REPLACE INTO bouncing VALUES (?, ?, ?, TRUE, TRUE)"
        home.db.run(sql, address, failures, home.now())


def count_hard(home: Home, address: str) -> None:
    now = home.now()
    sql = "SELECT bounces FROM bouncing WHERE address = ? AND (paused OR latest > ?)"
    bounces = (home.db.value(sql, address, now - _FORGOTTEN_AFTER) or 0) + 1
    sql = "INSERT OR REPLACE INTO bouncing VALUES (?, ?, ?, ?, FALSE)"
    home.db.run(sql, address, bounces, now, bounces >= PAUSE_AFTER)


def is_paused(home: Home, address: str) -> bool:
    return bool(home.db.value("SELECT paused FROM bouncing WHERE address = ?", address))


def has_bounced(home: Home, address: str) -> bool:
    """Lately, and since it last wrote to us."""
    sql = "SELECT 1 FROM bouncing WHERE address = ? AND (paused OR latest > ?)"
    return bool(home.db.value(sql, address, home.now() - _FORGOTTEN_AFTER))


def is_failing(home: Home, address: str) -> bool:
    """It has bounced, or its latest mail has not arrived, as when it is full."""
    return (
        has_bounced(home, address)
        or outbox.is_refused(home, address)
        or bool(mail_log.failures_since_life(home, address, 1))
    )


def withholds(home: Home, address: str, draft: Draft) -> bool:
    """An address paused without a hard bounce may only be full, so some turn mails still try it."""
    row = home.db.one("SELECT latest, inferred FROM bouncing WHERE address = ? AND paused", address)
    if row and row["inferred"] and draft.tells and draft.urgent:
        waited = home.now() - row["latest"]
        if 0 <= waited < _FORGOTTEN_AFTER:
            return not limits.PAUSED_ADDRESS_TRIES.take(home, address)
    if row and home.now() - row["latest"] >= DAY / 2:
        # A provider can deny its addresses by mistake, so one that will cost a game is tried daily.
        return not any(turn_notices.is_for_dead_address(home, tag) for tag in draft.tells)
    return bool(row)


def nonexistent(home: Home) -> dict[str, float]:
    """The addresses that are paused for hard bounces, each with the time of its last one."""
    sql = "SELECT address, latest FROM bouncing WHERE paused AND NOT inferred"
    return dict(map(tuple, home.db.all(sql)))


def forgive(home: Home, address: str) -> bool:
    """Forget the address's bounces, and return whether it had any."""
    return home.db.run("DELETE FROM bouncing WHERE address = ?", address).rowcount > 0


def count(home: Home) -> int:
    return home.db.count("FROM bouncing")


def worst_first(home: Home, page: Page) -> list[Bouncing]:
    rows = home.db.all(
        f"SELECT {', '.join(Bouncing._fields)} FROM bouncing"
        " ORDER BY paused DESC, latest DESC LIMIT ? OFFSET ?",
        *(page.limit, page.offset),
    )
    return [Bouncing(*row) for row in rows]
