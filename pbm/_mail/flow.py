"""Whether mail is flowing both ways. The transports report here, and the clocks ask."""

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail.outbound.outbox import Draft, send
from pbm._text import HOUR, duration

#: An entrance that has not reported for this long is taken to be down.
QUIET = 15 * 60
_PROBE_AFTER = 6 * HOUR


def relay_trouble(home: Home) -> str | None:
    trouble: str | None = home.db.recall("relay trouble")
    return trouble


def report_relay(home: Home, trouble: str | None) -> None:
    """Say why the relay takes no mail at all, or None when it does again."""
    if relay_trouble(home) != trouble:
        home.db.remember("relay trouble", trouble)


def report_entrance(home: Home, name: str) -> None:
    """Say that the "listener", the "mailbox" or the "pipe" is taking mail at this moment."""
    home.db.remember(f"{name} worked", home.now())


def last_mail_in(home: Home) -> float | None:
    sql = "SELECT at FROM mail_log WHERE direction = 'in' ORDER BY id DESC"
    moment: float | None = home.db.value(f"{sql} LIMIT 1")
    return moment


def stoppage(home: Home) -> str:
    """Why mail is not flowing, or "" if it is."""
    db, now = home.db, home.now()
    if trouble := relay_trouble(home):
        return f"the relay takes no mail: {trouble}"
    if home.settings.imap.host:
        if now - db.recall("mailbox worked", 0) > QUIET + home.settings.imap.poll_seconds:
            return "the mailbox has not been read lately"
    elif db.recall("pipe worked", 0) < db.recall("listener worked", 0) < now - QUIET:
        return "the daemon is not running"
    if home.settings.clock.probe and _silence(home) > 2 * _PROBE_AFTER:
        return "the server's mail to itself has not come back"
    # Under a quota, mail that is not urgent may wait on purpose.
    sql = "SELECT min(next_try) FROM outbox WHERE attempts = 0 AND (urgent OR NOT ?)"
    untried = db.value(sql, home.settings.relay.daily_quota)
    if untried and now - untried > 2 * HOUR:
        return f"mail has waited in the outbox for {duration(now - untried)}"
    return ""


def probe(home: Home) -> None:
    """When nothing has come in for a while, write to ourselves to see whether anything can."""
    if home.settings.clock.probe and _silence(home) > _PROBE_AFTER:
        with home.db.transaction():
            if rations.add(home, "probes", 2 * HOUR) == 1:
                send(home, home.settings.address, Draft("PBM Probe", "Is mail flowing?"))


def _silence(home: Home) -> float:
    return home.now() - (last_mail_in(home) or 0)
