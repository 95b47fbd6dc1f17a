"""Boards with many watchers. A move writes to a few, and the rest get their letters soon after.

These are bulk mail. A watcher who has had to wait for room gets all the moves in one letter.
"""

import logging
from dataclasses import replace
from itertools import groupby

from pbm._accounts import users
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import board_mail, held_news, letters, quota
from pbm._matches import watchers
from pbm._matches.match import Match, by_id
from pbm._views.matches import Viewer

log = logging.getLogger("pbm")

#: More letters than this in one transaction would hold up other mail.
AT_ONCE = 50


def carry_on(home: Home) -> bool:
    """Write to the next watchers. True if there may be more."""
    if not (
        held_news.owed(home, 1) and (most := quota.bulk_to_write(home, AT_ONCE, quota.IN_TURN))
    ):
        return False
    with home.db.transaction():
        owed = held_news.owed(home, most)
        readers: dict[int, list[int]] = {}
        for user_id, match_id in owed:
            readers.setdefault(match_id, []).append(user_id)
        for match_id, user_ids in readers.items():
            try:
                with home.db.transaction():
                    _write(by_id(home, match_id), user_ids)
            except TryLater:
                raise
            except Exception as error:  # the news stays held, for their next letter
                log.error("a watcher's mail of match %d failed: %s", match_id, where_raised(error))
                for user_id in user_ids:
                    held_news.stop_owing(home, user_id, match_id)
    return len(owed) == AT_ONCE


def _write(match: Match, user_ids: list[int]) -> None:
    """Most watchers are owed the same news, and their view is then worked out once."""
    news = {user_id: held_news.take(match, Viewer(user_id)) for user_id in user_ids}
    watching = watchers.of_board(match.home, match.game, match.board)
    for facts, alike in groupby(filter(watching.__contains__, user_ids), news.__getitem__):
        readers = [users.by_id(match.home, user_id) for user_id in alike]
        drafts = board_mail.drafts(match, [Viewer(user.id) for user in readers], facts)
        for user, draft in zip(readers, drafts, strict=True):
            letters.tell(match.home, user, replace(draft, bulk=True))
