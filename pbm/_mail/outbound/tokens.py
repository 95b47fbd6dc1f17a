"""The signed tag in each letter's Message-ID, which a reply brings back.

It reads `user-match-state-signature-seal`. The first four parts are the token: they let that
player act on that board while it is in that state. The seal shows which address was written to.
"""

import hmac
import re
from dataclasses import dataclass

from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._matches.match import Match
from pbm._matches.offers import open_offer

_TAG = re.compile(
    r"[<+]([0-9]{1,9})-([0-9]{1,9})-([0-9a-f]{0,8})-([0-9a-f]{16})-([0-9a-f]{10})[.@]"
)


@dataclass(frozen=True)
class Token:
    #: 0 if the letter was for no account.
    user_id: int
    #: 0 if the letter gave no right to act on a board.
    match_id: int
    #: What `state_of` gave when the letter was written.
    state: str
    #: The reply comes from the very address that the letter went to.
    sealed: bool


def state_of(match: Match, submitted: str | None = None) -> str:
    """Changes with the history, with any open offer, and with a restore from backup.

    The mail that shows a submitted move signs that too, so that it can confirm no other.
    """
    made = offer.made if (offer := open_offer(match)) else None
    return match.home.sign(match.position.digest, made, match.home.era, submitted).hex()[:8]


def tag(home: Home, address: str, user_id: int, match_id: int, state: str) -> str:
    signature = home.sign("token", user_id, match_id, state).hex()[:16]
    seal = home.sign("seal", user_id, address).hex()[:10]
    return f"{user_id}-{match_id}-{state}-{signature}-{seal}"


def token_in(home: Home, mail: Mail) -> Token | None:
    for text in (mail.in_reply_to.lower(), *filter(home.settings.is_own, mail.recipients)):
        if found := _TAG.search(text):
            user_id, match_id, state = int(found[1]), int(found[2]), found[3]
            *_, signature, seal = tag(home, mail.sender, user_id, match_id, state).split("-")
            if hmac.compare_digest(signature, found[4]):
                return Token(user_id, match_id, state, hmac.compare_digest(seal, found[5]))
    return None
