"""Finding in a mail's words a wish to get no more mail, or to leave.

Only the exact words, alone on the first line, are acted on. Any other match is a guess that leads
to a question, so the patterns can be generous.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from pbm._text import plain


class Wish(StrEnum):
    STOP = "stop"
    START = "start"
    RESIGN_ALL = "resign all"
    DELETE = "delete my account"


class Found(NamedTuple):
    wish: Wish
    #: The line that holds the exact words, or "" for a guess.
    exact: str
    #: The text without the lines that state a wish.
    rest: str


#: No longer text is passed on to anybody.
_MOST_READ = 10_000
_MANNERS = re.compile(r"\b(?:please|pls|plz|thanks|thank you|hi|hello)\b|[.,;:!\"'*_]")
_GREETING = re.compile(r"(?:(?:hi|hello|hey|dear|good \w+)(?: \w+){0,2})?[,.!]?", re.IGNORECASE)
_EXACT = {
    Wish.STOP: re.compile(r"(?:stop|unsubscribe(?: me)?)(?: all)?(?: (?:e-?)?mails?)?"),
    Wish.START: re.compile(r"start(?: again)?"),
    Wish.RESIGN_ALL: re.compile(r"resign (?:them )?all(?: (?:of )?(?:my )?games)?"),
    Wish.DELETE: re.compile(r"sign ?off|delete(?: (?:my )?account)?"),
}
_YES = re.compile(r"(?:yes|y|yep|yeah|confirm)(?: (?:do it|delete it|go ahead|i am sure))?")
_NO = re.compile(r"no|n|nope|cancel")

_ERASE = (
    r"(?:delet|eras|remov|clos|terminat|deactivat|wip|purg)(?:e|ing)|cancel(?:l?ing)?|destroy"
    r"|get rid of|shut down"
)
_MY_DATA = (
    r"(?:my|our) (?:[\w-]+ ){0,2}(?:account|data|details|profile|membership|registration"
    r"|info(?:rmation)?|address|e-?mail|user(?:id|name)?)|(?:(?:the|this) )?account"
    r"|(?:\w+ ){0,3}(?:you (?:have|hold|keep|store|know) (?:on|about|for)|about) me"
)
_MAIL = (
    r"(?:e-?)?mails?|messages|notifications?|reminders|newsletters?|spam|digests?|broadcasts"
    r"|invitations|subscription"
)
_WHICH = r"all|any|of|the|these|those|this|your|my|more|further|daily|weekly"
_THE_MAIL = rf"(?:(?:{_WHICH}) ){{0,4}}(?:{_MAIL})"
_LIST = r"(?:the|this|your|all) (?:\w+ )?(?:lists?|mailings?|database|server|service|site|club)"


def _any_of(*patterns: str) -> re.Pattern[str]:
    """A space stands for any gap, since a client may have folded the sentence."""
    either = "|".join(patterns).replace(" ", r"\s{1,9}").replace("'", "['\u2019]?")
    return re.compile(rf"\b(?:{either})\b", re.IGNORECASE | re.MULTILINE)


#: The graver wish comes first.
_GUESSED = {
    Wish.DELETE: _any_of(
        rf"(?:{_ERASE}) (?:all (?:of )?)?(?:{_MY_DATA})",
        rf"(?:{_MY_DATA}) (?:\w+ ){{0,3}}(?:deleted|erased|removed|closed|cancell?ed|wiped)",
        r"(?:account|data) (?:deletion|erasure|removal)",
        r"(?:deletion|erasure|removal) (?:of my|request)",
        r"(?:delete|erase) me|forget (?:all )?(?:about )?me(?=[.!,]|$)|sign me off",
        r"right to (?:be forgotten|erasure)",
        r"(?:leave|leaving|quit) (?:the|this|your) (?:club|server)",
        r"(?:konto|daten) l[oö]e?schen|supprime[rz] m(?:on compte|es données)",
        r"(?:eliminar?|borrar?) mis? (?:cuenta|datos)",
    ),
    Wish.STOP: _any_of(
        r"(?:stop|quit|cease) (?:(?:e-?)?mailing|sending|writing|messaging|spamming|contacting)",
        rf"(?:stop|cease|halt|end|cancel|disable|(?:turn|switch) off) {_THE_MAIL}",
        rf"no (?:more|further) {_THE_MAIL}",
        rf"(?:turn|switch) {_THE_MAIL} off|(?:{_MAIL}) (?:to|must|should) stop",
        r"(?:don't|do not|never) (?:ever )?(?:(?:e-?)?mail|write(?: to)?|contact|message|spam) me",
        rf"(?:don't|do not|never) (?:ever )?send (?:me )?(?:{_THE_MAIL}|any ?more|anything)",
        r"(?:don't|do not|no longer) (?:want|wish|need) (?:to (?:get|receive|be (?:e-?)?mailed|"
        rf"be contacted|hear from)|{_THE_MAIL})",
        rf"(?:remove|take|drop) (?:me|us|my \w+) (?:from|off|out of)(?: of)? {_LIST}",
        r"(?:unsubscribe|opt) (?:me|us)",
        r"(?:please|(?:like|want|wish|how|need) to|i) (?:unsubscribe|opt out)",
        r"(?:make|want) (?:it|this|these|them) (?:to )?stop|leave me alone",
        r"^(?:please )?(?:stop|unsubscribe|opt.out|remove me)(?:,? (?:please|now|it))*(?=[.!?]*$)",
        r"^unsubscribe(?= (?!all\b)[a-z])",
        r"abmelden|abbestellen|désabonner|désinscrire|darme de baja",
    ),
}


def wish_in(text: str) -> Found | None:
    lines = text[:_MOST_READ].split("\n")
    opening = next((line for line in map(plain, lines) if not _only_greets(line)), "")
    bare = _bare(opening)
    for wish, words in _EXACT.items():
        if words.fullmatch(bare):
            return Found(wish, opening, "")
    read = text[:_MOST_READ]
    guesses = [(wish, each) for wish, words in _GUESSED.items() for each in words.finditer(read)]
    if not guesses:
        return None
    stating = {
        number
        for _, each in guesses
        for number in range(read.count("\n", 0, each.start()), read.count("\n", 0, each.end()) + 1)
    }
    rest = (line for number, line in enumerate(text.split("\n")) if number not in stating)
    return Found(guesses[0][0], "", "\n".join(rest).strip())


def answer_in(text: str, wish: Wish) -> bool | None:
    """Whether the text says yes or no to the question about this wish. None if it says neither."""
    bare = _bare(next((line for line in text.split("\n") if not _only_greets(plain(line))), ""))
    first, _, more = bare.partition(" ")
    if _YES.fullmatch(bare) or (_YES.fullmatch(first) and _EXACT[wish].fullmatch(more)):
        return True
    return False if _NO.fullmatch(bare) else None


def _only_greets(line: str) -> bool:
    """As "Hi Bob," does, and "Hi stop" does not."""
    return bool(_GREETING.fullmatch(line)) and not any(
        words.fullmatch(_bare(line)) for words in (*_EXACT.values(), _YES, _NO)
    )


def _bare(line: str) -> str:
    return " ".join(_MANNERS.sub(" ", plain(line).lower()).split())
