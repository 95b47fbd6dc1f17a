"""How the house chooses a move, in any game, through the plugin contract alone."""

from itertools import islice
from random import Random

from pbm._house.search_alphabeta import AlphaBeta
from pbm._house.search_guesses import most_chosen
from pbm._house.search_playouts import Playouts
from pbm._house.search_steps import Deadline, promising
from pbm._house.search_tactics import Tactics, all_moves
from pbm.boards import Game, SecretGame

#: However short the thinking time, the look for a win or a loss in one may take this long.
TACTICS_SECONDS = 0.5
#: The most that the look for a win, and then the search, may take of the time left.
#: The rest is kept for the look for a loss.
WIN_SHARE = 0.4
SEARCH_SHARE = 0.8


def choose(game: Game, side: str, seconds: float, rng: Random) -> str:
    """A canonical move for `side`, which must be to move. The game is left as it was.

    It takes about `seconds`. Past the greater of that and `TACTICS_SECONDS` it stops as soon
    as the game's own code returns.
    Future draws are guessed with `rng`, so it must not be the one that makes the real draws.
    """
    if side not in game.to_move():
        raise ValueError(f"{side} is not to move")
    longest = max(seconds, TACTICS_SECONDS)
    if isinstance(game, SecretGame):
        return most_chosen(
            game, side, longest, rng, lambda guess, share: _search(guess, side, share, share, rng)
        )
    return _search(game, side, seconds, longest, rng)


def _search(game: Game, side: str, seconds: float, longest: float, rng: Random) -> str:
    win_by, finish_by = Deadline(longest * WIN_SHARE), Deadline(longest)

    first, *others = islice(all_moves(game, side), 2)
    if not others:
        return first
    tactics = Tactics(game, side, rng)
    if win := tactics.winning_move(win_by):
        return win
    ranked = promising(game, side)
    if isinstance(game, SecretGame):
        rng.shuffle(ranked)  # or a tie would go to the first, and its secret set-up be guessed
    if len(ranked) > 1:
        alone = game.to_move() == (side,)
        search = AlphaBeta if alone and game.evaluate(side) is not None else Playouts
        search_by = Deadline(min(seconds, finish_by.seconds_left()) * SEARCH_SHARE)
        ranked = search(game, side, rng, search_by).rank(ranked)
    return tactics.safest_move(ranked, finish_by)
