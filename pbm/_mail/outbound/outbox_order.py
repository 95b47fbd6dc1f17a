"""Which letter of the outbox goes next.

In the SQL here, ?1 is the time now, ?2 the lowest rank that may go, ?3 the ids of the letters
that are done, and ?4 the addresses that are busy.
"""

import json
import sqlite3
from collections.abc import Collection
from enum import IntEnum

from pbm._home import Home
from pbm._text import HOUR


class Rank(IntEnum):
    """How pressing a letter is. The outbox has it in the column `urgent`."""

    BULK = -1
    NEWS = 0
    TURN = 1
    #: A code, or an answer to a player whose clock may be running.
    ANSWER = 2
    ALERT = 3


#: Between two tries of one letter.
LONGEST_WAIT = HOUR
#: Its time has come, or lies so far ahead that the system's clock was wrong when it was set.
DUE = f"(next_try <= ?1 OR iif(attempts, next_try - {LONGEST_WAIT}, written) > ?1 + 60)"
#: The relay may object to this one letter, so it no longer holds up those behind it.
SET_ASIDE = "(strikes AND error LIKE '5%')"

_NOT_DONE = "id NOT IN (SELECT value FROM json_each(?3))"
_FREE = f"urgent >= ?2 AND {_NOT_DONE}"
_NOT_BUSY = "address NOT IN (SELECT value FROM json_each(?4))"
_FIRST_DUE = f"""(
    SELECT id FROM outbox INDEXED BY outbox_by_address
    WHERE address = queue.address AND urgent = queue.urgent AND {DUE} AND {_NOT_DONE}
    ORDER BY id LIMIT 1
)"""
_FIRST_PUT_OFF = f"""(
    SELECT id FROM outbox INDEXED BY outbox_put_off
    WHERE address = queue.address AND attempts > 0 AND NOT {DUE} AND NOT {SET_ASIDE}
    AND (urgent > {Rank.BULK} OR queue.urgent = {Rank.BULK}) AND queue.urgent <> {Rank.ANSWER}
    ORDER BY id LIMIT 1
)"""
# A letter that is put off holds up later ones, but never an answer, and bulk holds up only bulk.
_MAY_GO = f"urgent >= ?2 AND {_FIRST_DUE} < ifnull({_FIRST_PUT_OFF}, 9e999)"
# The most pressing letter chooses the address, and that address's oldest letter goes. Going by
# queues, a busy address is passed over in one step, however many letters wait for it.
_NEXT = f"""
    SELECT * FROM outbox WHERE id = (
        SELECT {_FIRST_DUE} AS due FROM outbox_queues AS queue
        WHERE {_MAY_GO} AND address = (
            SELECT address FROM outbox_queues AS queue WHERE {_NOT_BUSY} AND {_MAY_GO}
            ORDER BY urgent DESC, first LIMIT 1
        ) ORDER BY urgent = {Rank.ALERT} DESC, urgent = {Rank.BULK}, due LIMIT 1
    )
"""
_STRUCK = f"""
    SELECT * FROM outbox INDEXED BY outbox_put_off
    WHERE attempts > 0 AND strikes AND {DUE} AND {_FREE} AND {_NOT_BUSY}
    ORDER BY strikes DESC, id LIMIT 1
"""
_PROBE = f"""
    SELECT * FROM outbox WHERE (attempts OR {DUE}) AND {_FREE} AND address = (
        SELECT address FROM outbox WHERE (attempts OR {DUE}) AND {_FREE} AND {_NOT_BUSY}
        AND NOT strikes ORDER BY attempts > 0, iif(attempts, 0, -urgent), next_try LIMIT 1
    ) ORDER BY {SET_ASIDE}, urgent = {Rank.BULK}, id LIMIT 1
"""


def next_row(
    home: Home, busy: Collection[str], done: Collection[int], lowest: Rank, *, probing: bool
) -> sqlite3.Row | None:
    """One with a strike goes first, so that it is not always the one that meets a relay's limit.

    `probing` is to learn whether the relay works: each address has its turn, new letters first.
    """
    values = (home.now(), lowest, json.dumps(done), json.dumps(busy))
    return home.db.one(_STRUCK, *values) or home.db.one(_PROBE if probing else _NEXT, *values)
