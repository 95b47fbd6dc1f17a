"""Where a move is one letter or digit, ordinary talk is full of what reads as one."""

import re

from pbm._vocabulary import is_a, number_of, starts_with

_JOINED_BEFORE, _JOINED_AFTER = re.compile(r"\w[-./:]\Z"), re.compile(r"[-./:]\w")
#: The last is as in "a 5 minute job".
_AMOUNT = re.compile("[0-9]|a|a [0-9]+")
#: After a word, as in "the middle of dinner".
_OF = re.compile(r" of (?!course\b)", re.IGNORECASE)
_NEXT_WORD = re.compile(r" +([^\W\d_][\w']*)")


def is_prose(text: str, start: int, end: int) -> bool:
    """As in "a good move", "2 more days", "nice one" and "e-mail", but not "4 looks good"."""
    run, after = text[start:end].lower(), text[end:]
    if run[-4:].isalpha() and len(run) > 3 and _OF.match(after):
        return True
    is_amount = bool(_AMOUNT.fullmatch(run) or (run.isalpha() and number_of(run)))
    if len(run) > 1 and not is_amount:
        return False
    if _JOINED_BEFORE.search(text[:start]) or _JOINED_AFTER.match(after):
        return True
    if run == "one":
        return start > 0
    if not (is_amount and (following := _NEXT_WORD.match(after))):
        return False
    word = following[1]
    return not (is_a(word, "prose", "please", "thanks") or starts_with(word, "goes on a sentence"))
