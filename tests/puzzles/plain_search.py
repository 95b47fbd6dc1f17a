"""A second search, which shares nothing with the server's and knows only the public contract."""

from pbm.boards.octi import Octi


def every_move(game):
    (side,) = game.to_move()
    yield from (listed := list(game.legal_moves(side)))
    # Octi does not list the moves of a stack. Those with a prong, a +, are all listed.
    waiting, seen = [""] * isinstance(game, Octi), set()
    while waiting:
        for choice in game.tap_choices(side, waiting.pop()):
            if choice.text not in seen and "+" not in choice.text:
                seen.add(choice.text)
                waiting.append(choice.text)
                if choice.whole and choice.text not in listed:
                    yield choice.text


def after(game, move):
    (side,), game = game.to_move(), game.copy()
    game.play({side: move})
    return game


def wins_within(game, side, moves):
    if not game.to_move():
        return game.ranks()[side] < max(game.ranks().values())
    if not moves:
        return False
    if game.to_move() == (side,):
        return any(wins_within(after(game, move), side, moves - 1) for move in every_move(game))
    return all(wins_within(after(game, move), side, moves) for move in every_move(game))


def prove(task, game, length):
    """The win takes that long, each right answer wins in time, and every other move is refuted."""
    (side,) = game.to_move()
    assert task.ask == (f"Win in {length} moves." if length > 1 else "Win with this move.")
    assert not wins_within(game, side, length - 1)
    if length == 1:
        assert wins_within(game, side, 1)
        return
    answered = [move for answer in (*task.right, *task.wrong) for move in answer.moves]
    assert task.right
    assert sorted(answered) == sorted(every_move(game))
    for answer in (*task.right, *task.wrong):
        for move in answer.moves:
            position = tried = after(game, move)
            for reply in answer.replies:
                position = after(tried, tried.check(tried.to_move()[0], reply))
            if answer in task.right:
                assert wins_within(tried, side, length - 1), move
                prove(answer.then, position, length - 1)
            else:
                assert answer.replies or not position.to_move()
                assert not wins_within(position, side, length - 1), move
