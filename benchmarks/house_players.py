"""The players that the house is measured against, and one game between two players."""

import importlib
import io
import subprocess
import sys
import tarfile
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from pbm._house import search
from pbm._house.search import choose, choose_at
from pbm._house.search_steps import result, team_of
from pbm._house.search_tactics import MOST_LEGAL, Tactics
from pbm.boards import CHANCE
from pbm.boards.engine import Budget
from pbm.boards.go._instinct import urges
from pbm.boards.go._position import Phase

RELEASE = "e31d1df"
#: A game that lasts longer, in turns, is called a draw.
LONGEST = 2000
#: Where a game with no options would take too long.
OPTIONS = {"go": {"size": 9}}


class Player(NamedTuple):
    #: From a game, a side and dice, to a move.
    choose: Callable
    #: From a kind of game, to the class that this player keeps its position in.
    rules: Callable = lambda kind: kind


def at_level(level):
    return Player(lambda game, side, rng: choose_at(game, side, level, rng))


def timed(seconds):
    """The house at its best, on the processor's clock so that a busy machine costs it nothing."""
    search.monotonic = process_time
    return Player(lambda game, side, rng: choose(game, side, seconds, rng))


def released(seconds):
    """The released house, with its own copy of the games, and also on the processor's clock."""
    modules = _release()
    modules["pbm._house.search_steps"].monotonic = process_time
    return Player(
        lambda game, side, rng: modules["pbm._house.search"].choose(game, side, seconds, rng),
        lambda kind: getattr(modules[kind.__module__], kind.__name__),
    )


def one_ahead():
    """Takes a win in one, avoids a loss in one, and otherwise plays at random."""

    def move(game, side, rng):
        tactics, moves = Tactics(game, side, rng), list(islice(game.legal_moves(side), MOST_LEGAL))
        rng.shuffle(moves)
        return tactics.winning_move(Budget()) or tactics.safest_move(moves, Budget())

    return Player(move)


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

    return Player(move)


def play(kind, players, seat, seed):
    """The first player's score from that seat, and each player's moves and processor seconds.

    The seed fixes the draws, and each seat's dice.
    """
    games = [player.rules(kind)(2, OPTIONS.get(kind.name)) for player in players]
    game, draws = games[0], Random(f"{seed} draws")
    whose = {game.sides[seat]: 0, game.sides[1 - seat]: 1}
    dice = {side: Random(f"{seed} {side}") for side in game.sides}
    moves, seconds = [0, 0], [0.0, 0.0]

    def move(side):
        if side == CHANCE:
            return game.roll(draws)
        number, start = whose[side], process_time()
        chosen = players[number].choose(games[number], side, dice[side])
        moves[number] += 1
        seconds[number] += process_time() - start
        return chosen

    while game.to_move() and sum(moves) < LONGEST * len(game.to_move()):
        turn = {side: game.check(side, move(side)) for side in game.to_move()}
        for each in games:
            each.play(turn)
    ended = result(game, team_of(game, game.sides[seat]))
    return {"score": None if ended is None else (ended + 1) / 2, "moves": moves, "seconds": seconds}


@cache
def _release():
    """The modules of the release, loaded from git history beside this tree's own."""

    def take_modules():
        names = [name for name in sys.modules if name.partition(".")[0] == "pbm"]
        return {name: sys.modules.pop(name) for name in names}

    command = ["git", "archive", RELEASE, "pbm", "boards", "commands"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True)
    if archive.returncode:
        sys.exit(f"This needs a clone with the commit {RELEASE}: {archive.stderr.decode()}")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        ours = take_modules()
        sys.path.insert(0, folder)
        try:
            for name in ("octex", "octi", "octago", "octrix"):
                importlib.import_module(f"pbm.boards.{name}")
            importlib.import_module("pbm._house.search")
        finally:
            sys.path.remove(folder)
            theirs = take_modules()
            sys.modules.update(ours)
    assert all(module.__file__.startswith(folder) for module in theirs.values())
    return theirs
