"""Games of Go in the Smart Game Format, as other programs save them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from string import ascii_lowercase

import webencodings  # type: ignore[import-untyped]
from sgfmill import sgf_grammar  # type: ignore[import-untyped]

from pbm.boards.files import BadFile, End, FileFormat, SavedGame
from pbm.boards.go._board import Board
from pbm.boards.go._game import Go
from pbm.boards.go._position import PASS, Phase
from pbm.boards.go._sgf_reading import EXTRA, SIDES, WORDS, read_game, require_game


class Sgf(FileFormat):
    name = "sgf"

    def recognises(self, start: str) -> bool:
        return bool(re.search(r"\(\s*;[\s;]*[A-Za-z]+\s*\[", start))

    def read(self, data: bytes, decode: Callable[[bytes], str]) -> Iterator[SavedGame]:
        # The text is decoded before it is parsed: in Shift JIS or GBK, half a letter may be a "]".
        label = re.search(rb"(?<![A-Z])CA\s*\[\s*([\w-]+)", data)
        if charset := label and webencodings.lookup(label[1].decode()):
            text = webencodings.decode(data, charset)[0]
        else:
            with suppress(ValueError):  # a problem stays one, however it is saved again
                require_game(list(sgf_grammar.main_sequence_iter(sgf_grammar.parse_sgf_game(data))))
            text = decode(data)
        try:
            trees = sgf_grammar.parse_sgf_collection(text.encode())
        except ValueError as error:
            cause = str(error).rpartition(": ")[2]
            raise BadFile(f"This SGF file is damaged or cut short ({cause}).") from None
        for number, tree in enumerate(trees, 1):
            try:
                yield read_game(list(sgf_grammar.main_sequence_iter(tree)))
            except BadFile as error:
                raise BadFile(f"Game {number}: " * (len(trees) > 1) + str(error)) from None

    def write(self, game: SavedGame) -> str:
        start = Go(2, game.options).position
        board = start.board
        root = {"FF": 4, "GM": 1, "CA": "UTF-8", "SZ": board.size, "RU": "Chinese"}
        root |= {"KM": f"{start.komi:g}", "HA": len(start.placed) or "", "GN": game.title}
        root |= {f"P{key}": game.names[side] for key, side in SIDES.items()}
        root |= {"DT": game.started or "", "RE": _result_text(game), EXTRA: game.extra}
        nodes = [{key: [_escaped(value)] for key, value in root.items() if value != ""}]
        if start.placed:
            nodes[0]["AB"] = _spelled(board, start.stones[0])
        position = start
        for side, move, comment in game.moves:
            position = position.after(move)
            if move == PASS or move in board.points:
                node = {side[0]: _spelled(board, board.points.get(move, 0))}
            else:
                node = {WORDS + side[0]: [move.encode()]}
            if position.phase is Phase.OVER:
                alive = board.all & ~position.empty & ~position.dead
                for key, area in zip(SIDES, position.areas(position.dead), strict=True):
                    node[f"T{key}"] = _spelled(board, area & ~alive)
            nodes.append(node | ({"C": [_escaped(comment)]} if comment else {}))
        tree = sgf_grammar.Coarse_game_tree()
        tree.sequence = nodes
        return str(sgf_grammar.serialise_game_tree(tree).decode())


def _escaped(value: object) -> bytes:
    return bytes(sgf_grammar.escape_text(str(value).encode()))


def _spelled(board: Board, points: int) -> list[bytes]:
    """No points are written as one empty value, which is also a pass."""
    places = (board.grid.places[name] for name in board.named(points))
    letters = ascii_lowercase
    return [(letters[x] + letters[board.size - 1 - y]).encode() for x, y in places] or [b""]


def _result_text(game: SavedGame) -> str:
    if game.end in (End.UNFINISHED, End.VOID):
        return "Void" * (game.end is End.VOID)
    if len(game.winners) != 1:
        return "0"
    if game.end is End.PLAYED and game.scores:
        how = f"{round(abs(game.scores['Black'] - game.scores['White']), 2):g}"
    else:
        how = {End.RESIGNED: "R", End.TIME: "T"}.get(game.end, "")
    return f"{game.winners[0][0]}+{how}"
