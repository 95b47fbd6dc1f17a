"""Addresses that do not work. After a few hard bounces one is paused, until it writes to us."""

from pbm._errors import TryLater
from pbm._mail.model import Bounce
from pbm._server import Server
from pbm._text import DAY

PAUSE_AFTER = 3
_FORGOTTEN_AFTER = 60 * DAY


def attribute(server: Server, bounce: Bounce) -> str:
    """Charge a bounce to the letter that it quotes, and say what came of that."""
    for reference in bounce.references:
        sql = "SELECT id, address, outcome FROM mail_log WHERE reference = ? ORDER BY id DESC"
        if letter := server.db.one(sql, reference):
            if not bounce.hard:
                return f"noted: mail to {letter['address']} met a passing fault"
            if letter["outcome"] != "bounced":  # each letter counts once
                server.db.update("mail_log", letter["id"], outcome="bounced")
                count_hard(server, letter["address"])
            return f"noted: mail to {letter['address']} bounced"
        # A local mail server can bounce a letter faster than the courier records it.
        if server.db.value("SELECT 1 FROM outbox WHERE reference = ?", reference):
            raise TryLater("The letter that it quotes is not recorded as sent yet.")
    return "ignored: it quotes no mail of ours"


def count_hard(server: Server, address: str) -> None:
    now = server.now()
    sql = "SELECT bounces FROM bouncing WHERE address = ? AND (paused OR latest > ?)"
    bounces = (server.db.value(sql, address, now - _FORGOTTEN_AFTER) or 0) + 1
    sql = "INSERT OR REPLACE INTO bouncing VALUES (?, ?, ?, ?)"
    server.db.run(sql, address, bounces, now, bounces >= PAUSE_AFTER)


def is_paused(server: Server, address: str) -> bool:
    return bool(server.db.value("SELECT paused FROM bouncing WHERE address = ?", address))


def forgive(server: Server, address: str) -> None:
    server.db.run("DELETE FROM bouncing WHERE address = ?", address)
