"""Earlier positions of a match, and trying moves from them."""

from random import Random

from pbm._errors import Refusal
from pbm._matches.match import Match, replayed
from pbm._records.model import Event
from pbm._records.position import Position, Sealed
from pbm._runtime.time_slicing import computed, one_step
from pbm._text import counted
from pbm.boards import CHANCE


def after_events(match: Match, count: int, viewer: str) -> Position:
    """As that side, or PUBLIC, may know it. It may be shared: copy it before trying a move."""
    if not 0 <= count <= match.event_count:
        raise Refusal(f"{match.title} has no such position.")
    position = match.true_position
    if count < match.event_count:
        position = computed(match.key("events", count), replayed(match, count))
    return Sealed(position, viewer) if match.has_secrets else position.seen_by(viewer)


def make_up_chance(position: Position) -> bool:
    """Play any chance events that are due in a trial, and say whether there were any."""
    before = position.event_count
    while position.to_move == (CHANCE,):
        # Seeded by the position, so that a longer trial meets the same draws again.
        position.apply(Event(CHANCE, position.game.roll(Random(position.digest))))
    return position.event_count > before


def after_turn(match: Match, turn: int | None) -> Position:
    """A copy of the position after that turn, or of the present one, as anyone may know it."""
    played = match.position.turn - 1
    if turn is None or turn == played:
        return match.position.copy()
    if turn > played:
        raise Refusal(f"{match.title} has had only {counted(played, 'turn')}.")
    return computed(match.key("turn", turn), one_step(match.position.after_turn, turn)).copy()
