"""What became of a letter that was tried, and what follows from that."""

from dataclasses import dataclass
from enum import StrEnum

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.mail_log import Direction
from pbm._mail.outbound import bounces, confirmations, outbox
from pbm._mail.outbound.outbox import Delivery
from pbm._matches import telling
from pbm._text import DAY, HOUR

#: The waits double from two seconds up to an hour, so this many tries take about five days.
#: Time in which no mail at all could leave is thus not counted.
MAX_ATTEMPTS = 130
#: The part of a daily quota that only turn mails may use.
URGENT_SHARE = 0.2

_RELAYED = "relayed "


class Fate(StrEnum):
    SENT = "sent"
    DEFERRED = "deferred"
    REFUSED = "refused"
    BOUNCED = "bounced"


@dataclass(frozen=True)
class Attempt:
    delivery: Delivery
    fate: Fate
    reason: str = ""

    @property
    def summary(self) -> str:
        return f"{self.fate}: {self.reason}" if self.reason else self.fate


def relayed(home: Home) -> int:
    """How much of the daily quota has been used."""
    return rations.total(home, _RELAYED)


def room_in_quota(home: Home, unrecorded: int) -> tuple[bool, bool]:
    """Whether the last day's mail leaves room for any letter, and for an urgent one."""
    relay = home.settings.relay
    if not (relay.host and relay.daily_quota):
        return True, True
    left = relay.daily_quota - relayed(home) - unrecorded
    return left > int(relay.daily_quota * URGENT_SHARE), left > 0


def record(home: Home, attempt: Attempt) -> None:
    delivery, letter, fate = attempt.delivery, attempt.delivery.letter, attempt.fate
    if fate is Fate.DEFERRED and delivery.attempts + 1 < MAX_ATTEMPTS:
        wait = min(2 ** (delivery.attempts + 1), HOUR)
        outbox.put_off(home, delivery, home.now() + wait, attempt.reason)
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
        home, Direction.OUT, letter.to, letter.subject, summary, delivery.match_id, letter.reference
    )
    if fate is Fate.BOUNCED:
        bounces.count_hard(home, letter.to)
    elif fate is Fate.SENT:
        for tag in delivery.tells:
            telling.left(home, tag)
