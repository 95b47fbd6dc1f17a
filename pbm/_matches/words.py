"""The server's words, such as "draw", where a game has a move of the same name."""

from collections.abc import Collection

from pbm._matches.match import Match, Seat, State
from pbm.boards import IllegalMove

#: In front of a word, it always means the server's.
MARK = "!"
_STEPS_REMEMBERED = 200


def taken_by_game(match: Match, seat: Seat, words: Collection[str]) -> set[str]:
    """Those of these words that are the game's own: legal moves now, or played lately.

    So a "draw" that comes out of turn is refused as a move, and does not become an offer.
    """
    if match.state is not State.PLAYING:
        return set()
    side = match.side_of(seat)
    position = match.position.seen_by(side)
    turns = (step for step in position.steps[-_STEPS_REMEMBERED:] if step.is_turn)
    taken = {event.text for step in turns for event in step.events}.intersection(words)
    mover = side if side in position.to_move else position.to_move[0]
    if position.view.knows(mover):
        for word in words:
            try:
                position.game.check(mover, word)
            except IllegalMove:
                continue
            taken.add(word)
    return taken


def spelled(word: str, taken: Collection[str]) -> str:
    """How to say the server's word."""
    return MARK + word if word in taken else word
