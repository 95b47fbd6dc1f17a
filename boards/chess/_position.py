"""A position that never changes, with as much of its past as the rules of a draw need."""

from collections.abc import Hashable
from enum import Enum, auto

import chess

_FIFTY_MOVES = 100


class Ending(Enum):
    CHECKMATE = auto()
    STALEMATE = auto()
    MATERIAL = auto()
    REPETITION = auto()
    FIFTY_MOVES = auto()


class Position:
    """With `plays_on`, only checkmate and stalemate end the game."""

    __slots__ = ("anchor", "board", "key", "keys", "plays_on", "since")

    def __init__(self, board: chess.Board, plays_on: bool) -> None:
        self.board, self.plays_on = board, plays_on
        self.key: Hashable = (
            *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
            *(board.occupied_co[chess.WHITE], board.turn, board.castling_rights),
            board.has_legal_en_passant() and board.ep_square,
        )
        #: The board after the last capture or pawn move, and the moves and positions from there.
        self.anchor = board
        self.since: tuple[chess.Move, ...] = ()
        self.keys: tuple[Hashable, ...] = (self.key,)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.key, self.times) == (other.key, other.times)

    @property
    def times(self) -> int:
        """How often it has arisen."""
        return self.keys.count(self.key)

    def after(self, move: chess.Move) -> "Position":
        board = self.board.copy(stack=False)
        board.push(move)
        board.clear_stack()
        later = Position(board, self.plays_on)
        if board.halfmove_clock and len(self.since) < _FIFTY_MOVES:
            later.anchor, later.since = self.anchor, (*self.since, move)
            later.keys = (*self.keys, later.key)
        return later

    def ending(self) -> Ending | None:
        if not any(self.board.generate_legal_moves()):
            return Ending.CHECKMATE if self.board.is_check() else Ending.STALEMATE
        return None if self.plays_on else self.draw()

    def draw(self) -> Ending | None:
        """One that comes though there are moves left."""
        if self.board.is_insufficient_material():
            return Ending.MATERIAL
        if self.times >= 3:
            return Ending.REPETITION
        return Ending.FIFTY_MOVES if self.board.halfmove_clock >= _FIFTY_MOVES else None


_FAULTS = {
    chess.STATUS_MISSING_KING | chess.STATUS_TOO_MANY_KINGS: "each side needs one king",
    chess.STATUS_PAWNS_ON_BACKRANK: "a pawn stands on the first or the last row",
    chess.STATUS_TOO_MUCH_MATERIAL: "a side has more pieces than a game can give it",
    chess.STATUS_OPPOSITE_CHECK: "the side that is not to move is in check",
    chess.STATUS_INVALID_CASTLING_RIGHTS: (
        "it allows castling with a king or a rook that is not on its usual square, as in Chess960"
    ),
    chess.STATUS_INVALID_EP_SQUARE: "no pawn has just passed its en passant square",
}


def set_up(fen: str) -> chess.Board:
    """The usual start, if there is no FEN. A ValueError says what is wrong with one."""
    try:
        board = chess.Board(fen or chess.STARTING_FEN)
    except ValueError:
        raise ValueError(
            'The FEN cannot be read. One looks like this: "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".'
        ) from None
    if status := board.status():
        known = (words for flags, words in _FAULTS.items() if status & flags)
        fault = next(known, "no move could have given such a check")
        raise ValueError(f"The FEN's position cannot be played: {fault}.")
    board.promoted = chess.BB_EMPTY
    return board
