"""What became of a letter that was tried, and what follows from that.

No list of a relay's refusals is ever complete, so they are judged by behaviour. Unless it plainly
says that there is no such user, a refusal only puts the letter off. When another letter gets
through, those that were put off get a *retest*: they are tried again at once. The first to fail
gets a *strike*, and that ends the retest, as the relay may just have reached a limit. Only a letter
with enough strikes is ever dropped.
"""

from collections.abc import Sequence
from enum import StrEnum

from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import bounces, confirmations, outbox, quota
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.outbox_order import LONGEST_WAIT
from pbm._matches import turn_notices

STRIKES = 3
#: The waits double from two seconds up to an hour, so this many tries take about five days.
MAX_ATTEMPTS = 130


class Fate(StrEnum):
    SENT = "sent"
    DEFERRED = "deferred"
    #: For good, once the relay had seen the letter.
    REFUSED = "refused"
    #: For good, when the relay had seen only the address.
    BOUNCED = "bounced"
    NO_SUCH_USER = "no such user"


@frozen
class Attempt:
    delivery: Delivery
    fate: Fate
    reason: str = ""

    @property
    def summary(self) -> str:
        fate = Fate.BOUNCED if self.fate is Fate.NO_SUCH_USER else self.fate
        return f"{fate}: {self.reason}" if self.reason else fate


def doubt(home: Home) -> str | None:
    """Why the relay seems to be at fault: it refuses several addresses that have no strike."""
    errors = outbox.unexplained_errors(home, 2)
    several = len(errors) > 1 or (errors and quota.is_bulk_refused(home))
    return f"It refuses one address after another: {errors[0]}" if several else None


def record_all(home: Home, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        record(home, attempt)
    if any(attempt.fate is Fate.SENT for attempt in attempts):
        outbox.begin_retest(home, STRIKES)


def _is_kept(home: Home, attempt: Attempt) -> bool:
    """Put a letter off, unless it has been shown never to get through."""
    delivery, tries = attempt.delivery, attempt.delivery.attempts + 1
    quota.note_refused(home, delivery)
    strikes = outbox.end_retest(home, delivery)
    if strikes >= STRIKES and (attempt.fate is not Fate.DEFERRED or tries >= MAX_ATTEMPTS):
        return False
    wait = min(2**tries, LONGEST_WAIT)
    outbox.put_off(home, delivery, home.now() + wait, attempt.reason)
    return True


def record(home: Home, attempt: Attempt) -> None:
    delivery, letter, fate = attempt.delivery, attempt.delivery.letter, attempt.fate
    if fate not in (Fate.SENT, Fate.NO_SUCH_USER) and _is_kept(home, attempt):
        return
    if fate is Fate.SENT:
        quota.note_sent(home, delivery)
    if not outbox.remove(home, delivery) or delivery.anonymous:
        return
    if fate in (Fate.DEFERRED, Fate.REFUSED):
        confirmations.note_undelivered(home, letter.to)
    summary = f"given up: {attempt.reason}" if fate is Fate.DEFERRED else attempt.summary
    mail_log.note(
        home,
        Direction.OUT,
        letter.to,
        letter.subject,
        summary,
        match_id=letter.match_id,
        reference=letter.reference,
        tells=delivery.tells,
    )
    if fate is Fate.SENT:
        for tag in delivery.tells:
            turn_notices.left(home, tag)
    else:
        bounces.note_failure(home, letter.to, hard=fate in (Fate.BOUNCED, Fate.NO_SUCH_USER))
