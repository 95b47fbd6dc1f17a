"""How the house chooses a move: by the game's own engine, or through the plugin contract alone."""

from collections import Counter
from itertools import islice
from random import Random
from time import monotonic, process_time

from pbm._house.levels import MOST_SECONDS, Level
from pbm._house.search_alphabeta import AlphaBeta
from pbm._house.search_playouts import Playouts
from pbm._house.search_tactics import Tactics, all_moves
from pbm.boards import Game, SecretGame
from pbm.boards.engine import WORK_PER_SECOND, Budget, Engine

#: However short the thinking time, the look for a win or a loss in one may take this long.
TACTICS_SECONDS = 0.5
#: The most that the look for a win, and then the search, may take of what is left.
#: The rest is kept for the look for a loss.
WIN_SHARE = 0.4
SEARCH_SHARE = 0.8
#: With secrets, the budget is shared out for this many guesses. More are made if some is left.
GUESSES = 16
MOST_GUESSES = 200
#: How often a level that notices few moves sees a win in one all the same.
SEES_A_WIN = 0.5
#: How far down the list of moves it looks, on average.
ATTENTION = 5


def choose(game: Game, side: str, seconds: float, rng: Random) -> str:
    """The best canonical move for `side` that about so many seconds find.

    `side` must be to move. The game is left as it was.
    Future draws are guessed with `rng`, so it must not be the one that makes the real draws.
    """
    longest = max(seconds, TACTICS_SECONDS)
    thinking = Budget().within(longest if isinstance(game, SecretGame) else seconds, monotonic)
    return _choose(game, side, rng, Level(0), thinking, Budget().within(longest, monotonic))


def choose_at(game: Game, side: str, level: Level, rng: Random) -> str:
    """As `choose`, but at a level."""
    thinking, looking = (
        Budget(work).within(MOST_SECONDS, process_time)
        for work in (level.work, max(level.work, TACTICS_SECONDS * WORK_PER_SECOND))
    )
    return _choose(game, side, rng, level, thinking, looking)


def contract_search(game: Game, side: str, rng: Random) -> AlphaBeta | Playouts:
    alone = game.to_move() == (side,)
    return (AlphaBeta if alone and game.evaluate(side) is not None else Playouts)(game, side, rng)


def _choose(
    game: Game, side: str, rng: Random, level: Level, thinking: Budget, looking: Budget
) -> str:
    """`thinking` is for the search, and `looking` for a win or a loss in one."""
    if side not in game.to_move():
        raise ValueError(f"{side} is not to move")
    if not isinstance(game, SecretGame):
        return _search(game, side, rng, level, thinking, looking)
    # The true position is never searched: guesses at it vote.
    votes = Counter[str]()
    for number in range(MOST_GUESSES):
        share = 1 / max(GUESSES - number, 2)
        guess = game.guess(side, rng)
        votes[_search(guess, side, rng, level, thinking.part(share), looking.part(share))] += 1
        if thinking.is_spent():
            break
    return votes.most_common(1)[0][0]


def _search(
    game: Game, side: str, rng: Random, level: Level, thinking: Budget, looking: Budget
) -> str:
    engine, tactics = game.engine(side, rng), Tactics(game, side, rng)
    if level.notices:
        win = tactics.winning_move(looking) if rng.random() < SEES_A_WIN else None
        # An engine may hold back a win that is not honest, such as by a wrong count in Go.
        if win and (not engine or win in engine.moves()):
            return win
        engine = engine or contract_search(game, side, rng)
        return _gentle_move(engine, level.notices, rng, thinking)
    if engine:
        return engine.choose(engine.moves(), thinking, level.blur)

    first, *others = islice(all_moves(game, side), 2)
    if not others:
        return first
    if win := tactics.winning_move(looking.part(WIN_SHARE)):
        return win
    plain = contract_search(game, side, rng)
    ranked = plain.moves()
    if isinstance(game, SecretGame):
        # Or ties would always go to the first move, which opponents could predict.
        rng.shuffle(ranked)
    if len(ranked) > 1:
        ranked = plain.rank(ranked, thinking.part(SEARCH_SHARE), level.blur)
    return tactics.safest_move(ranked, looking)


def _gentle_move(engine: Engine, notices: int, rng: Random, budget: Budget) -> str:
    """Of the moves that it notices, the one that keeps the game closest.

    The natural moves are listed first, and are the likeliest to be noticed. Playing the best of
    them would beat a beginner, and playing any move at random would look like no person.
    """
    moves = engine.moves()
    noticed = [moves[int(rng.expovariate(1 / ATTENTION)) % len(moves)] for _ in range(notices)]
    rated = engine.rate(list(dict.fromkeys(noticed)), budget)
    return min(rated, key=lambda each: abs(each.value - engine.game.gentle_aim)).move
