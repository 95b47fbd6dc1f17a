"""Chess as the server sees it."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Any, Self

import chess

from pbm.boards import Choice, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.chess._notation import read_move, without_last_move
from pbm.boards.chess._pieces import IN_CHECK, PIECES
from pbm.boards.chess._position import Ending, Position, set_up
from pbm.boards.engine import Engine
from pbm.boards.files import FileFormat
from pbm.boards.grid import GridGame, Scene, Squares

_ENDINGS = {
    Ending.CHECKMATE: "Checkmate.",
    Ending.STALEMATE: "Stalemate: {} has no move and is not in check, so it is a draw.",
    Ending.MATERIAL: "Neither side has enough pieces left for checkmate, so it is a draw.",
    Ending.REPETITION: "This position has arisen for the third time, so it is a draw.",
    Ending.FIFTY_MOVES: "After fifty moves each with no capture or pawn move, it is a draw.",
}
#: In pawns, as players count them.
_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_NATURAL = ("e4", "e5", "Nf3", "Nc6", "Nf6", "Nc3", "d4", "d5", "O-O")
_SAN = re.compile(r"(.*?)(x?[a-h][1-8])(?:=(.))?[+#]?")


class Chess(GridGame):
    name = "chess"
    title = "Chess"
    summary = "Checkmate the other king"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("White", "Black")
    options = (
        Option("fen", "start from this position, unrated", ""),
        Option("playon", "only checkmate and stalemate end the game; unrated"),
    )
    case_sensitive = True
    grid = Squares(8, 8)
    turned_for = "Black"
    side_pieces = tuple(PIECES[chess.Piece(chess.KING, c)] for c in (chess.WHITE, chess.BLACK))
    most_buttons = 80
    illustrations = (
        Illustration("The start", "The start, as White sees it."),
        Illustration(
            "Check and checkmate",
            "Checkmate: the queen attacks the king, and the bishop guards the queen.",
            ("e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qxf7#"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self._arrive(Position(set_up(self.chosen["fen"]), bool(self.chosen["playon"])))
        #: The last move, and the board that it was made on.
        self._last: tuple[chess.Move, chess.Board] | None = None
        if self._ending:
            raise ValueError("In the FEN's position the game is over already.")

    def _arrive(self, position: Position) -> None:
        self.position, self._ending = position, position.ending()
        self._spelled: dict[str, chess.Move] = {}

    @property
    def moves(self) -> dict[str, chess.Move]:
        """The legal ones, by their spelling."""
        if not self._spelled:
            board = self.position.board.copy()  # spelling a move plays it and takes it back
            moves = sorted(board.legal_moves, key=lambda move: _order(board, move))
            self._spelled = {board.san(move): move for move in moves}
        return self._spelled

    def _side(self, colour: chess.Color) -> str:
        return self.sides[colour == chess.BLACK]

    def to_move(self) -> tuple[str, ...]:
        return () if self._ending else (self._side(self.position.board.turn),)

    def check(self, side: str, text: str) -> str:
        if text in self._spelled:
            return text
        board = self.position.board.copy()
        text = without_last_move(text, *self._last) if self._last else text
        return board.san(read_move(board, text))

    def play(self, moves: Mapping[str, str]) -> None:
        (text,), board = moves.values(), self.position.board
        move = self._spelled.get(text) or board.parse_san(text)
        self._last = move, board
        self._arrive(self.position.after(move))

    def legal_moves(self, side: str) -> Iterator[str]:
        return iter(self.moves)

    def ranks(self) -> dict[str, int]:
        mated = self._ending is Ending.CHECKMATE and self._side(self.position.board.turn)
        return {side: 2 if side == mated else 1 for side in self.sides}

    def scene(self) -> Scene:
        board = self.position.board
        in_check = board.pieces(chess.KING, board.turn) if board.is_check() else ()
        lead = sum(
            worth * (len(board.pieces(kind, chess.WHITE)) - len(board.pieces(kind, chess.BLACK)))
            for kind, worth in _WORTH.items()
        )
        return Scene(
            {chess.square_name(square): PIECES[p] for square, p in board.piece_map().items()},
            _squares(self._last[0]) if self._last else (),
            {chess.square_name(square): IN_CHECK for square in in_check},
            {self._side(lead > 0): f"material +{abs(lead)}"} if lead else {},
            "Capitals are White; N is a knight.",
        )

    def cells_of(self, move: str) -> Sequence[str]:
        return _squares(self.moves[move])

    def choice_for(self, move: str) -> Choice:
        if not (kind := self.moves[move].promotion):
            return Choice(move, move, whole=True)
        piece = PIECES[chess.Piece(kind, self.position.board.turn)]
        return Choice(move, piece.name, whole=True, icon=piece.icon())

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        if not (found := _SAN.fullmatch(move)):
            return "", move
        mover, target, becomes = found.groups()
        return (mover + target[-2:], f"={becomes}") if becomes else (mover or "P", target)

    def news(self, view: View) -> list[str]:
        if not self._last:
            return []
        (move, before), board = self._last, self.position.board
        news, rival = [], view.name(self._side(board.turn))
        if before.is_castling(move):
            wing = "king" if before.is_kingside_castling(move) else "queen"
            news.append(f"That is castling on the {wing}'s side.")
        elif before.is_en_passant(move):
            news.append("That took a pawn en passant.")
        elif taken := before.piece_type_at(move.to_square):
            news.append(f"That took a {chess.piece_name(taken)}.")
        if move.promotion:
            news.append(f"The pawn became a {chess.piece_name(move.promotion)}.")
        if self._ending:
            return [*news, _ENDINGS[self._ending].format(rival)]
        if board.is_check():
            news.append(f"{rival} is in check.")
        if not self.position.plays_on and self.position.times == 2:
            news.append("This position has arisen twice. A third time is a draw.")
        if not self.position.plays_on and board.halfmove_clock == 80:
            news.append("Ten more moves each with no capture or pawn move make a draw.")
        return news

    def first_lesson(self) -> list[str]:
        return [
            "Attack the other king so that it cannot escape: that is checkmate.",
            "Write a move as the piece's letter and its new square, such as `Nf3` for a knight, "
            "or only the square for a pawn: `e4`.",
            "You can also give both squares, as in `g1f3`.",
        ]

    def usual_length(self) -> str:
        return "A game usually takes about 40 moves by each player."

    def can_be_rated(self) -> bool:
        return self.position.board == chess.Board() and not self.position.plays_on

    def move_number(self) -> int:
        return self.position.board.fullmove_number

    def example_move(self, side: str) -> str:
        return next((move for move in _NATURAL if move in self.moves), next(iter(self.moves)))

    def copy(self) -> Self:
        return copy.copy(self)

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.chess._engine import ChessEngine

        return ChessEngine(self, side, rng)

    @classmethod
    def file_format(cls) -> FileFormat:
        from pbm.boards.chess._pgn import Pgn

        return Pgn()


def _squares(move: chess.Move) -> tuple[str, str]:
    return chess.square_name(move.from_square), chess.square_name(move.to_square)


def _order(board: chess.Board, move: chess.Move) -> tuple[int, str]:
    return board.piece_type_at(move.from_square) or 0, chess.square_name(move.to_square)
