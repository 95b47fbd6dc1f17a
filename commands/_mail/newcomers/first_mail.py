"""Telling somebody who would like to play from the rest of what strangers send.

No phrase decides it. A person writes to us alone, briefly, and about playing or about nothing in
particular. Spam has a business of its own, and needs trade words, a link, a sum or a file.
"""

import re
from collections.abc import Sequence
from itertools import takewhile

from pbm._accounts import addresses, users
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._vocabulary import games_in, has, is_a, is_ordinary, is_rare_game, words_in
from pbm.commands._mail.newcomers.names import is_senders_own
from pbm.commands._mail.table import Call, spellings

_MOST_READ = 5000
_MOST_WORDS = 200
_MOST_RECIPIENTS = 3
#: A mail that never mentions playing or joining is a greeting only up to this length.
_GREETING_WORDS = 20
_SIGN_OFF_WORDS = 5
_LINK = re.compile(r"(?:https?://|www\.)\S+|\b[\w-]+\.[a-z]{2,}/\S+", re.IGNORECASE)
_SUM = re.compile(r"[$£€¥₿] ?\d|\d ?(?:[$£€%]|usd|eur|gbp|btc)|\d,000", re.IGNORECASE)


def why_unwelcome(home: Home, mail: Mail) -> str:
    """A reason for the log, or "" if the mail should get a welcome."""
    if mail.distrusted or mail.suspect:
        return mail.suspect or "it failed authentication"
    if not is_addressed_to_us(home, mail):
        return "it is not addressed to us"
    return "" if _reads_like_a_newcomer(home, mail) else "it does not read like a wish to play"


def is_addressed_to_us(home: Home, mail: Mail) -> bool:
    """False for a blind copy, as bulk mail is sent.

    A forwarding address that the settings do not list is known by the mail having been delivered
    there, or by what it says. To fake either gains nothing over naming us in To.
    """
    return len(mail.addressed) <= _MOST_RECIPIENTS and (
        any(home.settings.reaches_us(to) or to in mail.delivered_to for to in mail.addressed)
        or (len(mail.addressed) == 1 and _is_meant_for_a_club(home, mail))
    )


def _is_meant_for_a_club(home: Home, mail: Mail) -> bool:
    """It names one of our games, or plainly asks to play, and not of a person whom we know."""
    (to,) = mail.addressed
    is_person = addresses.owners(home, to) or mailbox_of(to) in map(
        mailbox_of, (mail.sender, home.settings.address)
    )
    asks = has(f"{mail.subject}\n{mail.text}"[:_MOST_READ], "wish to play")
    return any(map(is_rare_game, _words(mail))) or (bool(asks or game_in(mail)) and not is_person)


def only_says_hello(home: Home, mail: Mail) -> bool:
    """Whether it opens with a greeting, and no word could be a command, a move or a name."""
    words = _words(mail)
    return (
        bool(words)
        and is_a(words[0], "greeting")
        and all(is_ordinary(w) or is_senders_own(w, mail.sender_name, mail.sender) for w in words)
        and not any(word.lower() in spellings() or is_a(word, "stop") for word in words)
        and not why_unwelcome(home, mail)
    )


def game_in(mail: Mail) -> str:
    """The name of the first of our games that the mail names, or ""."""
    return next(iter(games_in(_text(mail)).values()), "")


def is_prose(home: Home, words: Sequence[str]) -> bool:
    """Whether the words after a verb make it a sentence, as in "Show me how", and no command."""
    words = words_in(" ".join(words))
    if any(re.search("[0-9]", word) or is_player(home, word) for word in words):
        return False
    return not words or any(map(is_ordinary, words))


def is_a_slip(home: Home, mail: Mail) -> bool:
    """Whether a Subject that is nearly a command was meant as one. "Invoice 7" is near "invite"."""
    words = mail.subject.split()
    if is_prose(home, words[1:]):
        return False
    knows_us = any(is_rare_game(word) or is_player(home, word) for word in words)
    return knows_us or not (mail.suspect or len(mail.text.split()) > _SIGN_OFF_WORDS)


def is_no_signup(call: Call) -> bool:
    """A `signup` that names nobody: "Add me please", or the usage line as it stands."""
    name, password = ("".join(words_in(call.slots.get(slot, ""))) for slot in ("USER", "PASSWORD"))
    return is_a(name, "anyone") and is_ordinary(password)


def _reads_like_a_newcomer(home: Home, mail: Mail) -> bool:
    whole, words = f"{mail.subject}\n{mail.text}", _words(mail)
    if mail.fault or len(words) > _MOST_WORDS:
        return False
    if any(map(is_rare_game, words)):  # no spammer knows what is played here
        return True
    if _SUM.search(whole) or _sells(words):
        return False
    on_topic = sum(is_a(word, "playing", "joining") for word in words)
    on_topic = on_topic or bool(has(_text(mail), "wish to play"))
    # A newcomer speaks of themselves, or asks. A seller tells the reader what to do.
    speaks_of_self, asks = any(is_a(word, "self") for word in words), "?" in _LINK.sub("", whole)
    domain = home.settings.address.rpartition("@")[2].lower()
    links_out = any(domain not in link.lower() for link in _LINK.findall(whole))
    if links_out and not (on_topic and speaks_of_self):
        return False
    odd = {
        word.lower()
        for word in words
        if not (is_ordinary(word) or is_senders_own(word, mail.sender_name, mail.sender))
    }
    odd -= games_in(_text(mail)).keys()
    personal = speaks_of_self or asks
    if on_topic:
        return len(odd) <= (6 * on_topic if personal else on_topic + 1)
    return not mail.has_files and len(words) <= _GREETING_WORDS and len(odd) <= 1 + 3 * personal


def _sells(words: list[str]) -> bool:
    """After the writer's own wish to play, a trade word is more likely their firm's footer."""
    before = list(takewhile(lambda word: not is_a(word, "selling"), words))
    wishes = has(" ".join(before), "wish to play") and any(is_a(word, "self") for word in before)
    return before != words and not wishes


def _words(mail: Mail) -> list[str]:
    return words_in(_text(mail))


def _text(mail: Mail) -> str:
    return _LINK.sub(" ", f"{mail.subject}\n{mail.text}"[:_MOST_READ])


def is_player(home: Home, word: str) -> bool:
    """Never in a club that is not public, where a stranger's answer must not depend on it."""
    may_tell = home.settings.club.is_public and not users.is_house_name(word)
    user = users.find(home, word) if may_tell else None
    return user is not None and not user.is_applicant
