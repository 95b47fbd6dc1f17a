"""Reading a member's own words as a wish to enter a tournament, to leave it, or to challenge.

One clause must state the wish and hold nothing else but manners. A question, a condition or a
denial anywhere in the paragraph makes it no wish.
"""

import re
from collections.abc import Collection
from enum import Enum

from pbm._vocabulary import folded, is_a, is_courtesy, words_in

_MOST_READ = 400
_CLAUSE_END = re.compile(r"[.,;:!\n]| - ")
_DOUBT = re.compile(
    r"\b(?:but|if|unless|maybe|perhaps|might|when|after|once|until|later|next|not|never|dont|wont)\b"
    r"|\b(?:can|could|do|will|would|must) (?:i|we)\b"
)
#: They say who wants it and of what, and leave the wish as it is.
_FRAME = re.compile(
    "am|us|we|id|wed|like|want|wish|need|have|must|got|can|could|count|take|put|sign|up|my|name|now"
    "|from|of|into|on|tournament|event|league|ladder|list|again|one|sorry|afraid|unfortunately|sadly"
)


class Wish(Enum):
    """Each is known by its words, once they are `folded`."""

    WITHDRAW = re.compile(
        r"\b(?:withdraw(?:ing)?|quit|remove (?:me|us)|(?:count|take) (?:me|us) (?:out|off)"
        r"|(?:drop|dropping|pull|pulling|bow) out|(?:^|to )leave(?=$| the\b))\b"
    )
    ENTER = re.compile(
        r"\b(?:enter|(?:re)?join|register|participate|take part|sign (?:me |us )?up|add (?:me|us)"
        r"|(?:im|i am|we are|count me|count us) in$|put (?:me|us) down"
        r"|(?:like|love|want|happy) to play|(?:ill|i will) play|^play$)\b"
    )
    CHALLENGE = re.compile(r"(?:^|\b(?:to|i|ill|will|please) )(?:challenge|climb|play|take on)\b")
    #: To whatever was asked.
    AGREE = re.compile(r"\b(?:yes|yeah|yep|yup|accept|sure|absolutely|definitely|love to)\b")


def opening(text: str) -> str:
    """The first paragraph that is more than a greeting."""
    for paragraph in re.split(r"\n\s*\n", text.strip()[:_MOST_READ]):
        words = words_in(paragraph)
        if words and not (is_a(words[0], "greeting") and len(words) <= 2):
            return paragraph
    return ""


def wishes_in(paragraph: str, names: Collection[str]) -> set[Wish]:
    """`names` are the further words that a wish may hold, in lower case."""
    if "?" in paragraph or _DOUBT.search(_folded(paragraph)):
        return set()
    return {
        wish
        for clause in map(_folded, _CLAUSE_END.split(paragraph))
        for wish in Wish
        if wish.value.search(clause)
        and all(
            word in names or is_courtesy(word) or _FRAME.fullmatch(word)
            for word in wish.value.sub(" ", clause).split()
        )
    }


def _folded(text: str) -> str:
    return " ".join(map(folded, words_in(text)))
