"""Earlier positions of a match."""

from pbm._errors import Refusal
from pbm._matches.match import Match
from pbm._records.position import Position
from pbm._runtime.pacing import computed, one_step
from pbm._text import counted


def after_turn(match: Match, turn: int | None) -> Position:
    """A copy of the position after that turn, or of the present one, as anyone may know it."""
    played = match.position.turn - 1
    if turn is None or turn == played:
        return match.position.copy()
    if turn > played:
        raise Refusal(f"{match.title} has had only {counted(played, 'turn')}.")
    return computed(match.key("turn", turn), one_step(match.position.after_turn, turn)).copy()
