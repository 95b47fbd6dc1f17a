"""What the diagram and the picture both show, and the diagram itself."""

from typing import NamedTuple

from pbm.boards.backgammon._board import BAR, OFF, Board, Dice, Step, pips, written
from pbm.boards.backgammon._state import WINS, Phase, State
from pbm.boards.drawing import fold

#: The points from left to right, by the viewer's numbers.
TOP, FOOT = range(13, 25), range(12, 0, -1)
TALLEST = 5
_LETTERS = "OX"


class LastPlay(NamedTuple):
    player: int
    dice: Dice
    steps: tuple[Step, ...]


class Scene(NamedTuple):
    state: State
    #: The player at the foot, whose numbers the points have.
    viewer: int
    names: tuple[str, ...]
    last: LastPlay | None
    #: The result, if the server ended the match.
    verdict: str

    @property
    def board(self) -> Board:
        return self.state.seen_by(self.viewer)

    def arrivals(self, point: int) -> int:
        """How many checkers the last play left on one of the viewer's points."""
        if not self.last:
            return 0
        place = point if self.last.player == self.viewer else BAR - point
        return sum((step.end == place) - (step.start == place) for step in self.last.steps)

    def stack(self, point: int) -> tuple[int, int]:
        """Whose checkers are on a point, and how many."""
        own = self.board.own[point]
        return (self.viewer, own) if own else (1 - self.viewer, self.board.facing(point))

    def result(self) -> str:
        winners = (name for n, name in enumerate(self.names) if self.state.needs(n) <= 0)
        return self.verdict or next((f"{name} won" for name in winners), "")

    def question(self) -> str:
        state = self.state
        if self.result():
            return ""
        if state.offered:
            return f"{WINS[state.offered]}: agree or refuse"
        if state.phase is Phase.DOUBLED:
            return "take or drop"
        return "roll or double" if state.phase is Phase.MAY_DOUBLE else ""


def diagram(scene: Scene) -> str:
    edge = " +" + "-" * 24 + "+" + "-" * 24 + "+"
    lines = [
        _player(scene, 1 - scene.viewer),
        _row([f"{point:>3} " for point in TOP], " "),
        edge,
        *(_row([_cell(scene, point, row) for point in TOP]) for row in range(TALLEST)),
        _row(["    "] * 12),
        *(_row([_cell(scene, point, row) for point in FOOT]) for row in reversed(range(TALLEST))),
        edge,
        _row([f"{point:>3} " for point in FOOT], " "),
        _player(scene, scene.viewer),
        "",
        fold(_legend(scene)),
    ]
    return "\n".join(line.rstrip() for line in lines)


def _row(cells: list[str], wall: str = "|") -> str:
    return f" {wall}{''.join(cells[:6])}{wall}{''.join(cells[6:])}{wall}"


def _cell(scene: Scene, point: int, row: int) -> str:
    player, count = scene.stack(point)
    if row >= count:
        return "    " if row else "  . "
    sign = str(count) if count > TALLEST == row + 1 else _LETTERS[player]
    is_new = row >= min(count, TALLEST) - scene.arrivals(point)
    return f"{f'({sign})' if is_new else f'{sign} ':>4}"


def _player(scene: Scene, player: int) -> str:
    side = scene.state.seen_by(player).own
    facts = [f"score {scene.state.score[player]}", f"{pips(side)} pips"]
    facts += [f"{side[BAR]} ON THE BAR"] * bool(side[BAR]) + [f"{side[OFF]} off"] * bool(side[OFF])
    return f" {_LETTERS[player]} {scene.names[player]}: {', '.join(facts)}"


def _legend(scene: Scene) -> str:
    state, names = scene.state, scene.names
    said = [f"Match to {state.length}{', Crawford game' * state.is_crawford}."]
    if state.owner is not None:
        said.append(f"{names[state.owner]} owns the cube, at {state.cube}.")
    said.append(f"{_LETTERS[scene.viewer]} moves from 24 down to 1.")
    if scene.last:
        said.append("Brackets mark the last play.")
    said += [f"{names[player]} has autoroll on." for player in sorted(state.autoroll)]
    if state.dice and not scene.verdict:
        said.append(f"{names[state.turn]} has {written(state.dice)} to play.")
    if question := scene.question():
        said.append(f"For {names[state.actor]} to say: {question}.")
    return " ".join(said)
