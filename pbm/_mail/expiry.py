"""Forgetting what is no longer needed."""

from pbm._accounts import counters, invitations, seen, sessions
from pbm._home import Home
from pbm._mail import mail_log
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import chat_fingerprints, page_notices
from pbm._matches import remarks
from pbm._prompts import prompts
from pbm._text import DAY

SEEN_DAYS = 366
LOG_DAYS = 90
_AT_ONCE = 5000  # so that no sweep holds up the mail


def sweep(home: Home) -> None:
    now = home.now()
    with home.db.transaction():
        seen.expire(home, now - SEEN_DAYS * DAY, _AT_ONCE)
        counters.expire(home, _AT_ONCE)
        invitations.expire(home)
        prompts.expire(home, _AT_ONCE)
        chat_fingerprints.expire(home)
        sessions.expire(home)
        remarks.expire(home)
        page_notices.expire(home)
        mail_log.expire(home, now - LOG_DAYS * DAY, _AT_ONCE)
    for parked in all_parked(home):
        if parked.at < now - home.settings.mail.parked_days * DAY:
            parked.drop()
