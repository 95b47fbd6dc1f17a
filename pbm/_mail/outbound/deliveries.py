"""What became of a letter that was tried, and what follows from that.

No list of a relay's refusals is ever complete, so they are judged by behaviour. Unless it plainly
says that there is no such user, a refusal only puts the letter off. When another letter gets
through, those that were put off go *on trial*: they are tried again at once. The first to fail
gets a *strike*, and that ends the trial, as the relay may just have reached a limit. Only a letter
with enough strikes is ever dropped.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import bounces, confirmations, outbox
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.outbox_order import LONGEST_WAIT
from pbm._matches import telling
from pbm._text import DAY, HOUR

STRIKES = 3
#: The waits double from two seconds up to an hour, so this many tries take about five days.
MAX_ATTEMPTS = 130
#: The part of a daily quota that only turn mails may use.
URGENT_SHARE = 0.2

_RELAYED = "relayed "


class Fate(StrEnum):
    SENT = "sent"
    DEFERRED = "deferred"
    #: For good, once the relay had seen the letter.
    REFUSED = "refused"
    #: For good, when the relay had seen only the address.
    BOUNCED = "bounced"
    NO_SUCH_USER = "no such user"


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery
    fate: Fate
    reason: str = ""

    @property
    def summary(self) -> str:
        fate = Fate.BOUNCED if self.fate is Fate.NO_SUCH_USER else self.fate
        return f"{fate}: {self.reason}" if self.reason else fate


def relayed(home: Home) -> int:
    """How much of the daily quota has been used."""
    return rations.total(home, _RELAYED)


def reserved_for_turns(home: Home) -> int:
    """The part of the daily quota that only urgent letters may use."""
    return int(home.settings.relay.daily_quota * URGENT_SHARE)


def room_in_quota(home: Home, unrecorded: int) -> tuple[bool, bool]:
    """Whether the last day's mail leaves room for any letter, and for an urgent one."""
    relay = home.settings.relay
    if not (relay.host and relay.daily_quota):
        return True, True
    left = relay.daily_quota - relayed(home) - unrecorded
    for_turns = reserved_for_turns(home)
    # The last letters are kept for telling the moderators that the quota is used.
    kept = min(len(home.settings.club.moderators), for_turns)
    return left > for_turns, left > kept or (left > 0 and outbox.holds_alert(home))


def doubt(home: Home) -> str | None:
    """Why the relay seems to be at fault: it refuses several addresses that have no strike."""
    errors = outbox.unexplained_errors(home, 2)
    return f"It refuses one address after another: {errors[0]}" if len(errors) > 1 else None


def record_all(home: Home, attempts: Sequence[Attempt]) -> None:
    for attempt in attempts:
        record(home, attempt)
    if any(attempt.fate is Fate.SENT for attempt in attempts):
        outbox.begin_trial(home, STRIKES)


def _is_kept(home: Home, attempt: Attempt) -> bool:
    """Put a letter off, unless it has been shown never to get through."""
    delivery, tries = attempt.delivery, attempt.delivery.attempts + 1
    strikes = outbox.end_trial(home, delivery)
    if strikes >= STRIKES and (attempt.fate is not Fate.DEFERRED or tries >= MAX_ATTEMPTS):
        return False
    wait = min(2**tries, LONGEST_WAIT)
    outbox.put_off(home, delivery, home.now() + wait, attempt.reason)
    return True


def record(home: Home, attempt: Attempt) -> None:
    delivery, letter, fate = attempt.delivery, attempt.delivery.letter, attempt.fate
    if fate not in (Fate.SENT, Fate.NO_SUCH_USER) and _is_kept(home, attempt):
        return
    if fate is Fate.SENT and home.settings.relay.daily_quota:
        # A count for each hour, as relays measure over the last 24.
        rations.add(home, f"{_RELAYED}{home.now() // HOUR:.0f}", DAY + HOUR)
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
    if fate in (Fate.BOUNCED, Fate.NO_SUCH_USER):
        bounces.count_hard(home, letter.to)
    elif fate is Fate.SENT:
        for tag in delivery.tells:
            telling.left(home, tag)
