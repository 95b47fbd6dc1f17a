"""The part of a game that follows from its grid and its scene."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pbm.boards._contract import Game, View
from pbm.boards._taps import Choice
from pbm.boards.drawing import FAINT, Svg, fold
from pbm.boards.grid._cells import MARGIN, TOP, WIDTH, Grid
from pbm.boards.grid._pieces import BLACK, WHITE, Piece, Scene

_LONGEST_NAME = 18
#: After each tap in the text of a move that is not whole yet, as in "e2-".
_THEN = "-"


class GridGame(Game):
    """A game for two on a grid. Write the rules and `scene`."""

    #: Set it in the class, or in `__init__` if an option gives the size.
    grid: Grid
    #: What stands for each side, beside its player's name.
    side_pieces: ClassVar[tuple[Piece, ...]] = (BLACK, WHITE)
    #: The side that sits at the top, and so sees the board turned round. With none, nobody does.
    turned_for: ClassVar[str] = ""

    def __init_subclass__(cls, **arguments: Any) -> None:
        super().__init_subclass__(**arguments)
        cls.faces_viewer = cls.faces_viewer or bool(cls.turned_for)

    @abstractmethod
    def scene(self) -> Scene:
        """What stands where."""

    def cells_of(self, move: str) -> Sequence[str]:
        """The cells that are tapped for a legal move, in order.

        A move with none, such as a pass, is a button. So are moves that have the same cells.
        """
        return (move,) if self.grid.area(move) else ()

    def choice_for(self, move: str) -> Choice:
        """The last tap of a move, but for its area. Override it for a label or an icon."""
        return Choice(move, move, whole=True)

    def tap_choices(self, side: str, begun: str = "") -> Sequence[Choice]:
        return self.taps_seen_by(side, side, begun)

    def taps_seen_by(self, viewer: str | None, side: str, begun: str = "") -> Sequence[Choice]:
        paths = {move: tuple(self.cells_of(move)) for move in self.legal_moves(side)}
        done = paths[begun] if begun in paths else tuple(begun.split(_THEN)[:-1])
        if begun and not done:
            return []
        onwards: dict[str, list[str]] = {}
        buttons = []
        for move, path in paths.items():
            if path[: len(done)] == done and len(path) > len(done):
                onwards.setdefault(path[len(done)], []).append(move)
            elif path == done and begun not in paths:
                buttons.append(self.choice_for(move))
        choices, pieces = [], None
        for cell, moves in onwards.items():
            area = self.grid.area(cell, self.is_turned(viewer))
            ending = [move for move in moves if len(paths[move]) == len(done) + 1]
            if len(ending) == 1:
                choices.append(replace(self.choice_for(ending[0]), area=area))
                continue
            pieces = pieces or self.scene().pieces
            label = (
                f"To {cell}" if done else f"{pieces[cell].name} {cell}" if cell in pieces else cell
            )
            choices.append(Choice("".join(each + _THEN for each in (*done, cell)), label, area))
        return [*choices, *buttons]

    def is_turned(self, viewer: str | None) -> bool:
        return viewer == self.turned_for

    def diagram(self, view: View) -> str:
        scene = self.scene()
        lines = [*self.grid.diagram(scene, self.is_turned(view.viewer)), ""]
        for side, piece in zip(self.sides, self.side_pieces, strict=False):
            note = f": {scene.notes[side]}" if side in scene.notes else ""
            lines.append(fold(f"{piece.letter} {self._player(side, view.name(side))}{note}", "  "))
        legend = " ".join(
            filter(None, [scene.legend, "( ) marks the last move." * bool(scene.last)])
        )
        return "\n".join(line.rstrip() for line in [*lines, fold(legend)]).rstrip()

    def picture(self, view: View) -> str:
        scene, turned = self.scene(), self.is_turned(view.viewer)
        foot = TOP + self.grid.height
        svg = Svg(WIDTH, foot + TOP + 36, self.title)
        self.grid.draw(svg, scene, turned)
        above = self.turned_for or self.sides[-1]
        for side, piece in zip(self.sides, self.side_pieces, strict=False):
            y = TOP / 2 + 4 if (side == above) != turned else foot + TOP / 2 - 4
            piece.stamp(svg, (MARGIN + 14, y), 32)
            name = self._player(side, _shortened(view.name(side)))
            weight = "bold" if side in self.to_move() and not view.verdict else "normal"
            svg.text(MARGIN + 38, y, name, 21, text_anchor="start", font_weight=weight)
            if note := scene.notes.get(side):
                svg.text(WIDTH - MARGIN, y, note, 21, text_anchor="end")
        svg.text(WIDTH / 2, foot + TOP + 12, _shortened(self._status(view), 50), 20, fill=FAINT)
        return str(svg)

    @staticmethod
    def _player(side: str, name: str) -> str:
        return side if name == side else f"{name} ({side})"

    def _status(self, view: View) -> str:
        if view.verdict:
            return f"Game over: {view.verdict}"
        if movers := self.to_move():
            return " and ".join(map(view.name, movers)) + " to move"
        best = [side for side, rank in self.ranks().items() if rank == 1]
        return f"Game over: {view.name(best[0])} won" if len(best) == 1 else "Game over: drawn"


def _shortened(text: str, most: int = _LONGEST_NAME) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."
