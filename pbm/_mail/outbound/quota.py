"""How much of the relay's daily quota is used, and which letters the rest may carry."""

from math import ceil, inf

from pbm._accounts import limits
from pbm._accounts.counters import Counter
from pbm._home import Home
from pbm._mail.outbound import outbox
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import DAY, HOUR

#: The part of the quota that is kept for letters of rank TURN and above.
RESERVE = 0.2
#: Bulk mail gets no more of the quota than this.
BULK_SHARE = 0.5
#: The share that bulk mail gets of what the busiest day left unused, in case today is busier.
_OF_SPARE = 0.75
_DAYS_REMEMBERED = 7
#: The share of the room that one kind of bulk mail takes at a tick, so that the next gets some too.
IN_TURN = 0.5

#: A count for each hour, as relays measure over the last 24.
_RELAYED = Counter("relayed", period=DAY + HOUR)
#: Its name starts with that of `_RELAYED`, so `_RELAYED.total` includes it.
_RELAYED_BULK = Counter("relayed bulk", period=DAY + HOUR)
#: A count for each day, without bulk mail.
_NEEDED = Counter("needed", period=(_DAYS_REMEMBERED + 1) * DAY)


def daily(home: Home) -> int:
    """0 if there is none."""
    return home.settings.relay.daily_quota if home.settings.relay.host else 0


def note_sent(home: Home, delivery: Delivery) -> None:
    limits.BULK_REFUSALS_IN_A_ROW.clear(home)
    if home.settings.relay.daily_quota:
        (_RELAYED_BULK if delivery.bulk else _RELAYED).add(home, int(home.now() // HOUR))
        if not delivery.bulk:
            _NEEDED.add(home, int(home.now() // DAY))


def note_refused(home: Home, delivery: Delivery) -> None:
    """Only first tries count, or a few dead addresses would hold up all the others."""
    if delivery.bulk and not delivery.attempts:
        limits.BULK_REFUSALS_IN_A_ROW.add(home)


def is_bulk_refused(home: Home) -> bool:
    """If so, other bulk letters wait for an hour or a success."""
    return limits.BULK_REFUSALS_IN_A_ROW.is_spent(home)


def relayed(home: Home) -> int:
    """How much of the quota has been used."""
    return _RELAYED.total(home)


def relayed_bulk(home: Home) -> int:
    return _RELAYED_BULK.total(home)


def busiest_day(home: Home) -> int:
    """The most that a day of the last week has used, without bulk mail."""
    today = int(home.now() // DAY)
    days = (_NEEDED.count(home, today - back) for back in range(_DAYS_REMEMBERED + 1))
    return max(relayed(home) - relayed_bulk(home), *days)


def _reserved(home: Home) -> int:
    return int(daily(home) * RESERVE)


def bulk_per_day(home: Home) -> float:
    if not (quota := daily(home)):
        return inf
    spare = max(0, quota - _reserved(home) - busiest_day(home))
    return ceil(min(quota * BULK_SHARE, spare * _OF_SPARE))


def _bulk_left(home: Home) -> float:
    return 0 if is_bulk_refused(home) else bulk_per_day(home) - relayed_bulk(home)


def bulk_to_write(home: Home, most: int, share: float = 1) -> int:
    """How many bulk letters could leave now, up to `most` and to that share of the room.

    The rest is written later, so that it is still true, and still wanted, when it leaves.
    """
    room = _bulk_left(home) - (outbox.count(home) if daily(home) else 0)
    return ceil(min(most, max(0, room) * share))


def lowest_rank(home: Home, unrecorded: int = 0) -> Rank:
    """Letters of a lower rank have to wait."""
    if daily(home) and daily(home) - relayed(home) - unrecorded <= _reserved(home):
        return Rank.TURN
    return Rank.BULK if _bulk_left(home) > unrecorded else Rank.NEWS


def is_used_up(home: Home, unrecorded: int = 0) -> bool:
    """Whether no letter at all can go."""
    if not daily(home):
        return False
    left = daily(home) - relayed(home) - unrecorded
    # The last letters are kept for telling the moderators that the quota is used.
    kept = min(len(home.settings.club.moderators), _reserved(home))
    return left <= (0 if left <= kept and outbox.holds_alert(home) else kept)
