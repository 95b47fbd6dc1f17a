"""A position as players see it: the scene, and the news of its last move."""

from collections.abc import Sequence
from dataclasses import replace

from pbm.boards._words import counted
from pbm.boards.drawing import Shapes
from pbm.boards.go._position import AGREE, PASS, RESUME, Phase, Position
from pbm.boards.grid import BLACK, CROSS, WHITE, Piece, Scene

SIDES = ("Black", "White")
_MOST_NAMED = 6


def _square(shapes: Shapes, size: float, fill: str, rim: str) -> None:
    half = size * 0.2
    shapes.add("rect", x=-half, y=-half, width=2 * half, height=2 * half, fill=fill, stroke=rim)


_TERRITORY = (
    Piece("b", "Black's point", _square, BLACK.arguments),
    Piece("w", "White's point", _square, WHITE.arguments),
)
_DEAD = (replace(CROSS, letter="x"), replace(CROSS, letter="o"))


def scene(position: Position) -> Scene:
    pieces = _placed(position, position.stones, (BLACK, WHITE))
    if position.phase is Phase.PLAYING:
        notes = {"White": f"komi {position.komi:g}"}
        if position.last == PASS:
            notes[SIDES[1 - position.mover]] = "passed"
        last = [position.last] if position.last in pieces else []
        return Scene(pieces, last, notes=notes)
    territory = [area & position.empty for area in position.areas(position.dead)]
    dead = [stones & position.dead for stones in position.stones]
    scores = zip(SIDES, position.scores(position.dead), strict=True)
    return Scene(
        pieces,
        marks=_placed(position, territory, _TERRITORY) | _placed(position, dead, _DEAD),
        notes={side: counted(score, "point") for side, score in scores},
        legend="b and w are empty points that count for Black and for White."
        + " x and o are stones marked dead." * bool(position.dead),
    )


def _placed(position: Position, sets: Sequence[int], pieces: Sequence[Piece]) -> dict[str, Piece]:
    pairs = zip(sets, pieces, strict=True)
    return {name: piece for points, piece in pairs for name in position.board.named(points)}


def news(position: Position, names: Sequence[str]) -> list[str]:
    mover, other = names[position.mover], names[1 - position.mover]
    if position.phase is Phase.MARKING:
        return [
            f"Now {mover} marks the dead groups: those of either colour that could not escape "
            "capture.",
            f"With none marked, {_outcome(position, names)}",
            'In a mail, write "dead" and one stone of each such group, or "dead" alone for none.',
        ]
    if position.phase is Phase.ANSWERING:
        return [
            f"{other} marked {_marked(position)}",
            f"With that marking, {_outcome(position, names)}",
            f'{mover} can write "agree" to end the game so, or "resume" to play on.',
        ]
    if position.phase is Phase.OVER:
        how = "The marking is agreed" if position.last == AGREE else "Every stone counts as alive"
        return [f"{how}: {_score(position, names)}."]
    if position.last == RESUME:
        return [
            f"{other} did not agree to the marking, so play goes on.",
            "The next two passes in a row end the game with every stone alive, so capture any "
            "dead stones before you pass.",
        ]
    if position.last == PASS and position.resumed:
        return [
            f"If {mover} passes too, the game ends with every stone alive.",
            f"Then {_outcome(position, names)}",
        ]
    if position.last == PASS:
        return [f"If {mover} passes too, play stops and the board is counted."]
    return _stone_news(position)


def _stone_news(position: Position) -> list[str]:
    board, taken, found = position.board, position.taken, []
    if taken:
        found.append(f"That captured {_stones(position, taken)}.")
    if taken.bit_count() == 1 and position.stones_after(taken) in position.seen:
        found.append(f"It is a ko, so {board.names[taken]} cannot be played at once.")
    touched = board.groups(position.own, board.around(board.points.get(position.last, 0)))
    if short := sum(g for g in touched if (board.around(g) & position.empty).bit_count() == 1):
        stones = _stones(position, short, SIDES[position.mover].lower())
        found.append(f"That puts {stones} in atari, with one liberty left.")
    return found


def _marked(position: Position) -> str:
    both = zip(position.stones, SIDES, strict=True)
    parts = [
        _stones(position, stones & position.dead, side.lower())
        for stones, side in both
        if stones & position.dead
    ]
    return f"{' and '.join(parts)} as dead." if parts else "no stones as dead."


def _stones(position: Position, stones: int, colour: str = "") -> str:
    names = position.board.named(stones)
    where = f" ({', '.join(names)})" if len(names) <= _MOST_NAMED else ""
    return counted(len(names), f"{colour} stone".strip()) + where


def _outcome(position: Position, names: Sequence[str]) -> str:
    black, white = position.scores(position.dead)
    winner = f"{names[white > black]} would win by {round(abs(black - white), 2):g}"
    return f"{winner if black != white else 'it would be a draw'}: {_score(position, names)}."


def _score(position: Position, names: Sequence[str]) -> str:
    black, white = position.scores(position.dead)
    komi = f", with the komi of {position.komi:g}" if position.komi else ""
    return f"{names[0]} has {counted(black, 'point')} and {names[1]} has {white:g}{komi}"
