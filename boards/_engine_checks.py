"""The conformance suite's checks of a game's engine, against the game's own rules."""

from collections.abc import Callable
from random import Random

from pbm.boards._contract import Game
from pbm.boards.engine import Budget, Engine, Rated
from pbm.boards.negamax import WIN, Negamax, Outlook

_WORK = 100
_MOVES_TRIED = 6


def check_engine(game: Game, side: str, move: str, check_canonical: Callable[[str], None]) -> None:
    """`move` is a legal one. A review asks about the move played, whether or not it was offered."""
    engine, twin = (game.engine(side, Random(move)) for _ in range(2))
    if engine is None:
        return
    if not (isinstance(engine, Engine) and isinstance(twin, Engine)):
        raise AssertionError("engine() must return an Engine or None")
    offered = engine.moves()
    if not offered or len(set(offered)) < len(offered):
        raise AssertionError("an engine must offer a move, and list each move once")
    moves = list(dict.fromkeys([move, *Random(move).sample(offered, len(offered))[:_MOVES_TRIED]]))
    for each in moves:
        check_canonical(each)
    rated = engine.rate(moves.copy(), Budget(_WORK))
    if (offered, rated) != (twin.moves(), twin.rate(moves.copy(), Budget(_WORK))):
        raise AssertionError("an engine must give the same answer for the same rng and work")
    _check_rated(game, side, moves, rated)
    best = engine.rate_best(moves.copy(), [move], Budget(_WORK))
    if not {move} <= {each.move for each in best} <= set(moves):
        raise AssertionError("rate_best() must give the moves that were asked for")
    _check_rated(game, side, [each.move for each in best], best)
    for work, blur in (0, 0.5), (_WORK, 0):
        check_canonical(engine.choose(moves.copy(), Budget(work), blur))


def _check_rated(game: Game, side: str, moves: list[str], rated: list[Rated]) -> None:
    if sorted(each.move for each in rated) != sorted(moves):
        raise AssertionError("rate() must give each of the moves once")
    values = [each.value for each in rated]
    if values != sorted(values, reverse=True) or not -1 <= values[-1] <= values[0] <= 1:
        raise AssertionError("rate() must give values from 1 to -1, best first")
    for move, value, proven in rated:
        if proven and abs(value) != 1:
            raise AssertionError("a proven value must be 1 or -1")
        if game.to_move() == (side,):
            result = _result(_after(game, side, move), side)
            if result is not None and value * proven != result:
                raise AssertionError(f"rate() must prove the result of {move!a} as ranks() has it")


def check_fast_rules(game: Game, side: str, move: str) -> None:
    """Cheap enough for every position, where `move` is the one about to be played."""
    engine = game.engine(side, Random(0))
    if not isinstance(engine, Negamax):
        return
    rules, state = engine.rules, engine.rules.state_of(game)
    rare, complete = rules.rare_moves(state)
    moves = [*rules.moves(state), *rare]
    later = _after(game, side, move)
    if complete and rules.state_of(later) not in (rules.after(state, each) for each in moves):
        raise AssertionError(f"the fast rules must have the move {move!a}")
    tried = Random(move).choice(moves)
    text = game.check(side, rules.spell(game, tried))
    if rules.after(state, tried) != rules.state_of(_after(game, side, text)):
        raise AssertionError(f"the fast rules must play {text!a} as the game does")
    value, outlook = rules.glance(rules.state_of(later))
    ended = -value / WIN if outlook is Outlook.SETTLED and value != WIN - 1 else None
    if ended != _result(later, side):
        raise AssertionError(f"glance() must see whether and how {move!a} ends the game")


def _after(game: Game, side: str, move: str) -> Game:
    later = game.copy()
    later.play({side: move})
    return later


def _result(game: Game, side: str) -> int | None:
    """1 for a win, -1 for a loss and 0 for a draw, once the game is over."""
    if game.to_move():
        return None
    first = {each for each, rank in game.ranks().items() if rank == 1}
    team = next(team for team in game.teams() if side in team)
    return int(first <= set(team)) if side in first else -1
