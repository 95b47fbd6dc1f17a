"""Whether mail is flowing both ways. The transports report here, and the clocks ask."""

from enum import StrEnum

from pbm._accounts import addresses
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import outbox, probes, quota
from pbm._mail.outbound.outbox_order import Rank
from pbm._matches import game_time
from pbm._runtime.locks import is_running
from pbm._text import HOUR, duration

#: An entrance that has not reported for this long is taken to be down.
QUIET = 15 * 60
NO_WEB_BOARD = "the web board is not running, and members with no address can play only there"
#: Reported in place of the relay's trouble.
SENDING_FAILS = "the process that sends mail has crashed or hung, and the server's log says more"


class Entrance(StrEnum):
    LISTENER = "listener"
    MAILBOX = "mailbox"
    PIPE = "pipe"
    #: The only way in for members who have no address.
    WEB = "web board"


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
    if not home.settings.has_mail:
        return Entrance.WEB
    if home.settings.imap.host:
        return Entrance.MAILBOX
    listened = home.db.recall(f"{Entrance.LISTENER} worked", 0)
    return Entrance.LISTENER if listened > _worked(home, Entrance.PIPE) else None


def mailbox_read_at(home: Home) -> float:
    """0 if none has ever been read."""
    return _worked(home, Entrance.MAILBOX)


def _worked(home: Home, entrance: Entrance) -> float:
    moment: float = home.db.recall(f"{entrance} worked", 0)
    return 0 if moment > home.now() + QUIET else moment  # the system's clock has jumped


def _web_is_missed(home: Home) -> bool:
    ran = _worked(home, Entrance.WEB)
    if not ran or home.now() - ran <= QUIET:
        return False
    return not home.settings.has_mail or addresses.anyone_has_none(home)


def stoppage(home: Home) -> str:
    """Why mail is not flowing, or "" if it is."""
    now, entrance = home.now(), watched_entrance(home)
    if _web_is_missed(home):
        return NO_WEB_BOARD
    if not home.settings.has_mail:
        return ""
    if trouble := relay_trouble(home):
        return trouble if trouble == SENDING_FAILS else f"the relay takes no mail: {trouble}"
    quiet = now - _worked(home, entrance) if entrance else 0
    if entrance is Entrance.MAILBOX and quiet > QUIET + home.settings.imap.poll_seconds:
        return "the mailbox has not been read lately"
    if entrance is Entrance.LISTENER and quiet > QUIET:
        running = is_running(home.folder)  # but frozen, or the system's clock has just jumped
        return f"the daemon {'has not reported lately' if running else 'is not running'}"
    if probes.are_missing(home):
        if mail_log.last_mail_in(home):
            return "the server's mail to itself has not come back"
        if game_time.last_tick(home):
            return "no mail has come in yet, not even from the server itself"
        return "the server has yet to run"
    # Bulk mail may wait on purpose, and under a quota so may news.
    untried = outbox.untried_since(home, Rank.TURN if quota.daily(home) else Rank.NEWS)
    if untried and now - untried > 2 * HOUR:
        return f"mail has waited in the outbox for {duration(now - untried)}"
    return ""
