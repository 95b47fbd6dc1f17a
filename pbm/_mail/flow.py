"""Whether mail is flowing both ways. The transports report here, and the clocks ask."""

from enum import StrEnum

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import letters, outbox
from pbm._mail.outbound.drafts import notice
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


def stoppage(home: Home) -> str:
    """Why mail is not flowing, or "" if it is."""
    now = home.now()
    worked = {entrance: home.db.recall(f"{entrance} worked", 0) for entrance in Entrance}
    if trouble := relay_trouble(home):
        return f"the relay takes no mail: {trouble}"
    if home.settings.imap.host:
        if now - worked[Entrance.MAILBOX] > QUIET + home.settings.imap.poll_seconds:
            return "the mailbox has not been read lately"
    elif worked[Entrance.PIPE] < worked[Entrance.LISTENER] < now - QUIET:
        return "the daemon is not running"
    if home.settings.clock.probe and _silence(home) > 2 * _PROBE_AFTER:
        return "the server's mail to itself has not come back"
    # Under a quota, mail that is not urgent may wait on purpose.
    untried = outbox.untried_since(home, urgent_only=bool(home.settings.relay.daily_quota))
    if untried and now - untried > 2 * HOUR:
        return f"mail has waited in the outbox for {duration(now - untried)}"
    return ""


def probe(home: Home) -> None:
    """When nothing has come in for a while, write to ourselves to see whether anything can."""
    if home.settings.clock.probe and _silence(home) > _PROBE_AFTER:
        with home.db.transaction():
            if rations.add(home, "probes", 2 * HOUR) == 1:
                letters.send(home, home.settings.address, notice("Probe", "Is mail flowing?"))


def _silence(home: Home) -> float:
    return home.now() - (mail_log.last_mail_in(home) or 0)
