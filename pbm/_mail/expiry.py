"""Forgetting what is no longer needed."""

from pbm._home import Home
from pbm._mail.inbound.parked import all_parked
from pbm._text import DAY

SEEN_DAYS = 366
LOG_DAYS = 90
_AT_ONCE = 5000  # so that no sweep holds up the mail


def sweep(home: Home) -> None:
    db, now = home.db, home.now()
    with db.transaction():
        for table, key, age, oldest in (
            ("seen", "mark", "at", now - SEEN_DAYS * DAY),
            ("counters", "key", "until", now),
        ):
            old = f"SELECT {key} FROM {table} WHERE {age} < ? LIMIT {_AT_ONCE}"
            db.run(f"DELETE FROM {table} WHERE {key} IN ({old})", oldest)
        # The log is in order of time, so its first row says whether there is anything to do.
        first, oldest = db.one("SELECT id, at FROM mail_log ORDER BY id"), now - LOG_DAYS * DAY
        if first and first["at"] < oldest:
            db.run("DELETE FROM mail_log WHERE id < ? AND at < ?", first["id"] + _AT_ONCE, oldest)
    for parked in all_parked(home):
        if parked.at < now - home.settings.mail.parked_days * DAY:
            parked.drop()
