"""Telling a title above a record from a mistyped move. In doubt, it is a move, and so an error."""

import re

from pbm._records.position import Position
from pbm.boards import IllegalMove, UnreadableMove

_ACT = re.compile(r"resign|forfeit|declin|draw|swap|undo|rule\b|cancel|replace|chat\b|pass\b")
_PLAIN_WORD = re.compile(r"\W*([^\W\d]{3,}|[0-9]+)\W*")
_LONG_WORD = re.compile(r"[^\W\d]{3,}")
#: Further into a line than this, a move is being talked about and not played.
_MOST_WORDS_BEFORE_MOVE = 3


def could_be_next_event(line: str, position: Position) -> bool:
    """Whether a line that has no side in front might still be meant to follow this position."""
    words = line.lower().split()
    if len(words) <= 3 and any(_ACT.match(word.strip("!()")) for word in words[:2]):
        return True
    if position.over or not any(map(str.isalnum, line)):
        return False
    # The side may be missing, run into the move, or be some other word.
    rests = (line.split(" ", n)[-1] for n in range(_MOST_WORDS_BEFORE_MOVE + 1))
    after_side = (line.split(side, 1)[-1] for side in position.sides)
    if any(_is_notation(text, position) for text in {*rests, *after_side, line[1:], line[2:]}):
        return True
    # With a slip in the move as well, all that is left to go by is that it is not prose.
    if len(words) <= 2 and not _PLAIN_WORD.fullmatch(words[-1]):
        return True
    names = {name.lower() for name in position.players}
    long_words = set(_LONG_WORD.findall(line.lower()))
    return not long_words - names and len(names.intersection(words)) < 2


def _is_notation(text: str, position: Position) -> bool:
    """Whether the game reads this as a move, legal or not."""
    try:
        position.game.check(position.to_move[0], text)
    except IllegalMove as error:
        return not isinstance(error, UnreadableMove)
    return True
