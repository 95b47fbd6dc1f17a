"""Finding in a mail's words a wish to get no more mail, or to leave.

Only the exact words, alone on the first line, are acted on. Any other match is a guess that leads
to a question, so the vocabulary can be generous.
"""

import re
from enum import StrEnum
from typing import NamedTuple

from pbm._vocabulary import has, is_only, lines_with, opening_line, respelt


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
#: No wish is shorter, and most moves are.
_THREE_LETTERS = re.compile(r"(?:[\W\d_]*+[^\W\d_]){3}")
#: With any other sign, as in "Stop?", the exact words are only a guess.
_PLAIN_WORDS = re.compile(r"[\w .,;:!\"'*-]{1,80}")
#: "Stop :)" is banter.
_SMILE = re.compile(r"[:;]-?[)DP]|[\U0001f600-\U0001f60a\U0001f61b-\U0001f61d\U0001f642\U0001f923]")


def wish_in(text: str) -> Found | None:
    if not _THREE_LETTERS.match(text):
        return None
    opening = opening_line(read := text[:_MOST_READ])
    for wish in Wish:
        if _PLAIN_WORDS.fullmatch(opening) and is_only(opening, f"exactly {wish}"):
            return Found(wish, opening, "")
    read = respelt(read, "often misspelt")
    to_delete, to_stop = _lines_stating(read, Wish.DELETE), _lines_stating(read, Wish.STOP)
    to_stop |= {
        number
        for number, line in enumerate(read.split("\n"))
        if is_only(line, "line to stop") and not _SMILE.search(line)
    }
    if not (stating := to_delete | to_stop):
        return None
    wish = Wish.DELETE if to_delete else Wish.STOP
    lines = enumerate(text.split("\n"))
    rest = (_move_beside(line, wish) if number in stating else line for number, line in lines)
    return Found(wish, "", "\n".join(each for each in rest if each is not None).strip())


def _move_beside(line: str, wish: Wish) -> str | None:
    """The one clause of a line that may be a move, if the others state the wish without it."""
    clauses = re.split(r"(?<=[.!?,;]) (?:and |but )?| and | but ", line[:_MOST_READ])
    moves = [each for each in clauses if any(map(str.isdigit, each))]
    rest = " ".join(each for each in clauses if each not in moves)
    if len(moves) != 1 or _lines_stating(moves[0], wish) or not _lines_stating(rest, wish):
        return None
    return None if has(rest, "correction") or has(rest, "retraction") else moves[0].rstrip(",;")


def asks_to_delete(text: str) -> bool:
    """Anywhere, whatever other wish it opens with."""
    return bool(_lines_stating(respelt(text[:_MOST_READ], "often misspelt"), Wish.DELETE))


def _lines_stating(text: str, wish: Wish) -> set[int]:
    return lines_with(text, f"wish to {wish}", "denied wish")
