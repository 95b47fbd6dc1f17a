"""What a side can tap next, as a page is told it."""

from collections.abc import Sequence
from itertools import islice

from pbm._errors import Refusal
from pbm._records.position import Position
from pbm.boards import Choice

#: Of the legal moves of a game that has no tap targets. Any other can be typed.
MOST_LISTED = 200


def after(
    position: Position, side: str, taps: Sequence[str]
) -> tuple[list[dict[str, object]], str]:
    """The choices after these taps, and the move if it is whole. A game gets only its own texts."""
    game, viewer = position.game, position.view.viewer

    def following(begun: str) -> Sequence[Choice]:
        if viewer == side or not game.faces_viewer:
            return game.tap_choices(side, begun)
        return game.taps_seen_by(viewer, side, begun)

    choices, move = following(""), ""
    if listed := not choices:
        moves = islice(game.legal_moves(side), MOST_LISTED)
        choices = [Choice(move, move, whole=True) for move in moves]
    for tap in taps:
        if not (chosen := next((choice for choice in choices if choice.text == tap), None)):
            raise Refusal("That cannot be chosen here.")
        choices, move = () if listed else following(tap), tap * chosen.whole
    return [vars(choice) for choice in choices], move
