"""Earlier positions of a match."""

from pbm._errors import Refusal
from pbm._matches.match import Match
from pbm._records.position import Position, position_after, replay
from pbm._text import counted


def after_turn(match: Match, turn: int | None) -> Position:
    """A copy of the position after that turn, or of the present one, as anyone may know it."""
    played = match.position.turn - 1
    if turn is None or turn == played:
        return match.position.copy()
    if turn > played:
        raise Refusal(f"{match.title} has had only {counted(played, 'turn')}.")
    record = match.true_record()
    # A take-back visits a turn twice. The last visit is the one that still stands.
    count = max(
        position.event_count
        for _, position in replay(record)
        if position.turn == turn + 1 and not position.view.laid
    )
    position = position_after(record.setup, record.events[:count])
    return position.seen_by(match.position.viewer)
