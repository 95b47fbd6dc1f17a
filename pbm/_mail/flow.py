"""Whether mail is flowing both ways. The transports report here, and the clocks ask."""

from enum import StrEnum

from pbm._accounts import limits
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import letters, outbox, quota
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.outbox_order import Rank
from pbm._runtime.locks import is_running
from pbm._text import HOUR, duration

#: An entrance that has not reported for this long is taken to be down.
QUIET = 15 * 60
_PROBE_AFTER = 6 * HOUR


class Entrance(StrEnum):
    LISTENER = "listener"
    MAILBOX = "mailbox"
    PIPE = "pipe"


def relay_trouble(home: Home) -> str | None:
    trouble: str | None = home.db.recall("relay trouble")
    return trouble


def report_relay(home: Home, trouble: str | None) -> None:
    """Say why the relay takes no mail at all, or None when it does again."""
    if relay_trouble(home) != trouble:
        home.db.remember("relay trouble", trouble)


def report_entrance(home: Home, entrance: Entrance) -> None:
    """Say that it is taking mail at this moment."""
    with home.db.transaction():
        home.db.remember(f"{entrance} worked", home.now())


def open_at(home: Home) -> float | None:
    """The last moment at which a move could surely come in, or None if mail is not flowing."""
    if stoppage(home):
        return None
    entrance = watched_entrance(home)
    return _worked(home, entrance) if entrance else home.now()


def watched_entrance(home: Home) -> Entrance | None:
    """The one that the daemon keeps open. None if mail needs no daemon to come in."""
    if home.settings.imap.host:
        return Entrance.MAILBOX
    listened = home.db.recall(f"{Entrance.LISTENER} worked", 0)
    return Entrance.LISTENER if listened > _worked(home, Entrance.PIPE) else None


def has_read_a_mailbox(home: Home) -> bool:
    return bool(_worked(home, Entrance.MAILBOX))


def _worked(home: Home, entrance: Entrance) -> float:
    moment: float = home.db.recall(f"{entrance} worked", 0)
    return 0 if moment > home.now() + QUIET else moment  # the system's clock has jumped


def stoppage(home: Home) -> str:
    """Why mail is not flowing, or "" if it is."""
    now, entrance = home.now(), watched_entrance(home)
    if trouble := relay_trouble(home):
        return f"the relay takes no mail: {trouble}"
    quiet = now - _worked(home, entrance) if entrance else 0
    if entrance is Entrance.MAILBOX and quiet > QUIET + home.settings.imap.poll_seconds:
        return "the mailbox has not been read lately"
    if entrance is Entrance.LISTENER and quiet > QUIET:
        running = is_running(home.folder)  # but frozen, or the system's clock has just jumped
        return f"the daemon {'has not reported lately' if running else 'is not running'}"
    if home.settings.clock.probe and _silence(home) > 2 * _PROBE_AFTER:
        return "the server's mail to itself has not come back"
    # Bulk mail may wait on purpose, and under a quota so may news.
    untried = outbox.untried_since(home, Rank.TURN if quota.daily(home) else Rank.NEWS)
    if untried and now - untried > 2 * HOUR:
        return f"mail has waited in the outbox for {duration(now - untried)}"
    return ""


def probe(home: Home) -> None:
    """When nothing has come in for a while, write to ourselves to see whether anything can."""
    if home.settings.clock.probe and _silence(home) > _PROBE_AFTER:
        with home.db.transaction():
            if limits.PROBES.take(home):
                letters.send(home, home.settings.address, notice("Probe", "Is mail flowing?"))


def _silence(home: Home) -> float:
    return abs(home.now() - (mail_log.last_mail_in(home) or 0))  # the clock may have jumped
