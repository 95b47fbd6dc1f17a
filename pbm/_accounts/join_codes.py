"""The code with which a newcomer, or a member with no address, shows that an address is theirs.

It is a signature, so nothing is stored about somebody whose address a stranger typed.
"""

import secrets

from pbm._accounts import limits
from pbm._accounts.sessions import CODE_LENGTH
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._text import DAY

WRONG = 'That code does not work for that address. For a new one, choose "Start again".'


def code_for(home: Home, address: str, user_id: int = 0, days_ago: int = 0) -> str:
    """It signs the count of the mailbox's sign-ups, so joining uses it up."""
    made = limits.SIGNUPS.count(home, mailbox_of(address))
    day = int(home.now() // DAY) - days_ago
    return home.sign("join", address, user_id, day, made).hex()[:CODE_LENGTH]


def is_right(home: Home, address: str, code: str, user_id: int = 0) -> bool:
    codes = (code_for(home, address, user_id, days_ago).encode() for days_ago in (0, 1))
    return any(secrets.compare_digest(code.encode(), each) for each in codes)
