"""Trying a row of moves. A move may have spaces, so the game says where each one ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._matches.history import make_up_chance
from pbm._records.model import Event
from pbm._records.position import Position
from pbm._runtime.time_slicing import Steps
from pbm.boards import IllegalMove, UnreadableMove

_MOST_WORDS_IN_MOVE = 12
#: Words can be grouped in very many ways. The plain way, a word for a move, comes first.
_MOST_TRIES = 1000


class Trial(NamedTuple):
    position: Position
    #: In canonical spelling.
    moves: tuple[str, ...]
    #: Some chance event had to be made up.
    made_up: bool


def try_out(position: Position, words: Sequence[str], noun: str = "preview") -> Steps[Trial]:
    """Play all the words, or raise the refusal that came furthest into them."""
    words = " ".join(words).replace(" ;", ";").split()
    start = Trial(position, (), make_up_chance(position))
    if not words:
        return start
    refusals: list[tuple[int, bool, Exception]] = []
    ways = [(start, 0, _ends(words, 0))]
    while ways and len(refusals) < _MOST_TRIES:
        trial, done, ends = ways[-1]
        if not (end := next(ends, 0)):
            ways.pop()
            continue
        try:
            further = _play(trial, " ".join(words[done:end]).removesuffix(";"), noun)
        except (IllegalMove, Refusal) as error:
            refusals.append((done, not isinstance(error.__cause__, UnreadableMove), error))
        else:
            if end == len(words):
                return further
            ways.append((further, end, _ends(words, end)))
        yield
    raise max(refusals, key=lambda refusal: refusal[:2])[2]


def _ends(words: Sequence[str], start: int) -> Iterator[int]:
    """Where the move that starts here may end, the likeliest first."""
    ends = range(start + 1, min(start + _MOST_WORDS_IN_MOVE, len(words)) + 1)
    if not any(word.endswith(";") for word in words):
        return iter(ends)
    last = next((end for end in ends if words[end - 1].endswith(";")), ends[-1])
    return iter(range(last, start, -1))


def _play(trial: Trial, text: str, noun: str) -> Trial:
    position, number = trial.position, len(trial.moves) + 1
    if position.over:
        raise Refusal(f"The game is over before move {number} of the {noun}.")
    side = position.to_move[0]
    try:
        move = position.check(side, text)
    except IllegalMove as error:
        # The game's refusal says "you" to whoever moves, who need not be its reader.
        whose = f", for {side}" * (number > 1)
        raise IllegalMove(f"Move {number} of the {noun}{whose}: {error}") from error
    position = position.copy()
    position.apply(Event(side, move))
    return Trial(position, (*trial.moves, move), make_up_chance(position) or trial.made_up)
