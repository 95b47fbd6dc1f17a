"""Which lesson a lost game turned on."""

from pbm.boards.octi._moves import pod_kinds, steps
from pbm.boards.octi._notation import Move, Travel
from pbm.boards.octi._position import Position
from pbm.boards.octi._reach import landings


def lesson_for(
    position: Position, last: tuple[Position, Move] | None, won: bool, loser: str
) -> str:
    enemy_to_move = position.turned() if position.mover.side == loser else position
    board, winner, beaten = enemy_to_move
    held = len(enemy_to_move.bases_taken())
    if won and held < board.form.bases_to_win:
        return "winning"  # No legal move.
    # One pod down can be half of an exchange.
    if beaten.captured - winner.captured >= 2:
        return "capture" if board.form.liberation else "safe-steps"
    if won and last and isinstance(move := last[1], Travel):
        if len(last[0].bases_taken()) < held - 1:
            return "stacks"
        if any(len(r.legs) > 1 and r.legs[-1].end in beaten.bases for r in move.routes):
            return "chains"
    return "guarding" if held or _can_reach_a_base(enemy_to_move) else ""


def _can_reach_a_base(position: Position) -> bool:
    return any(
        end in position.enemy.bases
        for square, pod, _ in pod_kinds(position)
        for end in (
            *steps(position, square, pod),
            *landings(position.board, square, pod, position.standing(square)),
        )
    )
