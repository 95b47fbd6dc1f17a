"""Questions to GNU Go, in the Go Text Protocol. Each may raise `ProgramFailed`."""

import re
from functools import lru_cache

from pbm.boards.go._instinct import usual_gain
from pbm.boards.go._position import Position
from pbm.boards.go._survey import Fates, Survey
from pbm.boards.programs import Program

GNU_GO = Program("gnugo", "--mode", "gtp", "--chinese-rules", "--positional-superko")
#: For each of its levels that is used: the work that pays for it, and the longest wait.
_LEVELS = {10: (100_000, 40.0), 5: (20_000, 20.0), 0: (0, 10.0)}
_LAST = "=999"


def level_for(work: float) -> int:
    return next(level for level, (least, _) in _LEVELS.items() if max(work, 0) >= least)


@lru_cache(maxsize=8)
def survey(position: Position, level: int, seed: int = 1) -> Survey:
    colour, board = "bw"[position.mover], position.board
    # After a "resume", dead stones count as alive unless they are captured.
    ask_move = "kgs-genmove_cleanup" if position.resumed else "reg_genmove"
    questions = [f"{ask_move} {colour}", "all_move_values", "estimate_score"]
    move, values, estimate = _ask(position, level, seed, questions)
    if not (score := re.match(r"([bw])\+([0-9.]+)", estimate)):
        raise GNU_GO.give_up("it gave no score")
    gains: dict[str, float] = {}
    if move in board.points:
        gains = {name: float(gain) for name, gain in re.findall(r"(\w+) +([0-9.]+)", values)}
        gains[move] = max(gains.values(), default=0.5) + 0.01
    gains = {n: gain for n, gain in gains.items() if position.allows(board.points.get(n, 0))}
    best = max(gains.values(), default=0)
    if len(position.placed) < board.size // 2 and best > board.size:
        # Its opening book gives its moves values that are not points.
        gains, best = {n: gain * board.size / best for n, gain in gains.items()}, board.size
    lead = float(score[2]) * (1 if score[1] == colour else -1)
    # The estimate shares out what is urgent, whoever is to move.
    return Survey(lead + max(0, best - usual_gain(position)) / 2, gains)


@lru_cache(maxsize=8)
def fates(position: Position) -> Fates:
    """It plays the game to its end first, so this is slow on a large board that is wide open."""
    answers = _ask(position, 5, 1, [f"final_status_list {word}" for word in ("dead", "alive")])
    points = position.board.points
    return Fates(*(sum(points.get(name, 0) for name in set(each.split())) for each in answers))


def _ask(position: Position, level: int, seed: int, questions: list[str]) -> list[str]:
    commands = [
        f"boardsize {position.board.size}",
        "clear_board",
        "clear_cache",
        f"komi {position.komi}",
        f"level {level}",
        *(f"play {'bw'[side]} {name}" for side, name in position.placed),
        f"set_random_seed {seed}",
        *questions,
    ]
    text = "\n".join([*commands, f"{_LAST[1:]} name"])
    lines = GNU_GO.ask(text, lambda line: line.startswith(_LAST), _LEVELS[level][1])
    answers = re.findall(r"^=(.*(?:\n[^=?\n].*)*)", "\n".join(lines[:-1]).lower(), re.MULTILINE)
    if len(answers) != len(commands):
        raise GNU_GO.give_up("it refused a command")
    return [answer.strip() for answer in answers[len(commands) - len(questions) :]]
