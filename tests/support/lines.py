"""Lines of moves in a game for two who take turns."""


def after(game, moves):
    """The same game, once these moves have been checked and played."""
    for move in moves.split():
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game


def count_lines(game, depth):
    (side,) = game.to_move()
    moves = list(game.legal_moves(side))
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        (later := game.copy()).play({side: move})
        total += count_lines(later, depth - 1)
    return total
