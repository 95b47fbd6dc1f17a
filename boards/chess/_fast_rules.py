"""Chess for the shared alpha-beta, which plays the lowest levels, and all without Stockfish."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import chess

from pbm.boards.chess._position import Ending, Position
from pbm.boards.negamax import WIN, FastRules, Outlook

if TYPE_CHECKING:
    from pbm.boards.chess._game import Chess

#: The hundredths of a pawn in a lead of 1.
LEAD = 300
#: By the type of piece, in those hundredths.
_WORTH = (0, 100, 310, 325, 500, 930, 0)
_CENTRE = chess.BB_CENTER
_WIDE_CENTRE = 0x00003C3C3C3C0000
_RIM = 0xFF818181818181FF
_SHELTERS = chess.BB_BACKRANKS & ~(chess.BB_FILE_D | chess.BB_FILE_E | chess.BB_FILE_F)
#: For a pawn, by how many rows it has to go.
_ADVANCE = {1: 80, 2: 40, 3: 15, 4: 5}


class ChessRules(FastRules[Position, chess.Move]):
    cost = 4.0

    def state_of(self, game: "Chess") -> Position:
        return game.position

    def spell(self, game: "Chess", move: chess.Move) -> str:
        return game.position.board.san(move)

    def after(self, state: Position, move: chess.Move) -> Position:
        return state.after(move)

    def glance(self, state: Position) -> tuple[float, Outlook]:
        if ending := state.ending():
            return -WIN if ending is Ending.CHECKMATE else 0.0, Outlook.SETTLED
        board = state.board
        lead = _standing(board, board.turn) - _standing(board, not board.turn)
        return lead / LEAD, Outlook.DANGER if board.is_check() else Outlook.CALM

    def moves(self, state: Position) -> list[chess.Move]:
        return sorted(state.board.generate_legal_moves(), key=lambda m: -_promise(state.board, m))

    def sharp_moves(self, state: Position, first: bool) -> Iterable[chess.Move]:
        board = state.board
        if board.is_check():
            return self.moves(state)
        captures = (move for move in board.generate_legal_captures() if gain(board, move) >= 0)
        return sorted(captures, key=lambda move: -_promise(board, move))


def gain(board: chess.Board, move: chess.Move) -> int:
    """What a move takes, less the piece itself if that can then be taken."""
    taken = _WORTH[board.piece_type_at(move.to_square) or 0] + _WORTH[move.promotion or 0]
    is_guarded = board.is_attacked_by(not board.turn, move.to_square)
    return taken - is_guarded * _WORTH[board.piece_type_at(move.from_square) or 0]


def _promise(board: chess.Board, move: chess.Move) -> int:
    start, end = chess.BB_SQUARES[move.from_square], chess.BB_SQUARES[move.to_square]
    if end & board.occupied or move.promotion:
        return 100 + gain(board, move)
    if start & board.kings:
        return 30 if board.is_castling(move) else -20
    inwards = bool(end & _CENTRE) + bool(end & _WIDE_CENTRE) - bool(start & _WIDE_CENTRE)
    return 10 * inwards + 8 * bool(start & chess.BB_BACKRANKS & (board.knights | board.bishops))


def _standing(board: chess.Board, colour: chess.Color) -> int:
    own, other = board.occupied_co[colour], board.occupied_co[not colour]
    pawns, minors, king = (
        own & board.pawns,
        own & (board.knights | board.bishops),
        own & board.kings,
    )
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens
    score = sum(
        worth * (own & kind).bit_count() for worth, kind in zip(_WORTH[1:], kinds, strict=False)
    )
    score += (
        15 * ((pawns | minors) & _CENTRE).bit_count() + 12 * (minors & _WIDE_CENTRE).bit_count()
    )
    score -= 18 * (minors & _RIM).bit_count()
    for rows, bonus in _ADVANCE.items():
        score += bonus * (pawns & chess.BB_RANKS[7 - rows if colour else rows]).bit_count()
    if (other & ~board.pawns).bit_count() > 3:
        cover = chess.BB_KING_ATTACKS[chess.lsb(king)] & pawns
        return score + 35 * bool(king & _SHELTERS) + 8 * cover.bit_count()
    # Late in the game the king comes out, and helps to drive a lone king to the edge.
    square = chess.lsb(king)
    score -= 5 * (abs(2 * chess.square_file(square) - 7) + abs(2 * chess.square_rank(square) - 7))
    if not other & ~board.kings:
        score -= 12 * chess.square_manhattan_distance(square, chess.lsb(other))
    return score
