"""What a moderator may do by replying to one letter.

A remedy is the start of a `pbm` command that names its subject, such as "user ban dave" or
"game extend octex 101". A forwarded letter gives its token away, so a reply can run no other.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts.users import User
from pbm._matches.match import Match
from pbm._text import listed
from pbm._views.blocks import Block, Items, buttons, paragraphs


class Word(NamedTuple):
    #: With {} for its subject.
    meaning: str
    #: What follows it and its subject. Without this, nothing may.
    then: str = ""
    reasoned: bool = True


#: By the command's own name.
WORDS = {
    "approve": Word("lets {} in", reasoned=False),
    "reject": Word("turns {} down, and sends them any words below it", reasoned=False),
    "ban": Word("bans {}"),
    "resend": Word("mails {} again", reasoned=False),
    "extend": Word("gives more time for the turn on {}", "DAYS"),
    "pause": Word("stops {} and its clocks"),
    "resume": Word("lets {} go on after a pause"),
    "rule": Word('decides {}; WINNER may be "draw"', "WINNER"),
    "cancel": Word("ends {} with no result"),
}
FOR_A_GAME = ("resend", "extend", "pause", "resume", "rule", "cancel")
#: "all" may follow these, which ask no question and do no harm.
FOR_ALL = ("approve", "resend")


def for_applicant(user: User) -> list[str]:
    return for_user(user, "approve", "reject", "ban")


def for_user(user: User, *words: str) -> list[str]:
    return [f"user {word} {user.name}" for word in words]


def for_match(match: Match, *words: str) -> list[str]:
    return [f"game {word} {match.game} {match.board}" for word in words or FOR_A_GAME]


def subjects_by_word(remedies: Sequence[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for remedy in dict.fromkeys(remedies):
        _, word, subject = remedy.split(" ", 2)
        found.setdefault(word, []).append(subject)
    return found


def explained(remedies: Sequence[str]) -> list[Block]:
    """The end of the letter, which says how to answer it."""
    if not (offered := subjects_by_word(remedies)):
        return []
    items, taps = [], []
    for name, subjects in offered.items():
        word = WORDS[name]
        which = "" if len(subjects) == 1 else "GAME BOARD" if " " in subjects[0] else "USER"
        form = " ".join(filter(None, [name, which, word.then])) + ": REASON" * word.reasoned
        items.append(("-", f'"{form}" {word.meaning.format(which or subjects[0])}'))
        if form == name:
            taps.append(name)
    many = [f'"{name} all"' for name in FOR_ALL if len(offered.get(name, ())) > 1]
    return paragraphs(
        "You can reply with one of these on the first line:",
        Items(items),
        f"You can also reply {listed(many, 'or')}." if many else None,
        buttons(*taps) if taps else None,
    )
