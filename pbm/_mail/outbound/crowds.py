"""Boards with many watchers. A move writes to a few, and the rest get their letters soon after."""

import logging

from pbm._accounts import users
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import board_mail, held_news, letters
from pbm._matches.match import by_id
from pbm._views.matches import Viewer

log = logging.getLogger("pbm")

#: More letters than this in one transaction would hold up other mail.
AT_ONCE = 50


def carry_on(home: Home) -> bool:
    """Write to the next watchers. True if there may be more."""
    with home.db.transaction():
        owed = held_news.owed(home, AT_ONCE)
        for user_id, match_id in owed:
            try:
                with home.db.transaction():
                    match, viewer = by_id(home, match_id), Viewer(user_id)
                    draft = board_mail.draft(match, viewer, held_news.take(match, viewer))
                    letters.tell(home, users.by_id(home, user_id), draft)
            except TryLater:
                raise
            except Exception as error:  # the news stays held, for their next letter
                log.error("a watcher's mail of match %d failed: %s", match_id, where_raised(error))
                held_news.stop_owing(home, user_id, match_id)
    return len(owed) == AT_ONCE
