"""What a moderator may do by replying to one letter.

An action is the start of a `pbm` command that names its subject, such as "user ban dave" or
"game extend octex 101". A forwarded letter gives its token away, so a reply can run no other.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._matches.match import Match
from pbm._text import listed
from pbm._views.blocks import Block, Items, buttons, paragraphs


class Word(NamedTuple):
    #: The `pbm` command that it belongs to.
    group: str
    #: With {} for its subject.
    meaning: str
    #: What follows it and its subject. Without this, nothing may.
    then: str = ""
    #: The players are told a reason.
    reasoned: bool = False
    #: It ends something, so the reason must be given and the command asks first.
    asks: bool = False
    takes_words: bool = False


#: By the command's own name. "warn" alone is no `pbm` command, but a message. The vocabulary has
#: the other ways to say each.
WORDS = {
    "approve": Word("user", "lets {} in"),
    "reject": Word(
        "user",
        "turns {} down, and sends them any words below it",
        takes_words=True,
    ),
    "warn": Word("user", "sends {} your words", takes_words=True),
    "ban": Word("user", "bans {}", reasoned=True, asks=True),
    "resend": Word("game", "mails {} again"),
    "extend": Word("game", "gives more time for the turn on {}", "DAYS", reasoned=True),
    "pause": Word("game", "stops {} and its clocks", reasoned=True),
    "resume": Word("game", "lets {} go on after a pause", reasoned=True),
    "rule": Word(
        "game",
        'decides {}; WINNER may be "draw"',
        "WINNER",
        reasoned=True,
        asks=True,
    ),
    "cancel": Word("game", "ends {} with no result", reasoned=True, asks=True),
    "retry": Word("mail", "runs the mail {} again"),
    "drop": Word("mail", "deletes the mail {}, and tells its sender"),
}
_BY_MAIL = re.compile('"pbm (?=user|tournament|mail (?:log|outbox|parked))')
#: A letter that advises one of these offers it too.
_OFFERED = re.compile('"pbm game ((?:rule|resume) [^"]*)"')
_PLACEHOLDERS = {"user": "USER", "game": "GAME BOARD", "mail": "ID"}
_IS_PUBLIC = 'The reason for "rule" or "cancel" enters the public record of the game.'
FOR_A_GAME = ("resend", "extend", "pause", "resume", "rule", "cancel")
#: "all" may follow these, which ask no question and do no harm.
FOR_ALL = ("approve", "resend", "retry")


def for_applicant(user: User) -> list[str]:
    return for_user(user, "approve", "reject", "ban")


def for_user(user: User, *words: str) -> list[str]:
    return [f"user {word} {user.name}" for word in words]


def for_match(match: Match, *words: str) -> list[str]:
    return [f"game {word} {match.game} {match.board}" for word in words or FOR_A_GAME]


def for_parked(name: str) -> list[str]:
    return [f"mail {word} {name}" for word in ("retry", "drop")]


def command(word: str, subject: str) -> list[str]:
    return [WORDS[word].group, word, *subject.split()]


def as_reply(text: str) -> str:
    """Advice that names a shell command, for a reader who has only mail."""
    text = _OFFERED.sub(r'the reply "\1: REASON"', text)
    return _BY_MAIL.sub('the reply "moderate PASSWORD ', text)


def subjects_by_word(actions: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for action in dict.fromkeys(actions):
        _, word, subject = action.split(" ", 2)
        found.setdefault(word, []).append(subject)
    return found


def explained(actions: Sequence[str]) -> list[Block]:
    """The end of the letter, which says how to answer it."""
    if not (offered := subjects_by_word(actions)):
        return []
    items, taps = [], []
    for name, subjects in offered.items():
        word = WORDS[name]
        which = "" if len(subjects) == 1 else _PLACEHOLDERS[word.group]
        tail = ": WORDS" if name == "warn" else ": REASON" * word.reasoned
        form = " ".join(filter(None, [name, which, word.then])) + tail
        items.append(("-", f'"{form}" {word.meaning.format(which or subjects[0])}'))
        if form == name:
            taps.append(name)
    many = [f'"{name} all"' for name in FOR_ALL if len(offered.get(name, ())) > 1]
    return paragraphs(
        "You can reply with one of these on the first line:",
        Items(items),
        f"You can also reply {listed(many, 'or')}." if many else None,
        _IS_PUBLIC if {"rule", "cancel"} & {*offered} else None,
        buttons(*taps) if taps else None,
    )
