"""The one mail a day of players with `mail daily`."""

import logging

from pbm._accounts import preferences, users
from pbm._accounts.users import Mailing, User
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.outbound import held_news, letters, stopping, waiting_mail
from pbm._mail.outbound.unsubscribing import MailKind
from pbm._matches.waiting import waits_on
from pbm._text import DAY, HOUR

log = logging.getLogger("pbm")

#: Players and boards in one go, so that the hour of the digests never holds up the mail for long.
_AT_ONCE = 25


def send_due(home: Home) -> bool:
    """True if there may be more to do straight away."""
    now, work = home.now(), 0
    hour = now - (now - home.settings.mail.digest_hour * HOUR) % DAY
    with home.db.transaction():
        # A jump of the system's clock can leave the last digest in the future. That one is void.
        for user in users.without_digest(home, hour, hour + DAY, _AT_ONCE):
            preferences.note_digest(home, user)
            work += 1 + _send(home, user)
            if work >= _AT_ONCE:
                return True
    return False


def _send(home: Home, user: User) -> int:
    """Returns the number of turns that it told of."""
    try:
        with home.db.transaction():
            if not (_has_news(home, user) or (waits_on(home, user) and not user.vacation_until)):
                return 0
            draft = waiting_mail.draft(home, user, daily=True)
            letters.tell(home, user, draft)
            return len(draft.tells)
    except TryLater:
        raise
    except Exception as error:  # the news stays held, and the other players get theirs
        log.error("the digest of %s failed: %s", user.name, where_raised(error))
        return 0


def choose_mail(home: Home, user: User, mail: Mailing) -> None:
    """Change the preference. Whoever gives up digests is sent what was kept for the next one."""
    before = user.mail
    if mail is before:
        return
    if mail is Mailing.OFF:
        stopping.stop(home, user, MailKind.ALL)
    elif before is Mailing.OFF and mail is not Mailing.DAILY:
        stopping.start(home, user, mail)
    else:
        preferences.choose_mail(home, user, mail)
        if before is Mailing.DAILY and _has_news(home, user):
            letters.tell(home, user, waiting_mail.draft(home, user))


def _has_news(home: Home, user: User) -> bool:
    untold = any(wait.seat.untold for wait in waits_on(home, user))
    return untold or any(held_news.matches_of(home, user).values())
