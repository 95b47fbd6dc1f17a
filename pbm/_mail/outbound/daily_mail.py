"""The one mail a day of players with `mail daily`. The manual and the settings call it a digest.

A daily puzzle goes in it, or by itself if there is none.
"""

import logging
from dataclasses import replace

from pbm._accounts import preferences, users
from pbm._accounts.users import Mailing, User
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import held_news, letters, puzzle_mail, waiting_mail
from pbm._matches.waiting import waits_on

log = logging.getLogger("pbm")

#: Players and boards in one go, so that sending the daily mails never holds up other mail for long.
_AT_ONCE = 25


def send_due(home: Home) -> bool:
    """True if there may be more to do straight away."""
    work = 0
    with home.db.transaction():
        for user in users.without_daily_mail(home, home.settings.mail.digest_hour, _AT_ONCE):
            preferences.note_daily_mail(home, user)
            work += 1 + _send(home, user)
            if work >= _AT_ONCE:
                return True
    return False


def _send(home: Home, user: User) -> int:
    """Returns the number of turns that it told of."""
    try:
        with home.db.transaction():
            if not _gets_digest(home, user):
                puzzle_mail.send_by_itself(home, user)
                return 0
            draft = waiting_mail.draft(home, user, daily=True)
            blocks = [*draft.blocks, *puzzle_mail.in_digest(home, user)]
            letters.tell(home, user, replace(draft, blocks=blocks))
            return len(draft.tells)
    except TryLater:
        raise
    except Exception as error:  # the news stays held, and the other players get theirs
        log.error("the digest of %s failed: %s", user.name, where_raised(error))
        return 0


def _gets_digest(home: Home, user: User) -> bool:
    if user.mail is not Mailing.DAILY:
        return False
    # In a tournament, a clock may run in spite of a vacation.
    running = any(wait.seat.since is not None for wait in waits_on(home, user))
    return running or has_news(home, user)


def has_news(home: Home, user: User) -> bool:
    untold = any(wait.seat.untold for wait in waits_on(home, user))
    return untold or any(held_news.matches_of(home, user).values())
