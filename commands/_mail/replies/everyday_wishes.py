"""Finding in prose what its writer seems to ask for. `everyday_requests.py` makes the offer.

An unwanted offer interrupts a conversation, and one that cannot be undone needs plain words. A wish
does not count where its clause denies it, tells of the past or of somebody else, or is a question
that the writer scoffs at.
"""

import re
from enum import StrEnum
from itertools import pairwise

from pbm._vocabulary import around, games_in, has, is_a, is_only

_MOST_READ = 10_000
_CLAUSE_END = re.compile(
    r"(?<=[.,;:!?\n])(?!\w)|\n| [-\u2013\u2014] | (?:so|but|and|because) (?![0-9])"
)
#: A denial reaches over so many words.
_REACH = 4


class Want(StrEnum):
    """The vocabulary has "wish for" and "no wish for" each. An earlier one is offered first."""

    BLOCK = "a block"
    DAILY_MAIL = "a daily mail"
    TURN_MAIL = "mail on my turn"
    NO_CHALLENGES = "no challenges"
    EVERY_MAIL = "every mail"
    PLAIN_TEXT = "plain text"
    PASSWORD = "a new password"
    NAME = "a new name"
    NUDGE = "a nudge"
    WITHDRAWAL = "a withdrawal"
    VACATION = "a vacation"
    TIME = "more time"
    RETURN = "a return"
    NO_GAMES = "no games"
    RESIGNATION = "a resignation"
    TAKE_BACK = "a take-back"
    DRAW = "a draw"
    REMATCH = "a rematch"
    GAME = "a game"


def wants_in(text: str) -> list[Want]:
    named = games_in(text := text[:_MOST_READ])
    text = re.sub(r"\w+", lambda w: "GAMENAME" if w[0].lower() in named else w[0], text)
    clauses = [each for each in map(str.strip, _CLAUSE_END.split(text)) if each]
    meant = [
        clause
        for clause, after in pairwise([*clauses, ""])
        if not (clause.endswith("?") and is_only(after, "retort"))
    ]
    whole = "\n".join(meant)
    return [
        want
        for want in Want
        if has(whole, f"wish for {want}") and any(_states(clause, want) for clause in meant)
    ]


def _states(clause: str, want: Want) -> bool:
    if not (found := around(clause, f"wish for {want}")) or has(clause, f"no wish for {want}"):
        return False
    # These are mostly put as what the writer does not want or know.
    if want in (Want.BLOCK, Want.TURN_MAIL, Want.NO_CHALLENGES, Want.PASSWORD):
        return True
    is_denied = any(is_a(word, "refusal") for word in found[0][-_REACH:])
    return not is_denied or has(clause, "denial that asks")
