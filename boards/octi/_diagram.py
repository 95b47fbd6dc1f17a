"""The ruled ASCII board and its side panel."""

from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from textwrap import wrap

from pbm.boards import View
from pbm.boards._words import listed
from pbm.boards.octi._board import OFFSETS, PRONGS, Board, Pod, Square
from pbm.boards.octi._position import Army, Position, Stack
from pbm.boards.octi._words import goal, pod_names, stack_letters

_WIDTH = 72
_PANEL_WIDTH = 28
_PODS_ACROSS = 6
_STROKES = "|/-\\|/-\\"
_COMPASS = ("H A B", " \\|/", "G-+-C", " /|\\", "F E D")


def diagram(position: Position, view: View) -> str:
    letters = stack_letters(position)
    grid = list(_grid(position, letters))
    panel = ["", *_COMPASS]
    for side in "XO":
        panel += ["", *_holdings(position, position.army(side), view)]
    for square, letter in letters.items():
        mark = position.owner(square).lower()
        panel += ["", *_spread(letter, square, position.stack(square), mark)]
    margin = len(grid[1]) + 3
    lines = [
        (left.ljust(margin) + right).rstrip()
        for left, right in zip_longest(grid, panel, fillvalue="")
    ]
    return "\n".join([*lines, "", _legend(position.board)])


@cache
def _cell(mark: str, pod: Pod = 0) -> tuple[str, ...]:
    rows = [[" "] * 3, [" ", mark, " "], [" "] * 3]
    for direction in PRONGS[pod]:
        east, north = OFFSETS[direction]
        rows[1 - north][1 + east] = _STROKES[direction]
    return tuple(map("".join, rows))


def _grid(position: Position, letters: dict[Square, str]) -> Iterator[str]:
    form = position.board.form
    cells = dict.fromkeys(position.mover.bases + position.enemy.bases, _cell("+"))
    for army in (position.mover, position.enemy):
        cells |= {at: _cell(army.side.lower(), stack[0]) for at, stack in army.pods.items()}
    cells |= {square: _cell(letter) for square, letter in letters.items()}

    columns, empty = range(1, form.columns + 1), _cell(" ")
    digits = " " + "".join(f"{column:4}" for column in columns)
    rule = "  +" + "---+" * form.columns
    yield digits
    yield rule
    for row in range(form.rows, 0, -1):
        across = [cells.get(10 * column + row, empty) for column in columns]
        for label, parts in zip(f" {row} ", zip(*across, strict=True), strict=True):
            yield f"{label} |{'|'.join(parts)}|"
        yield rule
    yield digits


def _fold(text: str, indent: str = "") -> list[str]:
    if len(indent + text) <= _PANEL_WIDTH:
        return [indent + text]
    return wrap(text, _PANEL_WIDTH, initial_indent=indent, subsequent_indent=indent)


def _holdings(position: Position, army: Army, view: View) -> Iterator[str]:
    yield from _fold(f"{army.side.lower()}: {view.name(army.side)}")
    yield f"   bases    {' '.join(map(str, army.bases))}"
    yield f"   prongs   {army.prongs}"
    if position.board.form.reserve:
        yield f"   reserve  {army.reserve}"
    yield f"   captured {army.captured}"


def _spread(letter: str, square: Square, stack: Stack, mark: str) -> Iterator[str]:
    """A stack's pods side by side, then the names by which they are moved."""
    for first in range(0, len(stack), _PODS_ACROSS):
        cells = [_cell(mark, pod) for pod in stack[first : first + _PODS_ACROSS]]
        labels = ("", "" if first else f"{letter}:", "")
        for label, parts in zip(labels, zip(*cells, strict=True), strict=True):
            if line := f"{label:3}{' '.join(parts)}".rstrip():
                yield line
    yield from _fold(", ".join(pod_names(square, stack)), indent="   ")


@cache
def _legend(board: Board) -> str:
    form = board.form
    moves = ["32+a adds a prong", "32-33 steps", "32-34x-56 jumps twice and captures once"]
    if form.stacks:
        moves += ["33 enters a reserve pod", "33ab-34,33c-43 moves two pods of a stack"]
    if form.liberation:
        moves.append("33* liberates")
    if board.move_prongs:
        moves.append("32+a-b moves prong b to a")
    marks = "+ is an empty base" + (" and a capital is a stack" if form.stacks else "")
    text = f"{goal(board)} A square is its column, then its row; {marks}. {listed(moves)}."
    return "\n".join(wrap(text, _WIDTH, break_on_hyphens=False))
