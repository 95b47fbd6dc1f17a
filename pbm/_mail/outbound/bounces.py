"""Addresses that do not work. After a few hard bounces one is paused, until it writes to us."""

from pbm._errors import TryLater
from pbm._home import Home
from pbm._mail.format.model import Bounce
from pbm._text import DAY

PAUSE_AFTER = 3
_FORGOTTEN_AFTER = 60 * DAY


def attribute(home: Home, bounce: Bounce) -> str:
    """Charge a bounce to the letter that it quotes, and say what came of that."""
    for reference in bounce.references:
        sql = "SELECT id, address, outcome FROM mail_log WHERE reference = ? ORDER BY id DESC"
        if letter := home.db.one(sql, reference):
            if not bounce.hard:
                return f"noted: mail to {letter['address']} met a passing fault"
            if letter["outcome"] != "bounced":  # each letter counts once
                home.db.update("mail_log", letter["id"], outcome="bounced")
                count_hard(home, letter["address"])
            return f"noted: mail to {letter['address']} bounced"
        # A local mail server can bounce a letter faster than the courier records it.
        if home.db.value("SELECT 1 FROM outbox WHERE reference = ?", reference):
            raise TryLater("The letter that it quotes is not recorded as sent yet.")
    return "ignored: it quotes no mail of ours"


def count_hard(home: Home, address: str) -> None:
    now = home.now()
    sql = "SELECT bounces FROM bouncing WHERE address = ? AND (paused OR latest > ?)"
    bounces = (home.db.value(sql, address, now - _FORGOTTEN_AFTER) or 0) + 1
    sql = "INSERT OR REPLACE INTO bouncing VALUES (?, ?, ?, ?)"
    home.db.run(sql, address, bounces, now, bounces >= PAUSE_AFTER)


def is_paused(home: Home, address: str) -> bool:
    return bool(home.db.value("SELECT paused FROM bouncing WHERE address = ?", address))


def forgive(home: Home, address: str) -> None:
    home.db.run("DELETE FROM bouncing WHERE address = ?", address)
