"""How much bulk mail has yet to leave, and how long that will take."""

from math import ceil
from typing import NamedTuple

from pbm._accounts import imported, users
from pbm._home import Home
from pbm._mail.outbound import held_news, outbox, quota
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import counted


class Backlog(NamedTuple):
    """The bulk mail that has yet to leave, written or not."""

    mails: int
    #: About how long the quota will keep the last one waiting. None if it has no room for any.
    days: int | None

    @property
    def outlook(self) -> str:
        """A sentence, or "" if the quota holds nothing back."""
        waiting = f"Bulk mail has a backlog of {counted(self.mails, 'mail')}"
        if self.days is None:
            return f"{waiting}, and the games leave no room for it in the daily quota."
        if self.days:
            return f"{waiting}. At the daily quota, that takes about {counted(self.days, 'day')}."
        return ""


def backlog(home: Home) -> Backlog:
    mails = outbox.count(home) - outbox.count(home, Rank.NEWS) + _unwritten_broadcasts(home)
    mails += len(held_news.owed(home)) + len(imported.due(home))
    per_day = quota.bulk_per_day(home)
    later = mails - max(0, per_day - quota.relayed_bulk(home))
    return Backlog(mails, 0 if later <= 0 else ceil(later / per_day) if per_day else None)


def _unwritten_broadcasts(home: Home) -> int:
    """About how many letters are still to be written."""
    places = home.db.column("SELECT last_reader FROM broadcasts")
    return sum(users.count_broadcast_readers(home, place) for place in places)
