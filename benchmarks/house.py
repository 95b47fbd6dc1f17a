"""The house's strength in games for two: each level against the next down.

Games come in pairs, with the same draws and the seats exchanged. Level 1 meets a player who only
takes a win in one and avoids a loss in one. Go and backgammon have beginners of their own.
"""

import argparse
import json
from math import sqrt
from pathlib import Path
from statistics import fmean, pvariance

from benchmarks.house_players import at_level, backgammon_beginner, go_beginner, one_ahead, play
from pbm._house.levels import LEVELS
from pbm.boards._registry import find_game, games

MATCHES = list(map(str, LEVELS))
BEGINNERS = {"go": go_beginner, "backgammon": backgammon_beginner}


def players_for(kind, match, settings):
    """The two players, and words for them that change whenever their settings do."""
    upper = LEVELS[int(match)]
    if match == "1" and kind.name in BEGINNERS:
        return (at_level(upper), BEGINNERS[kind.name]()), "level 1 against a beginner"
    if match == "1":
        return (at_level(upper), one_ahead()), "level 1 against one-ahead"
    scale = min(1, settings.most_work / upper.work)
    levels = [each._replace(work=each.work * scale) for each in (upper, LEVELS[int(match) - 1])]
    words = f"level {match} against {int(match) - 1} at {scale:.3g} of their work"
    return tuple(map(at_level, levels)), words


def interval(scores):
    """Wilson's 95% interval. Where a pair's games go together, they count as fewer than two."""
    mean, size = fmean(scores), len(scores)
    if spread := pvariance([fmean(scores[n : n + 2]) for n in range(0, size, 2)]):
        size = min(size, size / 2 * mean * (1 - mean) / spread)
    z = 1.96
    centre = mean + z**2 / (2 * size)
    margin = z * sqrt(mean * (1 - mean) / size + z**2 / (2 * size) ** 2)
    return (centre - margin) / (1 + z**2 / size), (centre + margin) / (1 + z**2 / size)


def report(results):
    ends = [each["score"] for each in results]
    scores = [0.5 if end is None else end for end in ends]
    low, high = interval(scores)
    moves = [sum(each["moves"][n] for each in results) for n in (0, 1)]
    times = [1000 * sum(each["seconds"][n] for each in results) / moves[n] for n in (0, 1)]
    return (
        f"{fmean(scores):.1%} ({low:.0%} to {high:.0%}); {ends.count(1)} won, {ends.count(0.5)} "
        f"drawn, {ends.count(0)} lost, {ends.count(None)} cut off; {sum(moves) / len(ends):.0f} "
        f"moves a game, of {times[0]:.1f} ms and {times[1]:.1f} ms"
    )


def run(kind, match, settings):
    players, words = players_for(kind, match, settings)
    title, path = f"{kind.name}, {words}, seed {settings.seed}", settings.results
    kept = map(json.loads, path.read_text().splitlines() if path and path.exists() else ())
    results = {each["number"]: each for each in kept if each["match"] == title}
    for number in range(2 * settings.pairs):
        if number not in results:
            pair, seat = divmod(number, 2)
            played = play(kind, players, seat, f"{settings.seed} {pair}")
            results[number] = {"match": title, "number": number, **played}
            if path:
                with path.open("a") as file:
                    print(json.dumps(results[number]), file=file)
    print(f"{title}: {report([results[n] for n in range(2 * settings.pairs)])}", flush=True)


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.house",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="GAME", help="all games if none is named")
    add("--matches", nargs="+", choices=MATCHES, default=MATCHES, help="the higher levels")
    add("--pairs", type=int, default=100, help="pairs of games in each match")
    add("--most-work", type=float, default=2000, help="two levels' work is cut alike to fit this")
    add("--seed", type=int, default=1, help="for the draws and the players' dice")
    add("--results", type=Path, help="keeps finished games, so that a stopped run can go on")
    settings = parser.parse_args()
    if settings.pairs < 1:
        parser.error("--pairs must be at least 1")
    kinds = [
        find_game(name) or parser.error(f"no game is called {name}; try {', '.join(games())}")
        for name in settings.names or games()
    ]
    for kind in kinds:
        for match in settings.matches:
            run(kind, match, settings)


if __name__ == "__main__":
    main()
