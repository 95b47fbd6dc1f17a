"""Make the puzzles that are shipped, from games that the house plays against itself.

    python -m benchmarks.make_puzzles GAME COUNT [SECONDS]

It adds to the game's file in `pbm/_puzzles/shipped/` until that holds COUNT, or the processor time
is up. Letters and links hold a puzzle's number, which is its line, so never remove or move a line.
"""

import sys
from pathlib import Path
from random import Random
from time import process_time

from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm._puzzles import finding, puzzles
from pbm._puzzles.model import Puzzle
from pbm._records.setup import game_named
from pbm.boards import Game
from pbm.boards._registry import key_of
from pbm.boards.engine import Budget

FOLDER = Path(finding.__file__).with_name("shipped")
#: Less than a server allows itself, so that the test that proves them all again stays quick.
WORK = 600_000
MOST_TURNS = 120


def house_game(kind: type[Game], rng: Random) -> list[str]:
    """At a level that makes mistakes, since a puzzle follows one."""
    game, moves = kind(2, {}), []
    while (sides := game.to_move()) and len(moves) < MOST_TURNS:
        moves.append(choose_at(game, sides[0], LEVELS[2], rng))
        game.play({sides[0]: moves[-1]})
    return moves


def main(name: str, count: str, seconds: str = "60") -> None:
    kind = game_named(name)
    path = FOLDER / puzzles.file_name(key_of(kind))
    lines = path.read_text().splitlines() if path.exists() else []
    seen = {frozenset(Puzzle.from_json(line).moves) for line in lines}
    rng, games = Random(f"{name} {len(lines)}"), 0
    while len(lines) < int(count) and process_time() < float(seconds):
        games += 1
        puzzle = finding.find(kind, {}, house_game(kind, rng), Budget(WORK))
        if puzzle and frozenset(puzzle.moves) not in seen:
            seen.add(frozenset(puzzle.moves))
            lines.append(puzzle.to_json())
            path.write_text("".join(f"{line}\n" for line in lines))
    print(f"{name}: {len(lines)} puzzles, after {games} games and {process_time():.0f} seconds")


if __name__ == "__main__":
    main(*sys.argv[1:])
