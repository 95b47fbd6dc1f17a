"""Telling a dead address from how its letters fail, since no list of wordings is ever complete.

A *run* is a stretch of the mail log in which every letter failed. A refusal of our whole account
makes one long run, or runs that take in many addresses, or addresses that work again afterwards.
A dead address fails in one small run after another, with other mail getting through in between.
"""

from pbm._home import Home
from pbm._mail import mail_log
from pbm._text import DAY, HOUR

#: An address is dead after runs on DAYS different days, and one more failure some days later.
DAYS = 3
_MOST_IN_A_RUN = 4
#: A letter that has not come back by then has got through.
_TO_COME_BACK = HOUR
_LOOKED_AT = 50


def failures_that_show_it(home: Home, address: str) -> int:
    """How many letters in a row have failed, if they show that the address is dead; else 0."""
    now, failures = home.now(), mail_log.failures_since_life(home, address, _LOOKED_AT)
    if len(failures) <= DAYS or now - failures[0].at < DAYS * DAY:
        return 0
    days: dict[int, float] = {}
    for failure in failures:
        run = mail_log.run_around(home, failure, now - _TO_COME_BACK, _MOST_IN_A_RUN + 1)
        if run and len(run.addresses) <= _MOST_IN_A_RUN:
            alive = (mail_log.last_life(home, other) > failure.id for other in run.addresses)
            if not any(alive):
                days.setdefault(run.end, failure.at // DAY)
    return len(failures) if len(set(days.values())) >= DAYS else 0
