"""What a roll or a move brought about, and what is asked now."""

from collections.abc import Sequence

from pbm.boards._words import counted
from pbm.boards.backgammon._board import BAR, Dice, written
from pbm.boards.backgammon._state import (
    AGREE,
    AUTOROLL,
    AUTOROLL_OFF,
    DROP,
    TAKE,
    WINS,
    Phase,
    State,
)


def of_roll(before: State, dice: Dice, now: State, names: Sequence[str]) -> list[str]:
    if before.phase is Phase.OPENING:
        rolled = f"{names[0]} rolled {dice[0]} and {names[1]} rolled {dice[1]}"
        return [f"{rolled}, so {names[now.turn]} starts with {written(dice)}."]
    rolled = f"{names[before.turn]} rolled {written(dice)}"
    return [f"{rolled}." if now.dice else f"{rolled}, and has no play."]


def of_move(before: State, move: str, now: State, names: Sequence[str]) -> list[str]:
    mover, other = names[before.actor], names[1 - before.actor]
    if now.score != before.score:
        return _of_game_won(before, move, now, names)
    if move == AUTOROLL:
        return [f'{mover} is rolled for from now on, and cannot double until "{AUTOROLL_OFF}".']
    if move == AUTOROLL_OFF:
        return [f"{mover} will be asked before each roll again, and is still to move."]
    if now.offered:
        points = counted(now.offered * now.cube, "point")
        return [f'{mover} offers to lose this game for {points}. {other} may "agree" or "refuse".']
    if move == TAKE:
        return [f"The game is now for {now.cube} points, and {mover} owns the cube."]
    if now.phase is Phase.DOUBLED:
        return [
            f'{other} may "take" and play on for {2 * now.cube} points, '
            f'or "drop" and lose {now.cube}.'
        ]
    if hits := now.seen_by(before.turn).other[BAR] - before.board.other[BAR]:
        return [f"That sent {counted(hits, 'checker')} to the bar."]
    return []


def _of_game_won(before: State, move: str, now: State, names: Sequence[str]) -> list[str]:
    winner = int(now.score[1] > before.score[1])
    points = now.score[winner] - before.score[winner]
    size = points // before.cube
    what = f"a {WINS[size]}" if size > 1 else "the game"
    how = "" if move in (DROP, AGREE) else "bore off the last checker, and "
    news = [
        f"{names[winner]} {how}wins {what}, for {counted(points, 'point')}.",
        f"The score is {names[0]} {now.score[0]}, {names[1]} {now.score[1]}, "
        f"in a match to {now.length}.",
    ]
    if now.is_crawford and now.phase is not Phase.OVER:
        news.append("Next is the Crawford game, in which nobody may double.")
    return news
