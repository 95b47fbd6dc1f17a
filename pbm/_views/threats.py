"""The win that the house threatens, which it tells a beginner of."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from pbm._matches import coaching
from pbm._matches.match import Match, Seat, State
from pbm._runtime.time_slicing import Steps, computed
from pbm.boards import CHANCE, Game, IllegalMove

_WARNING_LEVELS = (1, 2)
#: Of the player's moves: so many are searched for a winning reply, which is then tried on more.
_SEARCHED, _TRIED = 3, 15
_MOST_MOVES = 500


def warning(match: Match, seat: Seat) -> str:
    """For the player to move, where they may also have hints. Else, or with no threat, ""."""
    if match.state is not State.PLAYING or match.setup.house_level not in _WARNING_LEVELS:
        return ""
    side, game = match.side_of(seat), match.position.game
    if match.setup.has_secrets or game.to_move() != (side,) or coaching.why_no_hint(match, seat):
        return ""
    move = computed(match.key("threat"), threat(game, side))
    return f"The house threatens to win with {move}." if move else ""


def threat(game: Game, side: str) -> Steps[str]:
    """A reply that wins at once after most of the side's moves, or "".

    Few games let a player pass, and one reckless move shows no threat, so a sample is tried.
    """
    moves = list(islice(game.legal_moves(side), _MOST_MOVES))
    sample = Random(0).sample(moves, min(_TRIED, len(moves)))
    positions = []
    for move in sample:
        positions.append(_after(game, side, move))
        yield
    for position in positions[:_SEARCHED]:
        for reply in _replies(position):
            yield
            wins = _beats(position, reply, side) and sum(_beats(p, reply, side) for p in positions)
            if 2 * wins > len(positions):
                return reply
    return ""


def _after(game: Game, side: str, move: str) -> Game:
    game = game.copy()
    game.play({side: move})
    return game


def _mover(game: Game) -> str | None:
    movers = game.to_move()
    return movers[0] if len(movers) == 1 and CHANCE not in movers else None


def _replies(game: Game) -> Iterator[str]:
    mover = _mover(game)
    return islice(game.legal_moves(mover), _MOST_MOVES) if mover else iter(())


def _beats(game: Game, reply: str, side: str) -> bool:
    if not (mover := _mover(game)) or mover == side:
        return False
    try:
        end = _after(game, mover, game.check(mover, reply))
    except IllegalMove:
        return False
    return not end.to_move() and end.ranks()[mover] == 1 < end.ranks()[side]
