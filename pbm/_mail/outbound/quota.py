"""How much of the relay's daily quota is used, and which letters the rest may carry."""

from math import ceil, inf

from pbm._accounts import rations
from pbm._home import Home
from pbm._mail.outbound import outbox
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import DAY, HOUR

#: The part of the quota that is kept for letters of rank TURN and above.
RESERVE = 0.2
#: Bulk mail gets no more of the quota than this.
BULK_SHARE = 0.5
#: Of what the busiest day left unused. The rest is in case today is busier still.
_OF_SPARE = 0.75
_DAYS_REMEMBERED = 7
#: The share of the room that one kind of bulk mail takes at a tick, so that the next gets some too.
IN_TURN = 0.5
#: After so many bulk letters in a row are refused, the others wait for an hour or a success.
_REFUSED_IN_A_ROW = 10

_RELAYED = "relayed "
#: It starts as `_RELAYED` does, and so is part of that total.
_RELAYED_BULK = "relayed bulk "
_BULK_REFUSED = "bulk refused"


def daily(home: Home) -> int:
    """0 if there is none."""
    return home.settings.relay.daily_quota if home.settings.relay.host else 0


def note_sent(home: Home, delivery: Delivery) -> None:
    rations.clear(home, _BULK_REFUSED)
    if home.settings.relay.daily_quota:
        # A count for each hour, as relays measure over the last 24.
        kind = _RELAYED_BULK if delivery.bulk else _RELAYED
        rations.add(home, f"{kind}{home.now() // HOUR:.0f}", DAY + HOUR)
        if not delivery.bulk:
            rations.add(home, _day(home, 0), (_DAYS_REMEMBERED + 1) * DAY)


def note_refused(home: Home, delivery: Delivery) -> None:
    """Only first tries count, or a few dead addresses would hold up all the others."""
    if delivery.bulk and not delivery.attempts:
        rations.add(home, _BULK_REFUSED, HOUR)


def is_bulk_refused(home: Home) -> bool:
    return rations.count(home, _BULK_REFUSED) >= _REFUSED_IN_A_ROW


def relayed(home: Home) -> int:
    """How much of the quota has been used."""
    return rations.total(home, _RELAYED)


def relayed_bulk(home: Home) -> int:
    return rations.total(home, _RELAYED_BULK)


def busiest_day(home: Home) -> int:
    """The most that a day of the last week has used, without bulk mail."""
    days = (rations.count(home, _day(home, back)) for back in range(_DAYS_REMEMBERED + 1))
    return max(relayed(home) - relayed_bulk(home), *days)


def _day(home: Home, back: int) -> str:
    return f"needed {home.now() // DAY - back:.0f}"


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
