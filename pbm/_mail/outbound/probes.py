"""The server's mail to itself, which tells a quiet club from one that no mail can reach.

Not every provider delivers such mail. So unless `clock.probe` is set, a missing probe means
nothing until one has come back the same way.
"""

from pbm._accounts import limits
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.outbound import bounces, letters
from pbm._mail.outbound.drafts import notice
from pbm._matches import game_time
from pbm._text import DAY, HOUR

_AFTER = 6 * HOUR
_RETURNED = "probe returned"


def send_if_due(home: Home) -> None:
    settings = home.settings
    if _are_relied_on(home):
        limit = limits.PROBES if _silence(home) > _AFTER else None
    else:  # not on the first day, when a server is still being tried out
        untried = settings.clock.probe is None and settings.relay.host
        limit = limits.FIRST_PROBES if untried and game_time.now(home) > DAY else None
    if limit:
        with home.db.transaction():
            if limit.take(home):
                # Or bounces during an outage could stop the probes for good.
                bounces.forgive(home, settings.address)
                draft = notice("Probe", "Is mail flowing?", _mark(home))
                letters.send(home, settings.address, draft)


def note_if_returned(home: Home, raw: bytes) -> bool:
    """Whether this mail is a probe. A bounce that quotes one counts, as it has come in too."""
    if is_probe := (mark := _mark(home)).encode() in raw:
        home.db.remember(_RETURNED, mark)
    return is_probe


def are_missing(home: Home) -> bool:
    return _are_relied_on(home) and _silence(home) > 2 * _AFTER


def _are_relied_on(home: Home) -> bool:
    chosen = home.settings.clock.probe
    return home.db.recall(_RETURNED) == _mark(home) if chosen is None else chosen


def _mark(home: Home) -> str:
    """It cannot be forged, and it changes with the way that a probe takes."""
    settings = home.settings
    return home.sign("probe", settings.address, settings.relay.host, settings.imap.host).hex()[:16]


def _silence(home: Home) -> float:
    return abs(home.now() - (mail_log.last_mail_in(home) or 0))  # the clock may have jumped
