"""The players that the house is measured against, and one game between two players.

A player is a function from a game, a side and dice to a move.
"""

from itertools import islice
from random import Random
from time import process_time

from pbm._house.search import choose_at
from pbm._house.search_steps import result, team_of
from pbm._house.search_tactics import MOST_LEGAL, Tactics
from pbm.boards import CHANCE
from pbm.boards.backgammon._board import BAR, OFF
from pbm.boards.backgammon._notation import spelled_plays
from pbm.boards.backgammon._referee import words_for
from pbm.boards.engine import Budget
from pbm.boards.go._instinct import urges
from pbm.boards.go._position import Phase

#: A game that lasts longer, in turns, is called a draw.
LONGEST = 2000
#: Where a game with no options would take too long.
OPTIONS = {"go": {"size": 9}}


def at_level(level):
    return lambda game, side, rng: choose_at(game, side, level, rng)


def one_ahead():
    """Takes a win in one, avoids a loss in one, and otherwise plays at random."""

    def move(game, side, rng):
        tactics, moves = Tactics(game, side, rng), list(islice(game.legal_moves(side), MOST_LEGAL))
        rng.shuffle(moves)
        return tactics.winning_move(Budget()) or tactics.safest_move(moves, Budget())

    return move


def go_beginner():
    """Captures, runs from atari, never fills an own eye, and otherwise plays at random.

    One who filled their own eyes would lose to anybody. The counting is left to the house.
    """

    def move(game, side, rng):
        position = game.position
        if position.phase is not Phase.PLAYING:
            return game.engine(side, rng).moves()[0]
        board, moves = position.board, list(urges(position))
        liberties = (board.around(group) & position.empty for group in position.groups.values())
        urgent = [board.names[each] for each in liberties if board.names.get(each) in moves]
        return rng.choice(urgent or moves or ["pass"])

    return move


def backgammon_beginner():
    """Hits when it can, leaves as few lone checkers as it can, never doubles and always takes.

    One who used the cube at random would lose to anybody.
    """

    def move(game, side, rng):
        state = game.state
        if words := words_for(state):
            return words[0]
        plays = spelled_plays(state.board, state.dice)

        def appeal(play):
            board = plays[play]
            return board.other[BAR], board.own[OFF], -board.own[1:BAR].count(1), rng.random()

        return max(plays, key=appeal)

    return move


def play(kind, players, seat, seed):
    """The first player's score from that seat, and each player's moves and processor seconds.

    The seed fixes the draws, and each seat's dice.
    """
    game, draws = kind(2, OPTIONS.get(kind.name)), Random(f"{seed} draws")
    whose = {game.sides[seat]: 0, game.sides[1 - seat]: 1}
    dice = {side: Random(f"{seed} {side}") for side in game.sides}
    moves, seconds = [0, 0], [0.0, 0.0]

    def move(side):
        if side == CHANCE:
            return game.roll(draws)
        number, start = whose[side], process_time()
        chosen = players[number](game, side, dice[side])
        moves[number] += 1
        seconds[number] += process_time() - start
        return chosen

    while game.to_move() and sum(moves) < LONGEST * len(game.to_move()):
        game.play({side: game.check(side, move(side)) for side in game.to_move()})
    ended = result(game, team_of(game, game.sides[seat]))
    return {"score": None if ended is None else (ended + 1) / 2, "moves": moves, "seconds": seconds}
