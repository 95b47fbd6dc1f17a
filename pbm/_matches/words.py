"""The server's words, such as "draw", where a game has a move of the same name."""

from collections.abc import Collection

from pbm._matches.match import Match, Seat, State
from pbm._records.position import Position
from pbm.boards import CHANCE, IllegalMove, UnreadableMove

#: In front of a word, it always means the server's.
MARK = "!"
_STEPS_REMEMBERED = 200


def unmarked(text: str) -> str:
    return text.removeprefix(MARK).strip().lower()


def taken_at(match: Match, seat: Seat, words: Collection[str]) -> set[str]:
    """`taken_by_game`, for a player who has proved who they are."""
    if match.state is not State.PLAYING:
        return set()
    side = match.side_of(seat)
    return taken_by_game(match.position.seen_by(side), side, words)


def taken_by_game(position: Position, side: str, words: Collection[str]) -> set[str]:
    """Those of these words that are the game's own: in its notation, or played lately.

    So a "draw" that comes out of turn is refused as a move, and neither makes nor accepts
    an offer.
    """
    steps, due = position.steps[-_STEPS_REMEMBERED:], position.to_move
    played = {event.text.lower() for step in steps if step.is_turn for event in step.events}
    movers = [side] if side in due else due
    askable = [mover for mover in movers if mover != CHANCE and position.view.knows(mover)][:1]
    return {
        word
        for word in words
        if not word.startswith(MARK)
        and (word.lower() in played or any(_is_known(position, mover, word) for mover in askable))
    }


def _is_known(position: Position, side: str, word: str) -> bool:
    """Whether the game knows the word: it must treat it differently from its letters jumbled."""
    answer = _answer(position, side, word)
    jumble = word[0] + word[-2:0:-1] + word[-1]
    return isinstance(answer, str) or (
        isinstance(answer, IllegalMove)
        and not isinstance(answer, UnreadableMove)
        and isinstance(_answer(position, side, jumble), UnreadableMove)
    )


def _answer(position: Position, side: str, text: str) -> str | Exception:
    try:
        return position.game.check(side, text)
    except Exception as error:  # even a check that fails on such a word must not stop a board mail
        return error
