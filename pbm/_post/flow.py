"""Whether mail is flowing both ways. The transports report here, and the clocks ask."""

from pbm._post import counters
from pbm._post.outbox import Draft, send
from pbm._server import Server
from pbm._text import HOUR, duration

#: An entrance that has not reported for this long is taken to be down.
QUIET = 15 * 60
_PROBE_AFTER = 6 * HOUR


def relay_trouble(server: Server) -> str | None:
    trouble: str | None = server.db.recall("relay trouble")
    return trouble


def report_relay(server: Server, trouble: str | None) -> None:
    """Say why the relay takes no mail at all, or None when it does again."""
    if relay_trouble(server) != trouble:
        server.db.remember("relay trouble", trouble)


def report_entrance(server: Server, name: str) -> None:
    """Say that the "listener", the "mailbox" or the "pipe" is taking mail at this moment."""
    server.db.remember(f"{name} worked", server.now())


def last_mail_in(server: Server) -> float | None:
    sql = "SELECT at FROM mail_log WHERE direction = 'in' ORDER BY id DESC"
    moment: float | None = server.db.value(f"{sql} LIMIT 1")
    return moment


def stoppage(server: Server) -> str:
    """Why mail is not flowing, or "" if it is."""
    db, now = server.db, server.now()
    if trouble := relay_trouble(server):
        return f"the relay takes no mail: {trouble}"
    if server.settings.imap.host:
        if now - db.recall("mailbox worked", 0) > QUIET + server.settings.imap.poll_seconds:
            return "the mailbox has not been read lately"
    elif db.recall("pipe worked", 0) < db.recall("listener worked", 0) < now - QUIET:
        return "the daemon is not running"
    if server.settings.clock.probe and _silence(server) > 2 * _PROBE_AFTER:
        return "the server's mail to itself has not come back"
    # Under a quota, mail that is not urgent may wait on purpose.
    sql = "SELECT min(next_try) FROM outbox WHERE attempts = 0 AND (urgent OR NOT ?)"
    untried = db.value(sql, server.settings.relay.daily_quota)
    if untried and now - untried > 2 * HOUR:
        return f"mail has waited in the outbox for {duration(now - untried)}"
    return ""


def probe(server: Server) -> None:
    """When nothing has come in for a while, write to ourselves to see whether anything can."""
    if server.settings.clock.probe and _silence(server) > _PROBE_AFTER:
        with server.db.transaction():
            if counters.add(server, "probes", 2 * HOUR) == 1:
                send(server, server.settings.address, Draft("PBM Probe", "Is mail flowing?"))


def _silence(server: Server) -> float:
    return server.now() - (last_mail_in(server) or 0)
